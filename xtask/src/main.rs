//! `cargo xtask`: set-up, test, benchmark and packaging tasks.
//!
//! It uses no engine crate, so that it builds quickly, and even when they do not.

mod accept;
mod bench;
mod binary;
mod checks;
mod dist;
mod parts;
mod puzzle;
mod scorecard;
mod setup;
mod workspace;

use std::env;
use std::ffi::OsString;
use std::process::{Command, ExitCode};

use anyhow::{Result, bail};

use crate::binary::Binary;

const USAGE: &str = "Usage: cargo xtask TASK

Each task first installs what it needs.

  run ARGS...       build in release, and run `downrange ARGS...`
  test [PART...]    linters and tests: rust, web, browser, python
  bench [PART...]   speed against its targets: engine, script, puzzle, sky, arena, page,
                    python
  accept [PART...]  slow checks against their targets: goals, evolve, defaults,
                    pinpoint, script, lessons, puzzle, export, arena, arena-tune,
                    page, install, archive, wheel, learn
  dist              pack the binary, docs and examples, and the Python wheel, into dist/
  wasm              build the engine into web/src/engine/generated/, for `npm run dev`";

fn main() -> ExitCode {
    let words: Vec<OsString> = env::args_os().skip(1).collect();
    perform(&words).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn perform(words: &[OsString]) -> Result<ExitCode> {
    let Some((task, rest)) = words.split_first() else { bail!("no task was given\n\n{USAGE}") };
    let is_help = |word: &OsString| word == "help" || word == "--help" || word == "-h";
    match (task.to_str().unwrap_or_default(), rest) {
        ("run", _) => return run(rest.strip_prefix(&["--".into()]).unwrap_or(rest)),
        _ if words.iter().any(is_help) => println!("{USAGE}"),
        ("test", _) => checks::run(rest)?,
        ("bench", _) => bench::run(rest)?,
        ("accept", _) => accept::run(rest)?,
        ("dist", []) => println!("{}\n{}", dist::pack()?.display(), dist::wheel()?.display()),
        ("wasm", []) => setup::page::engine()?,
        ("dist" | "wasm", _) => bail!("`{}` takes no arguments", task.display()),
        _ => bail!("there is no task `{}`\n\n{USAGE}", task.display()),
    }
    Ok(ExitCode::SUCCESS)
}

fn run(arguments: &[OsString]) -> Result<ExitCode> {
    hand_over(Binary::build()?.command().args(arguments))
}

/// Becomes the command, so that signals and the exit status are its own.
#[cfg(unix)]
fn hand_over(command: &mut Command) -> Result<ExitCode> {
    Err(std::os::unix::process::CommandExt::exec(command).into())
}

#[cfg(not(unix))]
fn hand_over(command: &mut Command) -> Result<ExitCode> {
    let code = command.status()?.code().and_then(|code| u8::try_from(code).ok());
    Ok(code.map_or(ExitCode::FAILURE, ExitCode::from))
}
