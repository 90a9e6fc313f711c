//! Things that happen to a helicopter.

use serde::{Deserialize, Serialize};

use super::MissionKind;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    /// The first tick that shows its effect.
    pub tick: u64,
    pub craft: usize,
    #[serde(flatten)]
    pub what: Happening,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Happening {
    Took {
        job: u32,
    },
    /// A `take` came to nothing.
    Refused {
        job: u32,
        reason: Refusal,
    },
    Loaded {
        job: u32,
    },
    Delivered {
        job: u32,
        from: usize,
        to: usize,
        pay: i64,
    },
    /// The deadline passed, or the job was abandoned.
    Failed {
        job: u32,
        fine: i64,
    },
    MissionPassed {
        mission: MissionKind,
        pay: i64,
    },
    /// Any job in hand is lost too, with no further fine.
    Crashed {
        cause: CrashCause,
        /// For an impact, the speed that was too high and what it may be.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        speed_m_s: Option<f64>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        limit_m_s: Option<f64>,
        fine: i64,
    },
    /// Back on a pad after a crash.
    Reset {
        pad: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    /// Another craft has it, it was withdrawn, or it never was.
    NotOnOffer,
    AlreadyHasJob,
    Crashed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CrashCause {
    /// The hull met the ground or a pad too fast.
    HitGround,
    HitObject,
    HitCraft,
    /// The rotor touched the ground, a pad or an object.
    RotorStrike,
    Water,
    /// On the ground with an empty tank, and no fuel to be had there.
    OutOfFuel,
    LeftMap,
    /// The state was no longer a set of finite numbers.
    NonFinite,
}
