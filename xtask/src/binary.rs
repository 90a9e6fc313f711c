//! The `downrange` binary: building it, and asking it for figures.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use downrange_page_build::programs;
use downrange_page_build::web::Node;
use serde_json::Value;

use crate::{setup, workspace};

/// Tells the build script of the command line what to do about the page.
pub const PAGE_SWITCH: &str = "DOWNRANGE_PAGE";

pub struct Binary(pub PathBuf);

impl Binary {
    /// A release build, with the page if this computer can build it.
    pub fn build() -> Result<Self> {
        // Left alone, the build script goes without the page, and notes what is missing for `play`
        // to say. Once that is installed the switch changes, which makes Cargo build again.
        Self::compile(!is_page_chosen() && page_tools().is_ok())
    }

    /// A release build with the page.
    pub fn build_with_page() -> Result<Self> {
        Self::compile(page_must_be_built()?)
    }

    /// The build that the Rust tests use, which has no page.
    pub fn build_for_tests() -> Result<Self> {
        // With the tests' own choice of targets, Cargo has nothing to build again after them.
        Self::made_by(workspace::cargo("test --workspace --locked --no-run"))
    }

    fn compile(require_page: bool) -> Result<Self> {
        let mut cargo = workspace::cargo("build --release --locked --package downrange");
        if require_page {
            cargo.env(PAGE_SWITCH, "require");
        }
        Self::made_by(cargo)
    }

    fn made_by(mut cargo: Command) -> Result<Self> {
        cargo.arg("--message-format=json-render-diagnostics");
        let output = cargo.stdin(Stdio::null()).stderr(Stdio::inherit()).output()?;
        ensure!(output.status.success(), "the build failed");
        let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
        let is_ours = |message: &Value| {
            message["target"]["name"] == "downrange" && message["profile"]["test"] == false
        };
        let mut ours = messages.flatten().filter(is_ours);
        let path = ours.find_map(|message| message["executable"].as_str().map(PathBuf::from));
        path.map(Self).context("Cargo did not say where the binary is")
    }

    pub fn command(&self) -> Command {
        Command::new(&self.0)
    }

    /// What `downrange WORDS --json` prints when it runs in `folder`.
    pub fn json(&self, folder: &Path, words: &str) -> Result<Value> {
        let mut command = self.command();
        command.current_dir(folder).args(words.split_whitespace()).arg("--json");
        Ok(serde_json::from_str(&programs::read(&mut command)?)?)
    }
}

/// For a task that needs the page: false if the user has named a built one.
pub fn page_must_be_built() -> Result<bool> {
    let skips = env::var_os(PAGE_SWITCH).is_some_and(|switch| switch == "skip");
    ensure!(!skips, "this task needs the page, so unset {PAGE_SWITCH}");
    if is_page_chosen() { Ok(false) } else { page_tools().map(|()| true) }
}

fn is_page_chosen() -> bool {
    env::var_os(PAGE_SWITCH).is_some_and(|set| !set.is_empty() && set != "require")
}

fn page_tools() -> Result<()> {
    Node::find().and_then(|_| setup::page::toolchain()).map(drop).context("cannot build the page")
}

/// NaN where there is none, such as for a mean over no landings.
pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or(f64::NAN)
}

/// Of a trial's JSON.
pub fn percent_landed(trial: &Value) -> f64 {
    100.0 * number(&trial["landed"]) / number(&trial["runs"])
}
