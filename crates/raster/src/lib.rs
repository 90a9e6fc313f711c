//! Draws terrain, pads, craft and lights on the CPU, for video.
//!
//! A [`Landscape`] is made once and shared. Each stream keeps a [`Frame`], which holds only its
//! buffers. Places are in metres: x east, y north and z up.
//!
//! Internal to Downrange: programs should depend on `downrange-lab`.

mod air;
mod camera;
mod frame;
mod ground;
mod jpeg;
mod landscape;
mod lanes;
mod lights;
mod models;
mod pads;
mod patches;
mod scene;
mod shading;
mod shadows;
mod solids;
mod textures;
mod triangle;

pub use air::RANGE_M;
pub use camera::{Camera, Pose};
pub use frame::{Frame, MAX_SIDE};
pub use landscape::Landscape;
pub use scene::{Helicopter, Light, Pad, Rgb, Scene, Shape, Solid};
