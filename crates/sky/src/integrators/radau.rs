//! Everhart's Gauss-Radau method (1985), of order 15, with compensated sums as in IAS15 (Rein and
//! Spiegel, 2015). Each step may have a length of its own.
//!
//! The acceleration over a step is a polynomial through eight nodes. It is found by sweeping over
//! them, with positions from the polynomial so far, until it no longer changes.

use downrange_math::{Real, Vec3};

use super::interpolation::{Polynomial, integrals, newton_basis};
use super::{Front, Pull, weighted};
use crate::point::{Point, two_sum};

const NODES: [f64; 8] = [
    0.0,
    0.056_262_560_536_922_15,
    0.180_240_691_736_892_36,
    0.352_624_717_113_169_6,
    0.547_153_626_330_555_4,
    0.734_210_177_215_410_5,
    0.885_320_946_839_095_8,
    0.977_520_613_561_287_5,
];
const BASIS: [Polynomial<8>; 8] = newton_basis(NODES);
const END: Weights = Weights::at(1.0);
static AT_NODES: [Weights; 8] = {
    let (mut weights, mut node) = ([END; 8], 0);
    while node < 8 {
        weights[node] = Weights::at(NODES[node]);
        node += 1;
    }
    weights
};
/// One over the distance from each node to each earlier one.
static PER_GAP: [[f64; 8]; 8] = {
    let (mut per_gap, mut cell) = ([[0.0; 8]; 8], 0);
    while cell < 64 {
        if cell % 8 < cell / 8 {
            per_gap[cell / 8][cell % 8] = 1.0 / (NODES[cell / 8] - NODES[cell % 8]);
        }
        cell += 1;
    }
    per_gap
};

/// A sweep that changes the accelerations by less than this share leaves an error below rounding.
const SETTLED: f64 = 1e-10;
const MOST_SWEEPS: usize = 12;

#[derive(Clone, Default)]
pub struct Radau {
    arcs: Vec<Arc>,
    step_s: f64,
}

/// One body over one step.
#[derive(Clone, Copy, Default)]
struct Arc {
    start: Point,
    /// What rounding has kept out of the velocity, at the start and at the end.
    slips: [Vec3; 2],
    /// The acceleration, in Newton's basis: its divided differences.
    terms: [Vec3; 8],
    /// The acceleration at the last node, in the last sweep.
    last: Vec3,
}

/// The basis integrated once and twice, up to a fraction of the step.
#[derive(Clone, Copy)]
struct Weights {
    fraction: f64,
    once: [f64; 8],
    twice: [f64; 8],
}

impl Weights {
    const fn at(fraction: f64) -> Self {
        let (once, twice) = (integrals(&BASIS, 1, fraction), integrals(&BASIS, 2, fraction));
        Self { fraction, once, twice }
    }
}

impl Arc {
    /// The distance coasted, the rest of the distance, and the velocity gained.
    #[inline(always)]
    fn gains(&self, weights: &Weights, step_s: f64) -> [Vec3; 3] {
        let time_s = weights.fraction * step_s;
        let fallen = weighted(&weights.twice, &self.terms) * step_s * step_s;
        let gained = weighted(&weights.once, &self.terms) * step_s;
        [self.start.velocity * time_s, fallen + self.slips[0] * time_s, gained + self.slips[0]]
    }

    #[inline(always)]
    fn point_at(&self, weights: &Weights, step_s: f64) -> Point {
        let [coasted, fallen, gained] = self.gains(weights, step_s);
        let Point { base, offset, velocity } = self.start;
        Point { base, offset: offset + fallen + coasted, velocity: velocity + gained }
    }

    /// Bends the polynomial to pass through this acceleration at this node.
    #[inline(always)]
    fn fit(&mut self, node: usize, acceleration: Vec3) {
        let earlier = self.terms.iter().zip(&PER_GAP[node]).take(node);
        self.terms[node] = earlier.fold(acceleration, |rest, (&term, &per)| (rest - term) * per);
    }
}

impl Radau {
    pub fn step(&mut self, front: &mut Front, step_s: f64, pull: &mut Pull) {
        if self.arcs.is_empty() {
            self.arcs.resize(front.points.len(), Arc::default());
        } else {
            self.guess(1.0, step_s / self.step_s);
        }
        for (body, arc) in self.arcs.iter_mut().enumerate() {
            (arc.start, arc.terms[0]) = (front.points[body], front.accelerations[body]);
            arc.slips[0] = arc.slips[1];
        }
        self.solve(front, step_s, pull);
        front.feel(pull);
    }

    pub fn point_at(&self, body: usize, fraction: f64) -> Point {
        self.arcs[body].point_at(&Weights::at(fraction), self.step_s)
    }

    /// The polynomial is of order 15 only at its end, so this takes a shorter step of its own.
    pub fn points_at(&self, fraction: f64, pull: &mut Pull) -> Vec<Point> {
        let mut front = Front::unfelt(vec![Point::default(); self.arcs.len()]);
        let mut shorter = self.clone();
        shorter.guess(0.0, fraction);
        shorter.solve(&mut front, fraction * self.step_s, pull);
        front.points
    }

    /// Takes the polynomials over a new step, whose start and length are in units of the last.
    fn guess(&mut self, start: f64, length: f64) {
        let bases = NODES.map(|node| {
            let mut product = 1.0;
            NODES.map(|root| {
                let before = product;
                product *= start + length * node - root;
                before
            })
        });
        for arc in &mut self.arcs {
            let terms = arc.terms;
            for (node, basis) in bases.iter().enumerate() {
                arc.last = weighted(basis, &terms);
                arc.fit(node, arc.last);
            }
        }
    }

    /// Leaves the points at the end of the step in `front`.
    fn solve(&mut self, front: &mut Front, step_s: f64, pull: &mut Pull) {
        self.step_s = step_s;
        let mut change_before = f64::INFINITY;
        for _ in 0..MOST_SWEEPS {
            let change = self.sweep(front, pull);
            // Where pulls cancel, what is left is rounding, and never settles.
            if change <= SETTLED.squared() || change >= change_before {
                break;
            }
            change_before = change;
        }
        for (arc, point) in self.arcs.iter_mut().zip(&mut front.points) {
            let [coasted, fallen, gained] = arc.gains(&END, step_s);
            *point = arc.start;
            point.shift(coasted, fallen);
            (point.velocity, arc.slips[1]) = two_sum(point.velocity, gained);
        }
    }

    /// Returns the square of the greatest relative change at the last node.
    fn sweep(&mut self, front: &mut Front, pull: &mut Pull) -> f64 {
        for (node, weights) in AT_NODES.iter().enumerate().skip(1) {
            for (arc, point) in self.arcs.iter().zip(&mut front.points) {
                *point = arc.point_at(weights, self.step_s);
            }
            front.feel(pull);
            for (arc, &acceleration) in self.arcs.iter_mut().zip(&front.accelerations) {
                arc.fit(node, acceleration);
            }
        }
        let mut greatest = 0.0;
        for (arc, &acceleration) in self.arcs.iter_mut().zip(&front.accelerations) {
            let size = acceleration.length_squared() + arc.terms[0].length_squared();
            greatest = ((acceleration - arc.last).length_squared() / size).at_least(greatest);
            arc.last = acceleration;
        }
        greatest
    }
}
