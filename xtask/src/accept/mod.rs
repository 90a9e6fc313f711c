//! `cargo xtask accept`: the slow checks, to run before a feature is called done.

mod arena;
mod installs;
mod pilots;
mod pinpoint;
mod puzzle;

use std::ffi::OsString;

use anyhow::Result;

use crate::scorecard::{Part, Scorecard};

const PARTS: [(&str, Part); 10] = [
    ("goals", pilots::goals),
    ("evolve", pilots::evolve),
    ("defaults", pilots::defaults),
    ("pinpoint", pinpoint::all),
    ("puzzle", puzzle::all),
    ("export", puzzle::export),
    ("arena", arena::matches),
    ("arena-tune", arena::tuning),
    ("install", installs::from_git),
    ("archive", installs::from_archive),
];

pub fn run(names: &[OsString]) -> Result<()> {
    Scorecard::run(&PARTS, names)
}
