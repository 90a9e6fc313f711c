//! One episode of any task: its checks, its rewards, and the history that can play it again.

use std::sync::Arc;

use downrange_lab::{FlightId, VERSION};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::task::{Ending, Play};
use crate::{Picture, Record, Refusal, Task};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Step {
    pub reward: f64,
    pub terminated: bool,
    pub truncated: bool,
}

impl Step {
    /// Pays the change from `paid` to `score`, and notes that.
    pub(crate) fn paying(paid: &mut f64, score: f64, ending: Option<Ending>) -> Self {
        Self {
            reward: score - std::mem::replace(paid, score),
            terminated: matches!(ending, Some(Ending::Success | Ending::Failure)),
            truncated: ending == Some(Ending::OutOfTime),
        }
    }
}

/// A clone goes on to the bit as the original would.
pub struct Episode {
    task: Arc<dyn Task>,
    play: Box<dyn Play>,
    history: History,
    /// The sum of the rewards.
    paid: f64,
    /// The pilot's last answer.
    advice: Vec<f32>,
}

#[derive(Clone, Serialize, Deserialize)]
struct History {
    seed: u64,
    flight: u64,
    /// End to end.
    actions: Vec<f32>,
    /// How long `actions` was each time that the pilot was asked, since it has a memory too.
    asked_at: Vec<usize>,
}

impl Clone for Episode {
    fn clone(&self) -> Self {
        Self {
            task: self.task.clone(),
            play: self.play.duplicate(),
            history: self.history.clone(),
            paid: self.paid,
            advice: self.advice.clone(),
        }
    }
}

impl Episode {
    pub fn new(task: Arc<dyn Task>, id: FlightId) -> Self {
        let (seed, flight) = (id.seed(), id.number());
        let history = History { seed, flight, actions: Vec::new(), asked_at: Vec::new() };
        Self { play: task.clone().start(id), task, history, paid: 0.0, advice: Vec::new() }
    }

    pub fn observe(&self, observation: &mut [f32]) {
        self.play.observe(observation);
    }

    pub fn is_over(&self) -> bool {
        self.play.ending().is_some()
    }

    /// A refusal leaves the episode as it was.
    pub fn step(&mut self, action: &[f32]) -> Result<Step, Refusal> {
        self.refuse_if_over()?;
        let terms = self.task.terms();
        terms.actions.check(action)?;
        self.history.actions.extend(action);
        for _ in 0..terms.manner.hold_steps {
            self.play.act(action);
            if self.is_over() {
                break;
            }
        }
        Ok(Step::paying(&mut self.paid, self.play.score(), self.play.ending()))
    }

    /// The built-in pilot's action. Asking twice in a step gives the same one.
    pub fn advise(&mut self) -> Result<&[f32], Refusal> {
        self.refuse_if_over()?;
        let now = self.history.actions.len();
        if self.history.asked_at.last() != Some(&now) {
            self.advice = self.play.advise()?;
            self.history.asked_at.push(now);
        }
        Ok(&self.advice)
    }

    pub fn report(&self) -> Value {
        report(&*self.play, FlightId::new(self.history.seed, self.history.flight), self.paid)
    }

    pub fn optimum(&self) -> Option<f64> {
        self.play.optimum()
    }

    pub fn draw(&self) -> Picture {
        self.play.draw(self.paid)
    }

    /// From its start to where it is now.
    pub fn record(&self) -> Record {
        let terms = self.task.terms();
        let held = |action| std::iter::repeat_n(action, terms.manner.hold_steps as usize);
        self.play.record(&mut self.history.actions.chunks(terms.actions.size()).flat_map(held))
    }

    pub fn save(&self) -> Vec<u8> {
        pack(&self.history)
    }

    /// Plays again what [`Episode::save`] gave for the same task.
    pub fn resume(task: Arc<dyn Task>, saved: &[u8]) -> Result<Self, Refusal> {
        let History { seed, flight, actions, asked_at } = unpack(saved)?;
        let size = task.terms().actions.size();
        let mut episode = Self::new(task, FlightId::new(seed, flight));
        let mut actions = actions.chunks(size);
        loop {
            if asked_at.binary_search(&episode.history.actions.len()).is_ok() {
                episode.advise()?;
            }
            let Some(action) = actions.next() else { return Ok(episode) };
            episode.step(action).map_err(|_| damaged())?;
        }
    }

    fn refuse_if_over(&self) -> Result<(), Refusal> {
        if !self.is_over() {
            return Ok(());
        }
        let outcome = self.play.report()["outcome"].as_str().unwrap_or_default().to_owned();
        Err(Refusal::NeedsReset(format!("the episode has ended ({outcome}): call reset() first")))
    }
}

pub(crate) fn report(play: &dyn Play, id: FlightId, paid: f64) -> Value {
    let mut report = play.report();
    report["seed"] = id.seed().into();
    report["flight"] = id.number().into();
    if let Some(ending) = play.ending() {
        report["is_success"] = (ending == Ending::Success).into();
        report["score"] = paid.into();
    }
    report
}

pub(crate) fn pack(state: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(&(VERSION, state)).expect("every list has a known length")
}

pub(crate) fn unpack<T: DeserializeOwned>(saved: &[u8]) -> Result<T, Refusal> {
    match postcard::take_from_bytes::<&str>(saved).map_err(|_| damaged())? {
        (VERSION, state) => postcard::from_bytes(state).map_err(|_| damaged()),
        (other, _) => Err(Refusal::Input(format!(
            "the environment was saved by Downrange {other}, and only that version can resume it: \
             this is {VERSION}"
        ))),
    }
}

pub(crate) fn damaged() -> Refusal {
    Refusal::Input("the saved environment is damaged".to_owned())
}
