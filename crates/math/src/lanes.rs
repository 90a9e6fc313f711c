//! [`Real`] on vector instructions, chosen at run time.

use std::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Sub};

use fearless_simd::{Level, Simd, f64x8, mask64x8, prelude::*, u64x8};

use crate::real::{EXPONENT_BIAS, MANTISSA_BITS, MANTISSA_MASK};
use crate::{Lift, Mask, PerLane, Real, Stream};

/// Work that is written once for any lane width.
pub trait Kernel {
    type Output;

    /// `like` gives only the type. Implementations must be `#[inline(always)]`.
    fn run<R: Real>(self, like: R) -> Self::Output;
}

/// The instructions that a [`Kernel`] runs on. All give the same bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InstructionSet {
    /// One lane.
    Scalar,
    /// The vectors that every processor of the target has: SSE2, NEON or WebAssembly's.
    Baseline,
    Avx2,
    Avx512,
}

impl InstructionSet {
    /// Those that this processor has, slowest first.
    pub fn available() -> Vec<Self> {
        #[cfg_attr(not(target_arch = "x86_64"), allow(unused_mut))]
        let mut sets = vec![Self::Scalar, Self::Baseline];
        #[cfg(target_arch = "x86_64")]
        {
            sets.extend(Level::new().as_avx2().map(|_| Self::Avx2));
            sets.extend(Level::new().as_avx512().map(|_| Self::Avx512));
        }
        sets
    }

    pub fn fastest() -> Self {
        Self::available().pop().unwrap_or(Self::Scalar)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Scalar => "scalar",
            Self::Baseline => "baseline",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        }
    }

    /// Runs `kernel` on these instructions, or on one lane if the processor lacks them.
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        let level = Level::new();
        #[cfg(target_arch = "x86_64")]
        match (self, level.as_avx512(), level.as_avx2(), level.as_sse2()) {
            (Self::Avx512, Some(simd), _, _) => return run_wide::<_, 2, K>(simd, kernel),
            (Self::Avx2, _, Some(simd), _) => return run_wide::<_, 2, K>(simd, kernel),
            (Self::Baseline, _, _, Some(simd)) => return run_wide::<_, 1, K>(simd, kernel),
            _ => {}
        }
        #[cfg(not(target_arch = "x86_64"))]
        if self == Self::Baseline {
            return fearless_simd::dispatch!(level, simd => run_wide::<_, 1, K>(simd, kernel));
        }
        kernel.run(0.0)
    }
}

#[inline(always)]
fn run_wide<S: Simd, const N: usize, K: Kernel>(simd: S, kernel: K) -> K::Output {
    simd.vectorize(
        #[inline(always)]
        || kernel.run(Lanes::<S, N>([f64x8::splat(simd, 0.0); N])),
    )
}

const BLOCK: usize = 8;

/// `8 N` lanes. That is several registers on purpose: a step is one long chain of dependent
/// operations, and independent chains keep the processor busy.
#[derive(Clone, Copy, Debug)]
struct Lanes<S: Simd, const N: usize>([f64x8<S>; N]);

#[derive(Clone, Copy, Debug)]
struct LaneMask<S: Simd, const N: usize>([mask64x8<S>; N]);

#[derive(Clone, Copy, Debug)]
struct LaneStreams<const N: usize>([[Stream; BLOCK]; N]);

/// An array with `$value` in each block `$i`. `array::from_fn` is not reliably inlined.
macro_rules! blocks {
    ($i:ident => $value:expr) => {{
        let $i = 0;
        let mut blocks = [$value; N];
        let mut $i = 1;
        while $i < N {
            blocks[$i] = $value;
            $i += 1;
        }
        blocks
    }};
}

macro_rules! operator {
    ($type:ident: $($trait:ident $method:ident),*) => {$(
        impl<S: Simd, const N: usize> $trait for $type<S, N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(blocks!(i => self.0[i].$method(other.0[i])))
            }
        }
    )*};
}

macro_rules! operator_with_constant {
    ($($trait:ident $method:ident),*) => {$(
        impl<S: Simd, const N: usize> $trait<f64> for Lanes<S, N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: f64) -> Self {
                self.$method(self.lift(other))
            }
        }
    )*};
}

operator!(Lanes: Add add, Sub sub, Mul mul, Div div);
operator!(LaneMask: BitAnd bitand, BitOr bitor);
operator_with_constant!(Add add, Sub sub, Mul mul, Div div);

impl<S: Simd, const N: usize> Neg for Lanes<S, N> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(blocks!(i => -self.0[i]))
    }
}

impl<S: Simd, const N: usize> Not for LaneMask<S, N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(blocks!(i => !self.0[i]))
    }
}

impl<S: Simd, const N: usize> Mask for LaneMask<S, N> {
    #[inline(always)]
    fn any(self) -> bool {
        let mut any = self.0[0];
        for i in 1..N {
            any |= self.0[i];
        }
        any.any_true()
    }

    #[inline(always)]
    fn bits(self) -> u64 {
        let mut bits = 0;
        for i in 0..N {
            bits |= self.0[i].to_bitmask() << (BLOCK * i);
        }
        bits
    }
}

impl<S: Simd, const N: usize> Lift<f64> for Lanes<S, N> {
    #[inline(always)]
    fn lift(self, value: f64) -> Self {
        Self([f64x8::splat(self.0[0].simd, value); N])
    }
}

impl<S: Simd, const N: usize> Lift<Self> for Lanes<S, N> {
    #[inline(always)]
    fn lift(self, value: Self) -> Self {
        value
    }
}

impl<S: Simd, const N: usize> Real for Lanes<S, N> {
    type Mask = LaneMask<S, N>;
    type Streams = LaneStreams<N>;
    const LANES: usize = BLOCK * N;

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(blocks!(i => self.0[i].sqrt()))
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(blocks!(i => self.0[i].abs()))
    }

    #[inline(always)]
    fn less(self, other: Self) -> Self::Mask {
        LaneMask(blocks!(i => self.0[i].simd_lt(other.0[i])))
    }

    #[inline(always)]
    fn blend(mask: Self::Mask, yes: Self, no: Self) -> Self {
        Self(blocks!(i => mask.0[i].select(yes.0[i], no.0[i])))
    }

    #[inline(always)]
    fn uniform(mut self, streams: &mut Self::Streams) -> Self {
        for (block, streams) in self.0.iter_mut().zip(&mut streams.0) {
            for (lane, stream) in streams.iter_mut().enumerate() {
                block[lane] = stream.uniform();
            }
        }
        self
    }

    #[inline(always)]
    fn two_to_low_bits(self) -> Self {
        Self(blocks!(i => from_bits((self.0[i].to_bits() + EXPONENT_BIAS) << MANTISSA_BITS)))
    }

    #[inline(always)]
    fn exponent_and_mantissa(self) -> (Self, Self) {
        // An integer placed in the mantissa of 2^52 converts with one subtraction.
        const TWO_TO_52: f64 = (1u64 << MANTISSA_BITS) as f64;
        let bits = blocks!(i => self.0[i].to_bits());
        let exponent = blocks!(i => from_bits((bits[i] >> MANTISSA_BITS) | TWO_TO_52.to_bits()));
        let mantissa = blocks!(i => from_bits((bits[i] & MANTISSA_MASK) | 1f64.to_bits()));
        (Self(exponent) - TWO_TO_52, Self(mantissa))
    }
}

#[inline(always)]
fn from_bits<S: Simd>(bits: u64x8<S>) -> f64x8<S> {
    f64x8::from_bits(bits)
}

impl<S: Simd, const N: usize> PerLane<Self> for Lanes<S, N> {
    type One = f64;

    #[inline(always)]
    fn spread(one: &f64, like: Self) -> Self {
        like.lift(*one)
    }

    #[inline(always)]
    fn lane(&self, lane: usize) -> f64 {
        self.0[lane / BLOCK][lane % BLOCK]
    }

    #[inline(always)]
    fn set_lane(&mut self, lane: usize, one: &f64) {
        self.0[lane / BLOCK][lane % BLOCK] = *one;
    }
}

impl<S: Simd, const N: usize> PerLane<Lanes<S, N>> for LaneMask<S, N> {
    type One = bool;

    #[inline(always)]
    fn spread(one: &bool, like: Lanes<S, N>) -> Self {
        Self([mask64x8::splat(like.0[0].simd, *one); N])
    }

    #[inline(always)]
    fn lane(&self, lane: usize) -> bool {
        self.0[lane / BLOCK].test(lane % BLOCK)
    }

    #[inline(always)]
    fn set_lane(&mut self, lane: usize, one: &bool) {
        self.0[lane / BLOCK].set(lane % BLOCK, *one);
    }
}

impl<S: Simd, const N: usize> PerLane<Lanes<S, N>> for LaneStreams<N> {
    type One = Stream;

    #[inline(always)]
    fn spread(one: &Stream, _: Lanes<S, N>) -> Self {
        Self([[*one; BLOCK]; N])
    }

    #[inline(always)]
    fn lane(&self, lane: usize) -> Stream {
        self.0[lane / BLOCK][lane % BLOCK]
    }

    #[inline(always)]
    fn set_lane(&mut self, lane: usize, one: &Stream) {
        self.0[lane / BLOCK][lane % BLOCK] = *one;
    }
}
