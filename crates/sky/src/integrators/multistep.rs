//! Linear multistep methods: one evaluation of the forces a step, all steps of one length.
//!
//! They work on second differences of position ("bends"), and add those up twice with compensated
//! sums, which keeps rounding small (Hairer, Lubich and Wanner, Geometric Numerical Integration).
//! Gauss-Radau takes the first steps, since a rough start would spoil all that follows.

use downrange_math::{InstructionSet, Real};

use super::cohort::{COHORT, Cohort};
use super::formulas::{Formula, KNOWN};
use super::interpolation::{Polynomial, integrals, lagrange_basis};
use super::{Front, Pull, Radau, weighted};
use crate::point::Point;

/// In steps from the end of the last one.
static BASIS: [Polynomial<KNOWN>; KNOWN] = lagrange_basis(0.0);

#[derive(Clone)]
pub struct Multistep {
    /// Until the first step of the formula itself.
    starter: Option<Radau>,
    starting_steps: usize,
    started_steps: usize,
    pub cohorts: Vec<Cohort>,
    step_s: f64,
}

impl Multistep {
    pub fn new(formula: &'static Formula, front: &Front, instructions: InstructionSet) -> Self {
        let cohort = |points: &[Point]| Cohort::new(formula, points.len(), instructions);
        let mut method = Self {
            starter: Some(Radau::default()),
            starting_steps: KNOWN - 1,
            started_steps: 0,
            cohorts: front.points.chunks(COHORT).map(cohort).collect(),
            step_s: 0.0,
        };
        method.remember(front);
        method
    }

    /// Leaves this many more steps to the starter, so that a step which turns out to be too long
    /// shows in the roughness before it has done any harm.
    pub fn on_probation(self, steps: usize) -> Self {
        Self { starting_steps: self.starting_steps + steps, ..self }
    }

    pub fn step(&mut self, front: &mut Front, step_s: f64, pull: &mut Pull) {
        self.step_s = step_s;
        match &mut self.starter {
            Some(starter) if self.started_steps < self.starting_steps => {
                self.started_steps += 1;
                let before = front.points.clone();
                starter.step(front, step_s, pull);
                let moves = before.chunks(COHORT).zip(front.points.chunks(COHORT));
                for (cohort, (before, after)) in self.cohorts.iter_mut().zip(moves) {
                    cohort.learn(before, after);
                }
            }
            _ => {
                self.starter = None;
                for (cohort, points) in self.cohorts.iter_mut().zip(front.points.chunks_mut(COHORT))
                {
                    cohort.extrapolate(points, step_s);
                }
                front.feel(pull);
            }
        }
        self.remember(front);
    }

    /// From then on, a step is nothing but that of each cohort.
    pub fn has_started(&self) -> bool {
        self.starter.is_none()
    }

    fn remember(&mut self, front: &Front) {
        for (cohort, own) in self.cohorts.iter_mut().zip(front.accelerations.chunks(COHORT)) {
            cohort.remember(own);
        }
    }

    /// That of the roughest cohort. It is 0 until enough accelerations are known.
    pub fn roughness(&self, weight: impl Fn(usize) -> f64) -> f64 {
        if self.started_steps + 1 < KNOWN {
            return 0.0;
        }
        let cohorts = (0..).step_by(COHORT).zip(&self.cohorts);
        let each = cohorts.map(|(first, cohort)| cohort.roughness(|body| weight(first + body)));
        each.fold(0.0, Real::larger)
    }

    pub fn point_at(&self, front: &Front, body: usize, fraction: f64) -> Point {
        match &self.starter {
            Some(starter) => starter.point_at(body, fraction),
            None => self.interpolator(front, fraction)(body),
        }
    }

    pub fn points_at(&self, front: &Front, fraction: f64, pull: &mut Pull) -> Vec<Point> {
        match &self.starter {
            Some(starter) => starter.points_at(fraction, pull),
            None => (0..front.points.len()).map(self.interpolator(front, fraction)).collect(),
        }
    }

    /// The path through both ends of the step that has the known accelerations.
    fn interpolator(&self, front: &Front, fraction: f64) -> impl Fn(usize) -> Point {
        let (x, step_s) = (fraction - 1.0, self.step_s);
        let (once, twice) = (integrals(&BASIS, 1, x), integrals(&BASIS, 2, x));
        let whole = const { integrals(&BASIS, 2, -1.0) };
        move |body| {
            let (stride, past) = self.cohorts[body / COHORT].past(body % COHORT);
            let (end, sum) = (front.points[body], |weights| weighted(weights, &past) * step_s);
            let end_velocity = stride * step_s.inverse() + sum(&whole);
            let offset = end.offset + (end_velocity * x + sum(&twice)) * step_s;
            Point { base: end.base, offset, velocity: end_velocity + sum(&once) }
        }
    }
}
