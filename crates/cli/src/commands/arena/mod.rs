//! `downrange arena`: one module for each of its commands.

mod admin;
mod bot;
mod edit;
mod hosting;
mod inputs;
mod r#match;
mod relay;
mod replay;
mod scoreboard;
mod serve;
mod tune;

use anyhow::Result;
use clap::{Args, Subcommand};

#[derive(Args)]
#[command(after_help = "Examples:
  downrange arena serve
  downrange arena bot
  downrange arena match --teams 30 --minutes 60
  downrange arena tune --out gains.toml")]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run a practice game, or a contest
    Serve(serve::Arguments),
    /// Fly a team with the stock bot, over the network
    Bot(bot::Arguments),
    /// Pause or resume a contest, kick a team, or give it a new token
    Admin(admin::Arguments),
    /// Serve a contest's spectators and video from another process or computer
    Relay(relay::Arguments),
    /// Play a stored contest again, to check it or to watch it
    Replay(replay::Arguments),
    /// Place a map's pads and objects, in the browser
    Edit(edit::Arguments),
    /// Play stock bots against each other, with no network, as fast as possible
    Match(r#match::Arguments),
    /// Evolve a stock bot's gains
    Tune(tune::Arguments),
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        match self.command {
            Command::Serve(arguments) => arguments.run(),
            Command::Bot(arguments) => arguments.run(),
            Command::Admin(arguments) => arguments.run(),
            Command::Relay(arguments) => arguments.run(),
            Command::Replay(arguments) => arguments.run(),
            Command::Edit(arguments) => arguments.run(),
            Command::Match(arguments) => arguments.run(),
            Command::Tune(arguments) => arguments.run(),
        }
    }

    /// Those that have nothing to keep are just ended by Ctrl-C.
    pub fn keeps_results(&self) -> bool {
        !matches!(self.command, Command::Admin(_))
    }
}
