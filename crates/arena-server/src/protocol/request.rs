//! What a client may say.

use downrange_arena::messages::Command;
use downrange_input::unknown_name;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Code, Refusal, VERSION};

#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Login(Login),
    Command(Command),
    Order(Order),
    Ping,
    /// A `pong`, or an empty line.
    SignOfLife,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Login {
    pub token: String,
    /// Has any other kind of token refused.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub role: Option<Role>,
    /// Which of the team's helicopters: 0, 1 or 2.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seat: Option<usize>,
    /// The same, by its number in the game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub craft: Option<usize>,
    /// Ticks from one observation to the next, for a person who reads them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub every: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Team,
    Organiser,
    Relay,
}

impl Role {
    pub(crate) fn whose(self) -> &'static str {
        match self {
            Self::Team => "a team's",
            Self::Organiser => "the organiser's",
            Self::Relay => "the relay's",
        }
    }
}

/// The organiser's verbs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum Order {
    Status {},
    Pause {},
    Resume {},
    /// Shuts a team out until it is admitted.
    Kick {
        team: TeamName,
    },
    Admit {
        team: TeamName,
    },
    Reissue {
        team: TeamName,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "`team` must be a team's name or number")]
pub enum TeamName {
    Number(usize),
    Name(String),
}

const ORDERS: [&str; 6] = ["status", "pause", "resume", "kick", "admit", "reissue"];
const WHOLE_KEYS: [&str; 5] = ["tick", "job", "seat", "craft", "every"];

impl Request {
    pub fn read(line: &[u8]) -> Result<Self, Refusal> {
        let is_text = |text: &&str| !text.chars().any(|c| c.is_control() && !c.is_whitespace());
        let text = std::str::from_utf8(line).ok().filter(is_text).ok_or_else(|| {
            Code::NotText.because("that is not text; send one JSON object a line, in UTF-8")
        })?;
        let text = text.trim_start_matches('\u{feff}').trim();
        if text.is_empty() {
            return Ok(Self::SignOfLife);
        }
        // Serde would also take a list of values for an object.
        if text.starts_with('{')
            && let Ok(command) = serde_json::from_str(text)
        {
            return Ok(Self::Command(command));
        }
        let mut keys: Map<String, Value> =
            serde_json::from_str(text).map_err(|error| not_an_object(text, &error))?;
        let kind = keys.get("type").and_then(Value::as_str).map(str::to_owned);
        match kind.as_deref() {
            None => Err(Code::BadMessage.because("a message needs a \"type\", in quotes")),
            Some("ping") => Ok(Self::Ping),
            Some("pong") => Ok(Self::SignOfLife),
            Some("login") => {
                keys.remove("type");
                // First, since a later version's login may have other keys.
                match keys.remove("protocol") {
                    Some(asked) if asked.as_f64() != Some(VERSION.into()) => {
                        Err(Code::WrongProtocol.because(format_args!(
                            "this server speaks protocol {VERSION}, not {asked}"
                        )))
                    }
                    _ => fields("login", keys).map(Self::Login),
                }
            }
            Some(kind) if Command::TYPES.contains(&kind) => fields(kind, keys).map(Self::Command),
            Some(kind) if ORDERS.contains(&kind) => fields(kind, keys).map(Self::Order),
            Some(kind) => {
                let kinds = [&["login", "ping", "pong"][..], &Command::TYPES, &ORDERS].concat();
                Err(Code::BadMessage.because(unknown_name("type", &format!("{kind:.40}"), &kinds)))
            }
        }
    }
}

fn fields<T: DeserializeOwned>(kind: &str, mut keys: Map<String, Value>) -> Result<T, Refusal> {
    let refuse = |code: Code, key: &str, value: &Value, wanted: &str| {
        code.because(format_args!("{kind}: `{key}` must be {wanted}, and not {value}"))
    };
    // Some languages have one kind of number, and write 12 as 12.0.
    for key in WHOLE_KEYS {
        if let Some(value) = keys.get_mut(key).filter(|value| !value.is_u64() && !value.is_null()) {
            let whole = value.as_f64().filter(|number| *number >= 0.0 && number.fract() == 0.0);
            let fault = || refuse(Code::BadMessage, key, value, "a whole number from 0 up");
            *value = (whole.ok_or_else(fault)? as u64).into();
        }
    }
    T::deserialize(&keys).map_err(|error| {
        let mut reals = keys.iter().filter(|(key, _)| *key != "type" && *key != "tick");
        match reals.find(|(_, value)| !value.is_number()) {
            Some((key, value)) if error.to_string().ends_with("expected f64") => {
                // JavaScript writes NaN as null.
                let code = if value.is_null() { Code::NotFinite } else { Code::BadMessage };
                refuse(code, key, value, "a finite number")
            }
            _ => Code::BadMessage.because(format_args!("{kind}: {error}")),
        }
    })
}

fn not_an_object(text: &str, error: &serde_json::Error) -> Refusal {
    if text.rsplit(' ').next().is_some_and(|word| word.starts_with("HTTP/")) {
        return Code::WrongProtocol.because("this port is for bots; the page is on the HTTP port");
    }
    let fault = text.get(error.column().saturating_sub(1)..).unwrap_or_default().to_lowercase();
    // Reading "nan" fails at its second letter, since "null" starts in the same way.
    let is_special = ["nan", "an", "inf"].iter().any(|word| fault.starts_with(word));
    if text.starts_with('{') && (is_special || error.to_string().contains("out of range")) {
        let column = error.column();
        return Code::NotFinite.because(format_args!(
            "the number at column {column} is NaN or infinite; the message was ignored"
        ));
    }
    Code::BadMessage.because(format_args!("each line must be one JSON object: {error}"))
}
