//! Another program as the pilot.

pub mod group;
mod process;
mod protocol;

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use downrange_lab::{Command, InputError, Observation, Pilot, PilotFault, Scenario, Status};

use self::process::Process;

#[derive(Clone)]
pub struct Program {
    pub name: OsString,
    pub arguments: Vec<OsString>,
    /// For each answer.
    pub timeout: Duration,
    /// Shared by all flights of a trial.
    pub record: Arc<Mutex<TrackRecord>>,
}

/// Whether a program has ever answered, and if not, how often and how it failed.
#[derive(Default)]
pub struct TrackRecord {
    has_answered: bool,
    faults: Vec<PilotFault>,
}

/// A program that forgets to flush would otherwise time out ten thousand times.
const TRIES_AT_A_FIRST_ANSWER: usize = 4;

impl Program {
    /// Starts the program for one flight.
    pub fn start(&self, scenario: &Scenario) -> Result<ProgramPilot, InputError> {
        let process = Process::start(&self.name, &self.arguments)
            .map_err(|error| cannot_start(&self.name, &error, "pilot.py"))?;
        Ok(ProgramPilot {
            process: Ok(process),
            greeting: Some(protocol::start_line(scenario)),
            record: Some(self.record.clone()),
            ..ProgramPilot::failed(String::new(), self.timeout)
        })
    }

    /// Like [`Program::start`], but a failure ends the flight and not the command.
    pub fn start_or_fail_flight(&self, scenario: &Scenario) -> ProgramPilot {
        let record = self.record.lock().unwrap_or_else(PoisonError::into_inner);
        if !record.has_answered && record.faults.len() >= TRIES_AT_A_FIRST_ANSWER {
            let why = format!("not started, since it has never answered: {}", record.faults[0].0);
            return ProgramPilot::failed(why, self.timeout);
        }
        drop(record);
        self.start(scenario)
            .unwrap_or_else(|error| ProgramPilot::failed(error.message, self.timeout))
    }
}

/// `script` is a file name for the advice.
pub fn cannot_start(name: &OsStr, error: &io::Error, script: &str) -> InputError {
    let advice = match Path::new(name).is_file() {
        true => format!(
            ". A script goes after its interpreter, as in `-- python3 {script}`, and a program in \
             this folder after `./`"
        ),
        false => String::new(),
    };
    InputError::new(format!("cannot start the program `{}`: {error}{advice}", name.display()))
}

pub struct ProgramPilot {
    process: Result<Process, String>,
    /// The start line, until it has been sent.
    greeting: Option<String>,
    /// Until the first answer has been noted in it.
    record: Option<Arc<Mutex<TrackRecord>>>,
    timeout: Duration,
    phase: String,
}

impl ProgramPilot {
    fn failed(why: String, timeout: Duration) -> Self {
        Self {
            process: Err(why),
            greeting: None,
            record: None,
            timeout,
            phase: "flown by a program".to_owned(),
        }
    }
}

impl Pilot for ProgramPilot {
    fn command(&mut self, seen: &Observation) -> Result<Command, PilotFault> {
        let process = self.process.as_mut().map_err(|why| PilotFault(why.clone()))?;
        let (lines, timeout) = match self.greeting.take() {
            Some(greeting) => (greeting + &protocol::step_line(seen), 2 * self.timeout),
            None => (protocol::step_line(seen), self.timeout),
        };
        let answer =
            process.ask(lines, timeout).and_then(|line| protocol::read_answer(&line, seen));
        let answer = answer.map_err(|problem| {
            PilotFault(format!("at {:.1} s of the flight, the program {problem}", seen.time_s))
        });
        if let Some(record) = self.record.take() {
            let mut record = record.lock().unwrap_or_else(PoisonError::into_inner);
            record.has_answered |= answer.is_ok();
            if let (Err(fault), false) = (&answer, record.has_answered) {
                record.faults.push(fault.clone());
            }
        }
        let (command, phase) = answer?;
        if let Some(phase) = phase {
            self.phase = phase;
        }
        Ok(command)
    }

    fn status(&self) -> Status {
        Status::new(self.phase.clone())
    }
}
