//! The search `best`: many short runs of differential evolution. Some start afresh, and others refine
//! the best plan so far, which is kept as plain commands and so is never lost.

use super::course::{Arrival, Caution, Course};
use super::dice::Dice;
use super::evolution::{knob, Evolution, Prices};
use super::lanes::Lanes;
use super::player::Search;
use super::rollout::Shape;
use super::rules::{Command, Lander};

/// What plans that do not land are compared by.
const PRICES: Prices = Prices { distance: 1.0, speeding: 10.0, in_hand: 0.0 };

pub struct Best<L> {
    like: L,
    course: Course,
    lander: Lander,
    plan: Vec<Command>,
    /// How the plan ends, if there is one.
    arrival: Option<Arrival>,
    run: Option<Evolution>,
    dice: Dice,
    pub runs: u32,
}

fn rank(course: &Course, arrival: &Arrival) -> f64 {
    if arrival.landed { -1e9 - f64::from(arrival.lander.fuel) } else { PRICES.cost(course, arrival) }
}

impl<L: Lanes> Best<L> {
    pub fn new(like: L, course: Course, lander: Lander, dice: Dice) -> Self {
        Self { like, course, lander, plan: Vec::new(), arrival: None, run: None, dice, runs: 0 }
    }

    /// How the best plan ends.
    pub fn arrival(&self) -> Option<&Arrival> {
        self.arrival.as_ref()
    }

    /// Of the best plan. Lower is better, and any landing is lower than any other flight.
    pub fn rank(&self) -> f64 {
        self.arrival.map_or(f64::INFINITY, |known| rank(&self.course, &known))
    }

    fn new_run(&mut self) -> Evolution {
        self.runs += 1;
        let dice = &mut self.dice;
        let landing = self.arrival.filter(|arrival| arrival.landed);
        let way = self.course.field.at([self.lander.x, self.lander.y]).at_most(12_000.0);
        let turns = match landing {
            Some(arrival) => f64::from(arrival.turns) * dice.between(0.9, 1.1),
            None => (20.0 + way / 50.0) * dice.between(0.7, 1.5),
        };
        let knots = knob(8) as usize + dice.below((knob(9) - knob(8)) as usize);
        let refines = landing.is_some() && dice.between(0.0, 1.0) < knob(10);
        let shape = Shape {
            knots,
            spacing: (turns / (knots - 1) as f64).at_least(1.0),
            elapsed: 0,
            base: if refines { self.plan.clone() } else { Vec::new() },
            max_turns: (2.0 * turns) as u32 + 30,
        };
        let prices = Prices { distance: dice.between(0.3, 1.5), speeding: knob(6) * dice.between(0.6, 1.4), in_hand: knob(7) * dice.between(0.0, 1.0) };
        let reach = dice.between(0.3, 1.7);
        let draw = |gene: usize, dice: &mut Dice| match (gene % 2, refines) {
            _ if gene == 0 => dice.between(-0.5, 0.5),
            (1, false) => dice.between(-60.0, 60.0),
            (_, false) => dice.between(-1.0, 7.0 + knob(14)),
            (1, true) => knob(12) * dice.between(-reach, reach),
            (_, true) => knob(13) * dice.between(-reach, reach),
        };
        Evolution::new(shape, prices, knob(0) as usize, Dice::new(dice.bits(), 0), draw)
    }
}

impl<L: Lanes> Search for Best<L> {
    fn improve(&mut self) -> u64 {
        let mut run = match self.run.take() {
            Some(run) if run.idle < knob(5) as u32 => run,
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
            self.course.caution = Caution::Wary;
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
