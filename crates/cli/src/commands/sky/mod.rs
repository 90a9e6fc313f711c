//! `downrange sky`: bodies under their own gravity.

pub mod propagate;
pub mod results;
mod systems;

use anyhow::Result;
use clap::{Args, Subcommand};

#[derive(Args)]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Move a system forwards or backwards in time
    Propagate(Box<propagate::Arguments>),
    /// List the built-in systems, or print one as TOML to edit
    Systems(systems::Arguments),
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        match self.command {
            Command::Propagate(arguments) => arguments.run(),
            Command::Systems(arguments) => arguments.run(),
        }
    }
}
