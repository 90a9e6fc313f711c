//! Two sets of lanes side by side, as one. Unlike an array it needs no loops, which the compiler
//! would be slow to unroll in every operation.

use std::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Sub};

use crate::{Lift, Mask, PerLane, Real};

#[derive(Clone, Copy, Debug)]
pub struct Pair<A>(pub A, pub A);

/// A pair of masks or of streams.
#[derive(Clone, Copy, Debug)]
pub struct Both<A>(A, A);

macro_rules! operators {
    ($type:ident<$bound:ident>: $($trait:ident $method:ident),*) => {$(
        impl<A: $bound> $trait for $type<A> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0), self.1.$method(other.1))
            }
        }
    )*};
}

macro_rules! operators_with_constant {
    ($($trait:ident $method:ident),*) => {$(
        impl<A: Real> $trait<f64> for Pair<A> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: f64) -> Self {
                self.$method(Lift::<f64>::lift(self, other))
            }
        }
    )*};
}

operators!(Pair<Real>: Add add, Sub sub, Mul mul, Div div);
operators!(Both<Mask>: BitAnd bitand, BitOr bitor);
operators_with_constant!(Add add, Sub sub, Mul mul, Div div);

impl<A: Real> Neg for Pair<A> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0, -self.1)
    }
}

impl<A: Mask> Not for Both<A> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0, !self.1)
    }
}

impl<A: Mask> Mask for Both<A> {
    const LANES: usize = 2 * A::LANES;

    #[inline(always)]
    fn any(self) -> bool {
        (self.0 | self.1).any()
    }

    #[inline(always)]
    fn bits(self) -> u64 {
        self.0.bits() | self.1.bits() << A::LANES
    }
}

impl<A: Real> Lift<f64> for Pair<A> {
    #[inline(always)]
    fn lift(self, value: f64) -> Self {
        let half = self.0.lift(value);
        Self(half, half)
    }
}

impl<A: Real> Lift<Self> for Pair<A> {
    #[inline(always)]
    fn lift(self, value: Self) -> Self {
        value
    }
}

impl<A: Real> Real for Pair<A> {
    type Mask = Both<A::Mask>;
    type Streams = Both<A::Streams>;

    #[inline(always)]
    fn accelerated<T>(self, work: impl FnOnce() -> T) -> T {
        self.0.accelerated(work)
    }

    #[inline(always)]
    fn load(self, values: &[f64]) -> Self {
        Self(self.0.load(values), self.1.load(&values[A::LANES..]))
    }

    #[inline(always)]
    fn store(self, values: &mut [f64]) {
        self.0.store(values);
        self.1.store(&mut values[A::LANES..]);
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(self.0.sqrt(), self.1.sqrt())
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(self.0.abs(), self.1.abs())
    }

    #[inline(always)]
    fn less(self, other: Self) -> Self::Mask {
        Both(self.0.less(other.0), self.1.less(other.1))
    }

    #[inline(always)]
    fn blend(mask: Self::Mask, yes: Self, no: Self) -> Self {
        Self(A::blend(mask.0, yes.0, no.0), A::blend(mask.1, yes.1, no.1))
    }

    #[inline(always)]
    fn larger(self, other: Self) -> Self {
        Self(self.0.larger(other.0), self.1.larger(other.1))
    }

    #[inline(always)]
    fn smaller(self, other: Self) -> Self {
        Self(self.0.smaller(other.0), self.1.smaller(other.1))
    }

    #[inline(always)]
    fn uniform(self, streams: &mut Self::Streams) -> Self {
        Self(self.0.uniform(&mut streams.0), self.1.uniform(&mut streams.1))
    }

    #[inline(always)]
    fn two_to_low_bits(self) -> Self {
        Self(self.0.two_to_low_bits(), self.1.two_to_low_bits())
    }

    #[inline(always)]
    fn exponent_and_mantissa(self) -> (Self, Self) {
        let (first, second) = (self.0.exponent_and_mantissa(), self.1.exponent_and_mantissa());
        (Self(first.0, second.0), Self(first.1, second.1))
    }
}

macro_rules! halves {
    ($($type:ident),*) => {$(
        impl<A: Real, T: PerLane<A> + Copy> PerLane<Pair<A>> for $type<T> {
            type One = T::One;

            #[inline(always)]
            fn spread(one: &T::One, like: Pair<A>) -> Self {
                let half = T::spread(one, like.0);
                Self(half, half)
            }

            #[inline(always)]
            fn lane(&self, lane: usize) -> T::One {
                let half = if lane < A::LANES { &self.0 } else { &self.1 };
                half.lane(lane % A::LANES)
            }

            #[inline(always)]
            fn set_lane(&mut self, lane: usize, one: &T::One) {
                let half = if lane < A::LANES { &mut self.0 } else { &mut self.1 };
                half.set_lane(lane % A::LANES, one);
            }
        }
    )*};
}

halves!(Pair, Both);
