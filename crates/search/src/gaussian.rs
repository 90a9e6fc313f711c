//! The distribution that CMA-ES samples, and how it learns from ranked samples.
//!
//! The method, symbols and default rates are those of Hansen's "The CMA Evolution Strategy: A
//! Tutorial", with positive weights only. Lengths are shares of a gene's range.

use downrange_math::{Real, Stream, exp, ln};

use crate::eigen::{Eigen, identity};

/// Wider samples fold over so often that their ranks say little about direction.
const MAX_DEVIATION: f64 = 0.3;
const MIN_SIGMA: f64 = 1e-12;
/// Rounding swamps eigenvalues that are much smaller, since the largest is about 1.
const MIN_EIGENVALUE: f64 = 1e-14;

/// What depends only on the dimension and the population.
#[derive(Clone, Debug)]
struct Rates {
    /// For the better half, best first. They sum to 1.
    weights: Vec<f64>,
    mu_eff: f64,
    c_sigma: f64,
    d_sigma: f64,
    c_c: f64,
    c_1: f64,
    c_mu: f64,
    /// The mean length of a standard normal vector.
    chi: f64,
    /// The length of the step-size path above which sigma is clearly still too small.
    long_path: f64,
}

impl Rates {
    fn new(dimension: usize, population: usize) -> Self {
        let n = dimension.max(1) as f64;
        let middle = (population + 1) as f64 / 2.0;
        let raw: Vec<f64> = (1..=population / 2).map(|rank| ln(middle / rank as f64)).collect();
        let total: f64 = raw.iter().sum();
        let weights: Vec<f64> = raw.iter().map(|weight| weight / total).collect();
        let mu_eff = 1.0 / squared_length(&weights);
        let c_sigma = (mu_eff + 2.0) / (n + mu_eff + 5.0);
        let c_1 = 2.0 / ((n + 1.3).squared() + mu_eff);
        let c_mu = 2.0 * (mu_eff - 2.0 + 1.0 / mu_eff) / ((n + 2.0).squared() + mu_eff);
        let chi = n.sqrt() * (1.0 - 1.0 / (4.0 * n) + 1.0 / (21.0 * n * n));
        let surplus = (((mu_eff - 1.0) / (n + 1.0)).sqrt() - 1.0).at_least(0.0);
        Self {
            weights,
            mu_eff,
            c_sigma,
            d_sigma: 1.0 + 2.0 * surplus + c_sigma,
            c_c: (4.0 + mu_eff / n) / (n + 4.0 + 2.0 * mu_eff / n),
            c_1,
            c_mu: c_mu.at_most(1.0 - c_1),
            chi,
            long_path: (1.4 + 2.0 / (n + 1.0)) * chi,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Sample {
    /// `y = B D z`: the offset from the mean, in sigmas.
    step: Vec<f64>,
    /// `C^(-1/2) y = B z`.
    whitened: Vec<f64>,
    pub position: Vec<f64>,
}

#[derive(Clone, Debug)]
pub struct Gaussian {
    rates: Rates,
    mean: Vec<f64>,
    sigma: f64,
    /// Its largest diagonal entry is kept at 1.
    covariance: Vec<Vec<f64>>,
    axes: Eigen,
    path_sigma: Vec<f64>,
    path_c: Vec<f64>,
    /// The variance of `path_sigma` under random selection, which grows from 0 to 1.
    path_variance: f64,
}

impl Gaussian {
    pub fn new(mean: Vec<f64>, sigma: f64, population: usize) -> Self {
        let dimension = mean.len();
        let covariance = identity(dimension);
        Self {
            rates: Rates::new(dimension, population),
            mean,
            sigma: sigma.at_least(MIN_SIGMA).at_most(MAX_DEVIATION),
            axes: Eigen::of(&covariance),
            covariance,
            path_sigma: vec![0.0; dimension],
            path_c: vec![0.0; dimension],
            path_variance: 0.0,
        }
    }

    pub fn mean(&self) -> &[f64] {
        &self.mean
    }

    /// The standard deviation of the widest coordinate.
    pub fn sigma(&self) -> f64 {
        self.sigma
    }

    /// Whether some direction is as thin, beside the widest, as the arithmetic allows.
    pub fn is_degenerate(&self) -> bool {
        self.axes.values.iter().any(|&value| value < 2.0 * MIN_EIGENVALUE)
    }

    pub fn sample(&self, stream: &mut Stream) -> Sample {
        let mut step = vec![0.0; self.mean.len()];
        let mut whitened = step.clone();
        for (value, axis) in self.axes.values.iter().zip(&self.axes.vectors) {
            let z = stream.normal();
            blend(&mut step, 1.0, z * value.sqrt(), axis);
            blend(&mut whitened, 1.0, z, axis);
        }
        let mut position = self.mean.clone();
        blend(&mut position, 1.0, self.sigma, &step);
        Sample { step, whitened, position }
    }

    /// Learns from one generation's samples, best first.
    pub fn update(&mut self, ranked: &[&Sample]) {
        let Rates { ref weights, mu_eff, c_sigma, d_sigma, c_c, c_1, c_mu, chi, long_path } =
            self.rates;
        let mut step = vec![0.0; self.mean.len()];
        let mut whitened = step.clone();
        for (&weight, sample) in weights.iter().zip(ranked) {
            blend(&mut step, 1.0, weight, &sample.step);
            blend(&mut whitened, 1.0, weight, &sample.whitened);
        }
        blend(&mut self.mean, 1.0, self.sigma, &step);

        let renewal = |rate: f64| rate * (2.0 - rate);
        blend(&mut self.path_sigma, 1.0 - c_sigma, (renewal(c_sigma) * mu_eff).sqrt(), &whitened);
        self.path_variance += renewal(c_sigma) * (1.0 - self.path_variance);
        let path_length = squared_length(&self.path_sigma).sqrt();
        let h_sigma = f64::from(path_length < long_path * self.path_variance.sqrt());
        blend(&mut self.path_c, 1.0 - c_c, h_sigma * (renewal(c_c) * mu_eff).sqrt(), &step);

        let kept = 1.0 - c_1 - c_mu + c_1 * (1.0 - h_sigma) * renewal(c_c);
        for (i, row) in self.covariance.iter_mut().enumerate() {
            for (j, entry) in row.iter_mut().enumerate() {
                let rank_one = self.path_c[i] * self.path_c[j];
                let products = ranked.iter().map(|sample| sample.step[i] * sample.step[j]);
                let rank_mu: f64 = weights.iter().zip(products).map(|(w, yy)| w * yy).sum();
                *entry = kept * *entry + c_1 * rank_one + c_mu * rank_mu;
            }
        }
        self.scale(exp(c_sigma / d_sigma * (path_length / chi - 1.0)));
    }

    /// Multiplies sigma by `factor`, within the limits on size and shape.
    pub fn scale(&mut self, factor: f64) {
        // Each coordinate is capped alone, so that an irrelevant one does not hold back the others.
        // Moving the overall size into sigma stops it and the covariance drifting apart for ever.
        let cap = MAX_DEVIATION / (self.sigma * factor);
        let deviations: Vec<f64> =
            self.covariance.iter().enumerate().map(|(i, row)| row[i].sqrt()).collect();
        let widest = deviations.iter().fold(0.0, |widest: f64, &d| widest.at_least(d)).at_most(cap);
        let gains: Vec<f64> = deviations.iter().map(|d| (cap / d).at_most(1.0) / widest).collect();
        for ((row, path), gain) in self.covariance.iter_mut().zip(&mut self.path_c).zip(&gains) {
            *path *= gain;
            for (entry, other_gain) in row.iter_mut().zip(&gains) {
                *entry *= gain * other_gain;
            }
        }
        self.sigma = (self.sigma * factor * widest).at_least(MIN_SIGMA);

        self.axes = Eigen::of(&self.covariance);
        let lift = self.axes.values.iter().fold(0.0, |l: f64, v| l.at_least(MIN_EIGENVALUE - v));
        for (i, value) in self.axes.values.iter_mut().enumerate() {
            *value += lift;
            self.covariance[i][i] += lift;
        }
    }
}

/// `vector = kept vector + gain other`.
fn blend(vector: &mut [f64], kept: f64, gain: f64, other: &[f64]) {
    for (x, y) in vector.iter_mut().zip(other) {
        *x = kept * *x + gain * y;
    }
}

fn squared_length(vector: &[f64]) -> f64 {
    vector.iter().map(|x| x * x).sum()
}
