//! Closed-form estimates for a landing burn.

use downrange_flight::Setup;
use downrange_math::{Real, exp};

/// The deceleration A of a burn from this descent rate, allowing for the mass that it burns off.
///
/// Thrust per mass grows at j = a^2 / exhaust speed, for a time w / A. Weighted by distance that
/// gives A = a - g + j w / 3A, which is positive even if the lander cannot yet carry its weight.
#[inline(always)]
pub fn mean_slowing<R: Real>(thrust_m_s2: R, descent_m_s: R, setup: &Setup) -> R {
    let gravity = setup.surface_gravity_m_s2();
    let spare = thrust_m_s2 - gravity;
    let growth = thrust_m_s2.squared()
        * descent_m_s.at_least(0.0)
        * (4.0 / 3.0 / setup.vehicle.exhaust_speed_m_s);
    ((spare + (spare.squared() + growth).sqrt()) * 0.5).at_least(1e-3 * gravity)
}

/// (e^x - 1) / x for x of 0 or more, to a millionth, with one exponential.
#[inline(always)]
pub fn mean_growth<R: Real>(x: R) -> R {
    let x = x.at_least(1e-6).at_most(50.0);
    (exp(x) - 1.0) / x
}

/// How far a lander that cannot yet carry its weight sinks, at its terminal speed, while it burns
/// off the excess. Drag is no help with that. Exactly 0 for a lander that can.
#[inline(always)]
pub fn sink_while_too_heavy_m<R: Real>(thrust_m_s2: R, drag_per_m: R, setup: &Setup) -> R {
    let deficit = (-thrust_m_s2 + setup.surface_gravity_m_s2()).at_least(0.0);
    let time_s = deficit * setup.vehicle.exhaust_speed_m_s / thrust_m_s2.squared().at_least(1e-30);
    let terminal_m_s =
        (deficit / drag_per_m.at_least(1e-30)).sqrt().at_most(deficit * time_s * 0.25);
    terminal_m_s * time_s * (2.0 / 3.0)
}
