//! One run of differential evolution (Storn and Price), in the current-to-best form of Zhang and
//! Sanderson, over the genomes of a [`Shape`].

use super::course::{Arrival, Course};
use super::dice::Dice;
use super::lanes::Lanes;
use super::rollout::{fly_all, fly_one, Shape};
use super::rules::{Command, Lander};

pub fn knob(i: usize) -> f64 {
    static K: std::sync::OnceLock<Vec<f64>> = std::sync::OnceLock::new();
    K.get_or_init(|| {
        let mut k = vec![48.0, 0.9, 0.4, 0.9, 0.2, 40.0, 10.0, 0.5, 5.0, 10.0, 0.5, 0.3, 3.0, 0.4, 0.0, 0.0];
        for kv in std::env::var("K").unwrap_or_default().split_whitespace() {
            let (a, b) = kv.split_once('=').unwrap();
            k[a.parse::<usize>().unwrap()] = b.parse().unwrap();
        }
        k
    })[i]
}

/// What is wrong with a flight, in litres of fuel.
#[derive(Clone, Copy, Debug)]
pub struct Prices {
    /// For each metre from the pad.
    pub distance: f64,
    /// For each metre a second over a limit.
    pub speeding: f64,
    /// The share of its worth at which speed or depth in hand is paid for. Fuel comes in whole
    /// litres, and without this a search has no slope to follow to the next.
    pub in_hand: f64,
}

impl Prices {
    pub fn cost(&self, course: &Course, arrival: &Arrival) -> f64 {
        let (lander, [h_limit, v_limit]) = (&arrival.lander, course.speed_limits());
        let (h_over, v_over) = (lander.h_speed.abs() - h_limit, lander.v_speed.abs() - v_limit);
        let speeding = 0.5 * h_over.at_least(0.0) + v_over.at_least(0.0) + 0.05 * f64::from(lander.angle.abs());
        let depth = (course.pad[0][1] - lander.y).within(0.0, 40.0);
        let in_hand = 4.0 * (-v_over).within(0.0, 1.0) + 0.5 * (-h_over).within(0.0, 1.0) + 0.09 * depth;
        let fault = if arrival.landed { 0.0 } else { knob(11) };
        self.distance * arrival.distance + self.speeding * speeding + fault - self.in_hand * in_hand - f64::from(lander.fuel)
    }
}

pub struct Evolution {
    pub shape: Shape,
    prices: Prices,
    /// End to end, as are the trials.
    genomes: Vec<f64>,
    /// Empty until the genomes have been flown from the present start.
    costs: Vec<f64>,
    trials: Vec<f64>,
    arrivals: Vec<Arrival>,
    ranking: Vec<usize>,
    dice: Dice,
    record: f64,
    /// Generations since the record fell by anything that matters.
    pub idle: u32,
}

impl Evolution {
    /// `draw` gives a first value for the gene in this place.
    pub fn new(shape: Shape, prices: Prices, size: usize, mut dice: Dice, mut draw: impl FnMut(usize, &mut Dice) -> f64) -> Self {
        let genes = shape.genes();
        let genomes: Vec<f64> = (0..size * genes).map(|place| draw(place % genes, &mut dice)).collect();
        Self {
            shape,
            prices,
            trials: genomes.clone(),
            genomes,
            costs: Vec::new(),
            arrivals: vec![Arrival::default(); size],
            ranking: (0..size).collect(),
            dice,
            record: f64::INFINITY,
            idle: 0,
        }
    }

    /// Takes note that a turn has been flown.
    pub fn advance(&mut self) {
        self.shape.elapsed += 1;
        self.costs.clear();
        self.record = f64::INFINITY;
    }

    /// Flies one generation, and returns how each of its trials ended.
    pub fn breed<L: Lanes>(&mut self, like: L, course: &Course, start: &Lander) -> &[Arrival] {
        if self.costs.is_empty() {
            self.trials.clone_from(&self.genomes);
            self.costs.resize(self.arrivals.len(), f64::INFINITY);
        } else {
            self.mutate();
        }
        fly_all(like, course, start, &self.shape, &self.trials, &mut self.arrivals);
        let genes = self.shape.genes();
        self.idle += 1;
        for (member, arrival) in self.arrivals.iter().enumerate() {
            let (cost, place) = (self.prices.cost(course, arrival), member * genes..(member + 1) * genes);
            if cost <= self.costs[member] {
                self.costs[member] = cost;
                self.genomes[place.clone()].copy_from_slice(&self.trials[place]);
            }
            if cost < self.record - 0.05 {
                (self.record, self.idle) = (cost, 0);
            }
        }
        &self.arrivals
    }

    fn mutate(&mut self) {
        let (size, genes, costs) = (self.costs.len(), self.shape.genes(), &self.costs);
        self.ranking.sort_by(|&a, &b| costs[a].total_cmp(&costs[b]));
        let genome = |member: usize| &self.genomes[member * genes..(member + 1) * genes];
        let (elite, lo, hi, cr) = ((size as f64 * knob(4)) as usize, knob(2), knob(3), knob(1));
        for (member, trial) in self.trials.chunks_mut(genes).enumerate() {
            let (own, leader) = (genome(member), genome(self.ranking[self.dice.below(elite)]));
            let (plus, minus) = (genome(self.dice.below(size)), genome(self.dice.below(size)));
            let weight = self.dice.between(lo, hi);
            for ((((gene, own), leader), plus), minus) in trial.iter_mut().zip(own).zip(leader).zip(plus).zip(minus) {
                *gene = own + weight * (leader - own + plus - minus);
            }
            for _ in 0..((1.0 - cr) * genes as f64) as usize {
                let kept = self.dice.below(genes);
                trial[kept] = own[kept];
            }
            trial[0] = trial[0].within(-0.5, 0.5);
        }
    }

    /// The commands of one of the last generation's trials, to the end of its flight.
    pub fn commands(&self, course: &Course, start: &Lander, member: usize) -> Vec<Command> {
        let (genes, mut commands) = (self.shape.genes(), Vec::new());
        let genome = &self.trials[member * genes..(member + 1) * genes];
        fly_one(course, start, &self.shape, genome, |command| commands.push(command));
        commands
    }
}
