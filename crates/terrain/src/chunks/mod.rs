//! The ground as meshes and textures, on a quadtree over each face of a cube.

mod build;
mod id;
mod indices;
mod set;
mod view;

pub use build::{Chunk, ChunkBounds};
pub use id::{ChunkId, Edge};
pub use indices::{chunk_indices, thinned_chunk_indices};
pub use set::{ChunkSet, Draw, Plan};
pub use view::{Gaze, View};

/// Squares along a side of every chunk's mesh. There is one more vertex than that.
pub const CHUNK_QUADS: usize = 32;
