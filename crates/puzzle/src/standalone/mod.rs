//! The rules and the `best` bot. `downrange puzzle export` joins these files into one, so they use
//! nothing but each other, through `super`, and the standard library of Rust 1.70.

pub mod best;
pub mod course;
pub mod dice;
pub mod evolution;
pub mod field;
pub mod lanes;
pub mod player;
pub mod rollout;
pub mod rules;
pub mod sines;
pub mod surface;
