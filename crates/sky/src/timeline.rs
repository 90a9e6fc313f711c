//! A system's whole past and future, to be visited in any order.

use downrange_input::InputError;
use downrange_math::Host;

use crate::{Motion, Settings, Singularity, System};

const STEPS_BETWEEN_CHECKPOINTS: u64 = 512;
/// Bodies in all the checkpoints of one direction. Each takes about a kilobyte.
const MOST_STORED_BODIES: usize = 8192;
const FEWEST_CHECKPOINTS: usize = 4;

/// The state at any time has the bits that a new [`Motion`] would reach there, so going back undoes
/// mergers too. Checkpoints make that quick; they are densest near the present.
#[derive(Clone)]
pub struct Timeline {
    start: Motion,
    /// After the start and before it, each in order away from it.
    checkpoints: [Vec<Motion>; 2],
    most_checkpoints: usize,
    present: Motion,
}

impl Timeline {
    pub fn new(system: &System, settings: Settings) -> Result<Self, InputError> {
        let start = Motion::new(system, settings)?;
        Ok(Self {
            checkpoints: Default::default(),
            most_checkpoints: (MOST_STORED_BODIES / system.bodies.len())
                .clamp(FEWEST_CHECKPOINTS, 256),
            present: start.clone(),
            start,
        })
    }

    pub fn present(&self) -> &Motion {
        &self.present
    }

    /// As [`Motion::advance`]. On the way to an earlier time the present may be earlier still.
    pub fn seek(
        &mut self,
        elapsed_s: f64,
        most_steps: u64,
        host: &dyn Host,
    ) -> Result<bool, Singularity> {
        let checkpoints = &mut self.checkpoints[usize::from(elapsed_s < 0.0)];
        let passed =
            checkpoints.partition_point(|motion| motion.elapsed_s().abs() < elapsed_s.abs());
        let nearest = checkpoints[..passed].last().unwrap_or(&self.start);
        let is_on_the_way = elapsed_s != 0.0
            && self.present.elapsed_s() * elapsed_s >= 0.0
            && self.present.steps() >= nearest.steps()
            && (self.present.steps() == 0 || !self.present.has_passed(elapsed_s));
        if !is_on_the_way {
            self.present = nearest.clone();
        }
        let last_step = self.present.steps().saturating_add(most_steps);
        loop {
            let steps = self.present.steps();
            let due = (steps + 1).next_multiple_of(STEPS_BETWEEN_CHECKPOINTS);
            let arrived = self.present.advance(elapsed_s, due.min(last_step) - steps, host)?;
            if self.present.steps() == due && steps < due {
                store(checkpoints, &self.present, self.most_checkpoints);
            }
            if arrived || self.present.steps() >= last_step || host.cancelled() {
                return Ok(arrived);
            }
        }
    }
}

fn store(checkpoints: &mut Vec<Motion>, present: &Motion, most: usize) {
    let Err(place) = checkpoints.binary_search_by_key(&present.steps(), Motion::steps) else {
        return;
    };
    checkpoints.insert(place, present.clone());
    if checkpoints.len() > most {
        // The one whose loss leaves the smallest gap, for its distance from the present.
        let steps = |place: usize| checkpoints[place].steps() as f64;
        let loss = |&place: &usize| {
            (steps(place + 1) - steps(place - 1)) / (steps(place) - present.steps() as f64).abs()
        };
        let spare = (1..most).min_by(|a, b| loss(a).total_cmp(&loss(b)));
        checkpoints.remove(spare.unwrap_or(0));
    }
}
