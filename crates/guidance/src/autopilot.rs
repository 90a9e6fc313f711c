//! Built-in pilots that are ready to fly: one at a time, or many in a batch.

use downrange_flight::{
    Command, Jobs, Observation, ParachuteState, Pilot, PilotFault, Reflex, Scenario, Status,
    fly_batch,
};
use downrange_math::InstructionSet;

use crate::parameters::Values;
use crate::pilots::approach::Approach;
use crate::pilots::classic::Classic;
use crate::pilots::idle::Idle;
use crate::pilots::pid::Tracker;
use crate::pilots::predictive::Predictive;
use crate::{PilotDesign, PilotKind};

#[derive(Clone, Copy, Debug)]
enum Law {
    Idle(Idle),
    Classic(Classic),
    Pid(Tracker),
    Predictive(Predictive),
}

/// A built-in pilot with its memory of one flight. A clone is a snapshot.
#[derive(Clone, Debug)]
pub struct Autopilot {
    law: Law,
    status: Status,
}

impl Autopilot {
    /// A fresh pilot for one flight of `scenario`.
    pub fn new(design: &PilotDesign, scenario: &Scenario) -> Self {
        let values =
            Values { parameters: design.kind().parameters(), values: &design.values(scenario) };
        let law = match design.kind() {
            PilotKind::None => Law::Idle(Idle),
            PilotKind::Classic => Law::Classic(Classic::new(&values)),
            PilotKind::Pid => Law::Pid(Tracker::new(&values)),
            PilotKind::Predictive => Law::Predictive(Predictive::new(&values)),
        };
        Self { law, status: Status::new("ready") }
    }
}

impl Pilot for Autopilot {
    fn command(&mut self, seen: &Observation) -> Result<Command, PilotFault> {
        let (command, approach, first_burn) = match &mut self.law {
            Law::Idle(law) => (law.react(seen), None, false),
            Law::Classic(law) => (law.react(seen), Some(&law.approach), false),
            Law::Pid(law) => (law.react(seen), Some(&law.approach), false),
            Law::Predictive(law) => (law.react(seen), Some(&law.approach), law.first_burn.burning),
        };
        self.status = Status::new(phase(seen, &command, approach, first_burn));
        self.status.hindrance = match approach {
            Some(_) => hindrance(seen, &command),
            None => Some("the pilot `none` never acts"),
        };
        Ok(command)
    }

    fn status(&self) -> Status {
        self.status.clone()
    }
}

fn phase(
    seen: &Observation,
    command: &Command,
    approach: Option<&Approach>,
    first_burn: bool,
) -> &'static str {
    match approach {
        Some(approach) if approach.deorbiting => "de-orbit burn",
        Some(approach) if approach.in_orbit => "waiting for apoapsis",
        Some(approach) if approach.braking => "braking",
        _ if first_burn => "slowing for the parachute",
        _ if command.throttle > 0.0 => "landing burn",
        _ if seen.parachute_open => "under the parachute",
        _ => "coasting",
    }
}

fn hindrance(seen: &Observation, command: &Command) -> Option<&'static str> {
    let (setup, known) = (&seen.rules.nominal, &seen.rules.nominal_world);
    let weight_n = (known.dry_mass_kg + seen.fuel_kg) * setup.surface_gravity_m_s2();
    let thrust_n = known.max_thrust_n * known.max_throttle;
    if seen.fuel_kg <= 0.0 {
        Some("there is no fuel left")
    } else if thrust_n <= 0.0 {
        Some("the engine gives no thrust")
    } else if thrust_n < weight_n && command.throttle > 0.0 {
        Some("full thrust is less than the lander's weight")
    } else if seen.parachute() == ParachuteState::Lost {
        Some("the parachute has torn")
    } else if seen.parachute_stowed && !seen.parachute_safe && seen.rules.has_air {
        Some("too fast to open the parachute")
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
    /// Flies `jobs` in lanes. A job's `pilot` is a place in `members`.
    pub fn fly(&self, scenario: &Scenario, instructions: InstructionSet, jobs: &mut dyn Jobs) {
        match self.kind {
            PilotKind::None => fly_batch(scenario, &self.make(|_| Idle), instructions, jobs),
            PilotKind::Classic => fly_batch(scenario, &self.make(Classic::new), instructions, jobs),
            PilotKind::Pid => fly_batch(scenario, &self.make(Tracker::new), instructions, jobs),
            PilotKind::Predictive => {
                fly_batch(scenario, &self.make(Predictive::new), instructions, jobs);
            }
        }
    }

    fn make<P>(&self, new: fn(&Values) -> P) -> Vec<P> {
        let parameters = self.kind.parameters();
        self.members.iter().map(|values| new(&Values { parameters, values })).collect()
    }
}
