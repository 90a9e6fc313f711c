//! Trials, searches, traces and files, through the public API.

mod aids;
mod cockpit;
mod evolution;
mod extremes;
mod grades;
mod lessons;
mod lookout;
mod manual;
mod orbit;
mod pilot_files;
mod pilots;
mod pinpoint;
mod recordings;
mod rig;
mod sameness;
mod scripts;
mod stored;
mod transfer;
mod trials;
