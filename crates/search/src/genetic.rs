//! A genetic algorithm: parents weighted by rank, uniform crossover, mutation by a factor, elitism.

use std::collections::VecDeque;

use downrange_math::Stream;

use crate::ranking::{best_first, compare, first_distinct};
use crate::{Optimiser, Range};

const MUTATION_PROBABILITY: f64 = 0.1;
const MIN_FACTOR: f64 = 0.5;
const MAX_FACTOR: f64 = 2.0;
const MEMBERS_PER_ELITE: usize = 10;
/// How many generations the finalists are drawn from.
const REMEMBERED: usize = 4;
const CONVERGED_STALE_GENERATIONS: usize = 50;

/// The best tenth of each generation leads the next unchanged, and is scored again, so that one
/// lucky score does not last.
///
/// Mutation multiplies, so it never changes a gene's sign or moves it off zero.
#[derive(Clone, Debug)]
pub struct Genetic {
    ranges: Vec<Range>,
    stream: Stream,
    members: Vec<Vec<f64>>,
    /// Scored generations, newest first, each with its best member first.
    history: VecDeque<Vec<Vec<f64>>>,
    /// Generations since a child last beat every elite.
    stale_generations: usize,
}

impl Genetic {
    /// Starts evenly at random on each range's scale. `population` is raised to 2.
    pub fn new(ranges: &[Range], population: usize, mut stream: Stream) -> Self {
        let members = (0..population.max(2))
            .map(|_| ranges.iter().map(|range| range.from_unit(stream.uniform())).collect())
            .collect();
        let history = VecDeque::new();
        Self { ranges: ranges.to_vec(), stream, members, history, stale_generations: 0 }
    }

    fn child(&mut self, running_weights: &[f64]) -> Vec<f64> {
        let stream = &mut self.stream;
        let parents = [(); 2].map(|()| &self.members[weighted_index(running_weights, stream)]);
        let gene = |(i, range): (usize, &Range)| {
            let inherited = parents[stream.index(2)][i];
            if stream.chance(MUTATION_PROBABILITY) {
                range.clamp(inherited * stream.between(MIN_FACTOR, MAX_FACTOR))
            } else {
                inherited
            }
        };
        self.ranges.iter().enumerate().map(gene).collect()
    }
}

impl Optimiser for Genetic {
    fn candidates(&self) -> &[Vec<f64>] {
        &self.members
    }

    fn advance(&mut self, scores: &[f64]) {
        let population = self.members.len();
        assert_eq!(scores.len(), population, "one score for each candidate");
        let order = best_first(scores);
        let ranked: Vec<Vec<f64>> = order.iter().map(|&i| self.members[i].clone()).collect();
        let elites = population.div_ceil(MEMBERS_PER_ELITE);
        self.stale_generations = if order[0] < elites { self.stale_generations + 1 } else { 0 };

        let mut next = first_distinct(ranked.iter().cloned(), elites);
        let running_weights = running_weights(scores, &order);
        next.resize_with(population, || self.child(&running_weights));
        self.members = next;
        self.history.push_front(ranked);
        self.history.truncate(REMEMBERED);
    }

    /// The winners of the latest generations, then their runners-up, and so on.
    fn finalists(&self, count: usize) -> Vec<Vec<f64>> {
        if self.history.is_empty() {
            return first_distinct(self.members.iter().cloned(), count);
        }
        let at_rank = |rank: usize| self.history.iter().map(move |ranked| ranked[rank].clone());
        first_distinct((0..self.members.len()).flat_map(at_rank), count)
    }

    fn converged(&self) -> bool {
        !self.ranges.iter().any(Range::is_free)
            || self.stale_generations >= CONVERGED_STALE_GENERATIONS
    }
}

/// Running totals of each member's weight as a parent: the square of its rank from the bottom.
///
/// Ranks make the offset and scale of the scores irrelevant. Ties share their lowest rank, so that
/// one success among many equal failures stands out.
fn running_weights(scores: &[f64], order: &[usize]) -> Vec<f64> {
    let add = |total: &mut f64, &score: &f64| {
        let beaten = order.len() - order.partition_point(|&i| compare(scores[i], score).is_le());
        let rank = (beaten + 1) as f64;
        *total += rank * rank;
        Some(*total)
    };
    scores.iter().scan(0.0, add).collect()
}

fn weighted_index(running_weights: &[f64], stream: &mut Stream) -> usize {
    let last = running_weights.len() - 1;
    let target = stream.uniform() * running_weights[last];
    running_weights[..last].partition_point(|&total| total <= target)
}
