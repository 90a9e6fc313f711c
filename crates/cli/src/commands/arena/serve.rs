use std::net::{IpAddr, Ipv4Addr};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use clap::Args;
use downrange_arena::map::BlindZone;
use downrange_arena::{Map, MapFile, Settings};
use downrange_arena_server::protocol::Phase;
use downrange_arena_server::{Config, MapChoice, Roster, Server, example_config, from_here};
use downrange_lab::{DEFAULT_SEED, InputError};
use serde_json::json;

use super::hosting::{self, Hosting, STARTER};
use super::{inputs, scoreboard};
use crate::arguments::count;
use crate::console;
use crate::wording::counted;

const USUAL_TEAMS: u64 = 4;
const MAX_TEAMS: u64 = Settings::MAX_TEAMS as u64;
/// The options that a config file takes the place of.
const PRACTICE: [&str; 5] = ["teams", "bots", "seed", "map", "blind_zone"];
/// Those that a printed config would ignore.
const SERVING: [&str; 11] = [
    "config",
    "bots",
    "seed",
    "map",
    "blind_zone",
    "lockstep",
    "store",
    "address",
    "port",
    "http_port",
    "json",
];

#[derive(Args)]
#[command(after_help = "With no options it starts a practice game against three stock bots.
Ctrl-C stops it; with a store, the same command takes the contest up again.

Examples:
  downrange arena serve
  downrange arena serve --lockstep
  downrange arena serve --print-config --teams 30 > contest.toml
  downrange arena serve contest.toml")]
pub struct Arguments {
    /// A contest's config file [default: a practice game]
    #[arg(value_name = "CONFIG", conflicts_with_all = PRACTICE)]
    config: Option<PathBuf>,
    /// Serve nothing, but print a config file with comments and fresh tokens
    #[arg(long, conflicts_with_all = SERVING)]
    print_config: bool,
    /// Each has three helicopters [default: 4]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = count::<1, MAX_TEAMS>)]
    teams: Option<u64>,
    /// How many of the teams the stock bot flies [default: 3, or 0 with --teams]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = count::<0, MAX_TEAMS>)]
    bots: Option<u64>,
    /// Fixes the map, the jobs and the wind [default: 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = count::<0, { u64::MAX }>)]
    seed: Option<u64>,
    /// A map file [default: the map of the seed]
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// Add a zone with no radar and no position fix
    #[arg(long, conflicts_with = "map")]
    blind_zone: bool,
    /// Tick as soon as every bot has answered, and not ten times a second
    #[arg(long)]
    lockstep: bool,
    /// Keep the contest in this SQLite file, or go on with the one that it holds
    #[arg(long, value_name = "FILE")]
    store: Option<PathBuf>,
    /// Where to listen: 0.0.0.0 lets other computers in [default: 127.0.0.1]
    #[arg(long, value_name = "IP")]
    address: Option<IpAddr>,
    /// The bots' port; 0 takes any [default: 7400, or the next that is free]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = hosting::port)]
    port: Option<u16>,
    #[command(flatten)]
    hosting: Hosting,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        if self.print_config {
            return console::show(&example_config(self.teams.unwrap_or(USUAL_TEAMS) as usize)?);
        }
        let config = self.config()?;
        hosting::allow_many_sockets();
        let mut server = Server::start(&config, Arc::new(map(&config.map)?), self.hosting.page()?)?;
        let roster = server.roster();
        if self.hosting.json {
            // On one line, since the reader cannot wait for the end of the output.
            console::show(&details(&server, &roster).to_string())?;
        } else {
            console::show(&greeting(&server, &roster, &config, self.config.is_some()))?;
            console::tell("Press Ctrl-C to stop.");
        }
        let mut finished = false;
        hosting::keep_going(|| {
            server.lines().for_each(|line| console::tell(&line));
            if !finished && server.phase() == Phase::Finished {
                finished = true;
                console::tell(&scoreboard::of_status(&server.status()));
            }
            Ok(server.is_ticking())
        })?;
        server.stop()
    }

    fn config(&self) -> Result<Config, InputError> {
        let mut config = self.config.as_deref().map_or_else(|| self.practice(), inputs::config)?;
        config.lockstep |= self.lockstep;
        config.store = self.store.clone().or(config.store);
        config.address = self.address.unwrap_or(config.address);
        config.port = self.port.or(config.port);
        config.http_port = self.hosting.http_port.or(config.http_port);
        Ok(config)
    }

    fn practice(&self) -> Result<Config, InputError> {
        let (teams, bots) = match (self.teams, self.bots) {
            (None, None) => (USUAL_TEAMS, USUAL_TEAMS - 1),
            (None, Some(bots)) => (bots + 1, bots),
            (Some(teams), bots) => (teams, bots.unwrap_or(0)),
        };
        if bots > teams {
            let problem = format!("there are only {}", counted(teams, "team"));
            return Err(InputError::of_key("--bots", bots, problem));
        }
        let address = self.address.unwrap_or(Ipv4Addr::LOCALHOST.into());
        let mut config = Config::practice(teams as usize, bots as usize, address);
        config.game.seed = self.seed.unwrap_or(DEFAULT_SEED);
        config.map =
            MapChoice { file: self.map.clone(), seed: self.seed, blind_zone: self.blind_zone };
        config.follows_store =
            self.teams.or(self.bots).is_none() && config.map == MapChoice::default();
        Ok(config)
    }
}

fn map(choice: &MapChoice) -> Result<Map, InputError> {
    if let Some(path) = &choice.file {
        return inputs::map(path);
    }
    let blind_zone = choice.blind_zone.then_some(BlindZone::USUAL);
    Map::new(&MapFile { blind_zone, ..MapFile::seeded(choice.seed.unwrap_or(DEFAULT_SEED)) }, None)
}

fn details(server: &Server, roster: &Roster) -> serde_json::Value {
    let teams = roster.teams.iter();
    let teams = teams
        .map(|team| json!({ "name": team.name, "token": team.token.current, "bot": team.bot }));
    json!({
        "port": server.address().port(),
        "http_port": server.http_address().port(),
        "url": hosting::url(server.http_address()),
        "tick": server.first_tick(),
        "organiser_token": roster.organiser.current,
        "relay_token": roster.relay.current,
        "teams": teams.collect::<Vec<_>>(),
    })
}

/// Tokens that a config file gives are not shown: the screen may be on a projector.
fn greeting(server: &Server, roster: &Roster, config: &Config, from_file: bool) -> String {
    let (address, url) = (from_here(server.address()), hosting::url(server.http_address()));
    let pace = if config.lockstep { "in lockstep" } else { "at 10 ticks a second" };
    let teams = counted(roster.teams.len() as u64, "team");
    let mut lines = vec![format!("{}: {teams}, {pace}.", roster.name)];
    lines.push(match (&config.store, server.first_tick()) {
        (None, _) => "Nothing is saved; --store FILE would keep it.".to_owned(),
        (Some(path), 0) => format!("It is kept in {}.", path.display()),
        (Some(path), tick) => {
            format!("It goes on from {} in {}.", scoreboard::clock(tick), path.display())
        }
    });
    if roster.paused {
        lines.push("It is paused until `downrange arena admin resume`.".to_owned());
    }
    lines.push(match config.address.is_loopback() {
        true => "Only this computer can join; --address 0.0.0.0 lets others in.".to_owned(),
        false => format!("It listens on {}: others use this computer's address.", config.address),
    });
    lines.extend([String::new(), format!("  Watch       {url}#arena")]);
    lines.push(format!("  Bots join   {address}"));
    lines.push(format!("  Starter bot save {url}{STARTER}"));
    let guests = || roster.teams.iter().enumerate().filter(|(_, team)| !team.bot);
    if let Some((_, team)) = guests().next().filter(|_| !from_file) {
        let (token, host, port) = (&team.token.current, address.ip(), address.port());
        lines.extend([
            format!("              python3 {STARTER} {token} {host} {port}"),
            format!("  Fly by hand {url}#arena/team?token={token}"),
            format!("  Stock bot   downrange arena bot --token {token} --server {address}"),
            format!("  Netcat      nc {host} {port}, then type"),
            format!(r#"              {{"type":"login","token":"{token}","every":10}}"#),
        ]);
    }
    let unknown =
        |configured: Option<&Option<String>>| !from_file || configured.is_none_or(Option::is_none);
    let teams = guests()
        .filter(|(number, _)| unknown(config.teams.get(*number).map(|team| &team.token)))
        .map(|(_, team)| (team.name.as_str(), &team.token));
    let others = [
        unknown(Some(&config.organiser_token)).then_some(("the organiser", &roster.organiser)),
        unknown(Some(&config.relay_token)).then_some(("a relay", &roster.relay)),
    ];
    let tokens = teams.chain(others.into_iter().flatten());
    let tokens: Vec<_> =
        tokens.map(|(who, token)| format!("  {:<18}{who}", token.current)).collect();
    if !tokens.is_empty() {
        lines.push(format!("\nTokens:\n{}", tokens.join("\n")));
    }
    lines.join("\n")
}
