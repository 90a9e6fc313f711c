//! `downrange puzzle`. Limits are generous and budgets are in rollouts, so no test is a race.

mod bench;
mod bots;
mod faults;
mod inputs;
mod referee;
mod solving;

use serde_json::Value;

use crate::desk::{Desk, Ran};
use crate::programs::PYTHON;

const PATIENT: &str = "--first-turn-ms 60000 --turn-ms 60000";

/// Free fall from here lands in the fourth turn, at 14.8 m/s.
const DROP: &str = "4\n0 500\n1000 100\n3000 100\n6999 800\n2000 125 0 0 100 0 0\n";

/// The start of a Python bot, which reads the surface.
const PRELUDE: &str = "import os, subprocess, sys, time
surface = [input() for _ in range(int(input()))]
";

fn desk() -> Desk {
    let desk = Desk::with_page();
    desk.write("drop.txt", DROP);
    desk
}

/// Writes a bot, and returns the end of a command line that runs it.
fn python(desk: &Desk, source: &str) -> String {
    desk.write("bot.py", source);
    format!("-- {} bot.py", *PYTHON)
}

/// The JSON of `downrange puzzle WORDS -- downrange puzzle bot OPTIONS`.
fn with_own_bot(desk: &Desk, words: &str, options: &str) -> Value {
    let mut command = desk.command(&format!("puzzle {words} {PATIENT} --json --"));
    command
        .args([env!("CARGO_BIN_EXE_downrange"), "puzzle", "bot"])
        .args(options.split_whitespace());
    Ran::from(command.output().unwrap()).ended_with(0).json()
}
