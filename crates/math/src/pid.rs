//! A PID controller with anti-windup.

use crate::{Real, per_lane, select};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PidGains<R = f64> {
    pub proportional: R,
    /// Per second.
    pub integral: R,
    /// In seconds.
    pub derivative: R,
}

per_lane!(PidGains { proportional, integral, derivative });

/// The controller's memory.
#[derive(Clone, Copy, Debug)]
pub struct Pid<R: Real = f64> {
    integral_term: R,
    last_error: R,
    started: R::Mask,
}

per_lane!(Pid { integral_term, last_error, started });

impl Default for Pid {
    fn default() -> Self {
        Self { integral_term: 0.0, last_error: 0.0, started: false }
    }
}

impl<R: Real> Pid<R> {
    /// `feedforward` plus the three terms, clamped to `low..=high`.
    ///
    /// The integral stands still while the error pushes a saturated output further into its limit
    /// (conditional integration). The first call has no derivative term, and so no kick.
    #[inline(always)]
    pub fn update(
        &mut self,
        gains: &PidGains<R>,
        error: R,
        feedforward: R,
        [low, high]: [f64; 2],
        step_s: f64,
    ) -> R {
        let rate = select(self.started, (error - self.last_error) * (1.0 / step_s), 0.0);
        let direct = feedforward + gains.proportional * error + gains.derivative * rate;
        let increment = gains.integral * error * step_s;
        let wanted = direct + self.integral_term;
        let winding = (wanted.above(high) & increment.above(0.0))
            | (wanted.below(low) & increment.below(0.0));
        self.integral_term = self.integral_term + select(!winding, increment, 0.0);
        self.last_error = error;
        self.started = error.mask(true);
        (direct + self.integral_term).at_least(low).at_most(high)
    }
}
