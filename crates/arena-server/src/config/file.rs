//! The config file.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use downrange_arena::{Settings, TICK_S};
use downrange_input::{
    Entry, InputError, Limits, Value, check_format, read_document, unknown_name,
};

use super::{Config, Entrant};
use crate::{GAME_PORT, HTTP_PORT};

pub(super) const FORMAT: u32 = 1;
const KEYS: [&str; 26] = [
    "format",
    "name",
    "hours",
    "start_paused",
    "lockstep",
    "store",
    "address",
    "port",
    "http_port",
    "organiser_token",
    "relay_token",
    "map.file",
    "map.seed",
    "map.blind_zone",
    "game.seed",
    "game.wind_m_s",
    "game.crash_fine",
    "game.jobs_per_craft",
    "game.missions",
    "limits.line_bytes",
    "limits.messages_per_s",
    "limits.timeout_s",
    "limits.connections",
    "limits.connections_per_address",
    "limits.streams_per_team",
    "limits.store_mb",
];
const TEAM_KEYS: [&str; 3] = ["team.name", "team.token", "team.bot"];
const MOST_LETTERS: usize = 60;

impl Config {
    pub const MAX_BYTES: u64 = 1 << 20;

    /// Files that it names are looked for from `folder`.
    pub fn read(text: &str, folder: &Path) -> Result<Self, InputError> {
        let entries = read_document(text)?;
        check_format(&entries, FORMAT)?;
        // Teams were told the ports, so a contest never moves on to the next that is free.
        let (port, http_port) = (Some(GAME_PORT.usual), Some(HTTP_PORT.usual));
        let config = Self { port, http_port, ..Self::empty() };
        let mut reader = Reader { config, folder, tokens: BTreeSet::new() };
        for entry in &entries {
            match entry.key.as_str() {
                "team" => reader.teams(entry)?,
                "map" | "game" | "limits" => {
                    entry.children()?.iter().try_for_each(|entry| reader.set(entry))?;
                }
                _ => reader.set(entry)?,
            }
        }
        let config = reader.config;
        if config.map.file.is_some() && (config.map.seed.is_some() || config.map.blind_zone) {
            let problem = "a map.file has its own seed and blind zone; leave those out of [map]";
            return Err(InputError::new(problem));
        }
        if !(1..=Settings::MAX_TEAMS).contains(&config.teams.len()) {
            return Err(InputError::new(format!(
                "a contest needs from 1 to {} tables [[team]], and this has {}",
                Settings::MAX_TEAMS,
                config.teams.len()
            )));
        }
        Ok(config)
    }
}

struct Reader<'a> {
    config: Config,
    folder: &'a Path,
    tokens: BTreeSet<String>,
}

impl Reader<'_> {
    fn set(&mut self, entry: &Entry) -> Result<(), InputError> {
        let (config, tokens) = (&mut self.config, &mut self.tokens);
        let limits = &mut config.limits;
        match entry.key.as_str() {
            "format" => {}
            "name" => config.name = name(entry)?,
            "hours" => {
                let hours = entry.number(Limits(0.001, 1000.0))?;
                config.end_tick = Some((hours * 3600.0 / TICK_S).round() as u64);
            }
            "start_paused" => config.start_paused = entry.switch()?,
            "lockstep" => config.lockstep = entry.switch()?,
            "store" => config.store = Some(path(entry, self.folder)?),
            "address" => {
                let problem = "must be an IP address: \"127.0.0.1\" for this computer alone, or \
                               \"0.0.0.0\" for all its networks";
                config.address = entry.text()?.trim().parse().map_err(|_| entry.refuse(problem))?;
            }
            "port" => config.port = Some(whole(entry, 0.0, 65_535.0)? as u16),
            "http_port" => config.http_port = Some(whole(entry, 0.0, 65_535.0)? as u16),
            "organiser_token" => config.organiser_token = Some(token(entry, tokens)?),
            "relay_token" => config.relay_token = Some(token(entry, tokens)?),
            "map.file" => config.map.file = Some(path(entry, self.folder)?),
            "map.seed" => config.map.seed = Some(whole(entry, 0.0, 9e15)?),
            "map.blind_zone" => config.map.blind_zone = entry.switch()?,
            "limits.line_bytes" => limits.line_bytes = whole(entry, 512.0, 65_536.0)? as usize,
            "limits.messages_per_s" => limits.messages_per_s = entry.number(Limits(30.0, 1e4))?,
            "limits.timeout_s" => {
                limits.timeout = Duration::from_secs_f64(entry.number(Limits(1.0, 86_400.0))?);
            }
            "limits.connections" => limits.connections = whole(entry, 10.0, 1e5)? as usize,
            "limits.connections_per_address" => {
                limits.connections_per_address = whole(entry, 4.0, 1e5)? as usize;
            }
            "limits.streams_per_team" => {
                limits.streams_per_team = whole(entry, 0.0, 100.0)? as usize;
            }
            "limits.store_mb" => limits.store_mb = Some(entry.number(Limits(10.0, 1e6))?),
            key if KEYS.contains(&key) => config.game.set(entry)?,
            key => {
                let keys = [&KEYS[..], &["team"]].concat();
                return Err(unknown_name("key", key, &keys).at_line(entry.line));
            }
        }
        Ok(())
    }

    fn teams(&mut self, list: &Entry) -> Result<(), InputError> {
        let misshapen = || {
            let problem = "each team must be a table of its own, written [[team]]";
            InputError::new(problem).at_line(list.line)
        };
        let Value::List(tables) = &list.value else { return Err(misshapen()) };
        let mut names = BTreeSet::new();
        for (number, table) in tables.iter().enumerate() {
            let table = Entry { key: list.key.clone(), value: table.clone(), line: list.line };
            let mut team = Entrant { name: format!("Team {number}"), token: None, bot: false };
            let mut line = list.line;
            for entry in &table.children().map_err(|_| misshapen())? {
                match entry.key.as_str() {
                    "team.name" => (team.name, line) = (name(entry)?, entry.line),
                    "team.token" => team.token = Some(token(entry, &mut self.tokens)?),
                    "team.bot" => team.bot = entry.switch()?,
                    key => return Err(unknown_name("key", key, &TEAM_KEYS).at_line(entry.line)),
                }
            }
            if !names.insert(team.name.to_lowercase()) {
                let problem = format!("two teams are called {:?}", team.name);
                return Err(InputError::new(problem).at_line(line));
            }
            self.config.teams.push(team);
        }
        Ok(())
    }
}

fn whole(entry: &Entry, least: f64, most: f64) -> Result<u64, InputError> {
    match entry.number(Limits(least, most))? {
        number if number.fract() == 0.0 => Ok(number as u64),
        _ => Err(entry.refuse("must be a whole number")),
    }
}

fn path(entry: &Entry, folder: &Path) -> Result<PathBuf, InputError> {
    match entry.text()? {
        "" => Err(entry.refuse("must be the name of a file")),
        name => Ok(folder.join(name)),
    }
}

fn name(entry: &Entry) -> Result<String, InputError> {
    let name = entry.text()?.trim();
    if !(1..=MOST_LETTERS).contains(&name.chars().count()) || name.contains(char::is_control) {
        return Err(entry.refuse(format_args!("must be one line of 1 to {MOST_LETTERS} letters")));
    }
    Ok(name.to_owned())
}

/// A token goes into addresses and command lines as it is.
fn token(entry: &Entry, taken: &mut BTreeSet<String>) -> Result<String, InputError> {
    let token = entry.text()?;
    let plain = token.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
    if !plain || !(8..=100).contains(&token.len()) {
        return Err(entry.refuse("must be 8 to 100 of a-z, A-Z, 0-9, '-', '_' and '.'"));
    }
    if !taken.insert(token.to_owned()) {
        return Err(entry.refuse("is used twice; every token must be different"));
    }
    Ok(token.to_owned())
}
