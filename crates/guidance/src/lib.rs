//! The built-in pilots, their parameters, and the files that hold them.
//!
//! Internal to Downrange: programs should depend on `downrange-lab`.

mod autopilot;
mod design;
mod parameters;
mod pilots;
mod scales;
mod warp;

pub use autopilot::{Autopilot, Squadron};
pub use design::{PilotDesign, PilotKind};
pub use parameters::{Parameter, Tuning};
pub use warp::max_warp;
