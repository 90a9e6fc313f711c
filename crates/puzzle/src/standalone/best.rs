//! The search `best`: many short runs of differential evolution. Some start afresh, and others refine
//! the best plan so far, which is kept as plain commands and so is never lost.

use super::course::{Arrival, Course};
use super::dice::Dice;
use super::evolution::{Evolution, Prices};
use super::lanes::Lanes;
use super::player::Search;
use super::rollout::Shape;
use super::rules::{Command, Lander};

/// What plans that do not land are compared by.
const PRICES: Prices =
    Prices { fuel: 0.0, distance: 1.0, speeding: 10.0, leeway: 0.02, in_hand: 0.0 };
const POPULATION: usize = 48;
/// A run ends after this many generations without progress, or half as many before any landing.
const PATIENCE: u32 = 40;
const KNOTS: [usize; 2] = [6, 11];

/// Where a run starts from.
#[derive(Clone, Copy, PartialEq)]
enum Approach {
    /// Anywhere.
    Fresh,
    /// Long, nearly level flights that are not charged for fuel. They find the ways that must first
    /// lead away from the pad.
    Roaming,
    /// Small changes to the best plan.
    Refining,
}

pub struct Best<L> {
    like: L,
    course: Course,
    lander: Lander,
    plan: Vec<Command>,
    /// How the plan ends, if there is one.
    arrival: Option<Arrival>,
    run: Option<Evolution>,
    dice: Dice,
}

fn rank(course: &Course, arrival: &Arrival) -> f64 {
    if arrival.landed {
        -1e9 - f64::from(arrival.lander.fuel)
    } else {
        PRICES.cost(course, arrival)
    }
}

impl<L: Lanes> Best<L> {
    pub fn new(like: L, course: Course, lander: Lander, dice: Dice) -> Self {
        Self { like, course, lander, plan: Vec::new(), arrival: None, run: None, dice }
    }

    /// How the best plan ends.
    pub fn arrival(&self) -> Option<&Arrival> {
        self.arrival.as_ref()
    }

    /// Of the best plan. Lower is better, and any landing is lower than any other flight.
    pub fn rank(&self) -> f64 {
        self.arrival.map_or(f64::INFINITY, |known| rank(&self.course, &known))
    }

    fn landing(&self) -> Option<Arrival> {
        self.arrival.filter(|arrival| arrival.landed)
    }

    /// Every setting is drawn afresh, since no one setting suits all levels.
    fn new_run(&mut self) -> Evolution {
        let (landing, dice) = (self.landing(), &mut self.dice);
        let approach = match (landing, dice.between(0.0, 1.0)) {
            (Some(_), chance) if chance < 0.35 => Approach::Refining,
            (None, chance) if chance < 0.7 && self.arrival.is_some() => Approach::Roaming,
            _ => Approach::Fresh,
        };
        let direct =
            20.0 + self.course.field.at([self.lander.x, self.lander.y]).at_most(12_000.0) / 50.0;
        let turns = match (landing, approach) {
            (Some(arrival), _) => f64::from(arrival.turns) * dice.between(0.9, 1.1),
            (_, Approach::Roaming) => (direct + self.lander.h_speed.abs()) * dice.between(0.8, 2.5),
            _ => direct * dice.between(0.7, 1.5),
        };
        let knots = KNOTS[0] + dice.below(KNOTS[1] - KNOTS[0] + 1);
        let shape = Shape {
            knots,
            spacing: (turns / (knots - 1) as f64).at_least(1.0),
            elapsed: 0,
            base: if approach == Approach::Refining { self.plan.clone() } else { Vec::new() },
            max_turns: (2.0 * turns) as u32 + 30,
        };
        let prices = Prices {
            fuel: if approach == Approach::Roaming { dice.between(-2.0, 0.0) } else { 1.0 },
            distance: dice.between(0.3, 1.5),
            speeding: dice.between(6.0, 14.0),
            leeway: dice.between(0.0, 0.04),
            in_hand: dice.between(0.0, 0.4),
        };
        // Powers beyond the limits make a switch between knots sharp.
        let reach = dice.between(0.3, 1.7);
        let [angles, powers] = match approach {
            Approach::Fresh => [[-60.0, 60.0], [-1.0, 7.0]],
            Approach::Roaming => [[-25.0, 25.0], [3.0, 5.0]],
            Approach::Refining => [3.0, 0.4].map(|size| [-size * reach, size * reach]),
        };
        Evolution::new(shape, prices, POPULATION, Dice::new(dice.bits(), 0), [angles, powers])
    }
}

impl<L: Lanes> Search for Best<L> {
    fn improve(&mut self) -> u64 {
        let patience = if self.landing().is_some() { PATIENCE } else { PATIENCE / 2 };
        let mut run = match self.run.take() {
            Some(run) if run.idle < patience => run,
            _ => self.new_run(),
        };
        let arrivals = run.breed(self.like, &self.course, &self.lander);
        let (flown, mut best) = (arrivals.len() as u64, None);
        let mut record = self.rank();
        for (member, arrival) in arrivals.iter().enumerate() {
            let rank = rank(&self.course, arrival);
            if rank < record {
                (record, best) = (rank, Some((member, *arrival)));
            }
        }
        if let Some((member, arrival)) = best {
            self.plan = run.commands(&self.course, &self.lander, member);
            self.arrival = Some(arrival);
        }
        self.run = Some(run);
        flown
    }

    fn plan(&self) -> &[Command] {
        &self.plan
    }

    fn advance(&mut self, lander: Lander, is_surprise: bool) {
        if is_surprise {
            self.course.grow_wary();
        }
        self.lander = lander;
        self.plan.drain(..self.plan.len().min(1));
        let plan = &self.plan;
        let follow = || self.course.fly(&lander, plan.len() as u32, |turn, _| plan[turn as usize]);
        self.arrival = (!plan.is_empty()).then(follow);
        if let Some(run) = &mut self.run {
            run.advance();
        }
    }
}
