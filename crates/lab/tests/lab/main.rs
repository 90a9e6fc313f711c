//! Trials, searches, traces and files, through the public API.

mod evolution;
mod extremes;
mod pilot_files;
mod recordings;
mod rig;
mod sameness;
mod trials;
