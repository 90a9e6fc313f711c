//! Ground that is small enough to be taken as flat: x east, y north and z up, in metres.

mod heightfield;
mod window;

pub use heightfield::Heightfield;
pub use window::Window;
