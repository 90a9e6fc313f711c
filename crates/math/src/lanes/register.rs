//! The lanes of one vector register.

#[cfg(target_feature = "simd128")]
use std::arch::wasm32::{f64x2, f64x2_extract_lane, f64x2_pmax, f64x2_pmin, v128};
use std::fmt;
use std::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Sub};

use fearless_simd::{Simd, prelude::*};

use crate::real::{EXPONENT_BIAS, MANTISSA_BITS, MANTISSA_MASK};
use crate::{Lift, Mask, PerLane, Real, Stream};

/// The lanes of the widest register, AVX-512's.
const MAX_LANES: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct Register<S: Simd>(S::f64s);

#[derive(Clone, Copy)]
pub struct RegisterMask<S: Simd>(S::mask64s);

impl<S: Simd> fmt::Debug for RegisterMask<S> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:#b}", self.bits())
    }
}

impl<S: Simd> Register<S> {
    pub fn new(simd: S) -> Self {
        Self(S::f64s::splat(simd, 0.0))
    }
}

/// For the WebAssembly instructions that `fearless_simd` does not offer.
#[cfg(target_feature = "simd128")]
impl<S: Simd> Register<S> {
    #[inline(always)]
    fn to_v128(self) -> v128 {
        f64x2(self.0[0], self.0[1])
    }

    #[inline(always)]
    fn load_v128(self, lanes: v128) -> Self {
        self.load(&[f64x2_extract_lane::<0>(lanes), f64x2_extract_lane::<1>(lanes)])
    }
}

macro_rules! operators {
    ($type:ident, $other:ty, |$name:ident| $operand:expr, $($trait:ident $method:ident),*) => {$(
        impl<S: Simd> $trait<$other> for $type<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $name: $other) -> Self {
                Self(self.0.$method($operand))
            }
        }
    )*};
}

operators!(Register, Self, |other| other.0, Add add, Sub sub, Mul mul, Div div);
operators!(Register, f64, |other| other, Add add, Sub sub, Mul mul, Div div);
operators!(RegisterMask, Self, |other| other.0, BitAnd bitand, BitOr bitor);

impl<S: Simd> Neg for Register<S> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl<S: Simd> Not for RegisterMask<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl<S: Simd> Mask for RegisterMask<S> {
    const LANES: usize = S::f64s::LEN;

    #[inline(always)]
    fn any(self) -> bool {
        self.0.any_true()
    }

    #[inline(always)]
    fn bits(self) -> u64 {
        self.0.to_bitmask()
    }
}

impl<S: Simd> Lift<f64> for Register<S> {
    #[inline(always)]
    fn lift(self, value: f64) -> Self {
        Self(S::f64s::splat(self.0.token(), value))
    }
}

impl<S: Simd> Lift<Self> for Register<S> {
    #[inline(always)]
    fn lift(self, value: Self) -> Self {
        value
    }
}

impl<S: Simd> Real for Register<S> {
    type Mask = RegisterMask<S>;
    type Streams = [Stream; MAX_LANES];

    #[inline(never)]
    fn accelerated<T>(self, work: impl FnOnce() -> T) -> T {
        self.0.token().vectorize(work)
    }

    #[inline(always)]
    fn load(self, values: &[f64]) -> Self {
        Self(S::f64s::from_slice(self.0.token(), &values[..Self::LANES]))
    }

    #[inline(always)]
    fn store(self, values: &mut [f64]) {
        self.0.store_slice(&mut values[..Self::LANES]);
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(self.0.sqrt())
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(self.0.abs())
    }

    #[inline(always)]
    fn less(self, other: Self) -> Self::Mask {
        RegisterMask(self.0.simd_lt(other.0))
    }

    #[inline(always)]
    fn blend(mask: Self::Mask, yes: Self, no: Self) -> Self {
        Self(mask.0.select(yes.0, no.0))
    }

    // x86 defines its instructions as that comparison, for NaN and signed zeros too. NEON does not.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn larger(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn smaller(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    // So do WebAssembly's pseudo-maximum and pseudo-minimum, with the operands swapped.
    #[cfg(target_feature = "simd128")]
    #[inline(always)]
    fn larger(self, other: Self) -> Self {
        self.load_v128(f64x2_pmax(other.to_v128(), self.to_v128()))
    }

    #[cfg(target_feature = "simd128")]
    #[inline(always)]
    fn smaller(self, other: Self) -> Self {
        self.load_v128(f64x2_pmin(other.to_v128(), self.to_v128()))
    }

    #[inline(always)]
    fn uniform(mut self, streams: &mut Self::Streams) -> Self {
        for (lane, stream) in streams.iter_mut().enumerate().take(Self::LANES) {
            self.0[lane] = stream.uniform();
        }
        self
    }

    #[inline(always)]
    fn two_to_low_bits(self) -> Self {
        Self(S::f64s::from_bits((self.0.to_bits() + EXPONENT_BIAS) << MANTISSA_BITS))
    }

    #[inline(always)]
    fn exponent_and_mantissa(self) -> (Self, Self) {
        // An integer placed in the mantissa of 2^52 converts with one subtraction.
        const TWO_TO_52: f64 = (1u64 << MANTISSA_BITS) as f64;
        let bits = self.0.to_bits();
        let exponent = S::f64s::from_bits((bits >> MANTISSA_BITS) | TWO_TO_52.to_bits());
        let mantissa = S::f64s::from_bits((bits & MANTISSA_MASK) | 1f64.to_bits());
        (Self(exponent - TWO_TO_52), Self(mantissa))
    }
}

impl<S: Simd> PerLane<Self> for Register<S> {
    type One = f64;

    #[inline(always)]
    fn spread(one: &f64, like: Self) -> Self {
        like.lift(*one)
    }

    #[inline(always)]
    fn lane(&self, lane: usize) -> f64 {
        self.0[lane]
    }

    #[inline(always)]
    fn set_lane(&mut self, lane: usize, one: &f64) {
        self.0[lane] = *one;
    }
}

impl<S: Simd> PerLane<Register<S>> for RegisterMask<S> {
    type One = bool;

    #[inline(always)]
    fn spread(one: &bool, like: Register<S>) -> Self {
        Self(S::mask64s::splat(like.0.token(), *one))
    }

    #[inline(always)]
    fn lane(&self, lane: usize) -> bool {
        self.0.test(lane)
    }

    #[inline(always)]
    fn set_lane(&mut self, lane: usize, one: &bool) {
        self.0.set(lane, *one);
    }
}

impl<S: Simd> PerLane<Register<S>> for [Stream; MAX_LANES] {
    type One = Stream;

    #[inline(always)]
    fn spread(one: &Stream, _: Register<S>) -> Self {
        [*one; MAX_LANES]
    }

    #[inline(always)]
    fn lane(&self, lane: usize) -> Stream {
        self[lane]
    }

    #[inline(always)]
    fn set_lane(&mut self, lane: usize, one: &Stream) {
        self[lane] = *one;
    }
}
