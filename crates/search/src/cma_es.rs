//! CMA-ES inside ranges: an unbounded Gaussian whose samples are folded into the unit cube.

use std::collections::VecDeque;

use downrange_math::Stream;

use crate::fold::{fold, unfold};
use crate::gaussian::{Gaussian, Sample};
use crate::ranking::{best_first, compare, first_distinct};
use crate::{Optimiser, Range};

/// How many generations the finalists are drawn from.
const REMEMBERED: usize = 32;
/// Neighbouring means are nearly alike, so only those this many generations apart are finalists.
const MEAN_STRIDE: usize = 4;
const AVERAGED_MEANS: [usize; 2] = [8, 24];
/// A generation with no differences says only that the search should look further afield.
const FLAT_WIDENING: f64 = 1.5;
const CONVERGED_SIGMA: f64 = 1e-6;
/// Enough for the widening to grow from `CONVERGED_SIGMA` to the whole range.
const CONVERGED_FLAT_GENERATIONS: usize = 35;

/// The (mu/mu_w, lambda) evolution strategy with covariance matrix adaptation.
#[derive(Clone, Debug)]
pub struct CmaEs {
    ranges: Vec<Range>,
    /// Over the free genes only.
    gaussian: Gaussian,
    stream: Stream,
    samples: Vec<Sample>,
    candidates: Vec<Vec<f64>>,
    /// In the unit cube, newest first. Never empty.
    means: VecDeque<Vec<f64>>,
    /// Each generation's best candidate, newest first.
    winners: VecDeque<Vec<f64>>,
    flat_generations: usize,
}

impl CmaEs {
    /// `spread` is the first standard deviation as a share of each range, and counts up to 0.3.
    /// `start` is clamped to the ranges, and `population` is raised to 2.
    ///
    /// # Panics
    /// If `start` and `ranges` differ in length.
    pub fn new(
        ranges: &[Range],
        start: &[f64],
        spread: f64,
        population: usize,
        stream: Stream,
    ) -> Self {
        assert_eq!(start.len(), ranges.len(), "one start value for each range");
        let population = population.max(2);
        let free = ranges.iter().zip(start).filter(|(range, _)| range.is_free());
        let mean: Vec<f64> = free.map(|(range, &value)| range.to_unit(value)).collect();
        let mut search = Self {
            ranges: ranges.to_vec(),
            gaussian: Gaussian::new(mean.iter().copied().map(unfold).collect(), spread, population),
            stream,
            samples: Vec::new(),
            candidates: Vec::new(),
            means: VecDeque::from([mean]),
            winners: VecDeque::new(),
            flat_generations: 0,
        };
        search.draw(population);
        search
    }

    fn draw(&mut self, population: usize) {
        self.samples = (0..population).map(|_| self.gaussian.sample(&mut self.stream)).collect();
        self.candidates = self.samples.iter().map(|s| self.genes(&folded(&s.position))).collect();
    }

    /// Real values for all genes, from unit values for the free ones.
    fn genes(&self, units: &[f64]) -> Vec<f64> {
        let mut units = units.iter();
        let gene = |range: &Range| {
            let unit = if range.is_free() { units.next() } else { None };
            unit.map_or(range.low, |&unit| range.from_unit(unit))
        };
        self.ranges.iter().map(gene).collect()
    }

    /// Noise makes the mean wander about the optimum, and averaging cancels some of that.
    fn average_mean(&self, generations: usize) -> Vec<f64> {
        let recent = self.means.iter().take(generations);
        let average = |i| recent.clone().map(|mean| mean[i]).sum::<f64>() / recent.len() as f64;
        self.genes(&(0..self.gaussian.mean().len()).map(average).collect::<Vec<_>>())
    }
}

impl Optimiser for CmaEs {
    fn candidates(&self) -> &[Vec<f64>] {
        &self.candidates
    }

    fn advance(&mut self, scores: &[f64]) {
        assert_eq!(scores.len(), self.candidates.len(), "one score for each candidate");
        if scores.iter().all(|&score| compare(score, scores[0]).is_eq()) {
            self.flat_generations += 1;
            self.gaussian.scale(FLAT_WIDENING);
        } else {
            self.flat_generations = 0;
            // The samples are independent, so ties in their drawn order are ties broken at random.
            let order = best_first(scores);
            self.gaussian.update(&order.iter().map(|&i| &self.samples[i]).collect::<Vec<_>>());
            self.means.push_front(folded(self.gaussian.mean()));
            self.means.truncate(REMEMBERED);
            self.winners.push_front(self.candidates[order[0]].clone());
            self.winners.truncate(REMEMBERED);
        }
        self.draw(scores.len());
    }

    /// The mean, averages of recent means, then recent winners in turn with earlier means.
    fn finalists(&self, count: usize) -> Vec<Vec<f64>> {
        let mut finalists = vec![self.genes(&self.means[0])];
        finalists.extend(AVERAGED_MEANS.map(|generations| self.average_mean(generations)));
        for (age, winner) in self.winners.iter().enumerate() {
            finalists.push(winner.clone());
            finalists.extend(self.means.get((age + 1) * MEAN_STRIDE).map(|mean| self.genes(mean)));
        }
        first_distinct(finalists, count)
    }

    fn converged(&self) -> bool {
        self.gaussian.mean().is_empty()
            || self.gaussian.sigma() < CONVERGED_SIGMA
            || self.gaussian.is_degenerate()
            || self.flat_generations >= CONVERGED_FLAT_GENERATIONS
    }
}

fn folded(position: &[f64]) -> Vec<f64> {
    position.iter().copied().map(fold).collect()
}
