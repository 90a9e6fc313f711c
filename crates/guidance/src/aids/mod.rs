//! Predictions that come true: each is a copy of the flight, flown ahead by the flight's own step.

mod braking;
mod budget;
mod coast;
mod last_burn;
mod lookout;
mod nearest_landing;
mod orbit;
mod path;
mod prediction;
pub mod questions;

pub use braking::{Braking, Ending, against};
pub use last_burn::{LastBurn, NoBurn};
pub use lookout::{Lookout, Outlook, Wanted};
pub use nearest_landing::{Landing, NearestLanding, NoLanding};
pub use orbit::Orbit;
pub use path::{Path, Waypoint};
pub use prediction::{Prediction, predict};
