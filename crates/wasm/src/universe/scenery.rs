//! The galaxy's light, in the forms that the page draws.

use downrange_math::Vec3;
use downrange_sky::{Disc, FieldStar};
use wasm_bindgen::prelude::*;

/// Stars as x, y, z, heat and rank, from `origin_m` and in `unit_m`.
pub fn packed(stars: &[FieldStar], origin_m: Vec3, unit_m: f64) -> impl Iterator<Item = f32> {
    stars.iter().flat_map(move |star| {
        let Vec3 { x, y, z } = (origin_m + star.position_m) * (1.0 / unit_m);
        [x, y, z, star.heat, star.rank].map(|value| value as f32)
    })
}

/// The disc from above, as RGBA: the square root of its starlight, its arms and its dust.
#[wasm_bindgen]
pub fn galaxy_map(side: usize) -> Vec<u8> {
    let disc = Disc::default();
    let along_m = |texel: usize| Disc::RADIUS_M * ((2 * texel + 1) as f64 / side as f64 - 1.0);
    let texel = |at: usize| {
        let patch = disc.patch(Vec3::new(along_m(at % side), along_m(at / side), 0.0));
        [patch.stars.sqrt(), patch.arm, patch.dust, 1.0].map(|share| (255.0 * share + 0.5) as u8)
    };
    (0..side * side).flat_map(texel).collect()
}

/// The brightest stars, in the galaxy's radii.
#[wasm_bindgen]
pub fn galaxy_beacons(count: usize) -> Vec<f32> {
    packed(&Disc::default().beacons(count), Vec3::ZERO, Disc::RADIUS_M).collect()
}
