//! The game, against theory and against its own rules.

mod bots;
mod camera;
mod contact;
mod flight;
mod helm;
mod maps;
mod rig;
mod rules;
mod sameness;
mod sensors;
