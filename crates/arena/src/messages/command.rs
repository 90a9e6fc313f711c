//! What a helicopter may ask.

use serde::{Deserialize, Serialize};

/// Steering holds until the next, or for `hold_s` (2 s unless given, at most 60). Then the failsafe
/// flies. `tick` is that of the observation answered; without it, the newest. Values left out are
/// 0, and values past their limits count as the limit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum Command {
    /// Moves the controls themselves. See [`Controls`].
    Controls {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        tick: Option<u64>,
        #[serde(default)]
        collective: f64,
        #[serde(default)]
        pitch: f64,
        #[serde(default)]
        roll: f64,
        #[serde(default)]
        pedal: f64,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        hold_s: Option<f64>,
    },
    /// Has the autopilot hold an attitude, a climb and a turn. See [`Assist`].
    Assist {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        tick: Option<u64>,
        #[serde(default)]
        pitch_deg: f64,
        #[serde(default)]
        roll_deg: f64,
        #[serde(default)]
        climb_m_s: f64,
        #[serde(default)]
        turn_deg_s: f64,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        hold_s: Option<f64>,
    },
    /// Claims a job that is on offer.
    Take { job: u32 },
    /// Gives up the job in hand, for the same fine as missing its deadline.
    Abandon {},
}

impl Command {
    /// The values of `type`.
    pub const TYPES: [&str; 4] = ["controls", "assist", "take", "abandon"];

    pub fn controls(tick: u64, Controls { collective, pitch, roll, pedal }: Controls) -> Self {
        Self::Controls { tick: Some(tick), collective, pitch, roll, pedal, hold_s: None }
    }

    pub fn assist(
        tick: u64,
        Assist { pitch_deg, roll_deg, climb_m_s, turn_deg_s }: Assist,
    ) -> Self {
        Self::Assist { tick: Some(tick), pitch_deg, roll_deg, climb_m_s, turn_deg_s, hold_s: None }
    }
}

/// The positions of the four controls, to the nearest 0.001.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Controls {
    /// From 0 to 1. About 0.5 hovers.
    pub collective: f64,
    /// From -1 to 1. Positive raises the nose.
    pub pitch: f64,
    /// From -1 to 1. Positive banks to the right.
    pub roll: f64,
    /// From -1 to 1. Positive turns the nose to the right. About -0.46 holds it in a hover.
    pub pedal: f64,
}

/// What the autopilot is to hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Assist {
    /// Within ±30. Negative lowers the nose, to fly forwards.
    pub pitch_deg: f64,
    /// Within ±30. At speed, the nose follows the bank round.
    pub roll_deg: f64,
    /// Within ±10. Below 0 on the ground, it lowers the collective fully.
    pub climb_m_s: f64,
    /// Within ±60.
    pub turn_deg_s: f64,
}
