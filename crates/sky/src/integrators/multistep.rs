//! Linear multistep methods: one evaluation of the forces a step, all steps of one length.
//!
//! They work on second differences of position ("bends"), and add those up twice with compensated
//! sums, which keeps rounding small (Hairer, Lubich and Wanner, Geometric Numerical Integration).
//! Gauss-Radau takes the first steps, since a rough start would spoil all that follows.

use downrange_math::{InstructionSet, Real, Vec3};

use super::history::{Extrapolation, History, Row};
use super::interpolation::{Polynomial, integrals, lagrange_basis};
use super::{Front, Pull, Radau, weighted};
use crate::point::{Point, two_sum};

/// `bend[n] = h² / divisor Σ kicks[k] a[n - k] - Σ echoes[k] bend[n - 1 - k]`
pub struct Formula {
    kicks: [f64; 11],
    divisor: f64,
    echoes: [f64; 10],
}

/// Störmer's explicit method on nine accelerations, of order 9. Its energy drifts steadily.
pub static STORMER_9: Formula = Formula {
    kicks: [
        5_537_111.0,
        -9_209_188.0,
        21_390_668.0,
        -31_323_196.0,
        30_831_050.0,
        -20_332_636.0,
        8_646_188.0,
        -2_148_868.0,
        237_671.0,
        0.0,
        0.0,
    ],
    divisor: 3_628_800.0,
    echoes: [0.0; 10],
};

/// The symmetric method of order 12 by Quinlan and Tremaine (1990). Its energy does not drift, but
/// it is unstable below about 40 steps an orbit.
pub static QUINLAN_TREMAINE_12: Formula = Formula {
    kicks: [
        90_987_349.0,
        -229_596_838.0,
        812_627_169.0,
        -1_628_539_944.0,
        2_714_971_338.0,
        -3_041_896_548.0,
        2_714_971_338.0,
        -1_628_539_944.0,
        812_627_169.0,
        -229_596_838.0,
        90_987_349.0,
    ],
    divisor: 53_222_400.0,
    echoes: [0.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0.0, 1.0],
};

/// The accelerations that dense output passes through.
const KNOWN: usize = 13;
/// In steps from the end of the last one.
static BASIS: [Polynomial<KNOWN>; KNOWN] = lagrange_basis(0.0);
/// For the velocity at the end of a step, before the acceleration there is known.
const FORESIGHT: [f64; 8] = integrals(&lagrange_basis(-1.0), 2, -1.0);
/// The twelfth difference is the newest acceleration plus this sum of the earlier ones.
const TWELFTH_DIFFERENCE: [f64; KNOWN - 1] =
    [-12.0, 66.0, -220.0, 495.0, -792.0, 924.0, -792.0, 495.0, -220.0, 66.0, -12.0, 1.0];

#[derive(Clone)]
pub struct Multistep {
    formula: &'static Formula,
    /// Until the first step of the formula itself.
    starter: Option<Radau>,
    starting_steps: usize,
    accelerations: History<KNOWN>,
    bends: History<10>,
    /// Each body's last displacement, and what rounding has kept out of it.
    strides: Vec<(Vec3, Vec3)>,
    /// The sums of `FORESIGHT` and `TWELFTH_DIFFERENCE`, from before the last step.
    gains: Row,
    differences: Row,
    steps: usize,
    step_s: f64,
}

impl Multistep {
    pub fn new(formula: &'static Formula, front: &Front, instructions: InstructionSet) -> Self {
        let bodies = front.points.len();
        let mut method = Self {
            formula,
            starter: Some(Radau::default()),
            starting_steps: KNOWN - 1,
            accelerations: History::new(bodies, instructions),
            bends: History::new(bodies, instructions),
            strides: vec![Default::default(); bodies],
            gains: Row::new(bodies),
            differences: Row::new(bodies),
            steps: 0,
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
        self.steps += 1;
        match &mut self.starter {
            Some(starter) if self.steps <= self.starting_steps => {
                let before = front.points.clone();
                starter.step(front, step_s, pull);
                self.learn(&before, &front.points);
                self.accelerations.sum(&TWELFTH_DIFFERENCE, &mut self.differences);
            }
            _ => {
                self.starter = None;
                self.extrapolate(&mut front.points);
                front.feel(pull);
            }
        }
        self.remember(front);
    }

    fn remember(&mut self, front: &Front) {
        self.accelerations.push(front.accelerations.iter().copied());
    }

    fn learn(&mut self, before: &[Point], after: &[Point]) {
        let bodies = self.strides.iter_mut().zip(before.iter().zip(after));
        self.bends.push(bodies.map(|(last, (before, after))| {
            let (large, lost) = two_sum(after.base, -before.base);
            let stride = two_sum(large, lost + (after.offset - before.offset));
            let earlier = std::mem::replace(last, stride);
            (stride.0 - earlier.0) + (stride.1 - earlier.1)
        }));
    }

    fn extrapolate(&mut self, points: &mut [Point]) {
        let (Formula { kicks, divisor, echoes }, step_s) = (self.formula, self.step_s);
        let (scale, per_step) = (step_s * step_s / divisor, step_s.inverse());
        let Self { bends, accelerations, gains, differences, strides, .. } = self;
        let (foresight, difference) =
            ((&FORESIGHT, &mut *gains), (&TWELFTH_DIFFERENCE, differences));
        Extrapolation { bends, accelerations, echoes, kicks, scale, foresight, difference }
            .work_out();
        let bodies = points.iter_mut().zip(strides).zip(bends.newest().zip(gains.vectors()));
        for ((point, stride), (bend, gain)) in bodies {
            *stride = two_sum(stride.0, stride.1 + bend);
            point.shift(stride.0, stride.1);
            point.velocity = stride.0 * per_step + gain * step_s;
        }
    }

    /// How far the accelerations are from a polynomial that the formula would follow exactly: the
    /// greatest twelfth difference, relative to the acceleration and times the body's weight. It is
    /// 0 until enough are known.
    pub fn roughness(&self, front: &Front, weight: impl Fn(usize) -> f64) -> f64 {
        if self.steps + 1 < KNOWN {
            return 0.0;
        }
        let bodies = self.differences.vectors().zip(&front.accelerations).enumerate();
        let mut greatest = 0.0;
        for (body, (earlier, &now)) in bodies {
            let difference = (earlier + now).length_squared() * weight(body).squared();
            if difference > greatest * now.length_squared() {
                // An acceleration may pass through zero, so an earlier one counts too.
                let earlier = self.accelerations.get(body, KNOWN - 1).length_squared();
                greatest = (difference / now.length_squared().larger(earlier)).at_least(greatest);
            }
        }
        greatest.sqrt()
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
            let past: [Vec3; KNOWN] =
                std::array::from_fn(|back| self.accelerations.get(body, back));
            let sum = |weights| weighted(weights, &past) * step_s;
            let (end, stride) = (front.points[body], self.strides[body].0);
            let end_velocity = stride * step_s.inverse() + sum(&whole);
            let offset = end.offset + (end_velocity * x + sum(&twice)) * step_s;
            Point { base: end.base, offset, velocity: end_velocity + sum(&once) }
        }
    }
}
