//! Built-in pilots that are ready to fly: one at a time, or many in a batch.

use downrange_flight::{
    Aim, Command, Jobs, Observation, ParachuteState, Pilot, PilotFault, Reflex, Scenario, Status,
    fly_batch, fly_singly,
};
use downrange_math::{InstructionSet, Vec3};

use crate::parameters::Values;
use crate::pilots::approach::Approach;
use crate::pilots::classic::Classic;
use crate::pilots::idle::Idle;
use crate::pilots::orbit::Orbiter;
use crate::pilots::pid::Tracker;
use crate::pilots::pinpoint::Pinpoint;
use crate::pilots::predictive::Predictive;
use crate::pilots::transfer::Transfer;
use crate::{PilotDesign, PilotKind};

#[derive(Clone, Debug)]
enum Law {
    Idle(Idle),
    Classic(Classic),
    Pid(Tracker),
    Predictive(Predictive),
    Pinpoint(Box<Pinpoint>),
    Orbit(Orbiter),
}

/// A built-in pilot with its memory of one flight. A clone is a snapshot.
#[derive(Clone, Debug)]
pub struct Autopilot {
    /// Flies first, and is dropped when it has done.
    transfer: Option<Box<Transfer>>,
    law: Law,
    status: Status,
}

impl Autopilot {
    /// A fresh pilot for one flight of `scenario`.
    pub fn new(design: &PilotDesign, scenario: &Scenario) -> Self {
        Self::of_values(design.kind(), &design.values(scenario), scenario)
    }

    fn of_values(kind: PilotKind, values: &[f64], scenario: &Scenario) -> Self {
        let values = Values { parameters: kind.parameters(), values };
        let law = match kind {
            PilotKind::None => Law::Idle(Idle),
            PilotKind::Classic => Law::Classic(Classic::new(&values)),
            PilotKind::Pid => Law::Pid(Tracker::new(&values)),
            PilotKind::Predictive => Law::Predictive(Predictive::new(&values)),
            PilotKind::Pinpoint => Law::Pinpoint(Box::new(Pinpoint::new(&values, scenario))),
            PilotKind::Orbit => Law::Orbit(Orbiter::new(&values, scenario)),
        };
        let transfer = (kind != PilotKind::None).then(|| Transfer::new(scenario)).flatten();
        Self { transfer: transfer.map(Box::new), law, status: Status::new("ready") }
    }

    pub(crate) fn is_in_transfer(&self) -> bool {
        self.transfer.is_some()
    }

    /// The same pilot for a lander that is near the ground already.
    pub(crate) fn without_transfer(self) -> Self {
        Self { transfer: None, ..self }
    }

    /// Gives a pilot that aims at a target another one, as a planet-fixed unit vector.
    #[doc(hidden)]
    pub fn set_target(&mut self, target: Vec3) {
        if let Some(transfer) = &mut self.transfer {
            transfer.set_target(target);
        }
        if let Law::Pinpoint(law) = &mut self.law {
            law.set_target(target);
        }
    }
}

impl Pilot for Autopilot {
    fn command(&mut self, seen: &Observation) -> Result<Command, PilotFault> {
        if let Some(transfer) = &mut self.transfer {
            if let Some((command, status)) = transfer.fly(seen) {
                self.status = status;
                self.status.hindrance = engine_trouble(seen, false).or(self.status.hindrance);
                return Ok(command);
            }
            self.transfer = None;
        }
        let (command, mut status) = match &mut self.law {
            Law::Idle(law) => {
                let mut status = Status::new(coasting_phase(seen));
                status.hindrance = Some("the pilot `none` never acts");
                self.status = status;
                return Ok(law.react(seen));
            }
            Law::Classic(law) => descending(seen, law.react(seen), &law.approach, false),
            Law::Pid(law) => descending(seen, law.react(seen), &law.approach, false),
            Law::Predictive(law) => {
                descending(seen, law.react(seen), &law.approach, law.first_burn.burning)
            }
            Law::Pinpoint(law) => law.fly(seen),
            Law::Orbit(law) => law.fly(seen),
        };
        status.hindrance = engine_trouble(seen, command.throttle > 0.0).or(status.hindrance);
        self.status = status;
        Ok(command)
    }

    fn aim(&self) -> Option<Aim> {
        match &self.law {
            Law::Orbit(law) if !self.is_in_transfer() => Some(law.aim()),
            _ => None,
        }
    }

    fn status(&self) -> Status {
        self.status.clone()
    }
}

/// `command` with the status of a pilot that lands where it comes down.
fn descending(
    seen: &Observation,
    command: Command,
    approach: &Approach,
    first_burn: bool,
) -> (Command, Status) {
    let mut status = Status::new(match approach {
        Approach { deorbiting: true, .. } => "de-orbit burn",
        Approach { in_orbit: true, .. } => "waiting for apoapsis",
        Approach { braking: true, .. } => "braking",
        _ if first_burn => "slowing for the parachute",
        _ if command.throttle > 0.0 => "landing burn",
        _ => coasting_phase(seen),
    });
    if seen.parachute() == ParachuteState::Lost {
        status.hindrance = Some("the parachute has torn");
    } else if seen.parachute_stowed && !seen.parachute_safe && seen.rules.has_air {
        status.hindrance = Some("too fast to open the parachute");
    }
    (command, status)
}

fn coasting_phase(seen: &Observation) -> &'static str {
    if seen.parachute_open { "under the parachute" } else { "coasting" }
}

/// What keeps the engine from doing its job, if anything does.
pub fn engine_trouble(seen: &Observation, is_lifting: bool) -> Option<&'static str> {
    let (setup, known) = (&seen.rules.nominal, &seen.rules.nominal_world);
    let weight_n = (known.dry_mass_kg + seen.fuel_kg) * setup.surface_gravity_m_s2();
    let thrust_n = known.max_thrust_n * known.max_throttle;
    if seen.fuel_kg <= 0.0 {
        Some("there is no fuel left")
    } else if thrust_n <= 0.0 {
        Some("the engine gives no thrust")
    } else if thrust_n < weight_n && is_lifting {
        Some("full thrust is less than the lander's weight")
    } else {
        None
    }
}

/// Pilots of one kind, each given by the values of all its parameters.
#[derive(Clone, Debug)]
pub struct Squadron {
    pub kind: PilotKind,
    pub members: Vec<Vec<f64>>,
}

impl Squadron {
    /// Flies `jobs`, in lanes if the kind can. A job's `pilot` is a place in `members`.
    pub fn fly(&self, scenario: &Scenario, instructions: InstructionSet, jobs: &mut dyn Jobs) {
        match self.kind {
            PilotKind::None => fly_batch(scenario, &self.make(|_| Idle), instructions, jobs),
            _ if Transfer::new(scenario).is_some() => self.fly_singly(scenario, jobs),
            PilotKind::Classic => fly_batch(scenario, &self.make(Classic::new), instructions, jobs),
            PilotKind::Pid => fly_batch(scenario, &self.make(Tracker::new), instructions, jobs),
            PilotKind::Predictive => {
                fly_batch(scenario, &self.make(Predictive::new), instructions, jobs);
            }
            PilotKind::Pinpoint | PilotKind::Orbit => self.fly_singly(scenario, jobs),
        }
    }

    fn fly_singly(&self, scenario: &Scenario, jobs: &mut dyn Jobs) {
        let fresh = |values: &Vec<f64>| Autopilot::of_values(self.kind, values, scenario);
        let pilots: Vec<Autopilot> = self.members.iter().map(fresh).collect();
        fly_singly(scenario, &|place| Box::new(pilots[place].clone()), jobs);
    }

    fn make<P>(&self, new: fn(&Values) -> P) -> Vec<P> {
        let parameters = self.kind.parameters();
        self.members.iter().map(|values| new(&Values { parameters, values })).collect()
    }
}
