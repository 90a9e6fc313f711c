//! The number that the engine is written in: one `f64`, or one for each lane of a vector.

use std::fmt::Debug;
use std::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Sub};

use crate::{PerLane, Stream};

/// One truth value for each lane.
pub trait Mask:
    Copy + Debug + Send + Sync + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    const LANES: usize;

    /// Whether any lane is true. Work that it guards must leave the false lanes as they are, or a
    /// flight would depend on its neighbours.
    fn any(self) -> bool;

    /// Lane `i` as bit `i`.
    fn bits(self) -> u64;

    /// The numbers of the true lanes.
    #[inline(always)]
    fn true_lanes(self) -> impl Iterator<Item = usize> {
        let mut bits = self.bits();
        std::iter::from_fn(move || {
            let lane = (bits != 0).then(|| bits.trailing_zeros() as usize);
            bits &= bits.wrapping_sub(1);
            lane
        })
    }
}

/// Lets an operand be either a full set of lanes or one constant for all of them.
pub trait Lift<T> {
    /// `value` in the type of `self`, whose own value plays no part. Vector types cannot be made
    /// from nothing, because having one is the proof that the processor supports it.
    fn lift(self, value: T) -> Self;
}

/// Operations that IEEE 754 rounds in exactly one way, so that all widths agree to the bit.
///
/// Generic code must be `#[inline(always)]` all the way down from [`Real::accelerated`], or it is
/// compiled without the vector instructions and runs ten times slower.
pub trait Real:
    Copy
    + Debug
    + Send
    + Sync
    + 'static
    + Lift<Self>
    + Lift<f64>
    + PerLane<Self, One = f64>
    + Neg<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Add<f64, Output = Self>
    + Sub<f64, Output = Self>
    + Mul<f64, Output = Self>
    + Div<f64, Output = Self>
{
    type Mask: Mask + PerLane<Self, One = bool>;
    /// One random stream for each lane.
    type Streams: Copy + Debug + Send + Sync + PerLane<Self, One = Stream>;
    const LANES: usize = Self::Mask::LANES;

    /// Calls `work`, compiled with this type's vector instructions, as a function of its own.
    ///
    /// `work` must be `#[inline(always)]`, and own nothing that needs dropping: that would give
    /// each of its thousands of operations an unwinding path, and take minutes to compile.
    fn accelerated<T>(self, work: impl FnOnce() -> T) -> T;

    /// The first `LANES` of `values`. As with [`Lift`], `self` gives only the type.
    fn load(self, values: &[f64]) -> Self;
    fn store(self, values: &mut [f64]);

    fn sqrt(self) -> Self;
    fn abs(self) -> Self;
    fn less(self, other: Self) -> Self::Mask;
    fn blend(mask: Self::Mask, yes: Self, no: Self) -> Self;
    /// The next draw in [0, 1) of each lane's stream.
    fn uniform(self, streams: &mut Self::Streams) -> Self;
    /// `2^k`, where `k`, from -1022 to 1023, is in the low bits of the mantissa.
    fn two_to_low_bits(self) -> Self;
    /// The biased exponent field, and the mantissa in [1, 2), of a positive normal number.
    fn exponent_and_mantissa(self) -> (Self, Self);

    /// `if self > other { self } else { other }`
    #[inline(always)]
    fn larger(self, other: Self) -> Self {
        Self::blend(other.less(self), self, other)
    }

    /// `if self < other { self } else { other }`
    #[inline(always)]
    fn smaller(self, other: Self) -> Self {
        Self::blend(self.less(other), self, other)
    }

    /// False for NaN.
    #[inline(always)]
    fn below<T>(self, other: T) -> Self::Mask
    where
        Self: Lift<T>,
    {
        self.less(self.lift(other))
    }

    /// False for NaN.
    #[inline(always)]
    fn above<T>(self, other: T) -> Self::Mask
    where
        Self: Lift<T>,
    {
        self.lift(other).less(self)
    }

    /// The larger of the two; `floor` for NaN.
    #[inline(always)]
    fn at_least<T>(self, floor: T) -> Self
    where
        Self: Lift<T>,
    {
        self.larger(self.lift(floor))
    }

    /// The smaller of the two; `ceiling` for NaN.
    #[inline(always)]
    fn at_most<T>(self, ceiling: T) -> Self
    where
        Self: Lift<T>,
    {
        self.smaller(self.lift(ceiling))
    }

    #[inline(always)]
    fn squared(self) -> Self {
        self * self
    }

    #[inline(always)]
    fn inverse(self) -> Self {
        self.lift(1.0) / self
    }

    /// `1 - self`.
    #[inline(always)]
    fn complement(self) -> Self {
        self.lift(1.0) - self
    }

    /// The same truth value in every lane.
    #[inline(always)]
    fn mask(self, value: bool) -> Self::Mask {
        Self::Mask::spread(&value, self)
    }
}

/// `if mask { yes } else { no }`, lane by lane. `no` may be a constant.
#[inline(always)]
pub fn select<R: Real + Lift<T>, T>(mask: R::Mask, yes: R, no: T) -> R {
    R::blend(mask, yes, yes.lift(no))
}

impl Mask for bool {
    const LANES: usize = 1;

    #[inline(always)]
    fn any(self) -> bool {
        self
    }

    #[inline(always)]
    fn bits(self) -> u64 {
        u64::from(self)
    }
}

impl Lift<f64> for f64 {
    #[inline(always)]
    fn lift(self, value: f64) -> f64 {
        value
    }
}

pub(crate) const MANTISSA_BITS: u32 = 52;
pub(crate) const MANTISSA_MASK: u64 = (1 << MANTISSA_BITS) - 1;
pub(crate) const EXPONENT_BIAS: u64 = 1023;

impl Real for f64 {
    type Mask = bool;
    type Streams = Stream;

    #[inline(never)]
    fn accelerated<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn load(self, values: &[f64]) -> Self {
        values[0]
    }

    #[inline(always)]
    fn store(self, values: &mut [f64]) {
        values[0] = self;
    }

    #[inline(always)]
    fn sqrt(self) -> f64 {
        f64::sqrt(self)
    }

    #[inline(always)]
    fn abs(self) -> f64 {
        f64::abs(self)
    }

    #[inline(always)]
    fn less(self, other: f64) -> bool {
        self < other
    }

    #[inline(always)]
    fn blend(mask: bool, yes: f64, no: f64) -> f64 {
        if mask { yes } else { no }
    }

    #[inline(always)]
    fn uniform(self, stream: &mut Stream) -> f64 {
        stream.uniform()
    }

    #[inline(always)]
    fn two_to_low_bits(self) -> f64 {
        f64::from_bits(self.to_bits().wrapping_add(EXPONENT_BIAS) << MANTISSA_BITS)
    }

    #[inline(always)]
    fn exponent_and_mantissa(self) -> (f64, f64) {
        let bits = self.to_bits();
        ((bits >> MANTISSA_BITS) as f64, f64::from_bits(bits & MANTISSA_MASK | 1f64.to_bits()))
    }
}
