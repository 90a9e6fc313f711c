//! Results as text for people.

use std::path::PathBuf;

use downrange_lab::{Outcome, PhaseChange, Printed, Scenario, Summary, Verdict};

/// 1234567 as 1,234,567.
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// "1 flight", "2 flights".
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// Rounded down, so that only all of them make 100%.
fn percent(share: f64) -> String {
    format!("{}%", (share * 1e4 + 1e-9).floor() / 100.0)
}

pub fn length(metres: f64) -> String {
    match metres.abs() {
        ..10.0 => format!("{metres:.2} m"),
        ..10_000.0 => format!("{metres:.0} m"),
        _ => format!("{:.1} km", metres / 1000.0),
    }
}

pub fn flight(
    outcome: &Outcome,
    phases: &[PhaseChange],
    scenario: &Scenario,
    optimum_kg: Option<f64>,
) -> String {
    let verdict = match outcome.verdict {
        Verdict::Landed => "Landed",
        Verdict::Crashed => "Crashed",
        Verdict::Collided { .. } => "Collided",
        Verdict::InOrbit { .. } => "In orbit",
        _ => "Ended",
    };
    let reason = outcome.reason();
    let stop = if reason.ends_with('?') { "" } else { "." };
    let mut text = format!("{verdict} after {:.1} s: {reason}{stop}\n\n", outcome.time_s);
    let tank = match scenario.nominal().vehicle.unlimited_fuel {
        true => "from an unlimited tank".to_owned(),
        false => format!("of {:.2}", outcome.fuel_used_kg + outcome.fuel_left_kg),
    };
    text += &format!("  fuel used          {:.2} kg {tank}\n", outcome.fuel_used_kg);
    if let Some(optimum_kg) = optimum_kg {
        let place = if outcome.miss_m.is_some() { "on the target" } else { "anywhere" };
        text += &format!("  the optimum's      {optimum_kg:.2} kg, to land {place}\n");
    }
    text += &format!("  delta-v used       {:.1} m/s\n", outcome.delta_v_used_m_s);
    if let Some(miss_m) = outcome.miss_m {
        text += &format!("  from the target    {}\n", length(miss_m));
    }
    if let Some(elevation_deg) = scenario.sun_elevation_deg(outcome) {
        let side = if elevation_deg < 0.0 { "below" } else { "above" };
        text += &format!("  the Sun            {:.1}° {side} the horizon\n", elevation_deg.abs());
    }
    text += &format!("  peak acceleration  {:.2} m/s²\n", outcome.peak_acceleration_m_s2);
    text += &format!("  parachute          {}\n", outcome.parachute.name());
    text +=
        &format!("  digest             {} ({} steps)\n", outcome.digest, grouped(outcome.steps));

    const PHASES_SHOWN: usize = 16;
    if !phases.is_empty() {
        text += "\n        from       height  phase\n";
    }
    for change in phases.iter().take(PHASES_SHOWN) {
        let hindrance =
            change.hindrance.as_ref().map(|why| format!(" ({why})")).unwrap_or_default();
        let (time_s, height) = (change.time_s, length(change.height_m));
        text += &format!("  {time_s:>8.1} s  {height:>11}  {}{hindrance}\n", change.phase);
    }
    if phases.len() > PHASES_SHOWN {
        text += &format!("  and {} more\n", phases.len() - PHASES_SHOWN);
    }
    text
}

pub fn printed(lines: &[Printed]) -> String {
    let shown = lines.iter().map(|line| format!("  {:>8.1} s  {}\n", line.time_s, line.text));
    let shown: String = shown.collect();
    if lines.is_empty() { shown } else { format!("\nThe pilot printed:\n{shown}") }
}

pub fn trial(summary: &Summary, is_random: bool, replay_commands: &[String]) -> String {
    let [low, high] = summary.landed_interval_95.map(percent);
    let succeeded = summary.landed + summary.in_orbit;
    let verb = if summary.in_orbit > 0 { "Reached orbit in" } else { "Landed" };
    let share = percent(succeeded as f64 / summary.runs.max(1) as f64);
    let mut text =
        format!("{verb} {} of {}: {share}", grouped(succeeded), counted(summary.runs, "flight"));
    text += &match is_random {
        true => format!(" (95% confidence: {low} to {high}).\n"),
        false => {
            ".\nThe scenario has no disturbances, so they are all the same flight. Try --rough.\n"
                .to_owned()
        }
    };
    let failures =
        summary.outcomes.iter().filter(|(name, _)| !matches!(**name, "landed" | "in_orbit"));
    let failures: Vec<String> =
        failures.map(|(name, count)| format!("{} {name}", grouped(*count))).collect();
    if !failures.is_empty() {
        text += &format!("The others: {}.\n", failures.join(", "));
    }

    let rows = [
        ("fuel used, kg", &summary.fuel_used_kg),
        ("time, s", &summary.time_s),
        ("peak acceleration, m/s²", &summary.peak_acceleration_m_s2),
        ("touchdown descent, m/s", &summary.descent_rate_m_s),
        ("touchdown drift, m/s", &summary.ground_speed_m_s),
        ("from the target, m", &summary.miss_m),
    ];
    if rows.iter().any(|(_, spread)| spread.is_some()) {
        let heads =
            ["mean", "min", "5%", "50%", "95%", "99%", "max"].map(|head| format!(" {head:>8}"));
        text += &format!("\n  {:<23}{}\n", "", heads.concat());
    }
    for (name, s) in rows.into_iter().filter_map(|(name, spread)| Some((name, spread.as_ref()?))) {
        let decimals = if s.max < 1e4 { 2 } else { 0 };
        let cells = [s.mean, s.min, s.p5, s.p50, s.p95, s.p99, s.max]
            .map(|value| format!(" {value:>8.decimals$}"));
        text += &format!("  {name:<23}{}\n", cells.concat());
    }
    if let Some(ellipse) = summary.ellipse.filter(|_| is_random) {
        let [long, wide] =
            [ellipse.semi_major_m, ellipse.semi_minor_m].map(|half| length(2.0 * half));
        text += &format!("\n  99% landing ellipse: {long} by {wide}\n");
    }

    let failed = (summary.runs - succeeded) as usize;
    let shown = if is_random { failed.max(usize::from(summary.landed > 0)) } else { failed.min(1) };
    if shown > 0 && !summary.worst.is_empty() {
        text += if failed == 0 { "\nThe closest call:\n" } else { "\nThe worst flights:\n" };
    }
    for (worst, command) in summary.worst.iter().zip(replay_commands).take(shown) {
        text += &format!("  flight {}: {}\n    {command}\n", worst.flight, worst.outcome.reason());
    }
    text + &format!("\nDigest {} ({} steps)\n", summary.digest, grouped(summary.steps))
}

pub fn written(paths: &[PathBuf]) -> String {
    let lines: Vec<String> =
        paths.iter().map(|path| format!("Wrote {}\n", path.display())).collect();
    if lines.is_empty() { String::new() } else { format!("\n{}", lines.concat()) }
}

pub fn effort(steps: u64, seconds: f64, threads: usize) -> String {
    let rate = match steps as f64 / seconds {
        rate @ 1e6.. => format!("{:.1} million", rate / 1e6),
        rate => grouped(rate as u64),
    };
    let (threads, decimals) =
        (counted(threads as u64, "thread"), if seconds < 1.0 { 3 } else { 1 });
    format!("Took {seconds:.decimals$} s on {threads}, at {rate} steps a second.")
}
