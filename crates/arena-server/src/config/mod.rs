//! What an organiser chooses.

mod example;
mod file;

use std::net::{IpAddr, Ipv4Addr};
use std::path::PathBuf;
use std::time::Duration;

use downrange_arena::Settings;

pub use example::example_config;

/// The first team's, in a practice game that only this computer can reach.
pub const PRACTICE_TOKEN: &str = "practice";

#[derive(Clone, Debug, PartialEq)]
pub struct Config {
    pub name: String,
    pub end_tick: Option<u64>,
    pub start_paused: bool,
    pub lockstep: bool,
    pub store: Option<PathBuf>,
    /// Whatever contest the store holds goes on, though this config describes another.
    pub follows_store: bool,
    pub address: IpAddr,
    /// `None` takes the usual port, or the next that is free.
    pub port: Option<u16>,
    pub http_port: Option<u16>,
    /// Tokens that are left out are drawn at random.
    pub organiser_token: Option<String>,
    pub relay_token: Option<String>,
    pub map: MapChoice,
    /// Its `teams` is not used.
    pub game: Settings,
    pub limits: Limits,
    pub teams: Vec<Entrant>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entrant {
    pub name: String,
    pub token: Option<String>,
    pub bot: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MapChoice {
    /// Without one, the map is made from `seed`.
    pub file: Option<PathBuf>,
    pub seed: Option<u64>,
    pub blind_zone: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    pub line_bytes: usize,
    pub messages_per_s: f64,
    /// To log in, and between two signs of life.
    pub timeout: Duration,
    /// On each port. A helicopter that has logged in does not count.
    pub connections: usize,
    pub connections_per_address: usize,
    pub streams_per_team: usize,
    pub store_mb: Option<f64>,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            line_bytes: 4096,
            messages_per_s: 100.0,
            timeout: Duration::from_secs(60),
            connections: 1000,
            connections_per_address: 100,
            streams_per_team: 6,
            store_mb: None,
        }
    }
}

impl Config {
    /// A game with no end, whose last `bots` teams are stock bots.
    pub fn practice(teams: usize, bots: usize, address: IpAddr) -> Self {
        let guests = teams.saturating_sub(bots);
        let entrant = |number: usize| {
            let bot = number >= guests;
            let name = format!("{} {number}", if bot { "Stock bot" } else { "Team" });
            let token = match number {
                _ if bot || !address.is_loopback() => None,
                0 => Some(PRACTICE_TOKEN.to_owned()),
                _ => Some(format!("{PRACTICE_TOKEN}-{number}")),
            };
            Entrant { name, token, bot }
        };
        let teams = (0..teams).map(entrant).collect();
        Self { name: "Practice".to_owned(), address, teams, ..Self::empty() }
    }

    fn empty() -> Self {
        Self {
            name: "Contest".to_owned(),
            end_tick: None,
            start_paused: false,
            lockstep: false,
            store: None,
            follows_store: false,
            address: Ipv4Addr::LOCALHOST.into(),
            port: None,
            http_port: None,
            organiser_token: None,
            relay_token: None,
            map: MapChoice::default(),
            game: Settings::default(),
            limits: Limits::default(),
            teams: Vec::new(),
        }
    }

    pub(crate) fn settings(&self) -> Settings {
        Settings { teams: self.teams.len(), ..self.game.clone() }
    }
}
