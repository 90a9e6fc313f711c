//! The Python wheel: building it, installing it, and running its tests.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use downrange_page_build::programs;
use tempfile::{TempDir, tempdir};

use super::page::Page;
use super::python::{DEPENDENCIES, Python};
use crate::binary::{self, PAGE_SWITCH};
use crate::workspace::{self, REFERENCE_DIR};

const FOR_TESTS: [&str; 4] =
    ["pytest==9.2.0", "pandas==3.1.2", "dask==2026.11.0", "distributed==2026.11.0"];

pub struct Wheel(pub PathBuf);

impl Wheel {
    /// From what the Rust tests built, with the page of `web/dist`.
    pub fn build_for_tests() -> Result<Self> {
        Page::prepare()?.build()?;
        Self::build("dev", Some("web/dist"))
    }

    /// A release build with the page.
    pub fn build_with_page() -> Result<Self> {
        Self::build("release", binary::page_must_be_built()?.then_some("require"))
    }

    fn build(profile: &str, page: Option<&str>) -> Result<Self> {
        let folder = workspace::tool(&format!("wheel-{profile}"));
        _ = fs::remove_dir_all(&folder);
        let mut maturin = Python::prepare()?.module("maturin build --profile");
        programs::run(
            maturin.args([profile, "--out"]).arg(&folder).envs(page.map(|it| (PAGE_SWITCH, it))),
        )?;
        let made = fs::read_dir(folder)?.next().context("maturin made no wheel")?;
        Ok(Self(made?.path()))
    }

    /// In an environment that is kept between runs, beside these other packages.
    pub fn installed_with(&self, name: &str, packages: &[&str]) -> Result<Python> {
        let python = Python::with_packages(name, &[&DEPENDENCIES, packages].concat())?;
        programs::run(python.install().args(["--force-reinstall", "--no-deps"]).arg(&self.0))?;
        Ok(python)
    }
}

/// A clean environment outside the checkout, as a user would have.
pub struct Installed {
    folder: TempDir,
    pub python: Python,
}

impl Installed {
    /// `source` is a wheel, or a folder for pip to build.
    pub fn new(source: &Path) -> Result<Self> {
        let folder = tempdir()?;
        let python = Python::fresh(&folder.path().join("environment"))?;
        // Only as constraints, so that the wheel itself must ask for what it needs.
        let pins = folder.path().join("pins.txt");
        fs::write(&pins, DEPENDENCIES.join("\n"))?;
        let mut install = python.install();
        install.arg("--constraint").arg(pins).arg(source).args(FOR_TESTS);
        programs::run(install.env_remove(PAGE_SWITCH).env_remove("CARGO_TARGET_DIR"))?;
        Ok(Self { folder, python })
    }

    /// With no compiler or Node to be found.
    pub fn tests(&self) -> Command {
        let mut pytest = self.python.module("pytest --quiet --durations 5 -p no:cacheprovider");
        pytest.arg(workspace::root().join("python").join("tests")).current_dir(self.folder.path());
        pytest.env("PATH", self.python.commands()).env_remove("PYTHONPATH");
        // Each worker would otherwise compile all of Dask and pandas afresh.
        pytest.env_remove("PYTHONDONTWRITEBYTECODE");
        pytest.envs(workspace::reference_dir().map(|folder| (REFERENCE_DIR, folder)));
        pytest
    }
}
