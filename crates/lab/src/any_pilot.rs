//! A pilot that can be stored and tuned, whichever way it was written.

use downrange_flight::{Jobs, fly_singly};
use downrange_guidance::Squadron;
use downrange_search::Range;

use crate::{Autopilot, InstructionSet, Pilot, PilotDesign, Scenario, Script};

/// A built-in pilot or a script.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum AnyPilot {
    /// A built-in control law, with its parameters.
    BuiltIn(PilotDesign),
    /// A script, with its tuned numbers.
    Script(Script),
}

/// One adjustable number of a pilot.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Parameter {
    /// As in the pilot's file.
    pub name: String,
    /// What it means. It may be empty.
    pub about: String,
    /// As chosen, or else the default for the scenario.
    pub value: f64,
    /// Where a search looks, if it plays a part in the scenario.
    pub(crate) range: Option<Range>,
}

impl Parameter {
    /// The least and the greatest value that a search tries, if it plays a part in the scenario.
    pub fn search_range(&self) -> Option<[f64; 2]> {
        self.range.map(|range| [range.low, range.high])
    }
}

impl AnyPilot {
    /// The name of a built-in kind, or `script`.
    pub fn kind_name(&self) -> &'static str {
        match self {
            Self::BuiltIn(design) => design.kind().name(),
            Self::Script(_) => "script",
        }
    }

    /// A fresh pilot for one flight of `scenario`.
    pub fn start(&self, scenario: &Scenario) -> Box<dyn Pilot> {
        match self {
            Self::BuiltIn(design) => Box::new(Autopilot::new(design, scenario)),
            Self::Script(script) => Box::new(script.pilot(scenario)),
        }
    }

    /// The text of its file: TOML or Rhai.
    pub fn to_text(&self) -> String {
        match self {
            Self::BuiltIn(design) => design.to_toml(),
            Self::Script(script) => script.source().to_owned(),
        }
    }

    /// Every adjustable number, in the order of its file.
    pub fn parameters(&self, scenario: &Scenario) -> Vec<Parameter> {
        let parameter = |name: &str, about: &str, value, range| Parameter {
            name: name.to_owned(),
            about: about.to_owned(),
            value,
            range,
        };
        match self {
            Self::BuiltIn(design) => {
                let (kind, values) = (design.kind(), design.values(scenario));
                let each = kind.parameters().iter().zip(values).zip(kind.tunings(scenario));
                each.map(|((it, value), tuning)| parameter(it.name, it.about, value, tuning.range))
                    .collect()
            }
            Self::Script(script) => {
                let each = script.tunables().iter();
                each.map(|it| parameter(&it.name, &it.about, it.value, Some(it.range()))).collect()
            }
        }
    }

    pub(crate) fn values(&self, scenario: &Scenario) -> Vec<f64> {
        self.parameters(scenario).iter().map(|parameter| parameter.value).collect()
    }

    /// With other values, each within its range, at these places among its parameters.
    pub(crate) fn with_changes(&self, changes: impl Iterator<Item = (usize, f64)>) -> Self {
        match self {
            Self::BuiltIn(design) => {
                let parameters = design.kind().parameters();
                Self::BuiltIn(changes.fold(design.clone(), |design, (place, value)| {
                    design.with(parameters[place].name, value).expect("ranges lie within limits")
                }))
            }
            Self::Script(script) => {
                let mut values = script.values();
                changes.for_each(|(place, value)| values[place] = value);
                Self::Script(script.with_values(&values))
            }
        }
    }

    /// Flies `jobs` on this thread. A job's `pilot` is a place in `members`, which give the values
    /// of all parameters.
    pub(crate) fn fly_jobs(
        &self,
        scenario: &Scenario,
        members: &[Vec<f64>],
        instructions: InstructionSet,
        jobs: &mut dyn Jobs,
    ) {
        match self {
            Self::BuiltIn(design) => {
                let squadron = Squadron { kind: design.kind(), members: members.to_vec() };
                squadron.fly(scenario, instructions, jobs);
            }
            Self::Script(script) => {
                let runner = script.runner();
                let make = |place: usize| -> Box<dyn Pilot> {
                    Box::new(runner.pilot(scenario, &members[place]))
                };
                fly_singly(scenario, &make, jobs);
            }
        }
    }
}

impl From<&PilotDesign> for AnyPilot {
    fn from(design: &PilotDesign) -> Self {
        Self::BuiltIn(design.clone())
    }
}

impl From<&Script> for AnyPilot {
    fn from(script: &Script) -> Self {
        Self::Script(script.clone())
    }
}

impl From<&AnyPilot> for AnyPilot {
    fn from(pilot: &AnyPilot) -> Self {
        pilot.clone()
    }
}
