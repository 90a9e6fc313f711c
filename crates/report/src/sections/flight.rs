//! The verdict on one flight, and its phases.

use downrange_lab::{Outcome, Scenario, Verdict};

use super::optimum;
use crate::Flown;
use crate::markup::{Markup, html};
use crate::number::{self, chosen, counted, distance, fixed, measured};
use crate::page::Column::{Code, Numbers, Words};
use crate::page::{Headline, key_figure, remark, section, table};
use crate::plot::Ink;

/// A long list of phases keeps this many at each end.
const PHASES_AT_EACH_END: usize = 20;

pub fn headline(scenario: &Scenario, flown: Flown) -> Headline {
    let outcome = flown.outcome;
    let speed = (outcome.descent_rate_m_s * outcome.descent_rate_m_s
        + outcome.ground_speed_m_s * outcome.ground_speed_m_s)
        .sqrt();
    let (ink, verdict) = match outcome.verdict {
        Verdict::Landed => {
            (Ink::Safe, format!("Landed safely on {} kg of fuel", measured(outcome.fuel_used_kg)))
        }
        Verdict::Crashed => (Ink::Bad, format!("Crashed at {} m/s", measured(speed))),
        Verdict::Collided { ref body, .. } => (Ink::Bad, format!("Hit {body}")),
        Verdict::InOrbit { .. } => {
            (Ink::Safe, format!("Reached orbit on {} kg of fuel", measured(outcome.fuel_used_kg)))
        }
        Verdict::TimeLimit => (Ink::Second, "Still flying at the time limit".to_owned()),
        Verdict::Unstable { .. } => (Ink::Bad, "The simulation became unstable".to_owned()),
        Verdict::PilotFailed(_) => (Ink::Bad, "The pilot failed".to_owned()),
        _ => (Ink::Second, "Stopped before the end".to_owned()),
    };
    let mut figures = arrival(scenario, outcome);
    let left = match scenario.nominal().vehicle.unlimited_fuel {
        true => "from an unlimited tank".to_owned(),
        false => format!("{} kg left", measured(outcome.fuel_left_kg)),
    };
    figures.push(key_figure("Fuel used", &measured(outcome.fuel_used_kg), "kg", &left));
    figures.extend(optimum::figure(&[flown]));
    let others = [
        ("Flight time", outcome.time_s, "s", counted(outcome.steps, "step")),
        ("Peak acceleration", outcome.peak_acceleration_m_s2, "m/s²", "thrust and drag".into()),
    ];
    figures
        .extend(others.map(|(name, value, unit, context)| {
            key_figure(name, &measured(value), unit, &context)
        }));
    Headline { ink, verdict, explanation: explanation(outcome), figures }
}

/// The figures that say where and how the flight ended.
fn arrival(scenario: &Scenario, outcome: &Outcome) -> Vec<Markup> {
    let length = |name, length_m, context| {
        let (value, unit) = distance(length_m);
        key_figure(name, &value, unit, context)
    };
    if let Verdict::InOrbit { periapsis_altitude_m, apoapsis_altitude_m } = outcome.verdict {
        return vec![
            length("Periapsis", periapsis_altitude_m, "above the datum"),
            length("Apoapsis", apoapsis_altitude_m, "above the datum"),
            key_figure(
                "Delta-v used",
                &measured(outcome.delta_v_used_m_s),
                "m/s",
                "from the engine",
            ),
        ];
    }
    let (limits, (height, unit)) = (scenario.nominal().touchdown, distance(outcome.height_m));
    let speed = |name, value, limit: f64| {
        let context = match outcome.touched_down() {
            true => format!("at touchdown; limit {} m/s", chosen(limit)),
            false => format!("at a height of {height} {unit}"),
        };
        key_figure(name, &number::speed(value), "m/s", &context)
    };
    let mut figures = vec![
        speed("Descent rate", outcome.descent_rate_m_s, limits.max_descent_rate_m_s),
        speed("Ground speed", outcome.ground_speed_m_s, limits.max_ground_speed_m_s),
    ];
    let miss_m = outcome.miss_m.filter(|_| outcome.touched_down());
    figures.extend(miss_m.map(|miss_m| length("Miss", miss_m, "from the target")));
    figures
}

/// The outcome's reason, as a sentence.
pub fn explanation(outcome: &Outcome) -> String {
    let reason = outcome.reason();
    // A fault may quote a program's own words, which must stay as they are.
    if outcome.pilot_failed() {
        return reason;
    }
    let mut letters = reason.chars();
    let first = letters.next().map(|letter| letter.to_ascii_uppercase());
    first.into_iter().chain(letters).chain(['.']).collect()
}

pub fn phases(flown: Flown) -> Markup {
    let phases = &flown.trace.phases;
    if phases.is_empty() {
        return Markup::default();
    }
    let hidden = PHASES_AT_EACH_END..phases.len().saturating_sub(PHASES_AT_EACH_END);
    let rows = phases.iter().enumerate().filter(|(place, _)| !hidden.contains(place));
    let rows = rows.map(|(place, change)| {
        let end_s = phases.get(place + 1).map_or(flown.outcome.time_s, |next| next.time_s);
        [
            change.phase.clone(),
            fixed(change.time_s, 1),
            fixed(end_s - change.time_s, 1),
            fixed(change.height_m, 1),
            change.hindrance.clone().unwrap_or_else(|| "none".to_owned()),
        ]
    });
    let columns = [
        Words("Phase"),
        Numbers("From (s)"),
        Numbers("For (s)"),
        Numbers("Height (m)"),
        Words("Hindrance"),
    ];
    let omission = (!hidden.is_empty()).then(|| {
        remark(&format!("Left out of the middle: {}.", counted(hidden.len() as u64, "phase")))
    });
    section("What the pilot did", html!("{}{}", table(columns, rows), omission.unwrap_or_default()))
}

pub fn printed(Flown { trace, .. }: Flown) -> Markup {
    if trace.printed.is_empty() {
        return Markup::default();
    }
    let rows = trace.printed.iter().map(|line| [fixed(line.time_s, 1), line.text.clone()]);
    section("What the pilot printed", table([Numbers("Time (s)"), Code("Line")], rows))
}
