//! What the web project needs before its own scripts can run.

use std::env;
use std::process::Command;
use std::sync::Once;

use anyhow::{Context, Result};
use downrange_page_build::toolchain::{TARGET, Toolchain};
use downrange_page_build::web::Node;
use downrange_page_build::{engine, programs};

use super::browser;
use crate::binary::Binary;
use crate::workspace::{self, REFERENCE_DIR};

/// A Rust with the WebAssembly target: the user's own if it has it or can get it, else conda-forge's.
pub fn toolchain() -> Result<Toolchain> {
    let folder = Toolchain::conda_folder(&workspace::root());
    if let Some(found) = Toolchain::installed().or_else(|| Toolchain::in_conda_folder(&folder)) {
        return Ok(found);
    }
    eprintln!("Installing Rust's {TARGET} target, for the page");
    let conda = || Toolchain::install_with_conda(&folder);
    let mut ways: [&dyn Fn() -> Result<Toolchain>; 2] = [&Toolchain::install_with_rustup, &conda];
    // CI may have no way to rustup's downloads.
    if env::var_os("CI").is_some() {
        ways.reverse();
    }
    ways[0]()
        .or_else(|first| ways[1]().with_context(|| format!("{first:#}, and the other way failed")))
        .with_context(|| format!("cannot install Rust's {TARGET} target"))
}

/// Builds the engine into the web project.
pub fn engine() -> Result<()> {
    let root = workspace::root();
    let modules = engine::compile(&toolchain()?, &root, &root.join("target").join("engine"))?;
    engine::bind(&modules, &workspace::web())
}

/// The web project, with its packages and its engine.
pub struct Page(Node);

impl Page {
    pub fn prepare() -> Result<Self> {
        let node = Node::find().context("cannot work on the page")?;
        static PREPARED: Once = Once::new();
        unless_done(&PREPARED, || {
            node.install_packages(&workspace::web()).and_then(|()| engine())
        })?;
        Ok(Self(node))
    }

    /// Makes `web/dist`.
    pub fn build(&self) -> Result<()> {
        static BUILT: Once = Once::new();
        unless_done(&BUILT, || programs::run(&mut self.script("build")))
    }

    pub fn script(&self, name: &str) -> Command {
        let mut command = self.0.script(&workspace::web(), name);
        command.envs(workspace::reference_dir().map(|folder| (REFERENCE_DIR, folder)));
        command
    }

    /// A script that drives the release binary's page in a browser.
    pub fn browser_script(&self, name: &str) -> Result<Command> {
        self.script_with(name, Binary::build_with_page()?)
    }

    /// The same without a release build: the tests' binary serves the page from `web/dist`.
    pub fn quick_browser_script(&self, name: &str) -> Result<Command> {
        self.build()?;
        let mut command = self.script_with(name, Binary::build_for_tests()?)?;
        command.env("PAGE_DIR", workspace::web().join("dist"));
        Ok(command)
    }

    fn script_with(&self, name: &str, binary: Binary) -> Result<Command> {
        let mut command = self.script(name);
        command.env("CHROMIUM", browser::chromium()?).env("DOWNRANGE_BIN", binary.0);
        Ok(command)
    }
}

/// Several parts of one task need the same work. After a failure, the next one tries again.
fn unless_done(done: &Once, work: impl FnOnce() -> Result<()>) -> Result<()> {
    if !done.is_completed() {
        work()?;
        done.call_once(|| ());
    }
    Ok(())
}
