//! [`Real`] on vector instructions, chosen at run time.

mod pair;
mod register;

use fearless_simd::{Level, Simd};

use self::pair::Pair;
use self::register::Register;
use crate::Real;

/// Work that is written once for any lane width.
pub trait Kernel {
    type Output;

    /// `like` gives only the type. The arithmetic belongs inside [`Real::accelerated`].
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
    #[doc(hidden)]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        let level = Level::new();
        #[cfg(target_arch = "x86_64")]
        match (self, level.as_avx512(), level.as_avx2(), level.as_sse2()) {
            (Self::Avx512, Some(simd), _, _) => return kernel.run(registers(simd)),
            (Self::Avx2, _, Some(simd), _) => return kernel.run(registers(simd)),
            (Self::Baseline, _, _, Some(simd)) => return kernel.run(registers(simd)),
            _ => {}
        }
        #[cfg(not(target_arch = "x86_64"))]
        if self == Self::Baseline {
            return fearless_simd::dispatch!(level, simd => kernel.run(registers(simd)));
        }
        kernel.run(0.0)
    }
}

/// A step is one long chain of dependent operations, so a second register's chain keeps the
/// processor busy. Four gain nothing more: they no longer fit, and spill to memory.
fn registers<S: Simd>(simd: S) -> impl Real {
    Pair(Register::new(simd), Register::new(simd))
}
