use std::io::{self, BufRead, ErrorKind, LineWriter};
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::{Args, ValueEnum};
use downrange_lab::{DEFAULT_SEED, InputError, InstructionSet};
use downrange_puzzle::genetic::Genetic;
use downrange_puzzle::random::Random;
use downrange_puzzle::standalone::best::Best;
use downrange_puzzle::standalone::course::Course;
use downrange_puzzle::standalone::dice::Dice;
use downrange_puzzle::standalone::lanes::Lanes;
use downrange_puzzle::standalone::player::{Search, Streams, play};
use downrange_puzzle::{InLanes, Lander, in_lanes};

use crate::arguments::count;
use crate::puzzle::referee::MAX_TURN_MS;

/// As the site's time limits are to each other.
const FIRST_TURN_FACTOR: u64 = 10;
/// Input that comes this soon was waiting, so the referee's clock has been running since our start.
const WAITING: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, ValueEnum)]
enum Method {
    /// Differential evolution on vector instructions
    Best,
    /// The classic genetic algorithm, with one gene a turn
    Genetic,
    /// A Monte Carlo baseline
    Random,
}

#[derive(Args)]
#[command(after_help = "Examples:
  downrange puzzle referee open-1 -- downrange puzzle bot
  downrange puzzle bench --generated 5 -- downrange puzzle bot --search genetic --seed {seed}
  downrange puzzle referee cave-1 -- downrange puzzle bot --rollouts 2000")]
pub struct Arguments {
    /// How it looks for a landing
    #[arg(long, value_enum, ignore_case = true, default_value = "best")]
    search: Method,
    /// Land under both readings of the rules, rounded and unrounded
    #[arg(long)]
    strict: bool,
    /// Fixes every random draw
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED, allow_negative_numbers = true, value_parser = count::<0, { u64::MAX }>)]
    seed: u64,
    /// How long it thinks in the first turn, for which the site allows 1000
    #[arg(long, value_name = "MS", default_value = "800", allow_negative_numbers = true, value_parser = count::<0, MAX_TURN_MS>)]
    first_turn_ms: u64,
    /// How long it thinks in each other turn, for which the site allows 100
    #[arg(long, value_name = "MS", default_value = "70", allow_negative_numbers = true, value_parser = count::<0, MAX_TURN_MS>)]
    turn_ms: u64,
    /// Try this many flights a turn, and ten times as many in the first, whatever the time. The
    /// game is then the same on any computer
    #[arg(long, value_name = "N", conflicts_with_all = ["first_turn_ms", "turn_ms"], allow_negative_numbers = true, value_parser = count::<1, 1_000_000_000>)]
    rollouts: Option<u64>,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let dice = self.dice();
        let played = match self.search {
            Method::Best => in_lanes(InstructionSet::fastest(), &self),
            Method::Genetic => self.play(|course, lander| Genetic::new(course, lander, dice)),
            Method::Random => self.play(|course, lander| Random::new(course, lander, dice)),
        };
        match played {
            Err(error) if error.kind() == ErrorKind::InvalidData => {
                Err(InputError::new(error.to_string()).from_source("standard input").into())
            }
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            result => Ok(result?),
        }
    }

    fn dice(&self) -> Dice {
        Dice::new(self.seed, 0)
    }

    fn play<S: Search>(&self, new_search: impl FnOnce(Course, Lander) -> S) -> io::Result<()> {
        let (started, mut input) = (Instant::now(), io::stdin().lock());
        input.fill_buf()?;
        let was_waiting = started.elapsed() < WAITING;
        let streams =
            Streams { input, output: io::stdout(), remarks: LineWriter::new(io::stderr()) };
        play(streams, super::caution(self.strict), new_search, |turn| {
            let since = if turn == 0 && was_waiting { started } else { Instant::now() };
            let (ms, factor) = match turn {
                0 => (self.first_turn_ms, FIRST_TURN_FACTOR),
                _ => (self.turn_ms, 1),
            };
            move |tried| match self.rollouts {
                Some(rollouts) => tried < factor * rollouts,
                None => since.elapsed() < Duration::from_millis(ms),
            }
        })
    }
}

impl InLanes for &Arguments {
    type Output = io::Result<()>;

    fn run<L: Lanes>(self, like: L) -> io::Result<()> {
        self.play(|course, lander| Best::new(like, course, lander, self.dice()))
    }
}
