//! CodinGame's Mars Lander puzzle: its rules, bots for it, a bound on their score, and new levels.
//!
//! Internal to Downrange: programs should run `downrange puzzle`.

mod bound;
mod export;
mod game;
mod generator;
pub mod genetic;
mod level;
pub mod random;
mod recording;
mod solver;
#[clippy::msrv = "1.70"]
pub mod standalone;
mod wide;

pub use bound::{Bound, bound};
pub use export::export;
pub use game::{Game, Verdict, read_command, read_commands, write_commands};
pub use generator::{Generated, generate};
pub use level::Level;
pub use recording::{Recording, Turn};
pub use solver::{Solution, Solver};
pub use standalone::course::Caution;
pub use standalone::rules::{Command, Lander, Reading};
pub use wide::{InLanes, in_lanes};
