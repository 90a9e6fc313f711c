//! Where the ground is: procedural planets, real elevation grids, meshes of them, and outlines.
//!
//! Vectors are planet-fixed: z is the north pole, x is longitude 0 and y is 90 E.
//!
//! Internal to Downrange: programs should depend on `downrange-lab`.

mod chunks;
mod curves;
pub mod flat;
mod formats;
mod grid;
mod outline;
mod paint;
mod places;
mod recipe;
mod relief;
mod sphere;
mod terrain;

pub use chunks::{
    CHUNK_QUADS, Chunk, ChunkBounds, ChunkId, ChunkSet, Draw, Edge, Gaze, Plan, View,
    chunk_indices, thinned_chunk_indices,
};
pub use formats::{
    Companion, FileError, MAX_FILE_BYTES, MAX_SAMPLES, NamedBytes, ReadOptions, companion,
    read_elevation,
};
pub use grid::{Bounds, ColourMap, ElevationGrid, Extreme};
pub use outline::{ControlPoint, Curve, Outline, OutlineFault, Pad};
pub use recipe::{Recipe, RecipeError, Site, Style};
pub use sphere::{direction, latitude_longitude_deg};
pub use terrain::{Surface, Terrain};
