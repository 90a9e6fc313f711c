//! The verdict on a trial, its outcomes and its worst flights.

use downrange_lab::{Scenario, Spread, Summary};

use super::{examples, flight, optimum, spreads, touchdowns};
use crate::Trialled;
use crate::markup::{Markup, html};
use crate::number::{chosen, count, counted, distance, measured, percent, percent_interval};
use crate::page::{Headline, command, grid, key_figure, remark, section};
use crate::plot::{Ink, legend};

pub fn headline(scenario: &Scenario, trial: Trialled) -> Headline {
    let summary = trial.summary;
    let (runs, succeeded) = (summary.runs, summary.landed + summary.in_orbit);
    let (did, fail, does, title) = match summary.in_orbit {
        0 => ("landed", "land", "lands", "Landed"),
        _ => ("reached orbit", "reach orbit", "reaches orbit in", "Reached orbit"),
    };
    let (ink, verdict) = match (succeeded, runs) {
        (_, 0) => (Ink::Second, "No flights were flown".to_owned()),
        (0, 1) => (Ink::Bad, format!("The only flight did not {fail}")),
        (_, 1) => (Ink::Safe, format!("The only flight {did}")),
        (0, _) => (Ink::Bad, format!("None of {} flights {did}", count(runs))),
        _ if succeeded == runs => (Ink::Safe, format!("All {} flights {did}", count(runs))),
        _ => (Ink::Second, format!("{} of {} flights {did}", count(succeeded), count(runs))),
    };
    if runs == 0 {
        let explanation = "The trial ended before its first flight did.".to_owned();
        return Headline { ink, verdict, explanation, figures: Vec::new() };
    }
    let interval = percent_interval(summary.landed_interval_95);
    // Repeats of one flight are no sample, so an interval would mislead.
    let (explanation, confidence) = match scenario.is_random() {
        true => (
            format!("With 95% confidence, this pilot {does} {interval} of flights like these."),
            format!("95% interval: {interval}"),
        ),
        false => (
            "Nothing in this scenario is random, so all its flights are identical. Add --rough to \
             test the pilot against disturbances."
                .to_owned(),
            "of identical flights".to_owned(),
        ),
    };
    let mut figures =
        vec![key_figure(title, &percent(succeeded as f64 / runs as f64), "", &confidence)];
    let mean = |name, spread: &Option<Spread>, unit| {
        let spread = spread.as_ref()?;
        let context = match spread.min < spread.max {
            true => format!("99% within {} {unit}", measured(spread.p99)),
            false => "the same in every flight".to_owned(),
        };
        Some(key_figure(name, &measured(spread.mean), unit, &context))
    };
    figures.extend(mean("Mean fuel used", &summary.fuel_used_kg, "kg"));
    figures.extend(optimum::figure(trial.examples));
    figures.extend(summary.miss_m.as_ref().map(|spread| {
        let ((most, unit), (median, median_unit)) = (distance(spread.p99), distance(spread.p50));
        key_figure("Miss, 99% within", &most, unit, &format!("half within {median} {median_unit}"))
    }));
    figures.extend(mean("Mean flight time", &summary.time_s, "s"));
    figures.extend(mean("Mean peak acceleration", &summary.peak_acceleration_m_s2, "m/s²"));
    figures.extend(summary.descent_rate_m_s.as_ref().map(|spread| {
        let limit = chosen(scenario.nominal().touchdown.max_descent_rate_m_s);
        key_figure("Hardest touchdown", &measured(spread.max), "m/s", &format!("limit {limit} m/s"))
    }));
    Headline { ink, verdict, explanation, figures }
}

pub fn sections(scenario: &Scenario, trial: Trialled) -> Markup {
    let summary = trial.summary;
    if summary.runs == 0 {
        return Markup::default();
    }
    let varied = scenario.is_random() && summary.runs > 1;
    let spread = if !varied {
        remark("There is no spread to plot: this trial amounts to a single flight.")
    } else if summary.touchdowns.is_empty() && summary.in_orbit > 0 {
        grid(spreads::histograms(scenario, summary))
    } else if summary.touchdowns.is_empty() {
        remark("No flight reached the ground, so there are no touchdowns to plot.")
    } else {
        let scatters =
            [touchdowns::speeds(scenario, summary), touchdowns::ellipse(scenario, summary)];
        grid(scatters.into_iter().chain(spreads::histograms(scenario, summary)))
    };
    Markup::from_iter([
        section("How the flights ended", html!("{}{}", outcomes(summary), spread)),
        examples::flights(scenario, trial, varied),
        if varied { spreads::percentiles(summary) } else { Markup::default() },
        optimum::comparison(scenario, trial.examples),
        worst(trial, varied),
    ])
}

/// The words and the ink for the name of a verdict.
fn verdict(name: &str) -> (&str, Ink) {
    match name {
        "landed" => (name, Ink::First),
        "in_orbit" => ("reached orbit", Ink::Safe),
        "crashed" => (name, Ink::Bad),
        "collided" => ("hit another body", Ink::Tint(2)),
        "time_limit" => ("ran out of time", Ink::Second),
        "pilot_failed" => ("had a pilot failure", Ink::Tint(3)),
        "unstable" => ("became unstable", Ink::Outline),
        _ => (name, Ink::Faint),
    }
}

fn outcomes(summary: &Summary) -> Markup {
    let mut counts: Vec<_> = summary.outcomes.iter().map(|(name, &n)| (verdict(name), n)).collect();
    counts.sort_by_key(|&(_, flights)| std::cmp::Reverse(flights));
    let bar = counts.iter().map(|((_, ink), flights)| {
        html!(r#"<i class="{}" style="flex:{}"></i>"#, ink.class(), flights)
    });
    let labels = counts.iter().map(|&((words, ink), flights)| {
        let share = percent(flights as f64 / summary.runs as f64);
        (ink, format!("{} {words} ({share})", count(flights)))
    });
    let labels: Vec<_> = labels.collect();
    let keys = legend(labels.iter().map(|(ink, label)| ("block", *ink, label.as_str())));
    html!(r#"<div class="shares">{}</div>{}"#, bar.collect::<Markup>(), keys)
}

fn worst(trial: Trialled, varied: bool) -> Markup {
    let Summary { worst, landed, in_orbit, runs, .. } = trial.summary;
    if varied && in_orbit == runs {
        return Markup::default();
    }
    let shown = if varied { worst.len() } else { 1 };
    let items = worst.iter().take(shown).enumerate().map(|(place, notable)| {
        html!(
            "<li><p><b>Flight {} {}.</b> {}</p>{}</li>",
            notable.flight,
            verdict(notable.outcome.verdict.name()).0,
            flight::explanation(&notable.outcome),
            trial.replay_commands.get(place).map(|line| command(line)).unwrap_or_default()
        )
    });
    let title = match (varied, landed == runs) {
        (false, _) => "How it ended".to_owned(),
        (true, true) => format!("The {}", counted(shown as u64, "closest call")),
        (true, false) => format!("The {}", counted(shown as u64, "worst flight")),
    };
    section(&title, html!(r#"<ol class="worst">{}</ol>"#, items.collect::<Markup>()))
}
