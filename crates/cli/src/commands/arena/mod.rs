//! `downrange arena`: one module for each of its commands.

mod inputs;
mod r#match;
mod tune;

use anyhow::Result;
use clap::{Args, Subcommand};

#[derive(Args)]
#[command(after_help = "Examples:
  downrange arena match --teams 30 --minutes 60
  downrange arena tune --out gains.toml")]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Play stock bots against each other, with no network, as fast as possible
    Match(r#match::Arguments),
    /// Evolve a stock bot's gains
    Tune(tune::Arguments),
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        match self.command {
            Command::Match(arguments) => arguments.run(),
            Command::Tune(arguments) => arguments.run(),
        }
    }

    /// Those that have nothing to keep are just ended by Ctrl-C.
    pub fn keeps_results(&self) -> bool {
        matches!(self.command, Command::Match(_) | Command::Tune(_))
    }
}
