//! Motion under gravity alone.
//!
//! Internal to Downrange: programs should depend on `downrange-lab`.

mod apsides;
mod conic;
mod system;
mod universal;

pub use apsides::Apsides;
pub use conic::{Conic, ConicKind, Passage};
pub use system::{Body, GRAVITATIONAL_CONSTANT, JULIAN_YEAR_S, Oblateness, System};
