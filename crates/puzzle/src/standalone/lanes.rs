//! The numbers that rollouts are written in: one `f64`, or one for each lane of a vector.

use std::ops::{Add, Div, Mul, Sub};

pub const MAX_WIDTH: usize = 16;
/// Adding this leaves a number rounded, and that whole number in the low bits.
const ROUNDER: f64 = 6_755_399_441_055_744.0;

/// Every operation must round as `f64` does, so that the width never changes a result.
pub trait Lanes:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    /// At most [`MAX_WIDTH`].
    const WIDTH: usize;

    /// Calls `work`, compiled with this type's instructions. It must be inlined all the way down.
    fn accelerated<T>(self, work: impl FnOnce() -> T) -> T;
    /// `value` in every lane. `self` gives only the type.
    fn all(self, value: f64) -> Self;
    /// The value of each lane in turn. `self` gives only the type.
    fn each(self, value: impl FnMut(usize) -> f64) -> Self;
    fn lane(&self, lane: usize) -> f64;
    fn at_least(self, floor: Self) -> Self;
    fn at_most(self, ceiling: Self) -> Self;
    /// `yes` where `self` is less than `limit`, and `no` elsewhere.
    fn if_below(self, limit: Self, yes: Self, no: Self) -> Self;
    /// A bit for each lane in which `self` is less than `limit`.
    fn lanes_below(self, limit: Self) -> u64;

    #[inline(always)]
    fn within(self, low: Self, high: Self) -> Self {
        self.at_least(low).at_most(high)
    }

    /// To the nearest whole number, and halves to the even one.
    #[inline(always)]
    fn rounded(self) -> Self {
        self + self.all(ROUNDER) - self.all(ROUNDER)
    }

    /// Whole numbers in a form that [`index`] reads with no conversion.
    #[inline(always)]
    fn as_indices(self) -> Self {
        self + self.all(ROUNDER)
    }
}

/// One lane of [`Lanes::as_indices`], modulo `length`, which is a power of two.
#[inline(always)]
pub fn index(lane: f64, length: usize) -> usize {
    lane.to_bits() as usize & (length - 1)
}

impl Lanes for f64 {
    const WIDTH: usize = 1;

    #[inline(always)]
    fn accelerated<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn all(self, value: f64) -> f64 {
        value
    }

    #[inline(always)]
    fn each(self, mut value: impl FnMut(usize) -> f64) -> f64 {
        value(0)
    }

    #[inline(always)]
    fn lane(&self, _: usize) -> f64 {
        *self
    }

    #[inline(always)]
    fn at_least(self, floor: f64) -> f64 {
        if self > floor { self } else { floor }
    }

    #[inline(always)]
    fn at_most(self, ceiling: f64) -> f64 {
        if self < ceiling { self } else { ceiling }
    }

    #[inline(always)]
    fn if_below(self, limit: f64, yes: f64, no: f64) -> f64 {
        if self < limit { yes } else { no }
    }

    #[inline(always)]
    fn lanes_below(self, limit: f64) -> u64 {
        u64::from(self < limit)
    }
}
