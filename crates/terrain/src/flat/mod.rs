//! Ground that is small enough to be taken as flat: x east, y north and z up, in metres.

mod block;
mod colours;
mod delaunay;
mod heightfield;
mod mesh;
mod sunlight;
mod window;

pub use block::{BLOCK_CELLS, Block, LEVEL_ERRORS_M};
pub use colours::GroundColours;
pub use heightfield::Heightfield;
pub use mesh::{MAX_TRIANGLES, Mesh};
pub use sunlight::TO_SUN;
pub use window::Window;
