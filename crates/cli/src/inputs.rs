//! From what the user named to scenarios and pilots.

use std::path::Path;

use downrange_lab::{InputError, PilotDesign, Scenario};

use crate::arguments::Conditions;
use crate::files::read_text;

const MAX_TOML_BYTES: u64 = 1 << 20;

/// A built-in scenario or a file, under these conditions.
pub fn scenario(name: &str, conditions: &Conditions) -> Result<Scenario, InputError> {
    conditions.apply(built_in_or_file(name, Scenario::built_in(name), Scenario::from_toml)?)
}

/// A kind of pilot or a file.
pub fn pilot(name: Option<&str>) -> Result<PilotDesign, InputError> {
    let Some(name) = name else { return Ok(PilotDesign::default()) };
    built_in_or_file(name, name.parse().map(PilotDesign::new), PilotDesign::from_toml)
}

/// A built-in name wins; a file of the same name is `./name`.
fn built_in_or_file<T>(
    name: &str,
    built_in: Result<T, InputError>,
    parse: fn(&str) -> Result<T, InputError>,
) -> Result<T, InputError> {
    let path = Path::new(name);
    match built_in {
        Err(_) if path.exists() || name.contains(['.', '/', '\\']) => {
            parse(&read_text(path, MAX_TOML_BYTES)?).map_err(|error| error.from_source(name))
        }
        Err(error) => Err(InputError::new(format!("{error}, or the path of a file"))),
        found => found,
    }
}
