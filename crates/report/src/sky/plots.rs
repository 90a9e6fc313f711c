//! Paths, eccentricities and the energy's error.

use downrange_math::{Real, log10};

use super::chronicle::{Chronicle, MOST_TRACKS, Track};
use super::wording::{length_unit, time_unit};
use crate::markup::Markup;
use crate::page::grid;
use crate::plot::{Ink, Plot, Point, Scale, Symbol, empty_figure, extent};

/// Paths this many times smaller than the largest get a map of their own.
const CLOSE_UP: f64 = 8.0;
const MOST_CURVES: usize = 5;

fn points(track: &Track) -> impl Iterator<Item = Point> {
    track.path.iter().copied().chain([track.end])
}

pub fn paths(chronicle: &Chronicle) -> Markup {
    let reach_m = |track: &Track| extent(points(track).flat_map(|(x, y)| [x.abs(), y.abs()])).1;
    let reaches: Vec<f64> = chronicle.tracks.iter().map(reach_m).collect();
    let largest_m = extent(reaches.iter().copied()).1;
    let inner_m = extent(reaches.iter().copied().filter(|&reach| reach * CLOSE_UP < largest_m)).1;
    let from = chronicle.centre.as_ref().map_or("the barycentre", |centre| &centre.1);
    let mut caption = format!(
        "Centred on {from}, in the mean plane of the orbits. Each path shows up to a dozen of its last \
         turns, and ends in a ring, or in a cross where the body was absorbed."
    );
    if chronicle.bodies_at_start > MOST_TRACKS {
        caption += &format!(" Only the {MOST_TRACKS} heaviest bodies are drawn.");
    }
    let framed = |within_m: f64| reaches.iter().map(|&reach| reach <= within_m).collect::<Vec<_>>();
    let whole = map(chronicle, &framed(largest_m), largest_m).figure("Paths", &caption);
    if inner_m == 0.0 {
        return whole;
    }
    let close = map(chronicle, &framed(inner_m), inner_m);
    Markup::from_iter([whole, close.figure("The inner paths", "The same, from nearer.")])
}

/// With room for the tracks that are `framed`.
fn map(chronicle: &Chronicle, framed: &[bool], reach_m: f64) -> Plot {
    let (unit_m, unit) = length_unit(reach_m);
    let scaled = |(x, y): Point| (x / unit_m, y / unit_m);
    let shown = chronicle.tracks.iter().zip(framed).filter(|(_, framed)| **framed);
    let all = shown.flat_map(|(track, _)| points(track)).map(scaled);
    let mut plot = Plot::map_of(&format!("Across ({unit})"), &format!("Up ({unit})"), all);
    for (place, track) in chronicle.tracks.iter().enumerate() {
        let end = if track.is_absorbed { Symbol::Cross } else { Symbol::Ring };
        plot = plot
            .line(&track.name, Ink::Tint(place), points(track).map(scaled))
            .scatter("", end, Ink::Tint(place), &[scaled(track.end)])
            .label(&track.name, scaled(track.end));
    }
    plot
}

pub fn histories(chronicle: &Chronicle) -> Markup {
    let times = || chronicle.energy_errors.iter().map(|point| point.0);
    let (unit_s, unit) = time_unit(extent(times().map(f64::abs)).1);
    let plot = |label: &str, scale| {
        Plot::new(
            &format!("Time ({unit})"),
            Scale::tight(times().map(|t| t / unit_s)),
            label,
            scale,
        )
    };
    // Below a double's rounding, an error says nothing more.
    let errors = chronicle
        .energy_errors
        .iter()
        .map(|&(t, error)| (t / unit_s, log10(error.at_least(1e-16))));
    let energy = plot(
        "Relative error, as a power of ten",
        Scale::rounded(errors.clone().map(|p| p.1).chain([-16.0, -12.0])).whole(),
    )
    .line("", Ink::First, errors)
    .figure(
        "Energy",
        "Gravity keeps the total, so any change is the integrator's error. What mergers turn \
             into heat is not counted.",
    );

    let range = |track: &Track| extent(track.eccentricities.iter().map(|point| point.1));
    let mut tracks: Vec<(usize, &Track)> = chronicle.tracks.iter().enumerate().collect();
    tracks.retain(|(_, track)| track.eccentricities.iter().any(|point| point.1.is_finite()));
    let swing = |track: &Track| range(track).1 - range(track).0;
    tracks.sort_by(|a, b| swing(b.1).total_cmp(&swing(a.1)));
    tracks.truncate(MOST_CURVES);
    if tracks.is_empty() {
        return grid([energy, empty_figure("Eccentricity", "No body orbits another.")]);
    }
    let scale = Scale::from_zero(tracks.iter().map(|(_, track)| range(track).1).chain([0.01]));
    let shapes = tracks.iter().fold(plot("Eccentricity", scale), |plot, &(place, track)| {
        plot.line(
            &track.name,
            Ink::Tint(place),
            track.eccentricities.iter().map(|&(t, e)| (t / unit_s, e)),
        )
    });
    let caption = "Of the orbits that change most, each about its primary of the moment.";
    grid([energy, shapes.figure("Eccentricity", caption)])
}
