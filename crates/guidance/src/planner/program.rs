//! A second-order cone program, written as arithmetic on its unknowns and solved by Clarabel.
//!
//! With zero, non-negative and second-order cones, Clarabel 0.11.1 gives the same bits everywhere.
//! Its logarithms serve other cones only, its one power is a cube that compiles to two products,
//! `min` and `max` can differ only in the sign of a zero, and its hash maps and clock feed nothing
//! but statistics while there is no time limit.

use std::ops::{Add, Mul, Sub};

use clarabel::algebra::CscMatrix;
use clarabel::solver::{DefaultSettings, DefaultSolver, IPSolver, SolverStatus, SupportedConeT};

/// The longest expression is a step of position, with 15.
const MAX_TERMS: usize = 16;
const MAX_ITERATIONS: u32 = 100;

/// A constant plus a weighted sum of a few unknowns.
#[derive(Clone, Copy, Debug, Default)]
pub struct Affine {
    constant: f64,
    count: usize,
    unknowns: [u32; MAX_TERMS],
    weights: [f64; MAX_TERMS],
}

impl Affine {
    pub fn known(constant: f64) -> Self {
        Self { constant, ..Self::default() }
    }

    pub fn value(&self, solution: &[f64]) -> f64 {
        self.terms().fold(self.constant, |sum, (unknown, weight)| sum + weight * solution[unknown])
    }

    fn terms(&self) -> impl Iterator<Item = (usize, f64)> {
        (0..self.count).map(|term| (self.unknowns[term] as usize, self.weights[term]))
    }
}

impl Add for Affine {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self.constant += other.constant;
        for (unknown, weight) in other.terms().filter(|term| term.1 != 0.0) {
            let place = self.terms().position(|term| term.0 == unknown).unwrap_or(self.count);
            self.unknowns[place] = unknown as u32;
            self.weights[place] += weight;
            self.count = self.count.max(place + 1);
        }
        self
    }
}

impl Sub for Affine {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Add<f64> for Affine {
    type Output = Self;

    fn add(self, constant: f64) -> Self {
        Self { constant: self.constant + constant, ..self }
    }
}

impl Sub<f64> for Affine {
    type Output = Self;

    fn sub(self, constant: f64) -> Self {
        self + -constant
    }
}

impl Mul<f64> for Affine {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        let weights = self.weights.map(|weight| weight * factor);
        Self { constant: self.constant * factor, weights, ..self }
    }
}

/// How closely a program is solved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Precision {
    /// For a plan that feedback will correct.
    Rough,
    Fine,
}

/// Every unknown and constraint comes with its `unit`, a typical size, so that the solver sees
/// numbers near 1.
#[derive(Default)]
pub struct Program {
    /// The row and weight of each use of each unknown.
    columns: Vec<Vec<(usize, f64)>>,
    constants: Vec<f64>,
    cones: Vec<SupportedConeT<f64>>,
}

impl Program {
    pub fn unknown(&mut self, unit: f64) -> Affine {
        let mut unknown = Affine { count: 1, ..Affine::default() };
        (unknown.unknowns[0], unknown.weights[0]) = (self.columns.len() as u32, unit);
        self.columns.push(Vec::new());
        unknown
    }

    pub fn equal(&mut self, left: Affine, right: Affine, unit: f64) {
        self.add_row(left - right, unit);
        self.cones.push(SupportedConeT::ZeroConeT(1));
    }

    pub fn at_most(&mut self, less: Affine, more: Affine, unit: f64) {
        self.add_row(more - less, unit);
        self.cones.push(SupportedConeT::NonnegativeConeT(1));
    }

    pub fn length_at_most(&mut self, vector: &[Affine], limit: Affine, unit: f64) {
        for &row in [limit].iter().chain(vector) {
            self.add_row(row, unit);
        }
        self.cones.push(SupportedConeT::SecondOrderConeT(vector.len() + 1));
    }

    /// The unknowns, for [`Affine::value`]. `None` if the solver finds no answer.
    pub fn minimise(self, cost: Affine, unit: f64, precision: Precision) -> Option<Vec<f64>> {
        let unknowns = self.columns.len();
        let mut costs = vec![0.0; unknowns];
        cost.terms().for_each(|(unknown, weight)| costs[unknown] = weight / unit);
        let mut starts = vec![0];
        for column in &self.columns {
            starts.push(starts[starts.len() - 1] + column.len());
        }
        let (rows, weights): (_, Vec<f64>) = self.columns.into_iter().flatten().unzip();
        if !weights.iter().chain(&self.constants).chain(&costs).all(|number| number.is_finite()) {
            return None;
        }
        let matrix = CscMatrix::new(self.constants.len(), unknowns, starts, rows, weights);
        let no_squares = CscMatrix::zeros((unknowns, unknowns));
        let settings = settings(precision);
        let mut solver = DefaultSolver::new(
            &no_squares,
            &costs,
            &matrix,
            &self.constants,
            &self.cones,
            settings,
        )
        .ok()?;
        solver.solve();
        matches!(solver.solution.status, SolverStatus::Solved | SolverStatus::AlmostSolved)
            .then_some(solver.solution.x)
    }

    /// Clarabel wants `constants - matrix x` in the cone.
    fn add_row(&mut self, row: Affine, unit: f64) {
        for (unknown, weight) in row.terms().filter(|term| term.1 != 0.0) {
            self.columns[unknown].push((self.constants.len(), -weight / unit));
        }
        self.constants.push(row.constant / unit);
    }
}

fn settings(precision: Precision) -> DefaultSettings<f64> {
    let is_fine = precision == Precision::Fine;
    DefaultSettings {
        verbose: false,
        max_iter: MAX_ITERATIONS,
        tol_gap_abs: if is_fine { 1e-8 } else { 1e-4 },
        tol_gap_rel: if is_fine { 1e-8 } else { 1e-5 },
        tol_feas: if is_fine { 1e-9 } else { 1e-6 },
        equilibrate_enable: is_fine,
        iterative_refinement_enable: is_fine,
        ..DefaultSettings::default()
    }
}
