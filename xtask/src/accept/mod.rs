//! `cargo xtask accept`: the slow checks, to run before a feature is called done.

mod arena;
mod installs;
mod learning;
mod pilots;
mod pinpoint;
mod puzzle;
mod scripts;

use std::ffi::OsString;

use anyhow::{Result, ensure};

use crate::scorecard::{Part, Scorecard};
use crate::setup::page::Page;

const PARTS: [(&str, Part); 15] = [
    ("goals", pilots::goals),
    ("evolve", pilots::evolve),
    ("defaults", pilots::defaults),
    ("pinpoint", pinpoint::all),
    ("script", scripts::classic),
    ("lessons", scripts::lessons),
    ("puzzle", puzzle::all),
    ("export", puzzle::export),
    ("arena", arena::matches),
    ("arena-tune", arena::tuning),
    ("learn", learning::numpy),
    ("page", page),
    ("install", installs::from_git),
    ("archive", installs::from_archive),
    ("wheel", installs::with_pip),
];

pub fn run(names: &[OsString]) -> Result<()> {
    Scorecard::run(&PARTS, names)
}

fn page(card: &mut Scorecard) -> Result<()> {
    let status = Page::prepare()?.browser_script("e2e")?.status()?;
    ensure!(status.success(), "`npm run e2e` failed ({status})");
    card.check("the page inside the release binary passes the browser tests", Ok(()));
    Ok(())
}
