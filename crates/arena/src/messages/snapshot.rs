//! What spectators are told.

use serde::{Deserialize, Serialize};

use super::{Contract, Event, Job, Mode, Status};

/// The whole game at one tick. It shows what the blind zone hides.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub tick: u64,
    /// Where the air is going: east, north.
    pub wind_m_s: [f64; 2],
    pub craft: Vec<CraftView>,
    pub teams: Vec<Standing>,
    pub offers: Vec<Job>,
    /// Those of the last tick.
    pub events: Vec<Event>,
}

/// A helicopter from outside. The keys mean what they do in an observation.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CraftView {
    pub status: Status,
    pub mode: Mode,
    pub position_m: [f64; 3],
    pub velocity_m_s: [f64; 3],
    pub pitch_deg: f64,
    pub roll_deg: f64,
    pub heading_deg: f64,
    pub fuel_kg: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub job: Option<Contract>,
}

/// A team's line of the scoreboard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    pub score: i64,
    pub deliveries: u32,
    pub crashes: u32,
    /// Jobs that were late or abandoned.
    pub failures: u32,
    /// Intro missions passed, of 6 for each craft.
    pub missions: u32,
}
