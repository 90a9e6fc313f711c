//! The last look at every pair, and how long it holds.

use downrange_math::Real;

use crate::gravity::Pace;

/// The rate cannot double in this time, in units of one over itself.
const PACE_LASTS: f64 = 0.4;

#[derive(Clone, Copy)]
pub struct Lookout {
    pace: Pace,
    lasts_s: f64,
    since_s: f64,
}

impl Lookout {
    pub fn new() -> Self {
        Self { pace: Pace::default(), lasts_s: f64::INFINITY, since_s: f64::INFINITY }
    }

    pub fn rate_per_s(&self) -> f64 {
        self.pace.rate_per_s()
    }

    /// Whether the last look would run out in a step of this length.
    pub fn is_due(&self, step_s: f64) -> bool {
        self.since_s + step_s >= self.lasts_s
    }

    pub fn note(&mut self, pace: Pace) {
        let lasts_s = (PACE_LASTS / pace.rate_per_s()).at_most(pace.clear_s());
        *self = Self { pace, lasts_s, since_s: 0.0 };
    }

    /// Never waits longer than before, so that the looks settle to a beat which can be foreseen.
    pub fn note_on_beat(&mut self, pace: Pace) {
        let lasted_s = self.lasts_s;
        self.note(pace);
        self.lasts_s = self.lasts_s.at_most(lasted_s);
    }

    /// Counts a step, and says whether any pair may touch in it.
    pub fn pass(&mut self, step_s: f64) -> bool {
        self.since_s += step_s;
        self.since_s >= self.pace.clear_s()
    }

    /// Before which of the next steps it will look, if the beat holds.
    pub fn foresee(mut self, step_s: f64) -> impl Iterator<Item = bool> {
        std::iter::repeat_with(move || {
            let is_due = self.is_due(step_s);
            if is_due {
                self.since_s = 0.0;
            }
            self.pass(step_s);
            is_due
        })
    }
}
