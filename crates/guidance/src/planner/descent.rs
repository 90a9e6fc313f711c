//! One powered descent as a convex program: the lossless convexification of
//! Acikmese and Ploen (2007), with the free landing point of Blackmore, Acikmese and Scharf (2010).
//!
//! The unknowns at each node are position r, velocity v, thrust over mass u, a bound s on |u|, and
//! the delta-v spent w, which stands for the logarithm of the mass. Then r'' = u + field and
//! w' = s. Axes are east, north and up where it lands.
//!
//! The duration may stretch by a small share d. On the unstretched clock, speeds are then 1 + d
//! times as large and accelerations 1 + 2d, to first order, which keeps the program convex.
//!
//! A miss and a failure to land are allowed, at a high and a far higher price. So there is always
//! an answer, and its cost tells a search which way the duration must go.

use std::array::from_fn;

use downrange_math::{Real, Vec3, exp};

use super::program::{Affine, Precision, Program};
use super::solution::{Knot, Solution};

/// What a miss costs, as a multiple of the speed that covers it in the typical time.
const MISS_PRICE: f64 = 200.0;
/// What a shortfall costs, as a multiple of itself.
const SHORTFALL_PRICE: f64 = 1e4;

/// The acceleration from everything but thrust, to first order in position and velocity.
#[derive(Clone, Copy, Debug, Default)]
pub struct Field {
    pub constant_m_s2: Vec3,
    /// Rows of the two gradients.
    pub per_position: [Vec3; 3],
    pub per_velocity: [Vec3; 3],
}

impl Field {
    pub fn at(&self, position_m: Vec3, velocity_m_s: Vec3) -> Vec3 {
        let row = |i: usize| {
            self.per_position[i].dot(position_m) + self.per_velocity[i].dot(velocity_m_s)
        };
        self.constant_m_s2 + Vec3::from(from_fn(row))
    }
}

/// Keeps the thrust within an angle of a unit vector.
#[derive(Clone, Copy, Debug)]
pub struct Pointing {
    pub axis: Vec3,
    pub cosine: f64,
}

/// What holds at one node.
#[derive(Clone, Debug)]
pub struct Conditions {
    pub field: Field,
    /// The least and the most thrust, over the mass at the start.
    pub thrust_m_s2: [f64; 2],
    /// The thrust limits are exact if this much has been spent by then, and the upper one is safe
    /// always. The rest of it is used only for a stretch.
    pub expected: Knot,
    pub pointing: Vec<Pointing>,
    /// Makes the thrust along this unit vector meet the least thrust, which its bound alone may not.
    pub least_along: Option<Vec3>,
}

/// The ground as a plane: a point's height is `up . point - level_m`.
#[derive(Clone, Copy, Debug)]
pub struct Floor {
    pub up: Vec3,
    pub level_m: f64,
}

#[derive(Clone, Debug)]
pub struct Descent {
    pub duration_s: f64,
    /// The share by which the program may make that longer or shorter.
    pub max_stretch: f64,
    /// Sets the prices, so it must be the same for all the durations that are compared.
    pub typical_s: f64,
    pub position_m: Vec3,
    pub velocity_m_s: Vec3,
    /// It ends at an up of 0, going straight down at this rate.
    pub end_descent_m_s: f64,
    /// East and north. `None` to land anywhere.
    pub target_m: Option<[f64; 2]>,
    pub exhaust_speed_m_s: f64,
    pub available_m_s: f64,
    /// Evenly spaced in time, with one at each end.
    pub nodes: Vec<Conditions>,
    /// At a third and at two thirds of each interval. `None` where the path may go anywhere.
    pub floors: Vec<[Option<Floor>; 2]>,
    /// Where the start too must be above the glide slope, which then limits where it can land.
    pub start_floor: Option<Floor>,
    /// The least height for each metre from the landing point.
    pub glide_slope: f64,
    pub max_speed_m_s: Option<f64>,
}

type Vector = [Affine; 3];

struct Unknowns {
    r: Vector,
    v: Vector,
    u: Vector,
    s: Affine,
    w: Affine,
}

#[derive(Clone, Copy)]
struct Units {
    length: f64,
    speed: f64,
    acceleration: f64,
}

impl Descent {
    pub fn solve(&self, precision: Precision) -> Option<Solution> {
        let (mut program, units) = (Program::default(), self.units());
        let stretch = self.stretch(&mut program);
        let nodes =
            (0..self.nodes.len()).map(|node| self.unknowns(&mut program, node, stretch, units));
        let nodes: Vec<Unknowns> = nodes.collect();
        let shortfall = program.unknown(units.speed);
        self.obey_motion(&mut program, &nodes, stretch, units);
        self.obey_engine(&mut program, &nodes, stretch, units);
        self.obey_limits(&mut program, &nodes, shortfall, units);

        let Unknowns { r, v, w, .. } = nodes.last()?;
        let end_descent = (stretch + 1.0) * self.end_descent_m_s;
        let unfinished = [r[2] * self.typical_s.inverse(), v[0], v[1], v[2] + end_descent];
        program.length_at_most(&unfinished, shortfall, units.speed);
        program.at_most(*w, Affine::known(self.available_m_s), units.speed);
        let miss = self.target_m.map_or(Affine::default(), |[east, north]| {
            let miss = program.unknown(units.length) + self.distance_m();
            program.length_at_most(&[r[0] - east, r[1] - north], miss, units.length);
            miss
        });
        let cost = *w + miss * (MISS_PRICE / self.typical_s) + shortfall * SHORTFALL_PRICE;

        let found = program.minimise(cost, units.speed, precision)?;
        let vector = |parts: &Vector| Vec3::from(parts.map(|part| part.value(&found)));
        let pace = (1.0 + stretch.value(&found)).inverse();
        let knot = |node: &Unknowns| Knot {
            position_m: vector(&node.r),
            velocity_m_s: vector(&node.v) * pace,
            thrust_m_s2: vector(&node.u) * pace.squared(),
            charged_m_s2: node.s.value(&found) * pace.squared(),
            spent_m_s: node.w.value(&found),
        };
        let (end_m, spent_m_s) = (vector(r), w.value(&found));
        let miss_m = self.target_m.map_or(0.0, |target_m| level_distance_m(end_m, target_m));
        let shortfall_m_s = shortfall.value(&found).at_least(0.0);
        Some(Solution {
            duration_s: self.duration_s / pace,
            knots: nodes.iter().map(knot).collect(),
            miss_m,
            shortfall_m_s,
            cost_m_s: price_m_s(spent_m_s, miss_m, shortfall_m_s, self.typical_s),
        })
    }

    fn step_s(&self) -> f64 {
        self.duration_s / (self.nodes.len() - 1) as f64
    }

    fn distance_m(&self) -> f64 {
        self.target_m.map_or(0.0, |target_m| level_distance_m(self.position_m, target_m))
    }

    fn units(&self) -> Units {
        let time = self.duration_s;
        let crossing = (self.distance_m() + self.position_m.z.abs()) / time;
        let falling =
            self.nodes[self.nodes.len() - 1].field.at(Vec3::ZERO, Vec3::ZERO).length() * time;
        let speed = (crossing + falling).at_most(self.available_m_s) + self.velocity_m_s.length();
        let speed = speed.at_least(1e-3);
        Units { length: speed * time, speed, acceleration: speed / time }
    }

    fn stretch(&self, program: &mut Program) -> Affine {
        if self.max_stretch == 0.0 {
            return Affine::default();
        }
        let (stretch, most) = (program.unknown(1.0), Affine::known(self.max_stretch));
        program.at_most(stretch, most, 1.0);
        program.at_most(stretch * -1.0, most, 1.0);
        stretch
    }

    fn unknowns(
        &self,
        program: &mut Program,
        node: usize,
        stretch: Affine,
        units: Units,
    ) -> Unknowns {
        let start_stretch = if node == 0 { stretch } else { Affine::default() };
        let mut state = |at_start: f64, unit| match node {
            0 => Affine::known(at_start),
            _ => program.unknown(unit) + at_start,
        };
        Unknowns {
            r: <[f64; 3]>::from(self.position_m).map(|start| state(start, units.length)),
            v: <[f64; 3]>::from(self.velocity_m_s)
                .map(|start| state(start, units.speed) + start_stretch * start),
            w: state(0.0, units.speed),
            u: from_fn(|_| program.unknown(units.acceleration)),
            s: program.unknown(units.acceleration),
        }
    }

    /// Exact for an acceleration that is linear between nodes.
    fn obey_motion(
        &self,
        program: &mut Program,
        nodes: &[Unknowns],
        stretch: Affine,
        units: Units,
    ) {
        let h = self.step_s();
        let acceleration = |(Unknowns { r, v, u, .. }, at): (&Unknowns, &Conditions)| -> Vector {
            let Field { constant_m_s2, per_position, per_velocity } = at.field;
            let constant = <[f64; 3]>::from(constant_m_s2);
            let Knot { position_m, velocity_m_s, .. } = at.expected;
            let expected = <[f64; 3]>::from(at.field.at(position_m, velocity_m_s));
            from_fn(|i| {
                let field = dot(per_position[i], r) + dot(per_velocity[i], v) + constant[i];
                u[i] + field + stretch * (2.0 * expected[i] - per_velocity[i].dot(velocity_m_s))
            })
        };
        let accelerations: Vec<Vector> = nodes.iter().zip(&self.nodes).map(acceleration).collect();
        for (step, a) in accelerations.windows(2).enumerate() {
            let (from, to) = (&nodes[step], &nodes[step + 1]);
            for (i, (a_from, a_to)) in a[0].into_iter().zip(a[1]).enumerate() {
                let moved = from.v[i] * h + (a_from * 2.0 + a_to) * (h * h / 6.0);
                program.equal(to.r[i], from.r[i] + moved, units.speed * h);
                let gained = (a_from + a_to) * (0.5 * h);
                program.equal(to.v[i], from.v[i] + gained, units.acceleration * h);
            }
            let expected: f64 =
                self.nodes[step..][..2].iter().map(|at| at.expected.charged_m_s2).sum();
            let spent = (from.s + to.s - stretch * expected) * (0.5 * h);
            program.equal(to.w, from.w + spent, units.acceleration * h);
        }
    }

    fn obey_engine(
        &self,
        program: &mut Program,
        nodes: &[Unknowns],
        stretch: Affine,
        units: Units,
    ) {
        let (unit, per_exhaust) = (units.acceleration, self.exhaust_speed_m_s.inverse());
        for (Unknowns { u, s, w, .. }, at) in nodes.iter().zip(&self.nodes) {
            // The tangent of start mass / mass = e^(w / exhaust speed).
            let lightening = ((*w - at.expected.spent_m_s) * per_exhaust + stretch * 2.0 + 1.0)
                * exp(at.expected.spent_m_s * per_exhaust);
            let [least, most] = at.thrust_m_s2;
            program.length_at_most(u, *s, unit);
            program.at_most(*s, lightening * most, unit.at_least(most));
            if least > 0.0 {
                program.at_most(
                    lightening * least,
                    at.least_along.map_or(*s, |axis| dot(axis, u)),
                    unit,
                );
            }
            for pointing in &at.pointing {
                program.at_most(*s * pointing.cosine, dot(pointing.axis, u), unit);
            }
        }
    }

    /// Between two nodes the path is a cubic, which stays in the hull of its Bezier points. Keeping
    /// those above the ground keeps all of the path there, and not the nodes alone.
    fn obey_limits(&self, program: &mut Program, nodes: &[Unknowns], slack: Affine, units: Units) {
        let (third_s, end) = (self.step_s() / 3.0, &nodes[nodes.len() - 1].r);
        let mut stay_above = |floor: Option<Floor>, node: &Unknowns, ahead_s: f64| {
            let Some(floor) = floor else { return };
            let point: Vector = from_fn(|i| node.r[i] + node.v[i] * ahead_s);
            let height = dot(floor.up, &point) - floor.level_m + slack * self.typical_s;
            if self.glide_slope > 0.0 {
                let rise = [0, 1].map(|i| (point[i] - end[i]) * self.glide_slope);
                program.length_at_most(&rise, height, units.length);
            } else {
                program.at_most(Affine::default(), height, units.length);
            }
        };
        stay_above(self.start_floor, &nodes[0], 0.0);
        for (pair, floors) in nodes.windows(2).zip(&self.floors) {
            stay_above(floors[0], &pair[0], third_s);
            stay_above(floors[1], &pair[1], -third_s);
        }
        if let Some(limit) = self.max_speed_m_s {
            for node in &nodes[1..] {
                program.length_at_most(&node.v, slack + limit, units.speed.at_least(limit));
            }
        }
    }
}

/// The cost that [`Descent::solve`] makes least.
pub fn price_m_s(spent_m_s: f64, miss_m: f64, shortfall_m_s: f64, typical_s: f64) -> f64 {
    spent_m_s + miss_m * (MISS_PRICE / typical_s) + shortfall_m_s * SHORTFALL_PRICE
}

fn dot(weights: Vec3, vector: &Vector) -> Affine {
    Affine::default() + vector[0] * weights.x + vector[1] * weights.y + vector[2] * weights.z
}

fn level_distance_m(position_m: Vec3, [east, north]: [f64; 2]) -> f64 {
    Vec3::new(position_m.x - east, position_m.y - north, 0.0).length()
}
