//! The true state of a flight at one moment, for plots, files and displays.

use serde::{Deserialize, Serialize};

use crate::ParachuteState;

/// Vectors are inertial. Throttle, thrust and acceleration are those of the step that ended here.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sample {
    pub time_s: f64,
    /// Above the ground.
    pub height_m: f64,
    /// Above the datum.
    pub altitude_m: f64,
    /// The rate at which altitude falls.
    pub descent_rate_m_s: f64,
    /// Horizontal, over the ground.
    pub ground_speed_m_s: f64,
    pub airspeed_m_s: f64,
    pub fuel_kg: f64,
    /// As commanded, within the engine's limits.
    pub throttle: f64,
    /// As delivered, after dead time and lag.
    pub thrust_n: f64,
    /// Thrust and drag, without gravity.
    pub acceleration_m_s2: f64,
    pub parachute: ParachuteState,
    pub parachute_safe: bool,
    pub position_m: [f64; 3],
    pub velocity_m_s: [f64; 3],
    pub thrust_direction: [f64; 3],
    /// Of the thrust axis. Always 0 with ideal attitude.
    pub angular_velocity_rad_s: [f64; 3],
    /// Over the ground.
    pub wind_m_s: [f64; 3],
}
