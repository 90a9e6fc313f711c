//! The seeded ground: ridged ranges between lowlands and lakes.

use downrange_math::{Noise, Real, Vec3};
use downrange_terrain::flat::Heightfield;

use super::{POINTS, SIZE_M};

const SUMMIT_M: f64 = 1450.0;
const SHARE_UNDER_WATER: f64 = 0.1;
/// The broad shape is worked out at every this many points, which saves most of the time.
const COARSE: usize = 4;

/// Water stands at 0. Every seed has the same summit and the same share of water.
pub(super) fn seeded(seed: u64) -> Result<Heightfield, String> {
    let noise = Noise::new(seed, "arena relief");
    let cell_m = SIZE_M / (POINTS - 1) as f64;
    // One point more on each side, for the smooth interpolation.
    let side = (POINTS - 1) / COARSE + 4;
    let place_m = |index: usize| (index as f64 - 1.0) * cell_m * COARSE as f64;
    let broad: Vec<f64> =
        (0..side * side).map(|i| ranges(noise, place_m(i % side), place_m(i / side))).collect();
    let mut sorted = broad.clone();
    let rank = (SHARE_UNDER_WATER * sorted.len() as f64) as usize;
    let shore = *sorted.select_nth_unstable_by(rank, f64::total_cmp).1;
    let summit = broad.iter().fold(shore, |high, &level| high.at_least(level));

    let mut heights_m = Vec::with_capacity(POINTS * POINTS);
    for row in 0..POINTS {
        let line: Vec<f64> = (0..side).map(|i| spline(row, |j| broad[j * side + i])).collect();
        heights_m.extend((0..POINTS).map(|column| {
            let share = (spline(column, |i| line[i]) - shore) / (summit - shore);
            let point = Vec3::new(column as f64, row as f64, 7.0) * (cell_m / 130.0);
            let crags_m = noise.at(point) * (0.5 + 11.0 * share.at_least(0.0));
            (share * SUMMIT_M + crags_m) as f32
        }));
    }
    Heightfield::new(POINTS, [cell_m; 2], heights_m)
}

/// A cubic B-spline through the coarse points, at fine point `index`.
fn spline(index: usize, coarse: impl Fn(usize) -> f64) -> f64 {
    let (first, t) = (index / COARSE, (index % COARSE) as f64 / COARSE as f64);
    let near = |t: f64| 4.0 - 6.0 * t * t + 3.0 * t * t * t;
    let u = 1.0 - t;
    let outer = u * u * u * coarse(first) + t * t * t * coarse(first + 3);
    (outer + near(t) * coarse(first + 1) + near(u) * coarse(first + 2)) / 6.0
}

/// Ridged noise in which each octave is weighted by the last (Musgrave, 1994), so that valleys are
/// smooth and crests are rough.
fn ranges(noise: Noise, x_m: f64, y_m: f64) -> f64 {
    let [land, warp_x, warp_y, _] = noise.channels(Vec3::new(x_m / 11e3, y_m / 11e3, 0.3));
    let mut point = Vec3::new(x_m / 7500.0 + 0.25 * warp_x, y_m / 7500.0 + 0.25 * warp_y, 3.7);
    let (mut ridges, mut hills, mut amplitude, mut weight) = (0.0, 0.0, 1.0, 1.0);
    for _ in 0..6 {
        let [crest, hill, ..] = noise.channels(point);
        let ridge = (1.0 - (crest * crest + 0.002).sqrt()).squared() * weight;
        ridges += ridge * amplitude;
        hills += hill * amplitude;
        weight = (1.5 * ridge).at_most(1.0);
        amplitude *= 0.47;
        point = point * 2.03;
    }
    let upland = (0.5 + 0.9 * land).clamp(0.0, 1.0);
    ridges * (0.04 + upland * upland * (3.0 - 2.0 * upland)) + 0.12 * land + 0.08 * hills
}
