//! A system in motion under its own gravity.

mod contact;
mod events;
mod roster;
mod settings;
mod stepper;
mod stride;
mod switch;

use std::sync::Arc;

use downrange_input::{InputError, Limits, show_number};
use downrange_math::{Host, OneThread};

pub use self::events::{Collision, Singularity, Warning};
use self::roster::Roster;
pub use self::settings::{Integrator, Settings};
use self::stepper::{Stepper, Stride};
use crate::System;
use crate::point::Point;

const STEP_S: Limits = Limits(1e-12, 1e18);
/// A relative change of energy beyond this is worth a warning.
const NOTABLE_ENERGY_ERROR: f64 = 1e-7;

/// The steps depend on the system alone, never on the times that are asked for. So the state at a
/// time has the same bits however the way there was cut up.
#[derive(Clone)]
pub struct Motion {
    settings: Settings,
    roster: Arc<Roster>,
    stepper: Stepper,
    /// The last step. There is none at the start, and just after a merger or a turn.
    stride: Option<Stride>,
    /// When that step began, in two parts.
    stride_start_s: (f64, f64),
    elapsed_s: f64,
    /// At `elapsed_s`.
    points: Vec<Point>,
    steps: u64,
    collisions: Arc<Vec<Collision>>,
    too_long: Option<Warning>,
    books: Books,
}

/// The energy that there should be.
#[derive(Clone, Copy)]
struct Books {
    expected: f64,
    scale: f64,
    particle_weight: f64,
}

impl Motion {
    /// Starts at the system's epoch.
    pub fn new(system: &System, settings: Settings) -> Result<Self, InputError> {
        system.check()?;
        if let Some(step_s) = settings.step_s.filter(|&step_s| !STEP_S.hold(step_s)) {
            let step = show_number(step_s);
            return Err(InputError::new(format!("the step is {step} s, but must be {STEP_S}")));
        }
        let (roster, points) = Roster::new(system);
        let gravity = roster.gravity(settings.instructions);
        let particle_weight = gravity.particle_weight();
        let energy = gravity.energy(&points, particle_weight);
        Ok(Self {
            settings,
            roster: Arc::new(roster),
            stepper: Stepper::new(gravity, points.clone(), 1.0, &settings, &OneThread),
            stride: None,
            stride_start_s: (0.0, 0.0),
            elapsed_s: 0.0,
            points,
            steps: 0,
            collisions: Arc::default(),
            too_long: None,
            books: Books { expected: energy.total(), scale: energy.scale(), particle_weight },
        })
    }

    /// Moves to this time from the start, and says whether it got there. If `most_steps` run out
    /// or the host cancels, it stops on the way and can be called again. Turning round integrates
    /// backwards from the present state, and does not undo mergers.
    pub fn advance(
        &mut self,
        elapsed_s: f64,
        most_steps: u64,
        host: &dyn Host,
    ) -> Result<bool, Singularity> {
        if elapsed_s == self.elapsed_s {
            return Ok(true);
        }
        if self.has_passed(elapsed_s) {
            self.turn_round(host);
        }
        let mut outcome = Ok(true);
        let last_step = self.steps.saturating_add(most_steps);
        while outcome == Ok(true) && !self.covers(elapsed_s) {
            if self.steps >= last_step || host.cancelled() {
                outcome = Ok(false);
            } else if !self.glide(elapsed_s, last_step - self.steps, host) {
                outcome = self.step(host).map(|()| true);
            }
        }
        self.settle(if outcome == Ok(true) { elapsed_s } else { self.last_covered_s() }, host);
        outcome
    }

    /// The time from the start.
    pub fn elapsed_s(&self) -> f64 {
        self.elapsed_s
    }

    /// The bodies that are left, in their first order.
    pub fn system(&self) -> System {
        self.roster.system(self.elapsed_s, &self.points)
    }

    /// For each body of [`Self::system`], its place in the system at the start.
    pub fn ids(&self) -> Vec<usize> {
        self.roster.order().into_iter().map(|place| self.roster.members[place].id).collect()
    }

    /// How many have been taken.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The method that took the last step: never `Auto`.
    pub fn integrator(&self) -> Integrator {
        self.stepper.integrator(self.settings.integrator)
    }

    /// In the order in which they were met.
    pub fn collisions(&self) -> &[Collision] {
        &self.collisions
    }

    /// The relative change of the energy about the barycentre, not counting what mergers took.
    pub fn energy_error(&self) -> f64 {
        let change = (self.energy(&self.points) - self.books.expected).abs();
        if self.books.scale > 0.0 { change / self.books.scale } else { 0.0 }
    }

    /// Reasons not to trust the present state.
    pub fn warnings(&self) -> Vec<Warning> {
        let lost = Some(self.energy_error()).filter(|&error| error > NOTABLE_ENERGY_ERROR);
        self.too_long.iter().cloned().chain(lost.map(Warning::EnergyLost)).collect()
    }

    fn energy(&self, points: &[Point]) -> f64 {
        self.stepper.gravity.energy(points, self.books.particle_weight).total()
    }
}
