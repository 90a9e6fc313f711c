//! Trials, searches, traces and files, through the public API.

mod cockpit;
mod evolution;
mod extremes;
mod manual;
mod pilot_files;
mod pilots;
mod pinpoint;
mod recordings;
mod rig;
mod sameness;
mod stored;
mod trials;
