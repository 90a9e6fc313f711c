//! A few of a trial's flights, drawn over each other.

use downrange_lab::{Sample, Scenario};

use super::curves::{self, COUNTDOWN, PROFILE_CAPTION, PROFILE_TITLE};
use crate::markup::Markup;
use crate::page::{grid, section};
use crate::plot::{Ink, Plot, Point, Scale, empty_figure, extent};
use crate::{Flown, Trialled};

/// Besides the worst. More would hide each other and swell the file.
const MAX_OTHERS: usize = 6;

#[derive(Clone, Copy)]
struct Example<'a> {
    name: &'a str,
    ink: Ink,
    samples: &'a [Sample],
}

pub fn flights(scenario: &Scenario, trial: Trialled, varied: bool) -> Markup {
    let worst_number = trial.summary.worst.first().map(|worst| worst.flight);
    let worst_name = format!("worst (flight {})", worst_number.unwrap_or(0));
    let (worst, others): (Vec<&Flown>, Vec<&Flown>) = (trial.examples.iter())
        .filter(|flown| flown.trace.samples.len() > 1)
        .partition(|flown| Some(flown.number) == worst_number);
    let others = others.into_iter().take(MAX_OTHERS).map(|flown| ("others", Ink::Faint, flown));
    let worst = worst.into_iter().take(1).map(|flown| (worst_name.as_str(), Ink::Bad, flown));
    let mut examples: Vec<Example> = others
        .chain(worst)
        .map(|(name, ink, flown)| Example { name, ink, samples: &flown.trace.samples })
        .collect();
    let Some(&last) = examples.last() else { return Markup::default() };
    if !varied {
        examples = vec![Example { name: "", ink: Ink::First, ..last }];
    }
    let (unit_s, time_label) =
        curves::time_unit(extent(examples.iter().map(|each| curves::end_s(each.samples))).1);
    let clock = |at: &Sample, _end_s: f64| at.time_s / unit_s;
    let throttle = |at: &Sample| 100.0 * at.throttle;

    let acceleration = overlay(
        &examples,
        (time_label, &clock),
        ("Acceleration (m/s²)", |at| at.acceleration_m_s2),
    );
    let mut figures = vec![
        match acceleration {
            Some(plot) => plot.figure("Acceleration", "Thrust and drag, without gravity."),
            None => empty_figure("Acceleration", "Free fall throughout, with no thrust or drag."),
        },
        match overlay(&examples, (time_label, &clock), ("Throttle (%)", throttle)) {
            Some(plot) => plot.figure("Throttle", "At its top, the pilot has nothing in reserve."),
            None => empty_figure("Throttle", "The engine never fired."),
        },
    ];
    if trial.summary.in_orbit > 0 {
        return section("Example flights", grid(figures));
    }
    figures.insert(0, profile(scenario, &examples));
    let burns: Vec<Example> = (examples.iter())
        .filter_map(|each| {
            Some(Example { samples: curves::powered_descent(each.samples)?, ..*each })
        })
        .collect();
    let countdown = |at: &Sample, end_s: f64| at.time_s - end_s;
    figures.extend(overlay(&burns, (COUNTDOWN, &countdown), ("Throttle (%)", throttle)).map(
        |plot| plot.figure("Throttle in the powered descent", "The last burn, seen close up."),
    ));
    section(if varied { "Example flights" } else { "The flight" }, grid(figures))
}

fn profile(scenario: &Scenario, examples: &[Example]) -> Markup {
    let points = examples.iter().flat_map(|each| curves::descent_profile(each.samples));
    let plot = examples.iter().fold(curves::profile_plot(scenario, points), |plot, each| {
        plot.line(each.name, each.ink, curves::descent_profile(each.samples))
    });
    plot.figure(PROFILE_TITLE, PROFILE_CAPTION)
}

/// `time` is given a sample and the time at which its flight ended. `None` if all values are zero.
fn overlay(
    examples: &[Example],
    (time_label, time): (&str, &impl Fn(&Sample, f64) -> f64),
    (label, value): (&str, fn(&Sample) -> f64),
) -> Option<Plot> {
    let line = |each: &Example| -> Vec<Point> {
        each.samples.iter().map(|at| (time(at, curves::end_s(each.samples)), value(at))).collect()
    };
    let lines: Vec<Vec<Point>> = examples.iter().map(line).collect();
    let (times, values): (Vec<f64>, Vec<f64>) = lines.iter().flatten().copied().unzip();
    if values.iter().all(|&value| value == 0.0) {
        return None;
    }
    let plot = Plot::new(time_label, Scale::tight(times), label, Scale::from_zero(values));
    let named = examples.iter().zip(lines);
    Some(named.fold(plot, |plot, (each, points)| plot.line(each.name, each.ink, points)))
}
