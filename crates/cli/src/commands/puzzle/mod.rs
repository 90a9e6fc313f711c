//! `downrange puzzle`: one module for each of its commands.

mod bench;
mod bot;
mod bound;
mod export;
mod generate;
mod referee;
mod solve;

use anyhow::Result;
use clap::{Args, Subcommand};
use downrange_puzzle::Caution;

#[derive(Args)]
#[command(
    after_help = "A LEVEL is a file in the puzzle's own input format, or open-N or cave-N for any number N.

Examples:
  downrange puzzle referee open-1 --record game.json -- python3 bot.py
  downrange play game.json
  downrange puzzle bench --generated 20 -- ./bot
  downrange puzzle export > bot.rs"
)]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Play one game with any bot, or with a file of commands
    Referee(referee::Arguments),
    /// Score a bot on many levels, against the bound and against an earlier run
    Bench(bench::Arguments),
    /// Be a bot: play over standard input and output, as on the site
    Bot(bot::Arguments),
    /// Search offline, on all cores, for the landing that leaves the most fuel
    Solve(solve::Arguments),
    /// Give an upper bound on the fuel that any landing leaves
    Bound(bound::Arguments),
    /// Print a new level that can be solved
    Generate(generate::Arguments),
    /// Print the best bot as one Rust file, to paste into the site
    Export(export::Arguments),
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        match self.command {
            Command::Referee(arguments) => arguments.run(),
            Command::Bench(arguments) => arguments.run(),
            Command::Bot(arguments) => arguments.run(),
            Command::Solve(arguments) => arguments.run(),
            Command::Bound(arguments) => arguments.run(),
            Command::Generate(arguments) => arguments.run(),
            Command::Export(arguments) => arguments.run(),
        }
    }

    /// The others have nothing to keep, so Ctrl-C just ends them.
    pub fn keeps_results(&self) -> bool {
        matches!(self.command, Command::Referee(_) | Command::Bench(_) | Command::Solve(_))
    }
}

/// What `--strict` asks of a search.
fn caution(strict: bool) -> Caution {
    if strict { Caution::Both } else { Caution::Rounded }
}
