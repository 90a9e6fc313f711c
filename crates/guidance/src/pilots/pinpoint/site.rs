//! Finds ground that is level enough to land on.

use downrange_flight::frames::{LocalFrame, angle_between_deg};
use downrange_math::{Real, Vec3, sin_cos_turns};

use super::situation::Situation;

/// The share of the slope limit up to which a site is taken as it is, and that another must meet.
const STEEPEST_KEPT: f64 = 0.9;
const STEEPEST_SOUGHT: f64 = 0.7;
const CANDIDATES: usize = 400;
/// The golden angle, which spreads the points of a spiral evenly.
const TURNS_APART: f64 = 0.381_966_011_250_105;
/// The slope must hold this far around, since no landing is exact.
const SPREAD_M: f64 = 1.0;

/// A level place near `site` and within `reach_m`, if `site` is too steep and there is one.
pub fn instead_of(site: Vec3, reach_m: f64, now: &Situation) -> Option<Vec3> {
    let (frame, limit_deg) = (LocalFrame::at(site), now.rules.nominal.touchdown.max_slope_deg);
    let beside = |place: Vec3, distance_m: f64, turns: f64| {
        let (sin, cos) = sin_cos_turns(turns);
        (place + (frame.east * cos + frame.north * sin) * (distance_m / now.datum_m)).unit()
    };
    let slope_deg = |place: Vec3| {
        angle_between_deg(now.rules.ground_normal(place * now.ground_m(place)), place)
    };
    if !now.rules.has_relief() || slope_deg(site) <= STEEPEST_KEPT * limit_deg {
        return None;
    }
    let is_level = |place: &Vec3| {
        let around = (0..4).map(|quarter| beside(*place, SPREAD_M, 0.25 * f64::from(quarter)));
        [*place].into_iter().chain(around).all(|at| slope_deg(at) <= STEEPEST_SOUGHT * limit_deg)
    };
    let spiral = (1..=CANDIDATES).map(|n| {
        let distance_m = reach_m * (n as f64 / CANDIDATES as f64).squared();
        beside(site, distance_m + SPREAD_M, TURNS_APART * n as f64)
    });
    spiral.into_iter().find(is_level)
}
