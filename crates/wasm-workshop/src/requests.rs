//! What the page asks for, read into the engine's types.

use downrange_lab::{
    AnyPilot, Goal, GoalScript, InputError, Lesson, PilotDesign, Scenario, Script,
};
use serde::Deserialize;
use wasm_bindgen::JsError;

use crate::files;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum ScenarioSource {
    Name(String),
    Toml(String),
}

#[derive(Deserialize)]
struct Conditions {
    scenario: ScenarioSource,
    rough: bool,
    set: Vec<String>,
    seed: String,
}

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
    let Conditions { scenario, rough, set, seed } = serde_json::from_str(json)?;
    let scenario = match scenario {
        ScenarioSource::Name(name) => {
            Lesson::scenario_or_built_in(&name)?.with_files(files::added())
        }
        ScenarioSource::Toml(text) => files::scenario(&text)?,
    };
    let scenario = if rough { scenario.rough()? } else { scenario }.with(&set)?;
    let allowed = format_args!("must be a whole number from 0 to {}", u64::MAX);
    Ok((scenario, seed.trim().parse().map_err(|_| InputError::of_key("seed", &seed, allowed))?))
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
