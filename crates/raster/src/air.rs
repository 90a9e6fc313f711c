//! The colour of the clear sky, and the haze that fades all things into it.

use downrange_math::Vec3;
use downrange_terrain::flat::TO_SUN;

use crate::camera::{Lens, single};
use crate::lanes::{Tint, larger, mix, saturate};

/// How far one can see.
pub const RANGE_M: f64 = 12_000.0;

const HORIZON: Tint = [186.0, 206.0, 228.0];
const ZENITH: Tint = [44.0, 100.0, 190.0];
const GLARE: Tint = [255.0, 246.0, 226.0];

/// The cosine of the angle between a unit vector and the sun.
#[inline(always)]
pub fn sunward([x, y, z]: [f32; 3]) -> f32 {
    x * TO_SUN.x as f32 + y * TO_SUN.y as f32 + z * TO_SUN.z as f32
}

/// For a direction's upward part and its [`sunward`] cosine.
#[inline(always)]
pub fn clear_sky(upward: f32, sunward: f32) -> Tint {
    let low = 1.0 - saturate(upward);
    let facing = larger(sunward, 0.0) * sunward;
    mix(mix(ZENITH, HORIZON, low * low * low), GLARE, 0.4 * facing * facing)
}

/// The share of a colour that is lost to the sky's. It is 1 at the range, so nothing pops up.
#[inline(always)]
pub fn haze(distance_m: f32) -> f32 {
    let far = saturate(distance_m * (1.0 / RANGE_M as f32));
    let beyond = far * far * far;
    let thickness = far * (0.95 - 0.3 * far);
    thickness + (1.0 - thickness) * beyond * beyond
}

/// The sky's colour and its share, for something small at this place.
pub fn veil(lens: &Lens, place_m: Vec3) -> (Tint, f32) {
    let away_m = place_m - lens.eye_m;
    let direction = single(away_m.unit());
    (clear_sky(direction[2], sunward(direction)), haze(away_m.length() as f32))
}
