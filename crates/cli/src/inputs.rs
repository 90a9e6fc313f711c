//! From what the user named to scenarios and pilots.

use std::path::Path;

use downrange_lab::{
    AnyPilot, Goal, GoalScript, InputError, Lesson, PilotDesign, Recording, Scenario, Script,
};
use downrange_sky::{BuiltIn, Sources};

use crate::arguments::Conditions;
use crate::files::read_text;
use crate::grids::files_beside;
use crate::mixups::{Kind, has_step_function};

pub const MAX_TEXT_BYTES: u64 = 1 << 20;
const MAX_SYSTEM_BYTES: u64 = 256 << 20;
pub const MAX_RECORDING_BYTES: u64 = 512 << 20;

/// A built-in scenario or a file, under these conditions.
pub(crate) fn scenario(name: &str, conditions: &Conditions) -> Result<Scenario, InputError> {
    conditions.apply(named_scenario(name)?)
}

pub fn named_scenario(name: &str) -> Result<Scenario, InputError> {
    let built_in =
        Lesson::scenario_or_built_in(name).map(|scenario| scenario.with_files(files_beside(".")));
    let parse = |text: &str| Scenario::from_toml_with_files(text, files_beside(name));
    built_in_or_file(Kind::Scenario, name, built_in, parse)
}

/// A kind of pilot, a pilot file or a script.
pub fn pilot(name: Option<&str>) -> Result<AnyPilot, InputError> {
    let Some(name) = name else { return Ok(AnyPilot::BuiltIn(PilotDesign::default())) };
    let built_in = name.parse().map(PilotDesign::new).map(AnyPilot::BuiltIn);
    match Kind::guess(name) {
        Some(Kind::Script) => built_in_or_file(Kind::Script, name, built_in, |text| {
            Ok(AnyPilot::Script(Script::new(text)?))
        }),
        // It may be a script through a pipe, which cannot be looked at beforehand.
        _ => built_in_or_file(Kind::Pilot, name, built_in, pilot_of_text),
    }
}

pub fn pilot_of_text(text: &str) -> Result<AnyPilot, InputError> {
    match has_step_function(text) {
        true => Ok(AnyPilot::Script(Script::new(text)?)),
        false => PilotDesign::from_toml(text).map(AnyPilot::BuiltIn),
    }
}

/// A built-in goal or a script. The default is fuel, or that of the scenario's lesson.
pub fn goal(name: Option<&str>, scenario: &str) -> Result<Goal, InputError> {
    match name {
        Some(name) => built_in_or_file(Kind::Goal, name, name.parse(), |text| {
            Ok(Goal::Script(GoalScript::new(text)?))
        }),
        None if Lesson::is_scenario_name(scenario) => {
            Ok(Lesson::named(scenario).map(|lesson| Goal::Script(lesson.goal)).unwrap_or_default())
        }
        None => Ok(Goal::default()),
    }
}

pub fn recording(name: &str) -> Result<Recording, InputError> {
    read_text(Path::new(name), MAX_RECORDING_BYTES)
        .and_then(|text| Recording::from_json_with_files(&text, files_beside(name)))
        .map_err(|error| Kind::Recording.explain(name, error.from_source(name)))
}

/// A built-in system or a file.
pub fn add_system(sources: &mut Sources, name: &str) -> Result<(), InputError> {
    let built_in = BuiltIn::named(name).map(Some);
    let add_file = |text: &str| sources.add_text(name, text).map(|()| None);
    let built_in = built_in_or_file(Kind::System, name, built_in, add_file)?;
    built_in.map_or(Ok(()), |built_in| sources.add_built_in(built_in))
}

/// A built-in name wins; a file of the same name is `./name`.
pub(crate) fn built_in_or_file<T>(
    kind: Kind,
    name: &str,
    built_in: Result<T, InputError>,
    parse: impl FnOnce(&str) -> Result<T, InputError>,
) -> Result<T, InputError> {
    let path = Path::new(name);
    let max_bytes = if kind == Kind::System { MAX_SYSTEM_BYTES } else { MAX_TEXT_BYTES };
    match built_in {
        Err(_) if path.exists() || name.contains(['.', '/', '\\']) => read_text(path, max_bytes)
            .and_then(|text| parse(&text))
            .map_err(|error| kind.explain(name, error.from_source(name))),
        Err(error) => {
            Err(kind.explain(name, InputError::new(format!("{error}, or the path of a file"))))
        }
        found => found,
    }
}
