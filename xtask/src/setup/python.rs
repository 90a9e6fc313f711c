//! Python environments of our own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use downrange_page_build::programs;

use crate::workspace;

const LINTERS: [&str; 2] = ["ruff==0.17.8", "mypy==2.5.0"];

pub struct Python(PathBuf);

impl Python {
    /// With the linters.
    pub fn prepare() -> Result<Self> {
        Self::with_packages("python", &LINTERS)
    }

    pub fn with_packages(name: &str, packages: &[&str]) -> Result<Self> {
        let folder = workspace::tool(name);
        let inside = if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" };
        let python = Self(folder.join(inside));
        let (stamp, wanted) = (folder.join("downrange-packages"), packages.join("\n"));
        if python.0.is_file() && fs::read_to_string(&stamp).is_ok_and(|found| found == wanted) {
            return Ok(python);
        }
        programs::run(Command::new(system_python()?).args(["-m", "venv", "--clear"]).arg(&folder))?;
        programs::run(
            python.module("pip install --quiet --disable-pip-version-check").args(packages),
        )?;
        fs::write(stamp, wanted)?;
        Ok(python)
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
        let check = "import sys; sys.exit(sys.version_info < (3, 10))";
        programs::read(Command::new(name).args(["-c", check])).is_ok()
    };
    let found = ["python3", "python", "py"].into_iter().find(is_new_enough);
    found.context("this task needs Python 3.10 or later on PATH")
}
