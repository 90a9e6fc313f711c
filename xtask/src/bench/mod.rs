//! `cargo xtask bench`: what depends on the clock, to run on an idle computer.

mod arena;
mod engine;
mod puzzle;
mod python;
mod script;
mod sky;

use std::ffi::OsString;

use anyhow::{Result, ensure};

use crate::scorecard::Scorecard;
use crate::setup::page::Page;

pub fn run(names: &[OsString]) -> Result<()> {
    Scorecard::run(
        &[
            ("engine", engine::all),
            ("script", script::all),
            ("puzzle", puzzle::all),
            ("sky", sky::all),
            ("arena", arena::all),
            ("python", python::all),
            ("page", page),
        ],
        names,
    )
}

fn page(card: &mut Scorecard) -> Result<()> {
    let status = Page::prepare()?.browser_script("bench")?.status()?;
    ensure!(status.success(), "`npm run bench` failed ({status})");
    card.check("the page meets the targets above", Ok(()));
    Ok(())
}
