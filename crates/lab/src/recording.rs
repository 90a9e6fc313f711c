//! A flight as a file: its inputs, which fly it again, and samples, which show it without flying.

use serde::{Deserialize, Serialize};

use crate::{
    Autopilot, FlightId, InputError, Outcome, Pilot, PilotDesign, Scenario, Tape, TapePlayer,
    Trace, VERSION, Verdict,
};

/// The newest recording format.
const FORMAT: u64 = 1;

/// Who flew.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Controls {
    /// A built-in pilot.
    Pilot(PilotDesign),
    /// The commands of any other.
    Tape(Tape),
}

/// One flight, to keep.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Recording {
    /// The version of the engine that flew it.
    pub engine: String,
    /// What was flown.
    pub scenario: Scenario,
    /// Who flew it.
    pub controls: Controls,
    /// Which of the scenario's flights it was.
    pub flight: FlightId,
    /// The number of steps after which it was stopped from outside, if it was.
    pub stopped_after: Option<u64>,
    /// The digest of its outcome, which a faithful replay repeats.
    pub digest: String,
    /// Its outcome, as the JSON of `downrange fly`.
    pub outcome: serde_json::Value,
    /// Its samples and phases.
    pub trace: Trace,
}

/// The layout of the file.
#[derive(Serialize, Deserialize)]
struct Stored {
    format: u64,
    engine: String,
    /// A whole scenario file, so that it is read and checked like any other.
    scenario: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pilot: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    tape: Option<Tape>,
    seed: u64,
    flight: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    stopped_after: Option<u64>,
    digest: String,
    outcome: serde_json::Value,
    trace: Trace,
}

impl Recording {
    /// The recording of a flight that has ended with `outcome`.
    pub fn new(
        scenario: &Scenario,
        controls: Controls,
        flight: FlightId,
        outcome: &Outcome,
        trace: Trace,
    ) -> Self {
        Self {
            engine: VERSION.to_owned(),
            scenario: scenario.clone(),
            // With every parameter written out, a later change of the defaults cannot alter it.
            controls: match controls {
                Controls::Pilot(design) => Controls::Pilot(design.completed(scenario)),
                other => other,
            },
            flight,
            stopped_after: (outcome.verdict == Verdict::Stopped).then_some(outcome.steps),
            digest: outcome.digest.to_string(),
            outcome: serde_json::json!(outcome),
            trace,
        }
    }

    /// A fresh pilot that flies the recorded flight again.
    pub fn pilot(&self) -> Box<dyn Pilot> {
        match &self.controls {
            Controls::Pilot(design) => Box::new(Autopilot::new(design, &self.scenario)),
            Controls::Tape(tape) => Box::new(TapePlayer::new(tape.clone())),
        }
    }

    /// The text of the file.
    pub fn to_json(&self) -> String {
        let (pilot, tape) = match &self.controls {
            Controls::Pilot(design) => (Some(design.to_toml()), None),
            Controls::Tape(tape) => (None, Some(tape.clone())),
        };
        let stored = Stored {
            format: FORMAT,
            engine: self.engine.clone(),
            scenario: self.scenario.to_toml(),
            pilot,
            tape,
            seed: self.flight.seed(),
            flight: self.flight.number(),
            stopped_after: self.stopped_after,
            digest: self.digest.clone(),
            outcome: self.outcome.clone(),
            trace: self.trace.clone(),
        };
        serde_json::to_string(&stored).expect("every map has text for keys") + "\n"
    }

    /// Reads the text of a file.
    pub fn from_json(text: &str) -> Result<Self, InputError> {
        #[derive(Deserialize)]
        struct Header {
            format: u64,
        }
        let Header { format } = serde_json::from_str(text).map_err(not_a_recording)?;
        if !(1..=FORMAT).contains(&format) {
            let problem = format!(
                "this version of Downrange reads formats up to {FORMAT}; a later one may read the file"
            );
            return Err(InputError::of_key("format", format, problem));
        }
        let stored: Stored = serde_json::from_str(text).map_err(not_a_recording)?;
        let within =
            |part| move |error| InputError::new(format!("in the recorded {part}, {error}"));
        let controls = match (stored.pilot, stored.tape) {
            (Some(pilot), None) => {
                Controls::Pilot(PilotDesign::from_toml(&pilot).map_err(within("pilot"))?)
            }
            (None, Some(tape)) => Controls::Tape(tape),
            _ => return Err(InputError::new("a recording must have either a `pilot` or a `tape`")),
        };
        Ok(Self {
            engine: stored.engine,
            scenario: Scenario::from_toml(&stored.scenario).map_err(within("scenario"))?,
            controls,
            flight: FlightId::new(stored.seed, stored.flight),
            stopped_after: stored.stopped_after,
            digest: stored.digest,
            outcome: stored.outcome,
            trace: stored.trace,
        })
    }
}

fn not_a_recording(error: serde_json::Error) -> InputError {
    let state = if error.is_eof() { "cut short" } else { "damaged, or not a recording" };
    InputError::new(format!(
        "the file is {state}: {error}. It must be the whole JSON file that `downrange fly --record` writes"
    ))
}
