//! From a throttle command to thrust: limits, dead time, then a first-order lag.

use downrange_math::{Real, select};

use crate::{Rules, World};

/// The latest throttle commands, after the engine's limits.
#[derive(Clone, Debug)]
pub struct ThrottleQueue<R = f64> {
    /// A ring whose length is a power of two.
    commands: Vec<R>,
    newest: usize,
}

impl<R: Real> ThrottleQueue<R> {
    #[inline(always)]
    pub(crate) fn new(rules: &Rules, like: R) -> Self {
        Self { commands: vec![like.lift(0.0); rules.queue_length().next_power_of_two()], newest: 0 }
    }

    /// The command that was given this many steps before the newest.
    #[inline(always)]
    pub fn ago(&self, steps: usize) -> R {
        self.commands[self.newest.wrapping_sub(steps) & (self.commands.len() - 1)]
    }

    #[inline(always)]
    fn push(&mut self, throttle: R) {
        self.newest = (self.newest + 1) & (self.commands.len() - 1);
        self.commands[self.newest] = throttle;
    }

    #[inline(always)]
    pub(crate) fn clear_lane(&mut self, lane: usize) {
        for command in &mut self.commands {
            command.set_lane(lane, &0.0);
        }
    }

    /// One lane's commands, newest first.
    pub(crate) fn history(&self, lane: usize) -> impl Iterator<Item = f64> {
        (0..self.commands.len()).map(move |age| self.ago(age).lane(lane))
    }

    pub(crate) fn set_history(&mut self, lane: usize, history: impl Iterator<Item = f64>) {
        let last = self.commands.len() - 1;
        for (age, throttle) in history.enumerate() {
            self.commands[self.newest.wrapping_sub(age) & last].set_lane(lane, &throttle);
        }
    }

    /// Takes this step's command, and returns the mean of what leaves the dead time during it.
    #[inline(always)]
    pub(crate) fn pass(&mut self, throttle: R, world: &World<R>, rules: &Rules) -> R {
        let limited = throttle.at_least(world.min_throttle).at_most(world.max_throttle);
        self.push(select(throttle.above(0.0), limited, 0.0));
        let [youngest, oldest] = rules.delay_taps;
        if youngest == oldest {
            return self.ago(oldest);
        }
        // A delay that is not a whole number of steps shares the step between two commands.
        let mut arriving = throttle.lift(0.0);
        for age in youngest..oldest + 1 {
            let share = (world.delay_steps - age as f64).abs().complement().at_least(0.0);
            arriving = arriving + share * self.ago(age);
        }
        arriving
    }
}

impl<R: Real> World<R> {
    /// Moves `level` through one step of the lag, exactly, and returns its mean over that step.
    #[inline(always)]
    pub fn follow_lag(&self, level: &mut R, arriving: R) -> R {
        let behind = *level - arriving;
        // Left to decay for ever, the level would become subnormal, which is very slow.
        let behind = select(behind.abs().above(1e-12), behind, 0.0);
        *level = arriving + behind * self.lag_at_end;
        arriving + behind * self.lag_on_average
    }
}
