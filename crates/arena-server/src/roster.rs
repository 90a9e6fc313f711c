//! Who takes part, and all else about a contest that the game does not know. It is stored as JSON.

use anyhow::Result;
use downrange_input::{InputError, unknown_name};
use serde::{Deserialize, Serialize};

use crate::Config;
use crate::protocol::{Role, TeamName};
use crate::tokens::{Keys, hash, new_token, same};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    /// Random. It tells one contest from another.
    pub id: String,
    pub name: String,
    pub end_tick: Option<u64>,
    pub paused: bool,
    pub organiser: Token,
    pub relay: Token,
    pub teams: Vec<Team>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Team {
    pub name: String,
    pub token: Token,
    /// The server runs a stock bot for it.
    pub bot: bool,
    pub kicked: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Token {
    pub current: String,
    /// What the config said. A reissued token lasts until that changes.
    configured: Option<String>,
}

impl Token {
    fn of(configured: &Option<String>, earlier: Option<&Self>) -> Result<Self> {
        let current = match (configured, earlier) {
            (_, Some(earlier)) if configured.is_none() || *configured == earlier.configured => {
                return Ok(earlier.clone());
            }
            (Some(token), _) => token.clone(),
            (None, _) => new_token()?,
        };
        Ok(Self { current, configured: configured.clone() })
    }
}

impl Roster {
    /// What the config asks for, keeping what the organiser has done since the `earlier` start.
    pub(crate) fn of(config: &Config, earlier: Option<&Self>) -> Result<Self> {
        let teams = config.teams.iter().enumerate().map(|(number, entrant)| {
            let earlier = earlier.and_then(|earlier| earlier.teams.get(number));
            Ok(Team {
                name: entrant.name.clone(),
                token: Token::of(&entrant.token, earlier.map(|team| &team.token))?,
                bot: entrant.bot,
                kicked: earlier.is_some_and(|team| team.kicked),
            })
        });
        Ok(Self {
            id: earlier.map_or_else(new_token, |earlier| Ok(earlier.id.clone()))?,
            name: config.name.clone(),
            end_tick: config.end_tick,
            paused: earlier.map_or(config.start_paused, |earlier| earlier.paused),
            organiser: Token::of(&config.organiser_token, earlier.map(|old| &old.organiser))?,
            relay: Token::of(&config.relay_token, earlier.map(|old| &old.relay))?,
            teams: teams.collect::<Result<_>>()?,
        })
    }

    /// With the team's number, for a team.
    pub(crate) fn holder_of(&self, token: &str) -> Option<(Role, usize)> {
        let fits = |secret: &Token| same(&secret.current, token);
        (self.teams.iter().position(|team| fits(&team.token)).map(|team| (Role::Team, team)))
            .or(fits(&self.organiser).then_some((Role::Organiser, 0)))
            .or(fits(&self.relay).then_some((Role::Relay, 0)))
    }

    pub(crate) fn keys(&self) -> Keys {
        let key = |team: &Team| (!team.kicked).then(|| hash(&self.id, &team.token.current));
        Keys(self.teams.iter().map(key).collect())
    }

    /// A name comes before a number that is written the same.
    pub(crate) fn find(&self, wanted: &TeamName) -> Result<usize, InputError> {
        let names: Vec<&str> = self.teams.iter().map(|team| team.name.as_str()).collect();
        let number = match wanted {
            TeamName::Number(number) => *number,
            TeamName::Name(typed) => {
                let lower = typed.to_lowercase();
                let named = names.iter().position(|name| name.to_lowercase() == lower);
                named.or(typed.parse().ok()).ok_or_else(|| unknown_name("team", typed, &names))?
            }
        };
        if number >= names.len() {
            let problem = format!("teams are numbered from 0 to {}", names.len() - 1);
            return Err(InputError::of_key("team", number, problem));
        }
        Ok(number)
    }
}
