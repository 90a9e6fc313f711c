//! Many episodes of one task, stepped together. Each goes to the bit as it would alone.

use std::sync::Arc;

use downrange_lab::FlightId;
use serde_json::Value;

use crate::episode::{damaged, pack, unpack};
use crate::{Episode, Picture, Refusal, Step, Task};

/// Where a step's results go, one row for each episode.
pub struct Steps<'a> {
    pub observations: &'a mut [f32],
    pub rewards: &'a mut [f64],
    pub terminated: &'a mut [bool],
    pub truncated: &'a mut [bool],
}

impl Steps<'_> {
    pub(crate) fn set(&mut self, index: usize, step: Step) {
        self.rewards[index] = step.reward;
        self.terminated[index] = step.terminated;
        self.truncated[index] = step.truncated;
    }

    pub(crate) fn observation(&mut self, index: usize, size: usize) -> &mut [f32] {
        &mut self.observations[index * size..][..size]
    }
}

/// A way to hold a fleet's episodes. Actions and indices reach it checked.
pub trait Crew: Send + Sync {
    fn start(&mut self, index: usize, id: FlightId);
    /// Leaves the rows of episodes that had ended as they are.
    fn step(&mut self, actions: &[f32], steps: &mut Steps);
    fn is_flying(&self, index: usize) -> bool;
    fn observe(&self, index: usize, observation: &mut [f32]);
    fn report(&self, index: usize) -> Value;
    fn draw(&self, index: usize) -> Picture;
    fn save(&self, index: usize) -> Vec<u8>;
    fn resume(&mut self, index: usize, saved: &[u8]) -> Result<(), Refusal>;
}

/// An episode that ends waits until it is started again. An index must be below the count.
pub struct Fleet {
    task: Arc<dyn Task>,
    crew: Box<dyn Crew>,
    count: usize,
}

impl Fleet {
    /// Every episode begins as flight 0 of seed 0.
    pub fn new(task: Arc<dyn Task>, count: usize) -> Self {
        Self { crew: task.clone().crew(count), task, count }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn start(&mut self, index: usize, id: FlightId) {
        self.crew.start(index, id);
    }

    /// One bad action refuses them all. An episode that had ended ignores its own, and leaves its
    /// rows as they are.
    pub fn step(&mut self, actions: &[f32], steps: &mut Steps) -> Result<(), Refusal> {
        let allowed = &self.task.terms().actions;
        assert_eq!(actions.len(), self.count * allowed.size(), "each episode needs an action");
        if !allowed.surely_allows(actions) {
            for (index, action) in actions.chunks(allowed.size()).enumerate() {
                if self.crew.is_flying(index) {
                    let name = |why| Refusal::Input(format!("environment {index}: {why}"));
                    allowed.check(action).map_err(name)?;
                }
            }
        }
        self.crew.step(actions, steps);
        Ok(())
    }

    pub fn observe(&self, index: usize, observation: &mut [f32]) {
        self.crew.observe(index, observation);
    }

    pub fn report(&self, index: usize) -> Value {
        self.crew.report(index)
    }

    pub fn draw(&self, index: usize) -> Picture {
        self.crew.draw(index)
    }

    pub fn save(&self) -> Vec<u8> {
        pack(&(0..self.count).map(|index| self.crew.save(index)).collect::<Vec<_>>())
    }

    /// From what [`Fleet::save`] gave for the same task and count.
    pub fn resume(&mut self, saved: &[u8]) -> Result<(), Refusal> {
        let each: Vec<Vec<u8>> = unpack(saved)?;
        if each.len() != self.count {
            return Err(damaged());
        }
        each.iter().enumerate().try_for_each(|(index, saved)| self.crew.resume(index, saved))
    }
}

pub(crate) struct OneByOne {
    task: Arc<dyn Task>,
    episodes: Vec<Episode>,
}

impl OneByOne {
    pub fn new(task: Arc<dyn Task>, count: usize) -> Self {
        Self { episodes: vec![Episode::new(task.clone(), FlightId::new(0, 0)); count], task }
    }
}

impl Crew for OneByOne {
    fn start(&mut self, index: usize, id: FlightId) {
        self.episodes[index] = Episode::new(self.task.clone(), id);
    }

    fn step(&mut self, actions: &[f32], steps: &mut Steps) {
        let terms = self.task.terms();
        let each = self.episodes.iter_mut().zip(actions.chunks(terms.actions.size()));
        for (index, (episode, action)) in each.enumerate() {
            if let Ok(step) = episode.step(action) {
                steps.set(index, step);
                episode.observe(steps.observation(index, terms.features.len()));
            }
        }
    }

    fn is_flying(&self, index: usize) -> bool {
        !self.episodes[index].is_over()
    }

    fn observe(&self, index: usize, observation: &mut [f32]) {
        self.episodes[index].observe(observation);
    }

    fn report(&self, index: usize) -> Value {
        self.episodes[index].report()
    }

    fn draw(&self, index: usize) -> Picture {
        self.episodes[index].draw()
    }

    fn save(&self, index: usize) -> Vec<u8> {
        self.episodes[index].save()
    }

    fn resume(&mut self, index: usize, saved: &[u8]) -> Result<(), Refusal> {
        self.episodes[index] = Episode::resume(self.task.clone(), saved)?;
        Ok(())
    }
}
