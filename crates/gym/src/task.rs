//! What every environment must say and do.

use std::fmt;
use std::sync::Arc;

use downrange_arena::{Game, Input};
use downrange_lab::{FlightId, InputError};
use serde_json::Value;

use crate::fleet::Crew;
use crate::{Actions, Feature, Picture};

/// Why a call did nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// An action, option or saved state that cannot be used.
    Input(String),
    /// The episode is over, or has not begun.
    NeedsReset(String),
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (Self::Input(message) | Self::NeedsReset(message)) = self;
        f.write_str(message)
    }
}

impl From<InputError> for Refusal {
    fn from(error: InputError) -> Self {
        Self::Input(error.to_string())
    }
}

/// The options that all environments have.
#[derive(Clone, Copy, Debug)]
pub struct Manner {
    /// How many of the engine's steps an action is held for.
    pub hold_steps: u32,
    /// Whether observations are brought to about the size of 1, or left in their units.
    pub scaled: bool,
    /// Whether the end is paid for in advance, as far as it can be foreseen.
    pub shaping: bool,
}

impl Default for Manner {
    fn default() -> Self {
        Self { hold_steps: 1, scaled: true, shaping: true }
    }
}

/// What a learner is told beforehand.
#[derive(Clone, Debug)]
pub struct Terms {
    pub features: Vec<Feature>,
    pub actions: Actions,
    pub manner: Manner,
    /// The time that an action lasts.
    pub step_s: f64,
}

impl Terms {
    pub(crate) fn new(
        features: Vec<Feature>,
        actions: Actions,
        manner: Manner,
        engine_step_s: f64,
    ) -> Self {
        let scale = |feature: Feature| if manner.scaled { feature } else { feature.unscaled() };
        let features = features.into_iter().map(scale).collect();
        Self { features, actions, manner, step_s: engine_step_s * f64::from(manner.hold_steps) }
    }

    pub(crate) fn show(&self, readings: &[f64], observation: &mut [f32]) {
        for ((shown, feature), &value) in observation.iter_mut().zip(&self.features).zip(readings) {
            *shown = feature.shown(value) as f32;
        }
    }
}

/// An environment's fixed part, which all its episodes share.
pub trait Task: Send + Sync + 'static {
    fn terms(&self) -> &Terms;

    fn start(self: Arc<Self>, id: FlightId) -> Box<dyn Play>;

    /// How `count` episodes are best stepped together.
    fn crew(self: Arc<Self>, count: usize) -> Box<dyn Crew>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Success,
    Failure,
    /// A truncation: the state had a future, which a learner should count on.
    OutOfTime,
}

/// The state of one episode. Actions reach it checked, and only until it ends.
pub trait Play: Send + Sync {
    fn observe(&self, observation: &mut [f32]);

    /// Takes one of the engine's steps.
    fn act(&mut self, action: &[f32]);

    fn ending(&self) -> Option<Ending>;

    /// The points so far. A reward is the change in this.
    fn score(&self) -> f64;

    /// A JSON object: what is known at the start, or how it ended.
    fn report(&self) -> Value;

    /// What the built-in pilot would do now. It is asked at most once a step.
    fn advise(&mut self) -> Result<Vec<f32>, Refusal>;

    /// The score that no pilot can pass by much, where that is known.
    fn optimum(&self) -> Option<f64>;

    fn draw(&self, score: f64) -> Picture;

    /// `actions` are those of each of the engine's steps so far.
    fn record(&self, actions: &mut dyn Iterator<Item = &[f32]>) -> Record;

    fn duplicate(&self) -> Box<dyn Play>;
}

/// An episode in the form that its viewer reads.
pub enum Record {
    Json(String),
    Arena {
        title: String,
        start: Box<Game>,
        /// Those of each tick.
        inputs: Vec<Vec<Input>>,
    },
}
