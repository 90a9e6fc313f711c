//! Worlds from a seed: landforms in a drawn order round a lumpy circle, with plains between them.

use std::f64::consts::TAU;

use downrange_math::{Real, Stream, sin_cos_turns};

use super::landforms::{Knot, Landform, SCENERY, mesa, open_pad, overhang};
use super::{ControlPoint, Outline};

/// In hundredths of the radius, as knots are.
const CIRCUMFERENCE: f64 = 100.0 * TAU;
/// Landforms take up no more than this share of it.
const CROWDING: f64 = 0.72;
/// About how far apart the knots of a plain are.
const PLAIN_SPACING: f64 = 20.0;

impl Outline {
    /// The ground of every seeded world lies between these multiples of its radius.
    pub const SEEDED_RADII: [f64; 2] = [0.7, 1.3];

    /// A world with cliffs, one or two overhangs and two or three pads. The first pad is open to
    /// the sky. `radius_m` must be positive and finite.
    pub fn from_seed(seed: u64, radius_m: f64) -> Self {
        let [lowest_m, highest_m] = Self::SEEDED_RADII.map(|radii| radii * radius_m);
        let attempt = |number| {
            let points = draw_points(&mut Stream::new(seed, number, "outline"), radius_m);
            Self::new(&points).ok().filter(|outline| {
                let [low_m, high_m] = outline.radius_bounds_m();
                low_m >= lowest_m && high_m <= highest_m
            })
        };
        (0..1000).find_map(attempt).expect("most attempts give a world")
    }
}

fn draw_points(draws: &mut Stream, radius_m: f64) -> Vec<ControlPoint> {
    let first_turn = draws.uniform();
    let lumps = [(2.0, 6.0), (3.0, 3.5), (5.0, 1.2)]
        .map(|(count, most)| (count, most * draws.between(0.3, 1.0), draws.uniform()));
    // Short decimals make a saved world easy to read.
    let mut per_grain = 1e9;
    while radius_m * per_grain >= 1e4 && per_grain > 1.0 {
        per_grain /= 10.0;
    }
    let metres = |hundredths: f64| (hundredths * 0.01 * radius_m * per_grain).round() / per_grain;
    let bend = |knot: Knot| {
        let turn = first_turn + knot.along / CIRCUMFERENCE;
        let lump =
            |&(count, size, phase): &(f64, f64, f64)| size * sin_cos_turns(count * turn + phase).0;
        let radius = 100.0 + lumps.iter().map(lump).sum::<f64>() + knot.rise;
        let (sin, cos) = sin_cos_turns(turn);
        ControlPoint {
            x_m: metres(radius * cos) + 0.0,
            y_m: metres(radius * sin) + 0.0,
            hardness: (knot.hardness * 4.0).round() / 4.0,
            pad_m: metres(knot.pad),
        }
    };
    lay_out(choose_landforms(draws), draws).into_iter().map(bend).collect()
}

fn width(knots: &[Knot]) -> f64 {
    knots.last().map_or(0.0, |knot| knot.along)
}

/// The open pad comes first.
fn choose_landforms(draws: &mut Stream) -> Vec<Vec<Knot>> {
    let mut wanted: Vec<Landform> = vec![open_pad, overhang, mesa];
    wanted.extend(draws.chance(0.5).then_some(overhang as Landform));
    wanted.extend(draws.chance(0.3).then_some(open_pad as Landform));
    let mut scenery = SCENERY;
    shuffle(&mut scenery, draws);

    let (mut chosen, mut room) = (Vec::new(), CROWDING * CIRCUMFERENCE);
    for landform in wanted.into_iter().chain(scenery) {
        let mut knots = landform(draws);
        let width = width(&knots);
        if draws.chance(0.5) {
            knots.reverse();
            knots.iter_mut().for_each(|knot| knot.along = width - knot.along);
        }
        if width <= room {
            room -= width;
            chosen.push(knots);
        }
    }
    shuffle(&mut chosen[1..], draws);
    chosen
}

/// Puts the landforms end to end, and shares out what is left of the way round as plains.
fn lay_out(landforms: Vec<Vec<Knot>>, draws: &mut Stream) -> Vec<Knot> {
    let spare = CIRCUMFERENCE - landforms.iter().map(|knots| width(knots)).sum::<f64>();
    let shares: Vec<f64> = landforms.iter().map(|_| draws.between(0.5, 1.5).squared()).collect();
    let per_share = spare / shares.iter().sum::<f64>();
    let (mut laid, mut start) = (Vec::new(), 0.0);
    for (knots, share) in landforms.iter().zip(shares) {
        laid.extend(knots.iter().map(|&knot| Knot { along: start + knot.along, ..knot }));
        start += width(knots);
        let plain = share * per_share;
        let spans = (plain / PLAIN_SPACING).round();
        for span in 1..spans as usize {
            let along = start + plain * span as f64 / spans;
            laid.push(Knot { along, rise: draws.between(-2.5, 2.5), hardness: 0.0, pad: 0.0 });
        }
        start += plain;
    }
    laid
}

fn shuffle<T>(items: &mut [T], draws: &mut Stream) {
    for last in (1..items.len()).rev() {
        items.swap(last, draws.index(last + 1));
    }
}
