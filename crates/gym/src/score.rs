//! The points that the landing tasks share.

use std::f64::consts::LOG10_E;

use downrange_math::{Real, ln};

pub const LANDING: f64 = 100.0;
pub const WHOLE_TANK: f64 = 100.0;
/// The worst that a crash counts as: this many times its limits.
pub const WORST_SEVERITY: f64 = 1e4;

#[inline(always)]
pub fn decades<R: Real>(ratio: R) -> R {
    ln(ratio) * LOG10_E
}

/// 100 for each factor of ten beyond the touchdown limits, and 50 for each beyond what counts as
/// near. The severity comes squared, so that both take one logarithm and no root.
#[inline(always)]
pub fn arrival_cost<R: Real>(severity_squared: R, miss_m: R, near_m: f64) -> R {
    let too_hard = severity_squared.at_least(1.0).at_most(WORST_SEVERITY * WORST_SEVERITY);
    let too_far = miss_m.at_least(0.0).at_most(1e9) * (1.0 / near_m) + 1.0;
    decades(too_hard * too_far) * 50.0
}

/// The square of a speed over the most that braking could bring to `limit_m_s` in the room left.
/// With no room it is the square of a crash's severity, so shaping runs smoothly into the verdict.
#[inline(always)]
pub fn overspeed_squared<R: Real>(
    speed_squared: R,
    limit_m_s: f64,
    braking_m_s2: f64,
    room_m: R,
) -> R {
    speed_squared / (room_m.at_least(0.0) * (2.0 * braking_m_s2) + limit_m_s * limit_m_s)
}
