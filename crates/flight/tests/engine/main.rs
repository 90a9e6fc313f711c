//! The flight step and scenario files, against closed forms, conservation laws and reference runs.

mod air;
mod attitude;
mod bad_input;
mod dispersions;
mod files;
mod ground;
mod liftoff;
mod outline;
mod outline_files;
mod reference;
mod rig;
mod sensors;
mod sky;
mod target;
mod terrain;
mod thrust;
