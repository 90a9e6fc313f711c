//! How much of the sun and of the sky each point of a height field sees.

use downrange_math::{Real, Vec3};

use super::Heightfield;
use crate::curves::ramp;

/// A unit vector: south-west, 32 degrees high.
pub const TO_SUN: Vec3 = Vec3::new(-0.6, -0.6, 0.529_150_262_212_918);

/// From 0 in the shadow of other ground to 1 in the open, in one sweep along the diagonals.
pub(super) fn sunshine(field: &Heightfield) -> Vec<f32> {
    let [wide_m, tall_m] = field.cell_m();
    let drop_m = 0.5 * (wide_m + tall_m) * TO_SUN.z / -TO_SUN.x;
    let mut shadow_top_m = vec![f64::MIN; field.columns()];
    let mut shares = Vec::with_capacity(field.heights_m().len());
    for row in field.heights_m().chunks(field.columns()) {
        shadow_top_m.rotate_right(1);
        shadow_top_m[0] = f64::from(row[0]);
        shares.extend(row.iter().zip(&mut shadow_top_m).map(|(&height_m, top_m)| {
            let depth_m = *top_m - drop_m - f64::from(height_m);
            *top_m = (*top_m - drop_m).at_least(f64::from(height_m));
            ramp(1.5 * drop_m, -0.3 * drop_m, depth_m) as f32
        }));
    }
    shares
}

/// The height above the mean of the ground within about `reach_m`: negative in valleys.
pub(super) fn prominence_m(field: &Heightfield, reach_m: f64) -> Vec<f32> {
    let (columns, rows) = (field.columns(), field.rows());
    let [east, north] = field.cell_m().map(|cell_m| (cell_m / (cell_m + reach_m)) as f32);
    let mut means_m = field.heights_m().to_vec();
    // A lag run both ways along both axes is a blur.
    let mut lag = |to: usize, from: usize, rate: f32| {
        means_m[to] = means_m[from] + rate * (means_m[to] - means_m[from]);
    };
    for start in (0..rows).map(|row| row * columns) {
        (start + 1..start + columns).for_each(|i| lag(i, i - 1, east));
        (start..start + columns - 1).rev().for_each(|i| lag(i, i + 1, east));
    }
    (columns..columns * rows).for_each(|i| lag(i, i - columns, north));
    (0..columns * (rows - 1)).rev().for_each(|i| lag(i, i + columns, north));
    field.heights_m().iter().zip(means_m).map(|(height_m, mean_m)| height_m - mean_m).collect()
}
