//! The commands of a pilot that cannot be stored itself, such as another program.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Command, Observation, Pilot, PilotFault, Remarks, Status};

/// Every command of one flight.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tape {
    stretches: Vec<Stretch>,
    /// How the pilot failed after the last command, if it did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    fault: Option<String>,
}

/// Steps, and the throttle, direction and parachute held for them. No direction means up, which
/// keeps the tape short although up changes with every step.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Stretch(u64, f64, Option<[f64; 3]>, bool);

/// A pilot that writes another's commands to a [`Tape`].
#[derive(Clone, Debug)]
pub struct Taping<P> {
    pilot: P,
    tape: Tape,
}

impl<P> Taping<P> {
    /// Starts an empty tape.
    pub fn new(pilot: P) -> Self {
        Self { pilot, tape: Tape::default() }
    }

    /// The commands so far.
    pub fn into_tape(self) -> Tape {
        self.tape
    }
}

impl<P: Pilot> Pilot for Taping<P> {
    fn command(&mut self, seen: &Observation) -> Result<Command, PilotFault> {
        let command = self.pilot.command(seen).and_then(Command::checked);
        let command = command.inspect_err(|fault| self.tape.fault = Some(fault.0.clone()))?;
        let direction = (command.direction != seen.up).then(|| command.direction.into());
        let stretch = Stretch(1, command.throttle, direction, command.parachute);
        match self.tape.stretches.last_mut() {
            Some(last) if Stretch(1, last.1, last.2, last.3) == stretch => last.0 += 1,
            _ => self.tape.stretches.push(stretch),
        }
        Ok(command)
    }

    fn status(&self) -> Status {
        self.pilot.status()
    }

    fn remarks(&self) -> Option<&Remarks> {
        self.pilot.remarks()
    }
}

/// A pilot that repeats a [`Tape`].
#[derive(Clone, Debug)]
pub struct TapePlayer {
    /// Shared, so that snapshots are cheap.
    tape: Arc<Tape>,
    stretch: usize,
    steps_played: u64,
}

impl TapePlayer {
    /// From the tape's start.
    pub fn new(tape: Tape) -> Self {
        Self { tape: Arc::new(tape), stretch: 0, steps_played: 0 }
    }
}

impl Pilot for TapePlayer {
    fn command(&mut self, seen: &Observation) -> Result<Command, PilotFault> {
        let Some(&Stretch(steps, throttle, direction, parachute)) =
            self.tape.stretches.get(self.stretch)
        else {
            let fault = self.tape.fault.as_deref().unwrap_or("the recorded commands ran out");
            return Err(PilotFault(fault.to_owned()));
        };
        self.steps_played += 1;
        if self.steps_played >= steps {
            (self.stretch, self.steps_played) = (self.stretch + 1, 0);
        }
        Ok(Command::new(throttle, direction.map_or(seen.up, Into::into), parachute))
    }

    fn status(&self) -> Status {
        Status::new("replaying")
    }
}
