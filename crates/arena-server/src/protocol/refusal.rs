//! Why something is refused, over TCP and HTTP alike.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Messages may quote what a client sent.
const MOST_LETTERS: usize = 400;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Refusal {
    pub code: Code,
    pub message: String,
    /// The server closes the connection.
    pub fatal: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    BadMessage,
    NotFinite,
    NotAllowed,
    NotFound,
    Unavailable,
    NotText,
    LineTooLong,
    TooFast,
    TooManyConnections,
    WrongProtocol,
    WrongToken,
    NotYours,
    TakenOver,
    Kicked,
    TimedOut,
    /// From a later version.
    #[serde(other)]
    Other,
}

impl Code {
    pub(crate) fn because(self, message: impl fmt::Display) -> Refusal {
        let slight = [Self::BadMessage, Self::NotFinite, Self::NotAllowed, Self::NotFound];
        let message = message.to_string().chars().take(MOST_LETTERS).collect();
        Refusal { code: self, message, fatal: !slight.contains(&self) && self != Self::Unavailable }
    }
}

impl Refusal {
    pub(crate) fn wrong_token() -> Self {
        Code::WrongToken.because("the token is not one of this contest's, or no longer")
    }

    pub(crate) fn not_yours(craft: usize, team: usize) -> Self {
        let [first, second, third] = [0, 1, 2].map(|seat| crate::contest::craft_of(team, seat));
        Code::NotYours.because(format_args!(
            "craft {craft} is not your team's: yours are {first}, {second} and {third}"
        ))
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Refusal {}
