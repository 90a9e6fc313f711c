//! What a helicopter is told each tick.

use serde::{Deserialize, Serialize};

use super::{Assist, Controls, Event};

/// Keys that would be `null` or empty are left out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Observation {
    pub tick: u64,
    pub status: Status,
    /// The pad that it stands on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pad: Option<usize>,
    /// Of the hull's centre: east, north, up. Not in the blind zone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub position_m: Option<[f64; 3]>,
    /// East, north, up. Not in the blind zone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub velocity_m_s: Option<[f64; 3]>,
    /// The last of `position_m`, known everywhere.
    pub altitude_m: f64,
    /// Of the skids, over the ground, pad or water straight below. 0 when landed on the level.
    pub height_m: f64,
    pub climb_m_s: f64,
    /// Level speed through the air: ahead, and to the right.
    pub airspeed_m_s: [f64; 2],
    pub pitch_deg: f64,
    pub roll_deg: f64,
    pub heading_deg: f64,
    /// How fast each of those three angles changes.
    pub pitch_deg_s: f64,
    pub roll_deg_s: f64,
    pub turn_deg_s: f64,
    pub fuel_kg: f64,
    /// With fuel and cargo.
    pub mass_kg: f64,
    pub power_kw: f64,
    pub helm: Helm,
    /// The team's money.
    pub score: i64,
    /// The next intro mission, until all are passed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mission: Option<Mission>,
    /// The job in hand.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub job: Option<Contract>,
    /// What happened to this craft in the last tick.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<Event>,
    /// The 8 nearest craft within 1 km, nearest first. Not in or into the blind zone.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub radar: Vec<Blip>,
    /// Once a second, the 24 jobs on offer that start nearest, nearest first. Not in the blind zone.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub offers: Vec<Job>,
    /// The terrain radar's next sector. Not in the blind zone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub terrain: Option<Sector>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// At rest on the ground or a pad, with the collective low.
    Landed,
    Flying,
    /// A wreck, until it is reset to a pad.
    Crashed,
}

/// Who flew the last tick, and how.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Helm {
    pub mode: Mode,
    /// The tick that the applied command answered. Not in the failsafe.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tick: Option<u64>,
    /// 0 if that was the observation just before this one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub late_ticks: Option<u64>,
    /// What the assist or the failsafe aimed for. The observation has the same four keys.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wanted: Option<Assist>,
    /// Where the controls stood.
    pub output: Controls,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    Controls,
    Assist,
    /// Nobody steers: it stops, hovers, and then lands on the nearest pad.
    Failsafe,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mission {
    pub name: MissionKind,
    pub pay: i64,
    /// For `turn`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub heading_deg: Option<f64>,
    /// For `fly_to`. It is higher than anything on the straight line from the starting pad.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub point_m: Option<[f64; 3]>,
    /// For `land`. It lies under the point of `fly_to`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pad: Option<usize>,
}

/// The intro missions, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MissionKind {
    /// Reach a `height_m` of 10.
    LiftOff,
    /// Stay under 2 m/s for 3 s, at a `height_m` of 5 or more.
    Hover,
    /// Keep within 10 degrees of a heading for 2 s, in the air.
    Turn,
    /// Pass within 25 m of a point.
    FlyTo,
    /// Land on a given pad.
    Land,
    /// Finish any job.
    Deliver,
}

/// Cargo to carry from one pad to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Job {
    pub id: u32,
    pub from: usize,
    pub to: usize,
    pub cargo_kg: u32,
    pub pay: i64,
    /// The last tick at which unloading may end.
    pub deadline_tick: u64,
}

/// A job in hand. Cargo is loaded, and unloaded, by standing on the right pad for 3 s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contract {
    #[serde(flatten)]
    pub job: Job,
    pub loaded: bool,
}

impl Contract {
    /// Where to land next.
    pub fn next_pad(&self) -> usize {
        if self.loaded { self.job.to } else { self.job.from }
    }
}

/// Another craft, on the radar.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blip {
    pub craft: usize,
    pub position_m: [f64; 3],
    pub velocity_m_s: [f64; 3],
}

/// A square of the map, 400 m a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sector {
    /// Its south-west corner.
    pub x_m: u32,
    pub y_m: u32,
    pub cell_m: u32,
    /// `top_m[row][column]` is the highest ground, water, pad or object in a cell, rounded up.
    /// Rows run from south to north, and columns from west to east.
    pub top_m: [[i16; Sector::CELLS]; Sector::CELLS],
}

impl Sector {
    /// Along each side.
    pub const CELLS: usize = 8;
}
