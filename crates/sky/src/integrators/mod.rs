//! Methods for x'' = a(x, v). They know nothing of gravity, and do not choose their steps.
//!
//! Each can give any body's state at any fraction of its last step.

mod cohort;
mod formulas;
mod history;
mod interpolation;
mod leapfrog;
mod multistep;
mod radau;

use downrange_math::Vec3;

pub use self::cohort::{COHORT, Cohort};
pub use self::formulas::{Formula, QUINLAN_TREMAINE_12, STORMER_9};
pub use self::leapfrog::Leapfrog;
pub use self::multistep::Multistep;
pub use self::radau::Radau;
use crate::point::Point;

/// Writes the accelerations of these points.
pub type Pull<'a> = dyn FnMut(&[Point], &mut [Vec3]) + 'a;

/// The state at the end of the last step.
#[derive(Clone)]
pub struct Front {
    pub points: Vec<Point>,
    pub accelerations: Vec<Vec3>,
}

impl Front {
    pub fn new(points: Vec<Point>, pull: &mut Pull) -> Self {
        let mut front = Self::unfelt(points);
        front.feel(pull);
        front
    }

    /// The accelerations are yet to be written.
    pub fn unfelt(points: Vec<Point>) -> Self {
        Self { accelerations: vec![Vec3::ZERO; points.len()], points }
    }

    pub fn is_finite(&self) -> bool {
        self.accelerations.iter().map(|a| a.x + a.y + a.z).sum::<f64>().is_finite()
    }

    fn feel(&mut self, pull: &mut Pull) {
        pull(&self.points, &mut self.accelerations);
    }
}

#[derive(Clone)]
pub enum Method {
    Radau(Radau),
    Multistep(Multistep),
    Leapfrog(Leapfrog),
}

impl Method {
    /// A multistep method must be given the same step each time.
    pub fn step(&mut self, front: &mut Front, step_s: f64, pull: &mut Pull) {
        match self {
            Self::Radau(method) => method.step(front, step_s, pull),
            Self::Multistep(method) => method.step(front, step_s, pull),
            Self::Leapfrog(method) => method.step(front, step_s, pull),
        }
    }

    /// Dense output: cheap, and good to about 1e-10 of the orbit.
    pub fn point_at(&self, front: &Front, body: usize, fraction: f64) -> Point {
        match self {
            Self::Radau(method) => method.point_at(body, fraction),
            Self::Multistep(method) => method.point_at(front, body, fraction),
            Self::Leapfrog(method) => method.point_at(front, body, fraction),
        }
    }

    /// Every body, as accurately as at the end of a step.
    pub fn points_at(&self, front: &Front, fraction: f64, pull: &mut Pull) -> Vec<Point> {
        match self {
            Self::Radau(method) => method.points_at(fraction, pull),
            Self::Multistep(method) => method.points_at(front, fraction, pull),
            Self::Leapfrog(method) => {
                (0..front.points.len()).map(|body| method.point_at(front, body, fraction)).collect()
            }
        }
    }
}

/// From the last to the first, since the last are the smallest.
#[inline(always)]
fn weighted<const N: usize>(weights: &[f64; N], vectors: &[Vec3; N]) -> Vec3 {
    let mut sum = Vec3::ZERO;
    for k in (0..N).rev() {
        sum = sum + vectors[k] * weights[k];
    }
    sum
}

#[cfg(test)]
mod tests;
