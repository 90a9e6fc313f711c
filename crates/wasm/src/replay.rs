//! A recording that has been flown once, so that any step of it can be shown at once.

use downrange_lab::{Outcome, Recording, Sample, Trace};
use serde_json::{Value, json};

use crate::run::Run;

pub struct Replay {
    pub recording: Recording,
    /// As this engine flies it.
    pub outcome: Outcome,
    pub trace: Trace,
    pub snapshots: Vec<Run>,
    pub snapshot_steps: u64,
    /// Where an unfaithful replay is. It shows stored samples, and flies nothing.
    pub shown_step: u64,
}

impl Replay {
    pub fn is_faithful(&self) -> bool {
        self.outcome.digest.to_string() == self.recording.digest
    }

    pub fn shows_samples(&self) -> bool {
        !self.recording.trace.samples.is_empty()
            && self.recording.outcome.is_object()
            && !self.is_faithful()
    }

    pub fn last_step(&self) -> u64 {
        let stored = self.recording.outcome["steps"].as_u64().filter(|_| self.shows_samples());
        stored.unwrap_or(self.outcome.steps)
    }

    /// A stored outcome replaces ours key by key, so that keys newer than the file are still there.
    pub fn shown_outcome(&self) -> Value {
        let mut outcome = json!(self.outcome);
        let stored = self.recording.outcome.as_object().filter(|_| self.shows_samples());
        for (key, value) in stored.into_iter().flatten() {
            if std::mem::discriminant(value) == std::mem::discriminant(&outcome[key]) {
                outcome[key] = value.clone();
            }
        }
        outcome
    }

    pub fn stored_sample(&self, step_s: f64) -> Sample {
        self.recording.trace.at(self.shown_step as f64 * step_s).expect("it has samples to show")
    }
}
