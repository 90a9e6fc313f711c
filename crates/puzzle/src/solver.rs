//! The search `best` offline, as separate attempts that any number of threads can share.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use downrange_math::InstructionSet;

use crate::standalone::best::Best;
use crate::standalone::course::{Caution, Course};
use crate::standalone::dice::Dice;
use crate::standalone::lanes::Lanes;
use crate::standalone::player::Search;
use crate::{Command, InLanes, Lander, Level, in_lanes};

/// An attempt refines its own best plan, and more of them escape more dead ends.
const ROLLOUTS_AN_ATTEMPT: u64 = 500_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    /// They land, if any landing was found.
    pub commands: Vec<Command>,
    /// Over all attempts.
    pub rollouts: u64,
    /// The fuel left, if they land.
    pub fuel: Option<i32>,
    /// Lower is better. The attempt's number settles ties, so that threads play no part.
    rank: (f64, u64),
}

pub struct Solver {
    course: Course,
    start: Lander,
    seed: u64,
    rollouts: u64,
    next_attempt: AtomicU64,
    best: Mutex<Solution>,
}

impl Solver {
    /// It stops once about this many `rollouts` have been flown. Up to then, the solution depends on
    /// nothing but these arguments.
    pub fn new(level: &Level, caution: Caution, seed: u64, rollouts: u64) -> Self {
        let none =
            Solution { commands: Vec::new(), rollouts: 0, fuel: None, rank: (f64::INFINITY, 0) };
        let (course, start) = (level.course(caution), level.start());
        Self {
            course,
            start,
            seed,
            rollouts,
            next_attempt: AtomicU64::new(0),
            best: Mutex::new(none),
        }
    }

    /// The same search, for a game that has come to `lander`.
    #[must_use]
    pub fn starting_from(self, lander: Lander) -> Self {
        Self { start: lander, ..self }
    }

    /// Call it on each thread. `stop` is asked many times a millisecond.
    pub fn work(&self, instructions: InstructionSet, stop: &dyn Fn() -> bool) {
        loop {
            let number = self.next_attempt.fetch_add(1, Ordering::Relaxed);
            let left = self.rollouts.saturating_sub(number.saturating_mul(ROLLOUTS_AN_ATTEMPT));
            if left == 0 || (number > 0 && stop()) {
                return;
            }
            let rollouts = left.min(ROLLOUTS_AN_ATTEMPT);
            let found = in_lanes(instructions, Attempt { solver: self, number, rollouts, stop });
            let mut best = self.best.lock().expect("no thread panics with it");
            let rollouts = best.rollouts + found.rollouts;
            if found.rank < best.rank {
                *best = found;
            }
            best.rollouts = rollouts;
        }
    }

    /// The best of the attempts that have ended.
    pub fn solution(&self) -> Solution {
        self.best.lock().expect("no thread panics with it").clone()
    }
}

struct Attempt<'a> {
    solver: &'a Solver,
    number: u64,
    rollouts: u64,
    stop: &'a dyn Fn() -> bool,
}

impl InLanes for Attempt<'_> {
    type Output = Solution;

    fn run<L: Lanes>(self, like: L) -> Solution {
        let Solver { course, start, seed, .. } = self.solver;
        let mut search = Best::new(like, course.clone(), *start, Dice::new(*seed, self.number));
        let mut rollouts = search.improve();
        while rollouts < self.rollouts && !(self.stop)() {
            rollouts += search.improve();
        }
        let fuel = search.arrival().filter(|end| end.landed).map(|end| end.lander.fuel);
        Solution {
            commands: search.plan().to_vec(),
            rollouts,
            fuel,
            rank: (search.rank(), self.number),
        }
    }
}
