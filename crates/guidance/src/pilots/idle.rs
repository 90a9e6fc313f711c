//! The pilot `none`.

use downrange_flight::{Command, Observation, Reflex, Vectorised};
use downrange_math::{PerLane, Real};

#[derive(Clone, Copy, Debug)]
pub struct Idle;

impl Vectorised for Idle {
    type Wide<R: Real> = Idle;
}

impl<R> PerLane<R> for Idle {
    type One = Idle;

    fn spread(_: &Idle, _: R) -> Idle {
        Idle
    }

    fn lane(&self, _: usize) -> Idle {
        Idle
    }

    fn set_lane(&mut self, _: usize, _: &Idle) {}
}

impl<R: Real> Reflex<R> for Idle {
    #[inline(always)]
    fn react(&mut self, seen: &Observation<R>) -> Command<R> {
        Command::new(seen.time_s.lift(0.0), seen.up, seen.time_s.mask(false))
    }
}
