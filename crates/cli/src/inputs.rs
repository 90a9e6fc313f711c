//! From what the user named to scenarios and pilots.

use std::path::Path;

use downrange_lab::{InputError, PilotDesign, Recording, Scenario};
use downrange_sky::{BuiltIn, Sources};

use crate::arguments::Conditions;
use crate::files::read_text;
use crate::grids::files_beside;
use crate::mixups::Kind;

pub const MAX_TEXT_BYTES: u64 = 1 << 20;
const MAX_SYSTEM_BYTES: u64 = 256 << 20;
pub const MAX_RECORDING_BYTES: u64 = 512 << 20;

/// A built-in scenario or a file, under these conditions.
pub fn scenario(name: &str, conditions: &Conditions) -> Result<Scenario, InputError> {
    let built_in = Scenario::built_in(name).map(|scenario| scenario.with_files(files_beside(".")));
    let parse = |text: &str| Scenario::from_toml_with_files(text, files_beside(name));
    conditions.apply(built_in_or_file(Kind::Scenario, name, built_in, parse)?)
}

/// A kind of pilot or a file.
pub fn pilot(name: Option<&str>) -> Result<PilotDesign, InputError> {
    let Some(name) = name else { return Ok(PilotDesign::default()) };
    built_in_or_file(Kind::Pilot, name, name.parse().map(PilotDesign::new), PilotDesign::from_toml)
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
pub fn built_in_or_file<T>(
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
