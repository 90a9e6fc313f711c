//! The built-in pilots and their files, the trajectory aids, and the fuel-optimal planner.
//!
//! Internal to Downrange: programs should depend on `downrange-lab`.

pub mod aids;
mod autopilot;
mod design;
mod parameters;
mod pilots;
pub mod planner;
mod scales;
mod warp;

pub use autopilot::{Autopilot, Squadron, engine_trouble};
pub use design::{PilotDesign, PilotKind};
pub use parameters::{Parameter, Tuning};
pub use pilots::steering::lean_against_drift;
pub use pilots::transfer::after_transfer;
pub use warp::max_warp;
