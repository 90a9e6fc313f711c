//! What a multistep method remembers of some bodies, and their share of its step.

use downrange_math::{InstructionSet, Real, Vec3};

use super::formulas::{ECHOES, Formula, KNOWN, TWELFTH_DIFFERENCE};
use super::history::{Extrapolation, History, Row};
use crate::point::{Point, two_sum};

/// The bodies of a cohort. All that it remembers fits in a core's own cache.
pub const COHORT: usize = 128;

#[derive(Clone)]
pub struct Cohort {
    formula: &'static Formula,
    accelerations: History<KNOWN>,
    bends: History<ECHOES>,
    /// Each body's last displacement, and what rounding has kept out of it.
    strides: Vec<(Vec3, Vec3)>,
    /// The sums of `FORESIGHT` and `TWELFTH_DIFFERENCE`, from before the last step.
    gains: Row,
    differences: Row,
}

impl Cohort {
    pub fn new(formula: &'static Formula, bodies: usize, instructions: InstructionSet) -> Self {
        Self {
            formula,
            accelerations: History::new(bodies, instructions),
            bends: History::new(bodies, instructions),
            strides: vec![Default::default(); bodies],
            gains: Row::new(bodies),
            differences: Row::new(bodies),
        }
    }

    /// Ends a step.
    pub fn remember(&mut self, accelerations: &[Vec3]) {
        self.accelerations.push(accelerations.iter().copied());
    }

    /// From a step that another method took.
    pub fn learn(&mut self, before: &[Point], after: &[Point]) {
        let bodies = self.strides.iter_mut().zip(before.iter().zip(after));
        self.bends.push(bodies.map(|(last, (before, after))| {
            let (large, lost) = two_sum(after.base, -before.base);
            let stride = two_sum(large, lost + (after.offset - before.offset));
            let earlier = std::mem::replace(last, stride);
            (stride.0 - earlier.0) + (stride.1 - earlier.1)
        }));
        self.accelerations.sum(&TWELFTH_DIFFERENCE, &mut self.differences);
    }

    pub fn extrapolate(&mut self, points: &mut [Point], step_s: f64) {
        let Self { formula, bends, accelerations, gains, differences, strides } = self;
        let (scale, per_step) = (step_s * step_s / formula.divisor, step_s.inverse());
        Extrapolation { formula, scale, accelerations, bends, gains, differences }.work_out();
        let bodies = points.iter_mut().zip(strides).zip(bends.newest().zip(gains.vectors()));
        for ((point, stride), (bend, gain)) in bodies {
            *stride = two_sum(stride.0, stride.1 + bend);
            point.shift(stride.0, stride.1);
            point.velocity = stride.0 * per_step + gain * step_s;
        }
    }

    /// How far the accelerations are from a polynomial that the formula would follow exactly: the
    /// greatest twelfth difference, relative to the acceleration and times the body's weight.
    pub fn roughness(&self, weight: impl Fn(usize) -> f64) -> f64 {
        let bodies = self.differences.vectors().zip(self.accelerations.newest());
        let mut greatest = 0.0;
        for (body, (earlier, now)) in (0..self.strides.len()).zip(bodies) {
            let difference = (earlier + now).length_squared() * weight(body).squared();
            if difference > greatest * now.length_squared() {
                // An acceleration may pass through zero, so an earlier one counts too.
                let earlier = self.accelerations.get(body, KNOWN - 1).length_squared();
                greatest = (difference / now.length_squared().larger(earlier)).at_least(greatest);
            }
        }
        greatest.sqrt()
    }

    /// A body's last displacement, and its accelerations from the newest on.
    pub fn past(&self, body: usize) -> (Vec3, [Vec3; KNOWN]) {
        (self.strides[body].0, std::array::from_fn(|back| self.accelerations.get(body, back)))
    }
}
