//! Where a coast among moving bodies meets the planet, and the least burn that mends it.
//!
//! This is targeting in the B-plane (Kizner, 1961), in terms of the angular momentum, which stays
//! smooth even for a path through the planet's centre.

use downrange_flight::Rules;
use downrange_flight::frames::to_planet_fixed;
use downrange_math::{Real, Vec3};
use downrange_sky::{Conic, Ephemeris};

/// A forecast's step, as a share of the time in which its surroundings change.
const STEP_SHARE: f64 = 0.06;
const MOST_STEPS: usize = 20_000;
/// A forecast ends at so many radii of the wanted orbit. From there on a conic will do.
const GATE: f64 = 2.0;
/// The change of velocity whose effect is measured along each axis.
const NUDGE_M_S: f64 = 1e-3;
const MOST_ROUNDS: usize = 16;
/// One round changes the velocity by no more than this share of the speed, or it may lose its way.
const BOLDEST_SHARE: f64 = 0.05;
/// Of the wanted angular momentum: about a kilometre at the Moon.
const TOLERANCE: f64 = 5e-4;

const AXES: [Vec3; 3] = [Vec3::new(1.0, 0.0, 0.0), Vec3::new(0.0, 1.0, 0.0), POLE];
const POLE: Vec3 = Vec3::new(0.0, 0.0, 1.0);

/// An inertial position and velocity.
pub type State = (Vec3, Vec3);

/// The pass by the planet that is wanted.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    pub periapsis_m: f64,
    /// 1 to go round with the planet's spin, and -1 against it.
    pub sense: f64,
    /// The planet-fixed direction that the orbit should pass over.
    pub target: Option<Vec3>,
}

pub struct Correction {
    pub change_m_s: Vec3,
    pub arrival_s: f64,
}

/// The field as a pilot knows it beforehand.
pub struct Chart<'a> {
    pub sky: &'a Ephemeris,
    pub rules: &'a Rules,
}

impl Chart<'_> {
    fn mu_m3_s2(&self) -> f64 {
        self.rules.nominal_world.mu_m3_s2
    }

    /// One step of the classical Runge-Kutta method.
    fn step(&self, (position, velocity): State, time_s: f64, dt: f64) -> State {
        let gravity = |at: Vec3, after_s: f64| {
            self.sky.influence(at, time_s + after_s).tide_m_s2
                - at.unit() * (self.mu_m3_s2() / at.length_squared())
        };
        let (half, midway) = (0.5 * dt, position + velocity * (0.5 * dt));
        let a = gravity(position, 0.0);
        let b = gravity(midway, half);
        let c = gravity(midway + a * (half * half), half);
        let d = gravity(position + (velocity + b * half) * dt, dt);
        (
            position + (velocity + (a + b + c) * (dt / 6.0)) * dt,
            velocity + (a + (b + c) * 2.0 + d) * (dt / 6.0),
        )
    }

    /// Flies coasts side by side until the first is nearest to the planet, or within `gate_m`.
    /// They share their steps, so their differences are smooth.
    pub fn arrivals<const N: usize>(
        &self,
        mut coasts: [State; N],
        mut time_s: f64,
        gate_m: f64,
    ) -> (f64, [State; N]) {
        let mut nearest = (time_s, coasts);
        for _ in 0..MOST_STEPS {
            let pace_s = self.sky.pace_s(self.mu_m3_s2(), coasts[0], time_s);
            let dt = (STEP_SHARE * pace_s).at_most(self.rules.nominal.time_limit_s - time_s);
            coasts = coasts.map(|coast| self.step(coast, time_s, dt));
            time_s += dt;
            let (position_m, least_m) = (coasts[0].0, nearest.1[0].0.length());
            if position_m.length() < least_m {
                nearest = (time_s, coasts);
            } else if !self.rules.is_among_others(position_m, time_s) {
                break;
            }
            let has_hit = self.sky.influence(position_m, time_s).clearance_m < 0.0;
            if position_m.length() < gate_m || has_hit || dt <= 0.0 {
                break;
            }
        }
        nearest
    }

    /// The smallest change of velocity that meets `goal`, by Newton's method, if it finds one.
    pub fn correction(&self, goal: &Goal, now: State, time_s: f64) -> Option<Correction> {
        let mut change_m_s = Vec3::ZERO;
        for _ in 0..MOST_ROUNDS {
            let nudged = [Vec3::ZERO, AXES[0], AXES[1], AXES[2]]
                .map(|axis| (now.0, now.1 + change_m_s + axis * NUDGE_M_S));
            let (arrival_s, ends) = self.arrivals(nudged, time_s, GATE * goal.periapsis_m);
            let [miss, nudged @ ..] = ends.map(|end| self.miss(goal, end, arrival_s));
            let [a, b] = [0, 1]
                .map(|part| Vec3::from(nudged.map(|other| (other[part] - miss[part]) / NUDGE_M_S)));
            // The velocity that has these two effects, and no part that has neither.
            let idle = a.cross(b);
            let mend = (b.cross(idle) * miss[0] + idle.cross(a) * miss[1])
                * -idle.length_squared().inverse();
            if !mend.length().is_finite() {
                return None;
            }
            let boldest_m_s = BOLDEST_SHARE * now.1.length();
            change_m_s = change_m_s + mend.unit() * mend.length().at_most(boldest_m_s);
            if miss.iter().all(|part| part.abs() < TOLERANCE) {
                return Some(Correction { change_m_s, arrival_s });
            }
        }
        None
    }

    /// How far the angular momentum is from that of the goal, as shares of it: in size, and in tilt.
    fn miss(&self, goal: &Goal, (position, velocity): State, time_s: f64) -> [f64; 2] {
        let (mu, conic) = (self.mu_m3_s2(), Conic::new(self.mu_m3_s2(), position, velocity));
        let (momentum, apse) = (position.cross(velocity), conic.eccentricity_vector());
        let excess_squared = 2.0 * conic.energy_j_kg();
        let incoming = apse + momentum.cross(apse) * (excess_squared.at_least(0.0).sqrt() / mu);
        let incoming = incoming.unit();

        let level = POLE.across(incoming).unit() * goal.sense;
        let turned_rad = self.rules.nominal_world.spin_rad_s * time_s;
        let over_target =
            goal.target.map(|site| incoming.cross(to_planet_fixed(site, -turned_rad)));
        // Every plane passes near a target that is dead ahead.
        let normal = match over_target.filter(|normal| normal.length() > 0.05) {
            Some(normal) => normal.unit() * normal.dot(level).signum(),
            None => level,
        };
        let wanted = goal.periapsis_m * (excess_squared + 2.0 * mu / goal.periapsis_m).sqrt();
        [momentum.dot(normal) / wanted - 1.0, momentum.dot(incoming.cross(normal)) / wanted]
    }
}
