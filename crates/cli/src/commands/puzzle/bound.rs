use anyhow::Result;
use clap::Args;
use downrange_puzzle::bound;

use crate::console;
use crate::puzzle::inputs;
use crate::wording::counted;

#[derive(Args)]
#[command(
    after_help = "The bound solves an easier problem, with no ground but the pad, so it is loose where the \
ground is in the way. It holds under both readings of the rules.

Examples:
  downrange puzzle bound open-1
  downrange puzzle bound level.txt --json"
)]
pub struct Arguments {
    /// A level file, or a built-in name: open-N or cave-N
    level: String,
    /// Print one JSON object and nothing else
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let level = inputs::level(&self.level)?;
        let bound = bound(&level);
        if self.json {
            return console::show_json(&bound);
        }
        console::show(&match bound.relaxed_fuel.zip(bound.turns) {
            Some((relaxed, turns)) => format!(
                "No landing leaves more than {} l of the {} l of fuel.\n\
                 The easier problem's best flight takes {}, and leaves {relaxed:.2} l.",
                bound.fuel,
                level.start().fuel,
                counted(turns.into(), "turn"),
            ),
            None => "No landing leaves any fuel, if there is a landing at all.".to_owned(),
        })
    }
}
