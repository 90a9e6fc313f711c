//! A flight as a file: its inputs, which fly it again, and samples, which show it without flying.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    Autopilot, Cockpit, Files, FlightId, Input, InputError, InputLog, Outcome, Pilot, PilotDesign,
    Scenario, Tape, TapePlayer, Trace, VERSION, Verdict,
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
    /// A person at the controls.
    Inputs(InputLog),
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
#[derive(Default, Serialize, Deserialize)]
struct Stored {
    format: u64,
    engine: String,
    /// A whole scenario file, so that it is read and checked like any other.
    scenario: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pilot: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    tape: Option<Tape>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    inputs: Option<Vec<(u64, Input)>>,
    /// Pilot files for the kinds that the inputs engage.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    autopilots: Vec<String>,
    seed: u64,
    flight: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    stopped_after: Option<u64>,
    digest: String,
    #[serde(default)]
    outcome: serde_json::Value,
    #[serde(default)]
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
            Controls::Inputs(log) => Box::new(Cockpit::replaying(&self.scenario, log.clone())),
        }
    }

    /// The text of the file.
    pub fn to_json(&self) -> String {
        let stored = Stored {
            outcome: self.outcome.clone(),
            trace: self.trace.clone(),
            ..self.inputs_alone(str::to_owned)
        };
        stored.to_json()
    }

    /// The least text that flies the flight again, with no samples or comments: short enough for a link.
    pub fn to_short_json(&self) -> String {
        self.inputs_alone(without_comments).to_json()
    }

    fn inputs_alone(&self, tidy: fn(&str) -> String) -> Stored {
        let mut stored = Stored {
            format: FORMAT,
            engine: self.engine.clone(),
            scenario: tidy(&self.scenario.to_toml()),
            seed: self.flight.seed(),
            flight: self.flight.number(),
            stopped_after: self.stopped_after,
            digest: self.digest.clone(),
            ..Stored::default()
        };
        match &self.controls {
            Controls::Pilot(design) => stored.pilot = Some(tidy(&design.to_toml())),
            Controls::Tape(tape) => stored.tape = Some(tape.clone()),
            Controls::Inputs(log) => {
                stored.inputs = Some(log.inputs.clone());
                stored.autopilots =
                    log.autopilots.iter().map(|design| tidy(&design.to_toml())).collect();
            }
        }
        stored
    }

    /// Reads the text of a file.
    pub fn from_json(text: &str) -> Result<Self, InputError> {
        Self::read(text, Scenario::from_toml)
    }

    /// Like [`Recording::from_json`], for a scenario that may name files.
    pub fn from_json_with_files(text: &str, files: Arc<dyn Files>) -> Result<Self, InputError> {
        Self::read(text, |toml| Scenario::from_toml_with_files(toml, files))
    }

    fn read(
        text: &str,
        read_scenario: impl FnOnce(&str) -> Result<Scenario, InputError>,
    ) -> Result<Self, InputError> {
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
        let design = |toml: &String| PilotDesign::from_toml(toml).map_err(within("pilot"));
        let controls = match (stored.pilot, stored.tape, stored.inputs) {
            (Some(pilot), None, None) => Controls::Pilot(design(&pilot)?),
            (None, Some(tape), None) => Controls::Tape(tape),
            (None, None, Some(inputs)) => {
                let autopilots = stored.autopilots.iter().map(design).collect::<Result<_, _>>()?;
                Controls::Inputs(InputLog { inputs, autopilots })
            }
            _ => {
                return Err(InputError::new(
                    "a recording must have either a `pilot`, a `tape` or `inputs`",
                ));
            }
        };
        Ok(Self {
            engine: stored.engine,
            scenario: read_scenario(&stored.scenario).map_err(within("scenario"))?,
            controls,
            flight: FlightId::new(stored.seed, stored.flight),
            stopped_after: stored.stopped_after,
            digest: stored.digest,
            outcome: stored.outcome,
            trace: stored.trace,
        })
    }
}

impl Stored {
    fn to_json(&self) -> String {
        serde_json::to_string(self).expect("every map has text for keys") + "\n"
    }
}

/// For files that we wrote, where only a line with text in quotes can hold a `#` of its own.
fn without_comments(toml: &str) -> String {
    let bare = |line: &str| match line.split_once('#') {
        Some((before, _)) if !before.contains(['"', '\'']) => before.trim_end().to_owned(),
        _ => line.to_owned(),
    };
    toml.lines().map(bare).filter(|line| !line.is_empty()).map(|line| line + "\n").collect()
}

fn not_a_recording(error: serde_json::Error) -> InputError {
    let state = if error.is_eof() { "cut short" } else { "damaged, cut short or not a recording" };
    InputError::new(format!(
        "the file is {state}: {error}. It must be the whole JSON file that `downrange fly --record` writes"
    ))
}
