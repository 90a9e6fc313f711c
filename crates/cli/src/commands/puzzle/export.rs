use anyhow::Result;
use clap::Args;
use downrange_puzzle::export;
use serde_json::json;

use crate::console;

#[derive(Args)]
#[command(
    after_help = "The file needs only the standard library of Rust 1.70. Its thinking times are at its top.

Examples:
  downrange puzzle export > bot.rs
  rustc -O --edition 2021 bot.rs
  downrange puzzle referee cave-1 -- ./bot"
)]
pub struct Arguments {
    /// Trust that the site judges rounded values, for a few litres more [default: land under both
    /// readings]
    #[arg(long)]
    rounded: bool,
    /// Print one JSON object and nothing else
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let source = export(!self.rounded);
        match self.json {
            true => console::show_json(
                &json!({ "characters": source.chars().count(), "source": source }),
            ),
            false => console::show(&source),
        }
    }
}
