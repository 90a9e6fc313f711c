//! The views of a trace that one flight and a set of flights have in common.

use downrange_lab::{Sample, Scenario};

use crate::plot::{Plot, Point, Scale};

/// A burn that takes less than this share of a flight is hard to read on a plot of all of it.
const CLOSE_UP_SHARE: f64 = 0.25;
const LONGEST_IN_SECONDS: f64 = 20_000.0;

/// The length in seconds of a unit that suits this duration, and the label of an axis in it.
pub fn time_unit(duration_s: f64) -> (f64, &'static str) {
    if duration_s > LONGEST_IN_SECONDS { (3600.0, "Time (h)") } else { (1.0, "Time (s)") }
}

/// The label of the time axis of a close-up.
pub const COUNTDOWN: &str = "Time from the end of the flight (s)";

pub fn end_s(samples: &[Sample]) -> f64 {
    samples.last().map_or(0.0, |last| last.time_s)
}

/// From just before the burn that follows the longest coast, if that needs a close-up.
pub fn powered_descent(samples: &[Sample]) -> Option<&[Sample]> {
    let (mut coast_began_s, mut longest_s, mut ignition_s) = (0.0, 0.0, None);
    for sample in samples.iter().filter(|sample| sample.throttle > 0.0) {
        if sample.time_s - coast_began_s > longest_s {
            (longest_s, ignition_s) = (sample.time_s - coast_began_s, Some(sample.time_s));
        }
        coast_began_s = sample.time_s;
    }
    let burn_s = end_s(samples) - ignition_s?;
    let first = samples.partition_point(|sample| sample.time_s < end_s(samples) - 1.1 * burn_s);
    let close_up = &samples[first.saturating_sub(1)..];
    (burn_s < CLOSE_UP_SHARE * end_s(samples) && close_up.len() > 3).then_some(close_up)
}

pub fn descent_profile(samples: &[Sample]) -> impl Iterator<Item = Point> + Clone {
    samples.iter().map(|sample| (sample.descent_rate_m_s, sample.height_m))
}

/// Axes for height against descent rate, on which both the start and the last metre can be read.
pub fn profile_plot(scenario: &Scenario, points: impl Iterator<Item = Point> + Clone) -> Plot {
    let limit = scenario.nominal().touchdown.max_descent_rate_m_s;
    let rates = Scale::logarithmic(points.clone().map(|point| point.0).chain([limit]), 1.0);
    let heights = Scale::logarithmic(points.map(|point| point.1), 1.0);
    Plot::new("Descent rate (m/s, log scale)", rates, "Height (m, log scale)", heights)
        .rule_at_x("touchdown limit", limit)
}

pub const PROFILE_TITLE: &str = "Height against descent rate";
pub const PROFILE_CAPTION: &str =
    "Read from the top down: a safe descent ends left of the dashed limit.";
