//! Options that several commands share, and the command lines that repeat a result.

use std::ffi::OsString;
use std::fmt::Display;
use std::time::Duration;

use clap::Args;
use downrange_lab::{DEFAULT_SEED, InputError, Scenario};

use crate::program::Program;
use crate::threads::Threads;

#[derive(Args, Clone)]
#[command(next_help_heading = "Conditions and output")]
pub struct Conditions {
    /// Add engine delay, wind and gusts, and disperse ground, air, thrust and mass
    #[arg(long)]
    pub rough: bool,
    /// Change a key of the scenario, after --rough; may be repeated
    #[arg(long, value_name = "TABLE.KEY=VALUE")]
    pub set: Vec<String>,
    /// Fixes every random draw [default: 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = count::<0, { u64::MAX }>)]
    pub seed: Option<u64>,
    /// Print one JSON object and nothing else
    #[arg(long)]
    pub json: bool,
}

impl Conditions {
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or(DEFAULT_SEED)
    }

    pub fn apply(&self, mut scenario: Scenario) -> Result<Scenario, InputError> {
        if self.rough {
            scenario = scenario.rough().map_err(|error| error.from_source("--rough"))?;
        }
        scenario.with(&self.set).map_err(|error| error.from_source("--set"))
    }

    /// The start of a command line with these conditions.
    pub fn command_line(&self, command: &str, scenario: &str) -> CommandLine {
        let line = CommandLine(format!("downrange {command}")).word(scenario);
        let line = if self.rough { line.word("--rough") } else { line };
        self.set
            .iter()
            .fold(line, |line, set| line.option("--set", set))
            .option("--seed", self.seed())
    }
}

#[derive(Args)]
pub struct ThreadCount {
    /// Results never depend on this [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = count::<1, MAX_THREADS>)]
    threads: Option<u64>,
}

impl ThreadCount {
    pub fn start(&self) -> anyhow::Result<Threads> {
        Threads::new(self.threads)
    }
}

/// Who flies: a built-in pilot, a pilot file, a script, or another program.
#[derive(Args)]
pub struct PilotChoice {
    /// none, classic, pid, predictive, pinpoint, orbit, a pilot file, or a .rhai script [default: predictive]
    #[arg(long, value_name = "KIND|FILE", conflicts_with = "program")]
    pub pilot: Option<String>,
    /// How long a PROGRAM may take over one step; twice this for its first
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    pub timeout: Duration,
    /// A program to fly, with its arguments. It talks JSON lines: see docs/pilots.md
    #[arg(last = true)]
    pub program: Vec<OsString>,
}

impl PilotChoice {
    pub fn program(&self) -> Option<Program> {
        let (name, arguments) = self.program.split_first()?;
        Some(Program {
            name: name.clone(),
            arguments: arguments.to_vec(),
            timeout: self.timeout,
            record: Default::default(),
        })
    }

    pub fn name(&self) -> String {
        let words: Vec<_> = self.program.iter().map(|word| word.to_string_lossy()).collect();
        match &self.pilot {
            Some(pilot) => pilot.clone(),
            None if words.is_empty() => "predictive".to_owned(),
            None => words.join(" "),
        }
    }

    /// Ends a command line with this pilot.
    pub fn conclude(&self, line: CommandLine) -> String {
        if self.program.is_empty() {
            return line.option("--pilot", self.name()).0;
        }
        let line = line.option("--timeout", self.timeout.as_secs_f64()).word("--");
        self.program.iter().fold(line, |line, word| line.word(word.display())).0
    }
}

/// A command that can be pasted into a shell.
#[derive(Clone)]
pub struct CommandLine(pub String);

impl CommandLine {
    pub fn word(self, word: impl Display) -> Self {
        let word = word.to_string();
        let plain =
            |c: char| c.is_alphanumeric() || "-_./=:+".contains(c) || (cfg!(windows) && c == '\\');
        Self(match word {
            _ if !word.is_empty() && word.chars().all(plain) => format!("{} {word}", self.0),
            _ if cfg!(windows) => format!("{} \"{}\"", self.0, word.replace('"', "\"\"")),
            _ => format!("{} '{}'", self.0, word.replace('\'', r"'\''")),
        })
    }

    pub fn option(self, name: &str, value: impl Display) -> Self {
        self.word(name).word(value)
    }
}

/// A whole number from `LOW` to `HIGH`, which may be written 10_000 or 1e4.
pub fn count<const LOW: u64, const HIGH: u64>(typed: &str) -> Result<u64, String> {
    let digits = typed.trim().replace('_', "");
    let exact_real = || {
        let real: f64 = digits.parse().ok()?;
        (real.fract() == 0.0 && (0.0..9e15).contains(&real)).then_some(real as u64)
    };
    let number = digits.parse().ok().or_else(exact_real);
    number
        .filter(|number| (LOW..=HIGH).contains(number))
        .ok_or_else(|| format!("must be a whole number from {LOW} to {HIGH}"))
}

pub const MAX_RUNS: u64 = 1_000_000_000;
pub const MAX_THREADS: u64 = 1024;

pub fn seconds(typed: &str) -> Result<Duration, String> {
    let seconds = typed.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or_else(|| "must be from 0.001 to 86400".to_owned())
}
