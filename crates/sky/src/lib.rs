//! Motion under gravity alone.
//!
//! Internal to Downrange: programs should depend on `downrange-lab`.

mod apsides;
mod conic;
mod universal;

pub use apsides::Apsides;
pub use conic::{Conic, ConicKind, Passage};
