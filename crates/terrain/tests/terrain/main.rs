//! One binary, because linking is most of the time that these take to build.

mod chunks;
mod detail;
mod files;
mod fixtures;
mod grids;
mod heightfield;
mod images;
mod meshes;
mod outline;
mod planet;
mod reference;
