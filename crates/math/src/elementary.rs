//! Elementary functions from additions and multiplications alone, so that they run in lanes.
//!
//! Each reduces its argument to a short interval and sums a Taylor series there.

use std::f64::consts::{LOG2_E, SQRT_2, TAU};

use crate::{Real, select};

/// 1.5 x 2^52. Adding it rounds to a whole number, and leaves that in the mantissa's low bits.
const ROUNDER: f64 = 6_755_399_441_055_744.0;

/// ln 2 in two parts. The first has enough trailing zeros that its multiples are exact.
const LN_2_HIGH: f64 = 0.693_147_180_369_123_8;
const LN_2_LOW: f64 = 1.908_214_929_270_587_7e-10;

const fn inverse_factorial(n: u32) -> f64 {
    let (mut factorial, mut i) = (1.0, 2);
    while i <= n {
        factorial *= i as f64;
        i += 1;
    }
    1.0 / factorial
}

/// `1 / (first + stride i)!` for each `i`.
const fn inverse_factorials<const N: usize>(first: u32, stride: u32) -> [f64; N] {
    let (mut terms, mut i) = ([0.0; N], 0);
    while i < N {
        terms[i] = inverse_factorial(first + stride * i as u32);
        i += 1;
    }
    terms
}

/// The polynomial with these coefficients, lowest power first.
#[inline(always)]
fn horner<R: Real, const N: usize>(x: R, coefficients: [f64; N]) -> R {
    let mut sum = x.lift(coefficients[N - 1]);
    for i in (0..N - 1).rev() {
        sum = sum * x + coefficients[i];
    }
    sum
}

/// (e^x - 1) / x for |x| up to ln 2 / 2. Estrin's scheme keeps the chain of dependencies short.
#[inline(always)]
fn exp_series<R: Real>(x: R) -> R {
    let c = const { inverse_factorials::<12>(1, 1) };
    let x2 = x * x;
    let x4 = x2 * x2;
    let low = (x * c[1] + c[0]) + x2 * (x * c[3] + c[2]);
    let middle = (x * c[5] + c[4]) + x2 * (x * c[7] + c[6]);
    let high = (x * c[9] + c[8]) + x2 * (x * c[11] + c[10]);
    low + x4 * (middle + x4 * high)
}

/// e^x, to a relative 1e-15. `x` is first clamped to ±700, so the result is always normal.
#[inline(always)]
pub fn exp<R: Real>(x: R) -> R {
    let x = x.at_least(-700.0).at_most(700.0);
    let shifted = x * LOG2_E + ROUNDER;
    let doublings = shifted - ROUNDER;
    let rest = (x - doublings * LN_2_HIGH) - doublings * LN_2_LOW;
    (rest * exp_series(rest) + 1.0) * shifted.two_to_low_bits()
}

/// (e^x - 1) / x, which is 1 at 0, without the cancellation of the plain formula.
#[inline(always)]
pub fn exp_m1_over<R: Real>(x: R) -> R {
    select(x.abs().below(0.3), exp_series(x), (exp(x) - 1.0) / x)
}

/// The natural logarithm of a positive, normal, finite number, to a relative 1e-15.
#[inline(always)]
pub fn ln<R: Real>(x: R) -> R {
    let (exponent, mantissa) = x.exponent_and_mantissa();
    let halve = mantissa.above(SQRT_2);
    let mantissa = select(halve, mantissa * 0.5, mantissa);
    let doublings = select(halve, exponent - 1022.0, exponent - 1023.0);
    // ln m = 2 artanh s
    let s = (mantissa - 1.0) / (mantissa + 1.0);
    let odd = [1.0, 3.0, 5.0, 7.0, 9.0, 11.0, 13.0, 15.0, 17.0, 19.0];
    let series = s * horner(s * s, odd.map(|n| 2.0 / n));
    doublings * LN_2_HIGH + (series + doublings * LN_2_LOW)
}

/// Sine and cosine of an angle in whole turns, to 1e-15, and exact at each quarter turn.
#[inline(always)]
pub fn sin_cos_turns<R: Real>(turns: R) -> (R, R) {
    let turns = turns - ((turns + ROUNDER) - ROUNDER);
    let quarters = (turns * 4.0 + ROUNDER) - ROUNDER;
    let x = (turns - quarters * 0.25) * TAU;
    let sin = x * horner(-(x * x), const { inverse_factorials::<8>(1, 2) });
    let cos = horner(-(x * x), const { inverse_factorials::<9>(0, 2) });
    // Turn by the -2 to 2 quarters that were taken off.
    let quarter_cos = quarters.abs().complement();
    let quarter_sin = quarters * quarter_cos.squared().complement();
    (sin * quarter_cos + cos * quarter_sin, cos * quarter_cos - sin * quarter_sin)
}

#[inline(always)]
pub fn sin_cos_degrees<R: Real>(degrees: R) -> (R, R) {
    sin_cos_turns(degrees / 360.0)
}
