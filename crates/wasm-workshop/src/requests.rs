//! What the page asks for, read into the engine's types.

use downrange_lab::{
    AnyPilot, Goal, GoalScript, InputError, Lesson, PilotDesign, Scenario, Script,
};
use downrange_wasm_inputs::Conditions;
use serde::Deserialize;
use wasm_bindgen::JsError;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PilotSource {
    Script(String),
    Kind(String),
    Toml(String),
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GoalSource {
    Name(String),
    Script(String),
}

/// The scenario and the seed.
pub fn conditions(json: &str) -> Result<(Scenario, u64), JsError> {
    Ok(serde_json::from_str::<Conditions>(json)?.read(Lesson::scenario_or_built_in)?)
}

pub fn pilot(json: &str) -> Result<AnyPilot, JsError> {
    Ok(match serde_json::from_str(json)? {
        PilotSource::Script(text) => AnyPilot::Script(Script::new(&text)?),
        PilotSource::Kind(name) => AnyPilot::BuiltIn(PilotDesign::new(name.parse()?)),
        PilotSource::Toml(text) => AnyPilot::BuiltIn(PilotDesign::from_toml(&text)?),
    })
}

pub fn goal(json: &str) -> Result<Goal, JsError> {
    Ok(serde_json::from_str::<GoalSource>(json)?.read()?)
}

impl GoalSource {
    pub fn read(&self) -> Result<Goal, InputError> {
        match self {
            Self::Name(name) => name.parse(),
            Self::Script(text) => GoalScript::new(text)
                .map(Goal::Script)
                .map_err(|fault| InputError::from(fault).from_source("the goal")),
        }
    }
}
