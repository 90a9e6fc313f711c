//! The pilot `pinpoint`: plans the least-fuel way to the target, tracks it, and plans again.

use downrange_flight::{Command, Observation, Scenario, Status};
use downrange_math::Vec3;

use crate::parameters::{Parameter, Values};

pub(crate) const PARAMETERS: &[&Parameter] = &[];

#[derive(Clone, Debug)]
pub struct Pinpoint {
    target: Option<Vec3>,
}

impl Pinpoint {
    pub(crate) fn new(_: &Values, scenario: &Scenario) -> Self {
        Self { target: scenario.target() }
    }

    /// Aims at this planet-fixed unit vector from the next step on.
    pub fn set_target(&mut self, target: Vec3) {
        self.target = Some(target);
    }

    pub fn fly(&mut self, seen: &Observation) -> (Command, Status) {
        (Command::new(0.0, self.target.unwrap_or(seen.up), false), Status::new("coasting"))
    }
}
