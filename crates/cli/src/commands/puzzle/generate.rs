use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use downrange_lab::DEFAULT_SEED;
use downrange_puzzle::{Generated, generate, write_commands};
use serde_json::json;

use crate::arguments::count;
use crate::console;
use crate::files::Output;

#[derive(Args)]
#[command(after_help = "Other commands know the same level as open-N, or cave-N.

Examples:
  downrange puzzle generate --seed 7 > level.txt
  downrange puzzle generate --seed 7 --cave --proof landing.txt")]
pub struct Arguments {
    /// Which level
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED, allow_negative_numbers = true, value_parser = count::<0, { u64::MAX }>)]
    seed: u64,
    /// Put the pad under a roof
    #[arg(long)]
    cave: bool,
    /// Write the commands of a slow landing, which prove that it can be solved
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Print one JSON object and nothing else
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let Generated { level, proof } = generate(self.seed, self.cave);
        if let Some(file) = Output::optional(&self.proof)? {
            file.finish_with(&write_commands(&proof))?;
        }
        if !self.json {
            return console::show(&level.to_string());
        }
        console::show_json(&json!({
            "name": format!("{}-{}", if self.cave { "cave" } else { "open" }, self.seed),
            "level": level.to_string(),
            "points": level.points(),
            "start": level.start().shown(),
        }))
    }
}
