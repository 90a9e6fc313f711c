//! The flight step and scenario files, against closed forms, conservation laws and reference runs.

mod air;
mod attitude;
mod bad_input;
mod dispersions;
mod files;
mod ground;
mod reference;
mod rig;
mod sensors;
mod terrain;
mod thrust;
