use anyhow::Result;
use clap::Args;
use downrange_lab::{FlightId, Scenario};
use serde_json::{Map, Value, json};

use crate::arguments::Conditions;
use crate::{console, inputs};

#[derive(Args)]
#[command(after_help = "Examples:
  downrange scenarios
  downrange scenarios mars-10km --rough > mine.toml")]
pub struct Arguments {
    /// A built-in name or a file, to print with every key
    name: Option<String>,
    #[command(flatten)]
    conditions: Conditions,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        match &self.name {
            Some(name) => self.print(&inputs::scenario(name, &self.conditions)?),
            None => self.list(),
        }
    }

    fn print(&self, scenario: &Scenario) -> Result<()> {
        if !self.conditions.json {
            return console::show(&scenario.to_toml());
        }
        let draws = scenario.draws(FlightId::new(self.conditions.seed(), 0));
        let draws: Map<String, Value> =
            draws.into_iter().map(|(name, value)| (name.to_owned(), json!(value))).collect();
        let mut whole = scenario.to_json();
        (whole["draws"], whole["toml"]) = (draws.into(), scenario.to_toml().into());
        console::show_json(&whole)
    }

    fn list(&self) -> Result<()> {
        let (mut text, mut entries) = (String::new(), Vec::new());
        for name in Scenario::built_in_names() {
            let scenario = inputs::scenario(name, &self.conditions)?;
            text += &format!("{name:<17}{}\n", scenario.name());
            entries.push(json!({ "name": name, "title": scenario.name() }));
        }
        if self.conditions.json {
            console::show_json(&json!({ "scenarios": entries }))
        } else {
            console::show(&(text + "\nEach of `downrange lesson` has one too: `lesson-NAME`."))
        }
    }
}
