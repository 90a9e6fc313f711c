//! The lines of the protocol, around the game's own messages. Keys may be added; none may change.

mod refusal;
mod request;

use downrange_arena::messages::{Observation, Standing, Welcome};
use serde::{Deserialize, Serialize};

pub use refusal::{Code, Refusal};
pub use request::{Login, Order, Request, Role, TeamName};

pub const VERSION: u32 = 1;

/// What the server says.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Message {
    Hello {
        protocol: u32,
        contest: String,
    },
    Welcome(Box<Seated>),
    Observation(Box<Sight>),
    Phase {
        phase: Phase,
    },
    Ping,
    Pong,
    Error(Refusal),
    /// To the organiser, on logging in and after each order.
    Status(Status),
    /// To a relay. Its feed follows, and is not part of the protocol.
    Feed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seated {
    pub name: String,
    pub seat: usize,
    pub lockstep: bool,
    pub end_tick: Option<u64>,
    pub http_port: u16,
    #[serde(flatten)]
    pub game: Welcome,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sight {
    #[serde(flatten)]
    pub game: Observation,
    /// How late the server has been since the last observation, if it overran.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub server_late_ms: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Running,
    Paused,
    Finished,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Status {
    pub tick: u64,
    pub end_tick: Option<u64>,
    pub phase: Phase,
    /// What is wrong, such as a full disk.
    pub notice: Option<String>,
    /// A restart would go on from here. `None` without a store.
    pub saved_tick: Option<u64>,
    #[serde(flatten)]
    pub timekeeping: Timekeeping,
    pub teams: Vec<TeamStatus>,
}

/// Since the server started.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Timekeeping {
    /// Ticks that were ready more than half a tick late.
    pub overruns: u64,
    pub worst_late_ms: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TeamStatus {
    pub name: String,
    pub token: String,
    pub kicked: bool,
    /// How many of its helicopters.
    pub connected: usize,
    #[serde(flatten)]
    pub standing: Standing,
}

/// One line, without its end.
pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is text")
}
