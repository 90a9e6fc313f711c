//! Three heavy bodies at like distances. No two of them have an orbit of their own, so their
//! osculating periods say little about what to draw or tell.

use std::f64::consts::TAU;

use downrange_math::Real;
use downrange_sky::{Course, System};

/// Of the system's mass.
const HEAVY_SHARE: f64 = 0.05;
/// A triple lasts only if its outer body keeps about this many times further off than the pair.
const STABLE_RATIO: f64 = 3.0;

pub struct Tangle {
    bodies: [usize; 3],
    /// The period of a circle as wide as they are apart.
    span_s: f64,
}

impl Tangle {
    pub fn of(system: &System) -> Option<Self> {
        let mu = |body: usize| system.bodies[body].mu_m3_s2;
        let all = 0..system.bodies.len();
        let least_mu = HEAVY_SHARE * all.clone().map(mu).sum::<f64>();
        let heavy: Vec<usize> = all.filter(|&body| mu(body) > least_mu).collect();
        let after = |body: usize| heavy.iter().copied().filter(move |&other| other > body);
        let pairs = heavy.iter().flat_map(|&a| after(a).map(move |b| (a, b)));
        pairs.flat_map(|(a, b)| after(b).map(move |c| [a, b, c])).find_map(|bodies| {
            let [a, b, c] = bodies.map(|body| system.bodies[body].position_m);
            let [ab, bc, ca] = [b - a, c - b, a - c].map(|side| side.length());
            let (widest_m, nearest_m) = (ab.larger(bc).larger(ca), ab.smaller(bc).smaller(ca));
            let span_s = TAU * widest_m * (widest_m / bodies.map(mu).iter().sum::<f64>()).sqrt();
            (widest_m < STABLE_RATIO * nearest_m).then_some(Self { bodies, span_s })
        })
    }

    pub fn holds(&self, body: usize) -> bool {
        self.bodies.contains(&body)
    }

    /// About the barycentre of the three, for one of them.
    pub fn course(&self, body: usize) -> Option<Course> {
        self.holds(body).then(|| Course { body, frame: self.bodies.to_vec(), span_s: self.span_s })
    }
}
