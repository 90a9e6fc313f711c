//! A pilot as users keep it: a kind and its parameters, and the file for them.

use std::str::FromStr;

use downrange_flight::input::{
    Entry, Value, check_format, quoted, read_document, sealed, show_number, unknown_name,
};
use downrange_flight::{InputError, Scenario};
use serde::{Deserialize, Serialize};

use crate::pilots::{classic, orbit, pid, pinpoint, predictive};
use crate::scales::Scales;
use crate::{Parameter, Tuning};

/// The newest pilot file format.
const FORMAT: u32 = 1;

/// The built-in control laws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PilotKind {
    /// Never fires the engine or opens the parachute.
    None,
    /// Descends at a rate in step with the height.
    Classic,
    /// Tracks a descent-rate profile with a PID controller.
    Pid,
    /// Looks past the engine's delays, and burns at the last safe moment.
    #[default]
    Predictive,
    /// Plans the least-fuel way to the target, tracks that plan, and plans again.
    Pinpoint,
    /// Climbs to an orbit, or rounds one off.
    Orbit,
}

impl PilotKind {
    /// Every kind.
    pub const ALL: &[Self] =
        &[Self::None, Self::Classic, Self::Pid, Self::Predictive, Self::Pinpoint, Self::Orbit];

    /// As in files and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Classic => "classic",
            Self::Pid => "pid",
            Self::Predictive => "predictive",
            Self::Pinpoint => "pinpoint",
            Self::Orbit => "orbit",
        }
    }

    #[doc(hidden)]
    pub fn parameters(self) -> &'static [&'static Parameter] {
        match self {
            Self::None => &[],
            Self::Classic => classic::PARAMETERS,
            Self::Pid => pid::PARAMETERS,
            Self::Predictive => predictive::PARAMETERS,
            Self::Pinpoint => pinpoint::PARAMETERS,
            Self::Orbit => orbit::PARAMETERS,
        }
    }

    /// The default and the search range of each parameter in `scenario`.
    #[doc(hidden)]
    pub fn tunings(self, scenario: &Scenario) -> Vec<Tuning> {
        let scales = Scales::new(scenario);
        self.parameters().iter().map(|parameter| parameter.tuning(&scales)).collect()
    }
}

impl FromStr for PilotKind {
    type Err = InputError;

    fn from_str(typed: &str) -> Result<Self, InputError> {
        downrange_flight::input::choose("pilot", typed, Self::ALL, Self::name)
    }
}

/// A kind of pilot and the parameters chosen for it. The rest take defaults that suit the scenario.
#[derive(Clone, Debug, PartialEq)]
pub struct PilotDesign {
    kind: PilotKind,
    /// One for each of the kind's parameters.
    chosen: Vec<Option<f64>>,
}

impl Default for PilotDesign {
    fn default() -> Self {
        Self::new(PilotKind::default())
    }
}

impl PilotDesign {
    /// This kind, with every parameter left to its default.
    pub fn new(kind: PilotKind) -> Self {
        Self { kind, chosen: vec![None; kind.parameters().len()] }
    }

    /// The control law.
    pub fn kind(&self) -> PilotKind {
        self.kind
    }

    /// Sets one parameter.
    pub fn with(mut self, name: &str, value: f64) -> Result<Self, InputError> {
        self.choose(&Entry { key: name.to_lowercase(), value: Value::Number(value), line: None })?;
        Ok(self)
    }

    /// The parameters that have been set, by name.
    pub fn chosen(&self) -> Vec<(&'static str, f64)> {
        let named = self.kind.parameters().iter().zip(&self.chosen);
        named.filter_map(|(parameter, value)| Some((parameter.name, (*value)?))).collect()
    }

    /// This design with every parameter set, to the defaults of `scenario` where need be.
    #[must_use]
    pub fn completed(&self, scenario: &Scenario) -> Self {
        Self { kind: self.kind, chosen: self.values(scenario).into_iter().map(Some).collect() }
    }

    #[doc(hidden)]
    pub fn values(&self, scenario: &Scenario) -> Vec<f64> {
        let tunings = self.kind.tunings(scenario);
        self.chosen
            .iter()
            .zip(tunings)
            .map(|(value, tuning)| value.unwrap_or(tuning.default))
            .collect()
    }

    /// Reads a pilot file. Its `[provenance]` table is for people, and is ignored.
    pub fn from_toml(text: &str) -> Result<Self, InputError> {
        const KEYS: &[&str] = &["format", "kind", "parameters", "provenance"];
        let entries = read_document(text)?;
        check_format(&entries, FORMAT)?;
        if let Some(stray) = entries.iter().find(|entry| !KEYS.contains(&entry.key.as_str())) {
            return Err(stray.refuse(unknown_name("key of a pilot file", &stray.key, KEYS)));
        }
        let find = |key| entries.iter().find(|entry| entry.key == key);
        let kind = find("kind").ok_or_else(|| {
            let names: Vec<&str> = PilotKind::ALL.iter().map(|kind| kind.name()).collect();
            InputError::new(format!("kind is missing. It must be one of {}", names.join(", ")))
        })?;
        let mut design = Self::new(kind.text()?.parse().map_err(|error| kind.refuse(error))?);
        for entry in find("parameters").map(Entry::children).transpose()?.unwrap_or_default() {
            design.choose(&entry)?;
        }
        Ok(design)
    }

    /// A commented pilot file that reads back as exactly this design.
    pub fn to_toml(&self) -> String {
        let mut text =
            format!("format = {FORMAT}\nkind = {}\n\n[parameters]\n", quoted(self.kind.name()));
        for (parameter, value) in self.kind.parameters().iter().zip(&self.chosen) {
            if let Some(value) = value {
                text += &format!(
                    "# {}\n{} = {}\n",
                    parameter.about,
                    parameter.name,
                    show_number(*value)
                );
            }
        }
        sealed(&text)
    }

    fn choose(&mut self, entry: &Entry) -> Result<(), InputError> {
        let name = entry.key.strip_prefix("parameters.").unwrap_or(&entry.key);
        let names: Vec<&str> =
            self.kind.parameters().iter().map(|parameter| parameter.name).collect();
        let place = names.iter().position(|known| *known == name).ok_or_else(|| {
            entry.refuse(unknown_name(&format!("{} parameter", self.kind.name()), name, &names))
        })?;
        self.chosen[place] = Some(entry.number(self.kind.parameters()[place].limits)?);
        Ok(())
    }
}
