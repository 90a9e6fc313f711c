//! One run of differential evolution (Storn and Price), in the current-to-best form of Zhang and
//! Sanderson, over the genomes of a [`Shape`].

use super::course::{Arrival, Course};
use super::dice::Dice;
use super::lanes::Lanes;
use super::rollout::{Shape, fly_all, fly_one};
use super::rules::{Command, Lander};

/// The price of any flight that does not land, so that one which does wins a near tie.
const FAILURE: f64 = 0.3;
/// A fall of the least cost by less than this is no progress.
const PROGRESS: f64 = 0.05;
/// A trial moves towards one of this share of the best.
const ELITE: f64 = 0.2;
const WEIGHTS: [f64; 2] = [0.4, 0.9];
/// The share of its genes that a trial keeps from its parent.
const KEPT: f64 = 0.12;

/// What is wrong with a flight, in litres of fuel.
#[derive(Clone, Copy, Debug)]
pub struct Prices {
    /// For each litre burnt. Below 0 it keeps the lander aloft, for a pad that is hard to reach.
    pub fuel: f64,
    /// For each metre from the pad.
    pub distance: f64,
    /// For each metre a second over a limit.
    pub speeding: f64,
    /// The speed that is forgiven for each metre from the pad. Without it a search may settle for a
    /// gentle crash on the roof of a cave.
    pub leeway: f64,
    /// The share of its worth at which speed or depth in hand is paid for. Fuel comes in whole
    /// litres, and without this a search has no slope to follow to the next.
    pub in_hand: f64,
}

impl Prices {
    pub fn cost(&self, course: &Course, arrival: &Arrival) -> f64 {
        let (lander, [h_limit, v_limit]) = (&arrival.lander, course.speed_limits());
        let (h_over, v_over) = (lander.h_speed.abs() - h_limit, lander.v_speed.abs() - v_limit);
        let leeway = self.leeway * arrival.distance;
        let [h_fault, v_fault] = [h_over, v_over].map(|over| (over - leeway).at_least(0.0));
        let speeding =
            0.5 * h_fault + v_fault + (0.05 * f64::from(lander.angle.abs()) - leeway).at_least(0.0);
        let depth = (course.pad[0][1] - lander.y).within(0.0, 40.0);
        // About what each is worth to a lander that comes down as fast as it may.
        let in_hand =
            4.0 * (-v_over).within(0.0, 1.0) + 0.5 * (-h_over).within(0.0, 1.0) + 0.09 * depth;
        let fault = if arrival.landed { 0.0 } else { FAILURE };
        self.distance * arrival.distance + self.speeding * speeding + fault
            - self.in_hand * in_hand
            - self.fuel * f64::from(lander.fuel)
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
    /// The first angles, and the first powers, are drawn from `ranges`.
    pub fn new(
        shape: Shape,
        prices: Prices,
        size: usize,
        mut dice: Dice,
        ranges: [[f64; 2]; 2],
    ) -> Self {
        let genes = shape.genes();
        let range = |gene: usize| if gene == 0 { [-0.5, 0.5] } else { ranges[1 - gene % 2] };
        let ranges = (0..size * genes).map(|place| range(place % genes));
        let genomes: Vec<f64> = ranges.map(|[low, high]| dice.between(low, high)).collect();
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
            let (cost, place) =
                (self.prices.cost(course, arrival), member * genes..(member + 1) * genes);
            if cost <= self.costs[member] {
                self.costs[member] = cost;
                self.genomes[place.clone()].copy_from_slice(&self.trials[place]);
            }
            if cost < self.record - PROGRESS {
                (self.record, self.idle) = (cost, 0);
            }
        }
        &self.arrivals
    }

    fn mutate(&mut self) {
        let (size, genes, costs) = (self.costs.len(), self.shape.genes(), &self.costs);
        self.ranking.sort_by(|&a, &b| costs[a].total_cmp(&costs[b]));
        let genome = |member: usize| &self.genomes[member * genes..(member + 1) * genes];
        let elite = (size as f64 * ELITE) as usize;
        for (member, trial) in self.trials.chunks_mut(genes).enumerate() {
            let (own, leader) = (genome(member), genome(self.ranking[self.dice.below(elite)]));
            let (plus, minus) = (genome(self.dice.below(size)), genome(self.dice.below(size)));
            let weight = self.dice.between(WEIGHTS[0], WEIGHTS[1]);
            for ((((gene, own), leader), plus), minus) in
                trial.iter_mut().zip(own).zip(leader).zip(plus).zip(minus)
            {
                *gene = own + weight * (leader - own + plus - minus);
            }
            for _ in 0..(KEPT * genes as f64) as usize {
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
