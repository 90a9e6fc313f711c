//! Nested frames, from a galaxy down to a millimetre.
//!
//! A double that reaches 100,000 light years has steps of 131 km. So places are 128-bit whole
//! numbers of a tiny unit, and turns have 126 binary places. Moving is exact, and each turn costs
//! under a nanometre at any distance within a galaxy.

mod cells;
mod offset;
mod space;
mod turn;

pub use cells::{Cell, Cells};
pub use offset::Offset;
pub use space::{FrameId, Place, Placement, Space};
pub use turn::Turn;
