//! A scenario, its changes and a seed, as the page's forms and links give them.

use downrange_lab::{InputError, Scenario};
use serde::Deserialize;

use crate::files;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Source {
    Name(String),
    Toml(String),
}

#[derive(Deserialize)]
pub struct Conditions {
    scenario: Source,
    rough: bool,
    set: Vec<String>,
    /// Text, since a JavaScript number cannot hold every seed.
    seed: String,
}

impl Conditions {
    /// The scenario and the seed. Only the workshop's `named` knows the lessons, and so holds them.
    pub fn read(
        &self,
        named: fn(&str) -> Result<Scenario, InputError>,
    ) -> Result<(Scenario, u64), InputError> {
        let scenario = match &self.scenario {
            Source::Name(name) => named(name)?.with_files(files::added()),
            Source::Toml(text) => files::scenario(text)?,
        };
        let scenario = if self.rough { scenario.rough()? } else { scenario }.with(&self.set)?;
        let allowed = format_args!("must be a whole number from 0 to {}", u64::MAX);
        let seed = self.seed.trim().parse();
        Ok((scenario, seed.map_err(|_| InputError::of_key("seed", &self.seed, allowed))?))
    }
}
