use std::net::SocketAddr;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Subcommand};
use downrange_arena_server::client::give_order;
use downrange_arena_server::protocol::{Order, Refusal, TeamName};
use downrange_arena_server::{GAME_PORT, from_here};
use downrange_lab::InputError;

use super::{hosting, inputs, scoreboard};
use crate::console;

#[derive(Args)]
#[command(after_help = "A TEAM is a name or a number.

Examples:
  downrange arena admin resume --config contest.toml
  downrange arena admin reissue \"Team 7\" --config contest.toml
  downrange arena admin status --server 192.168.1.20:7400 --token TOKEN --json")]
pub struct Arguments {
    #[command(subcommand)]
    verb: Verb,
    /// Take the server and the token from the contest's config file
    #[arg(long, value_name = "FILE", global = true)]
    config: Option<PathBuf>,
    /// [default: 127.0.0.1:7400]
    #[arg(long, value_name = "HOST:PORT", global = true, value_parser = hosting::server)]
    server: Option<String>,
    /// The organiser's token
    #[arg(long, global = true)]
    token: Option<String>,
    /// Print the status as one JSON object, with every team's token
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Verb {
    /// Show the clock, the scores, and who is connected
    Status,
    /// Stop the clock
    Pause,
    /// Start the clock
    Resume,
    /// Disconnect a team, and keep it out
    Kick { team: String },
    /// Let a team that was kicked back in
    Admit { team: String },
    /// Give a team a new token, and disconnect whoever used the old one
    Reissue { team: String },
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let config = self.config.as_deref().map(inputs::config).transpose()?;
        let configured = config
            .as_ref()
            .map(|config| SocketAddr::new(config.address, config.port.unwrap_or(GAME_PORT.usual)));
        let usual = configured.map_or(([127, 0, 0, 1], GAME_PORT.usual).into(), from_here);
        let server = self.server.unwrap_or_else(|| usual.to_string());
        let token = self.token.or(config.and_then(|config| config.organiser_token));
        let token = token.ok_or_else(|| {
            InputError::new("give --token, or a --config that has an organiser_token")
        })?;
        let name = |team: &String| TeamName::Name(team.clone());
        let order = match &self.verb {
            Verb::Status => Order::Status {},
            Verb::Pause => Order::Pause {},
            Verb::Resume => Order::Resume {},
            Verb::Kick { team } => Order::Kick { team: name(team) },
            Verb::Admit { team } => Order::Admit { team: name(team) },
            Verb::Reissue { team } => Order::Reissue { team: name(team) },
        };
        let [before, status] = give_order(&server, &token, &order).map_err(|error| {
            error
                .downcast::<Refusal>()
                .map_or_else(|other| other, |why| InputError::new(why.message).into())
        })?;
        if self.json {
            return console::show_json(&status);
        }
        console::show(&scoreboard::of_status(&status))?;
        let changed = before.teams.iter().zip(&status.teams).filter(|(a, b)| a.token != b.token);
        for (_, team) in changed {
            console::show(&format!("\nThe new token of {} is {}", team.name, team.token))?;
        }
        Ok(())
    }
}
