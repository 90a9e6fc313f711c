use anyhow::Result;
use clap::Args;
use downrange_sky::BuiltIn;
use serde_json::{Value, json};

use crate::console;
use crate::mixups::Kind;

#[derive(Args)]
#[command(after_help = "Examples:
  downrange sky systems
  downrange sky systems triple > mine.toml")]
pub struct Arguments {
    /// The built-in system to print
    name: Option<String>,
    /// Print one JSON object and nothing else
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let named =
            |name: &str| BuiltIn::named(name).map_err(|error| Kind::System.explain(name, error));
        match (self.name.as_deref().map(named).transpose()?, self.json) {
            (Some(built_in), false) => console::show(&built_in.toml()),
            (Some(built_in), true) => {
                let mut entry = to_json(&built_in);
                entry["toml"] = built_in.toml().into();
                console::show_json(&entry)
            }
            (None, false) => {
                let line = |each: &BuiltIn| format!("{:<15}{}\n", each.name, each.description);
                console::show(&BuiltIn::ALL.iter().map(line).collect::<String>())
            }
            (None, true) => console::show_json(
                &json!({ "systems": Vec::from_iter(BuiltIn::ALL.iter().map(to_json)) }),
            ),
        }
    }
}

fn to_json(built_in: &BuiltIn) -> Value {
    json!({ "name": built_in.name, "description": built_in.description, "span_s": built_in.span_s })
}
