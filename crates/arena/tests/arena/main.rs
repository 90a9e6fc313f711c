//! The game, against theory and against its own rules.

mod camera;
