//! The bot's lanes, on the vector instructions that the processor has.

use std::ops::{Add, Div, Mul, Sub};

use downrange_math::{InstructionSet, Kernel, Mask, Real};

use crate::standalone::lanes::Lanes;

/// Work that is written once for any [`Lanes`].
pub trait InLanes {
    type Output;

    fn run<L: Lanes>(self, like: L) -> Self::Output;
}

/// Runs `work` on these instructions.
pub fn in_lanes<W: InLanes>(instructions: InstructionSet, work: W) -> W::Output {
    struct Adapter<W>(W);

    impl<W: InLanes> Kernel for Adapter<W> {
        type Output = W::Output;

        fn run<R: Real>(self, like: R) -> W::Output {
            self.0.run(Wide(like))
        }
    }
    instructions.run(Adapter(work))
}

#[derive(Clone, Copy)]
struct Wide<R>(R);

macro_rules! operators {
    ($($trait:ident $method:ident),*) => {$(
        impl<R: Real> $trait for Wide<R> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )*};
}

operators!(Add add, Sub sub, Mul mul, Div div);

impl<R: Real> Lanes for Wide<R> {
    const WIDTH: usize = R::LANES;

    #[inline(always)]
    fn accelerated<T>(self, work: impl FnOnce() -> T) -> T {
        self.0.accelerated(work)
    }

    #[inline(always)]
    fn all(self, value: f64) -> Self {
        Self(self.0.lift(value))
    }

    #[inline(always)]
    fn each(mut self, mut value: impl FnMut(usize) -> f64) -> Self {
        for lane in 0..R::LANES {
            self.0.set_lane(lane, &value(lane));
        }
        self
    }

    #[inline(always)]
    fn lane(&self, lane: usize) -> f64 {
        self.0.lane(lane)
    }

    #[inline(always)]
    fn at_least(self, floor: Self) -> Self {
        Self(self.0.larger(floor.0))
    }

    #[inline(always)]
    fn at_most(self, ceiling: Self) -> Self {
        Self(self.0.smaller(ceiling.0))
    }

    #[inline(always)]
    fn if_below(self, limit: Self, yes: Self, no: Self) -> Self {
        Self(R::blend(self.0.less(limit.0), yes.0, no.0))
    }

    #[inline(always)]
    fn lanes_below(self, limit: Self) -> u64 {
        self.0.less(limit.0).bits()
    }
}
