//! Smooth curves that shape the relief. All have continuous slopes, so the ground has no creases.

use downrange_math::Real;

/// 1.5 x 2^52. Adding it rounds to a whole number, and leaves that in the mantissa's low bits.
pub(crate) const ROUNDER: f64 = 6_755_399_441_055_744.0;

#[inline(always)]
pub(crate) fn saturate(x: f64) -> f64 {
    x.at_least(0.0).at_most(1.0)
}

/// 0 at `from`, 1 at `to`, and level beyond both. `from` may be the larger.
#[inline(always)]
pub(crate) fn ramp(from: f64, to: f64, x: f64) -> f64 {
    let t = saturate((x - from) * (1.0 / (to - from)));
    t * t * (3.0 - 2.0 * t)
}

#[inline(always)]
pub(crate) fn lerp(from: f64, to: f64, t: f64) -> f64 {
    from + (to - from) * t
}

/// 1 at 0, falling to 0 at ±1.
#[inline(always)]
pub(crate) fn bell(x: f64) -> f64 {
    (1.0 - x * x).at_least(0.0).squared()
}

/// The smaller of two values, with the corner rounded where they are within `width`.
#[inline(always)]
pub(crate) fn soft_min(a: f64, b: f64, width: f64) -> f64 {
    a.at_most(b) - (width - (a - b).abs()).at_least(0.0).squared() / (4.0 * width)
}

/// The part above the whole number below. Faster than `floor`, which baseline x86 lacks.
#[inline(always)]
pub(crate) fn fraction(x: f64) -> f64 {
    x - (((x - 0.5) + ROUNDER) - ROUNDER)
}
