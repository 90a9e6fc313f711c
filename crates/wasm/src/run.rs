//! A flight together with whoever flies it. A clone is a snapshot.

use downrange_lab::{
    Autopilot, Cockpit, Controls, Flight, FlightId, Pilot, PilotKind, Scenario, TapePlayer,
};

#[derive(Clone)]
pub enum Seat {
    Person(Box<Cockpit>),
    Autopilot(PilotKind, Box<Autopilot>),
    Tape(TapePlayer),
}

#[derive(Clone)]
pub struct Run {
    pub flight: Flight,
    pub seat: Seat,
}

impl Seat {
    pub fn replaying(scenario: &Scenario, controls: &Controls) -> Self {
        match controls {
            Controls::Inputs(log) => Self::Person(Cockpit::replaying(scenario, log.clone()).into()),
            Controls::Pilot(design) => {
                Self::Autopilot(design.kind(), Autopilot::new(design, scenario).into())
            }
            Controls::Tape(tape) => Self::Tape(TapePlayer::new(tape.clone())),
            _ => Self::Tape(TapePlayer::new(Default::default())),
        }
    }

    pub fn pilot(&self) -> &dyn Pilot {
        match self {
            Self::Person(pilot) => &**pilot,
            Self::Autopilot(_, pilot) => &**pilot,
            Self::Tape(pilot) => pilot,
        }
    }

    pub fn pilot_mut(&mut self) -> &mut dyn Pilot {
        match self {
            Self::Person(pilot) => &mut **pilot,
            Self::Autopilot(_, pilot) => &mut **pilot,
            Self::Tape(pilot) => pilot,
        }
    }
}

impl Run {
    pub fn new(scenario: &Scenario, id: FlightId, seat: Seat) -> Self {
        Self { flight: Flight::new(scenario, id), seat }
    }

    /// Flies on until `step` steps have been flown in all, or the flight ends.
    pub fn fly_to(&mut self, step: u64) {
        while self.flight.steps() < step && self.flight.step_with(self.seat.pilot_mut()).is_none() {
        }
    }
}
