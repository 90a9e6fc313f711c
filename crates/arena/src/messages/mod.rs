//! What helicopters and spectators are told, and what a helicopter may ask. As JSON, these are the
//! protocol: keys may be added, but none may change.
//!
//! Pitch is positive nose up, roll is positive right side down, and headings and turns run
//! clockwise from north. Times are in ticks of 0.1 s. Pads, teams and craft are numbered from 0.

mod command;
mod event;
mod observation;
mod snapshot;

pub use command::{Assist, Command, Controls};
pub use event::{CrashCause, Event, Happening, Refusal};
pub use observation::{
    Blip, Contract, Helm, Job, Mission, MissionKind, Mode, Observation, Sector, Status,
};
pub use snapshot::{CraftView, Snapshot, Standing};

use serde::{Deserialize, Serialize};

use crate::map::{BlindZone, Object, Pad};

/// What a helicopter is told once, on joining.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Welcome {
    pub craft: usize,
    pub team: usize,
    pub tick_s: f64,
    /// The side of the square map.
    pub size_m: f64,
    /// Ground below this level is under water.
    pub water_m: f64,
    pub tank_kg: f64,
    pub crash_fine: i64,
    /// A pad's number is its place in this list.
    pub pads: Vec<Pad>,
    pub blind_zone: Option<BlindZone>,
    /// The light towers, to steer by in the blind zone.
    pub lights: Vec<Object>,
}

/// To the nearest `1 / per_unit`, and never -0.
pub(crate) fn rounded(value: f64, per_unit: f64) -> f64 {
    // Adding 1.5 x 2^52 rounds to a whole number, several times faster than `round`.
    const ROUNDER: f64 = 6_755_399_441_055_744.0;
    ((value * per_unit + ROUNDER) - ROUNDER) / per_unit
}
