//! When ticks are due.

use std::time::{Duration, Instant};

use downrange_arena::TICKS_PER_S;

pub const TICK: Duration = Duration::from_millis(1000 / TICKS_PER_S);
/// A tick that is later than this leaves teams too little time to answer it.
pub const SLACK: Duration = Duration::from_millis(500 / TICKS_PER_S);

/// Deadlines are absolute, so small delays never add up.
pub struct Clock {
    pub due: Instant,
}

impl Clock {
    pub fn starting(now: Instant) -> Self {
        Self { due: now + TICK }
    }

    /// The tick that was due is ready. If that is an overrun, it gives how late it is, and the
    /// clock starts afresh: hurrying to catch up would make the teams pay for it.
    pub fn advance(&mut self, now: Instant) -> Result<Duration, Duration> {
        let late = now.saturating_duration_since(self.due);
        if late > SLACK {
            *self = Self::starting(now);
            return Err(late);
        }
        self.due += TICK;
        Ok(late)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_of_small_delays_does_not_drift() {
        let start = Instant::now();
        let mut clock = Clock::starting(start);
        for tick in 0..864_000 {
            assert!(clock.advance(clock.due + Duration::from_millis(tick % 50)).is_ok());
        }
        assert_eq!(clock.due - start, Duration::from_secs(86_400) + TICK);
    }

    #[test]
    fn after_an_overrun_teams_have_a_whole_tick() {
        let mut clock = Clock::starting(Instant::now());
        let now = clock.due + Duration::from_millis(730);
        assert_eq!(clock.advance(now), Err(Duration::from_millis(730)));
        assert_eq!(clock.due - now, TICK);
    }
}
