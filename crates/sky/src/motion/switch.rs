//! When the default integrator changes between the adaptive and the multistep method.
//!
//! Rates are those of `Pace`. Whatever is decided here, every step stays short against the present
//! rate; these rules only save time.

use downrange_math::Real;

/// A multistep step, times the greatest rate seen: 74 steps to a circular orbit.
const SMOOTH_STEP: f64 = 0.12;
/// No step may be longer than this, times the present rate.
pub const LONGEST_STEP: f64 = 0.2;
/// An adaptive step, times the present rate. Its error is then below rounding.
pub const ADAPTIVE_STEP: f64 = 0.14;
/// Beyond this roughness, the multistep method's energy is no longer good to a few parts in 1e12.
const ROUGHEST: f64 = 1.5e-10;
/// Light bodies carry little of the energy, so their roughness counts for less: down to this share,
/// which still holds each to about 1e-10 of its orbit a revolution.
pub const LEAST_WEIGHT: f64 = 0.005;
/// The cost of an adaptive step, in multistep steps.
const ADAPTIVE_COST: f64 = 6.0;
/// In adaptive steps: more than one orbit, unless it is very eccentric.
const FIRST_PATIENCE: u64 = 64;
/// A run of this many multistep steps was worth its start.
const LONG_RUN: u64 = 4096;
const LONGEST_PROBATION: usize = 1024;
/// Divides the roughness by 70.
const SHORTENING: f64 = 0.7;

#[derive(Clone, Debug)]
pub struct Switch {
    /// How long the adaptive method watches before a multistep run is considered. It doubles with
    /// each disappointment, so a system that is never smooth has few changes.
    patience: u64,
    /// The share of the usual multistep step that the next run takes.
    caution: f64,
    /// How long a multistep run goes before it asks whether its step could be longer.
    review: u64,
    seen: Stretch,
}

/// The steps since the last change or review.
#[derive(Clone, Copy, Debug, Default)]
struct Stretch {
    steps: u64,
    span_s: f64,
    peak_rate: f64,
    follows_a_review: bool,
}

impl Switch {
    pub fn new() -> Self {
        Self { patience: FIRST_PATIENCE, caution: 1.0, review: LONG_RUN, seen: Stretch::default() }
    }

    pub fn note_step(&mut self, step_s: f64, rate: f64) {
        self.seen.steps += 1;
        self.seen.span_s += step_s;
        self.seen.peak_rate = self.seen.peak_rate.larger(rate);
    }

    /// If a multistep run should start now: its step, and the steps of its probation.
    pub fn start_run(&mut self) -> Option<(f64, usize)> {
        if self.seen.steps < self.patience {
            return None;
        }
        let Stretch { steps, span_s, peak_rate, .. } = std::mem::take(&mut self.seen);
        let step_s = SMOOTH_STEP * self.caution / peak_rate;
        let pays = step_s * ADAPTIVE_COST > span_s / steps as f64;
        if !pays {
            self.patience *= 2;
            self.caution = (self.caution / SHORTENING).at_most(1.0);
        }
        pays.then_some((step_s, ((span_s / step_s) as usize).min(LONGEST_PROBATION)))
    }

    /// Whether the multistep run must end now.
    pub fn end_run(&mut self, step_s: f64, rate: f64, roughness: f64) -> bool {
        let seen = self.seen;
        if step_s * rate > LONGEST_STEP || roughness > ROUGHEST {
            if seen.steps >= LONG_RUN || seen.follows_a_review {
                self.patience = FIRST_PATIENCE;
            } else {
                self.patience *= 2;
                self.caution *= SHORTENING;
            }
            self.seen = Stretch::default();
            return true;
        }
        if seen.steps < self.review {
            return false;
        }
        let has_calmed = step_s * seen.peak_rate < 0.5 * SMOOTH_STEP;
        if has_calmed {
            *self = Self { review: 2 * self.review, ..Self::new() };
        } else {
            self.seen = Stretch { follows_a_review: true, ..Stretch::default() };
        }
        has_calmed
    }
}
