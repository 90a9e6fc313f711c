//! The search `random`: a Monte Carlo baseline. It flies independent random plans and keeps the best,
//! with the genes, repair and score of `genetic`, so that what sets the two apart is breeding.

use crate::genetic::{Chromosome, controls, wander};
use crate::standalone::course::Course;
use crate::standalone::dice::Dice;
use crate::standalone::player::Search;
use crate::standalone::rules::{Command, Lander};

const BATCH: usize = 64;

pub struct Random {
    course: Course,
    lander: Lander,
    dice: Dice,
    batch: Vec<Chromosome>,
    champion: Option<Chromosome>,
    plan: Vec<Command>,
}

impl Random {
    pub fn new(course: Course, lander: Lander, dice: Dice) -> Self {
        Self { course, lander, dice, batch: Vec::new(), champion: None, plan: Vec::new() }
    }

    /// The flights that were tried last, in this turn.
    pub fn batch(&self) -> &[Chromosome] {
        &self.batch
    }

    /// The flight that [`Search::plan`] follows.
    pub fn champion(&self) -> Option<&Chromosome> {
        self.champion.as_ref()
    }
}

impl Search for Random {
    fn improve(&mut self) -> u64 {
        self.batch.clear();
        for _ in 0..BATCH {
            let genes = wander(Vec::new(), controls(&self.lander), &mut self.dice);
            let flight = Chromosome::flown(&self.course, &self.lander, genes);
            if self.champion.as_ref().is_none_or(|champion| flight.is_better_plan_than(champion)) {
                self.plan = flight.commands(&self.lander);
                self.champion = Some(flight.clone());
            }
            self.batch.push(flight);
        }
        BATCH as u64
    }

    fn plan(&self) -> &[Command] {
        &self.plan
    }

    fn advance(&mut self, lander: Lander, is_surprise: bool) {
        if is_surprise {
            self.course.grow_wary();
        }
        self.champion = self
            .champion
            .take()
            .map(|champion| champion.advanced(&self.course, &self.lander, &lander));
        self.plan =
            self.champion.as_ref().map_or_else(Vec::new, |champion| champion.commands(&lander));
        self.lander = lander;
        self.batch.clear();
    }
}
