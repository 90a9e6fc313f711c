//! How a helicopter flies.
//!
//! The body's axes are x forward, y to the left and z up, from the centre of the hull.

mod assist;
mod body;
mod contact;
mod failsafe;
mod helicopter;
mod rotor;

pub(crate) use body::Body;
pub(crate) use contact::{Flyer, Impact, fly_tick, may_meet};
pub(crate) use failsafe::failsafe;
pub(crate) use helicopter::{Air, DRAG_M2, Demand, FULL_PEDAL_N_M, Helicopter};
pub(crate) use rotor::{Rotor, Steady};

/// The hull is a box of this length, width and height.
pub const HULL_M: [f64; 3] = [12.0, 3.43, 3.43];
/// From the hull's centre down to the skids, and up to the rotor.
pub const HALF_HEIGHT_M: f64 = HULL_M[2] / 2.0;
pub const ROTOR_RADIUS_M: f64 = 5.14;
pub const EMPTY_KG: f64 = 1440.0;
pub const TANK_KG: f64 = 60.0;
pub const ENGINE_W: f64 = 300e3;
pub const FUEL_KG_PER_J: f64 = 0.5 / 3.6e6;
pub const GRAVITY_M_S2: f64 = 9.80665;
/// The hull may meet anything at up to this speed, square on.
pub const IMPACT_LIMIT_M_S: f64 = 3.0;
/// And at up to this speed in all.
pub const SCRAPE_LIMIT_M_S: f64 = 8.0;

const STEPS_PER_TICK: usize = 5;
const STEP_S: f64 = crate::TICK_S / STEPS_PER_TICK as f64;
