//! The `downrange` command. The Python package runs it, and shares its inputs and results.
//!
//! Internal to Downrange: programs should depend on `downrange-lab`, or run the command.

mod arguments;
pub mod commands;
mod console;
pub mod files;
mod grids;
pub mod inputs;
mod mixups;
mod own_command;
mod program;
mod puzzle;
mod roster;
mod site;
pub mod tables;
mod threads;
pub mod wording;

use std::ffi::OsString;

use clap::{Parser, Subcommand};
use downrange_lab::InputError;

pub use arguments::{MAX_RUNS, MAX_THREADS};
pub use grids::files_beside;
pub use own_command::set_own_command;
pub use puzzle::inputs::level as puzzle_level;

#[derive(Parser)]
#[command(name = "downrange", bin_name = "downrange", version, max_term_width = 100)]
#[command(about = "A landing simulator and autopilot workshop")]
#[command(after_help = "Examples:
  downrange play                          fly in the browser
  downrange evolve mars-10km --rough      evolve an autopilot, and prove it on 10,000 flights
  downrange play --workshop               write your own autopilot, with lessons
  downrange fly moon-orbit --report a.html
  downrange scenarios mars-10km > mine.toml
  downrange sky propagate solar-system --until 2050
  downrange puzzle referee open-1 -- python3 bot.py

Exit status: 0 if the command did its work, even if the lander crashed; 2 for bad input; else 1.")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// List the built-in scenarios, or print one as TOML to edit
    Scenarios(commands::scenarios::Arguments),
    /// Fly one flight
    Fly(commands::fly::Arguments),
    /// Fly a recording again, and check that it ends in the same state
    Replay(commands::replay::Arguments),
    /// Fly one pilot on many disturbed flights
    Trial(commands::trial::Arguments),
    /// Evolve an autopilot, then prove it on flights that the search never saw
    Evolve(commands::evolve::Arguments),
    /// Fly many pilots on the same flights, and rank them
    Grade(commands::grade::Arguments),
    /// Learn to write a pilot: list the lessons, start one, or check your script
    Lesson(commands::lesson::Arguments),
    /// Say where the lander will come down, and when it must start to brake
    Predict(commands::predict::Arguments),
    /// Find the landing that takes the least fuel, by convex optimisation
    Plan(commands::plan::Arguments),
    /// Fly in the browser, watch a recording, or export the page
    Play(commands::play::Arguments),
    /// Referee, debug and solve the Mars Lander puzzle
    Puzzle(commands::puzzle::Arguments),
    /// Run, join and watch a live helicopter contest
    Arena(commands::arena::Arguments),
    /// Move stars, planets and moons under their own gravity
    Sky(commands::sky::Arguments),
    /// Look into elevation files
    Terrain(commands::terrain::Arguments),
}

const FAILURE: u8 = 1;
const BAD_INPUT: u8 = 2;

/// Reads a command line as [`run`] would, and does nothing.
pub fn check_words(words: impl IntoIterator<Item = OsString>) -> Result<(), String> {
    Arguments::try_parse_from(words).map(drop).map_err(|error| error.to_string())
}

/// Runs a command line, whose first word is the program's name, and returns its exit status.
pub fn run(words: impl IntoIterator<Item = OsString>) -> u8 {
    let command = match Arguments::try_parse_from(words) {
        Ok(arguments) => arguments.command,
        Err(error) => {
            _ = error.print();
            return if error.use_stderr() { BAD_INPUT } else { 0 };
        }
    };
    // A command with nothing to keep is simply ended by Ctrl-C.
    let keeps_results = match &command {
        Command::Puzzle(puzzle) => puzzle.keeps_results(),
        Command::Arena(arena) => arena.keeps_results(),
        Command::Predict(_) => false,
        _ => true,
    };
    if keeps_results {
        threads::catch_interrupts();
    }
    let result = match command {
        Command::Scenarios(arguments) => arguments.run(),
        Command::Fly(arguments) => arguments.run(),
        Command::Replay(arguments) => arguments.run(),
        Command::Trial(arguments) => arguments.run(),
        Command::Evolve(arguments) => arguments.run(),
        Command::Grade(arguments) => arguments.run(),
        Command::Lesson(arguments) => arguments.run(),
        Command::Predict(arguments) => arguments.run(),
        Command::Plan(arguments) => arguments.run(),
        Command::Play(arguments) => arguments.run(),
        Command::Puzzle(arguments) => arguments.run(),
        Command::Arena(arguments) => arguments.run(),
        Command::Sky(arguments) => arguments.run(),
        Command::Terrain(arguments) => arguments.run(),
    };
    match result {
        Ok(()) => 0,
        Err(error) => {
            console::tell(&format!("error: {error:#}"));
            if error.is::<InputError>() { BAD_INPUT } else { FAILURE }
        }
    }
}
