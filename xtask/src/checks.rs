//! `cargo xtask test`: every linter and test. A failure stops only what depends on it.

use std::ffi::OsString;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use downrange_page_build::programs;

use crate::parts;
use crate::setup::page::Page;
use crate::setup::python::Python;
use crate::setup::wheel::{Installed, Wheel};
use crate::workspace::{self, REFERENCE_DIR, cargo};

type Part = fn(&mut Checks) -> Result<()>;

/// Python is last, since its wheel is made of what the others have built.
const PARTS: [(&str, Part); 4] =
    [("rust", rust), ("web", web), ("browser", browser), ("python", python)];

pub fn run(names: &[OsString]) -> Result<()> {
    let mut checks = Checks::default();
    for (name, part) in parts::pick(&PARTS, names)? {
        let started = Instant::now();
        if let Err(error) = part(&mut checks) {
            checks.record(&format!("setting up for `{name}`"), started, Err(error));
        }
    }
    println!("\n{}", checks.summary.join("\n"));
    if workspace::reference_dir().is_none() {
        println!("skipped: the tests on other people's data, since {REFERENCE_DIR} is unset");
    }
    ensure!(checks.failures == 0, "{} of {} checks failed", checks.failures, checks.summary.len());
    Ok(())
}

#[derive(Default)]
struct Checks {
    summary: Vec<String>,
    failures: usize,
}

impl Checks {
    fn run(&mut self, name: &str, command: &mut Command) {
        println!("\n== {name}");
        let started = Instant::now();
        let status = command.status().context("cannot start it");
        let result = status.and_then(|status| {
            ensure!(status.success(), "`{}` ended with {status}", programs::describe(command));
            Ok(())
        });
        self.record(name, started, result);
    }

    fn record(&mut self, name: &str, started: Instant, result: Result<()>) {
        let seconds = started.elapsed().as_secs();
        self.failures += usize::from(result.is_err());
        self.summary.push(match result {
            Ok(()) => format!("ok     {seconds:>4} s  {name}"),
            Err(error) => format!("FAILED {seconds:>4} s  {name}: {error:#}"),
        });
    }
}

fn python(checks: &mut Checks) -> Result<()> {
    let python = Python::prepare()?;
    let sources = "examples xtask/python python/downrange python/_downrange_command";
    checks.run("Ruff", &mut python.module(&format!("ruff check {sources} python/tests")));
    let format = format!("ruff format --check {sources} python/tests");
    checks.run("Ruff's format", &mut python.module(&format));
    let mypy = format!("mypy --strict --cache-dir target/mypy {sources}");
    checks.run("mypy", &mut python.module(&mypy));

    println!("\n== the wheel");
    let started = Instant::now();
    let installed = Installed::new(&Wheel::build_for_tests()?.0)?;
    checks.record("the wheel builds and installs", started, Ok(()));
    checks.run("the wheel's tests", &mut installed.tests());
    Ok(())
}

fn rust(checks: &mut Checks) -> Result<()> {
    for (subcommand, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        if programs::read(cargo(subcommand).arg("--version")).is_err() {
            programs::run(Command::new("rustup").args(["component", "add", component]))?;
        }
    }
    checks.run("rustfmt", &mut cargo("fmt --all --check"));
    checks.run("Clippy", &mut cargo("clippy --workspace --all-targets --locked -- -D warnings"));
    checks.run("Rust tests", &mut cargo("test --workspace --locked --no-fail-fast"));
    Ok(())
}

fn web(checks: &mut Checks) -> Result<()> {
    let page = Page::prepare()?;
    checks.run("Biome", &mut page.script("lint"));
    checks.run("TypeScript", &mut page.script("check"));
    checks.run("the page's unit tests", &mut page.script("test"));
    Ok(())
}

fn browser(checks: &mut Checks) -> Result<()> {
    checks.run("the page in a browser", &mut Page::prepare()?.quick_browser_script("e2e")?);
    Ok(())
}
