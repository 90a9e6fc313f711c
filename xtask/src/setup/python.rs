//! Python environments of our own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use downrange_page_build::programs;

use crate::workspace;

const TOOLS: [&str; 3] = ["ruff==0.17.8", "mypy==2.5.0", "maturin==1.16.0"];
/// What the package depends on, and so what mypy needs to see.
pub const DEPENDENCIES: [&str; 2] = ["numpy==2.4.6", "gymnasium==1.4.0"];

pub struct Python(PathBuf);

impl Python {
    /// With the linters and maturin.
    pub fn prepare() -> Result<Self> {
        Self::with_packages("python", &[&TOOLS[..], &DEPENDENCIES].concat())
    }

    pub fn with_packages(name: &str, packages: &[&str]) -> Result<Self> {
        let folder = workspace::tool(name);
        let python = Self::inside(&folder);
        let (stamp, wanted) = (folder.join("downrange-packages"), packages.join("\n"));
        if python.0.is_file() && fs::read_to_string(&stamp).is_ok_and(|found| found == wanted) {
            return Ok(python);
        }
        programs::run(Self::fresh(&folder)?.install().args(packages))?;
        fs::write(stamp, wanted)?;
        Ok(python)
    }

    /// An environment with nothing in it but pip.
    pub fn fresh(folder: &Path) -> Result<Self> {
        programs::run(Command::new(system_python()?).args(["-m", "venv", "--clear"]).arg(folder))?;
        Ok(Self::inside(folder))
    }

    fn inside(folder: &Path) -> Self {
        Self(folder.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" }))
    }

    /// The folder of its commands.
    pub fn commands(&self) -> &Path {
        self.0.parent().expect("it is inside its environment")
    }

    /// `pip install`, still to be told what.
    pub fn install(&self) -> Command {
        self.module("pip install --quiet --disable-pip-version-check --no-compile")
    }

    pub fn script(&self, path: &Path) -> Command {
        let mut command = Command::new(&self.0);
        command.arg(path);
        command
    }

    /// `python -m WORDS`, in the root.
    pub fn module(&self, words: &str) -> Command {
        let mut command = Command::new(&self.0);
        command.current_dir(workspace::root()).arg("-m").args(words.split_whitespace());
        command
    }
}

fn system_python() -> Result<&'static str> {
    // Running it also rules out Windows's stand-in, which only opens the Store.
    let is_new_enough = |name: &&str| {
        let check = "import sys; sys.exit(sys.version_info < (3, 11))";
        programs::read(Command::new(name).args(["-c", check])).is_ok()
    };
    let found = ["python3", "python", "py"].into_iter().find(is_new_enough);
    found.context("this task needs Python 3.11 or later on PATH")
}
