//! A plan in flight, and the feedback that keeps the lander on it.

use std::f64::consts::TAU;

use downrange_math::{Real, Vec3, sin_cos_turns};

use super::engine::Push;
use super::situation::Situation;
use super::touchdown::Gate;
use crate::planner::solution::{Knot, Solution};

/// A plan that asks for less than this share of the thrust is coasting,
const COASTING_SHARE: f64 = 0.005;
/// and the engine then stays off for corrections below this share.
const DEAD_BAND: f64 = 0.05;
/// A burn is hard above this share of the hardest to come. Before one, a body may point this far
/// from it, and further if there is time to turn back.
const HARD_SHARE: f64 = 0.4;
const LEEWAY_TURNS: f64 = 0.03;
/// Errors die away this many times over in the time that is left.
const CORRECTIONS: f64 = 6.0;
const DAMPING: f64 = 1.8;

#[derive(Clone, Debug)]
pub struct Route {
    /// In the frame that turns with the planet.
    pub path: Solution,
    pub start_s: f64,
    pub gate: Gate,
    /// The direction of where it lands.
    pub site: Vec3,
    /// Whether that is where it was asked to.
    pub reaches_goal: bool,
    /// Whether it keeps the engine at or above its least thrust throughout.
    pub stays_lit: bool,
    /// Whether it begins by opening the parachute.
    pub opens_parachute: bool,
}

impl Route {
    pub fn left_s(&self, time_s: f64) -> f64 {
        self.start_s + self.path.duration_s - time_s
    }

    pub fn at(&self, time_s: f64) -> Knot {
        self.path.at_share((time_s - self.start_s) / self.path.duration_s)
    }

    /// The share of the thrust that it would take to make up for the present errors by the end.
    pub fn strain(&self, now: &Situation) -> f64 {
        let planned = self.at(now.time_s);
        let left_s = self.left_s(now.time_s).at_least(now.sideways_response_s());
        let position = (planned.position_m - now.position_m) * (6.0 / left_s.squared());
        let velocity = (planned.velocity_m_s - now.velocity_m_s) * (4.0 / left_s);
        (position + velocity).length() / now.most_m_s2()
    }

    pub fn is_coasting(&self, now: &Situation) -> bool {
        self.at(now.time_s).thrust_m_s2.length() < COASTING_SHARE * now.most_m_s2()
    }

    /// The plan's thrust, and a spring and damper towards its path.
    pub fn follow(&self, now: &Situation) -> Push {
        let planned = self.at(now.time_s);
        let (position, velocity) =
            (planned.position_m - now.position_m, planned.velocity_m_s - now.velocity_m_s);
        let spring = |response_s: f64| {
            let per_s = response_s.at_least(self.left_s(now.time_s) / CORRECTIONS).inverse();
            (position * per_s + velocity * DAMPING) * per_s
        };
        let correction = now.up * spring(1.5 * now.settings.response_s).dot(now.up)
            + spring(now.sideways_response_s()).across(now.up);
        if self.is_coasting(now) && correction.length() < DEAD_BAND * now.most_m_s2() {
            return Push::facing(self.next_burn_m_s2(now));
        }
        let (middle_s, turning_s) = (now.time_s + 0.5 * now.rules.step_s, now.turning_s());
        let strength_m_s2 = Push::of(self.at(middle_s).thrust_m_s2 + correction, now).strength_m_s2;
        // The direction does not wait for the engine's delay. A body that takes time to turn aims at
        // the mean over that time, in which a hard burn outweighs a nudge before it.
        let around =
            [-0.4, -0.15, 0.1, 0.35, 0.6].map(|share| middle_s - now.late_s() + share * turning_s);
        let mean =
            around.iter().fold(correction, |sum, &time_s| sum + self.at(time_s).thrust_m_s2 * 0.2);
        let wanted = Push::of(mean, now).direction;
        let direction =
            if now.rules.rigid { self.ready_for_the_next_burn(wanted, now) } else { wanted };
        let strength_m_s2 = strength_m_s2 * direction.dot(wanted).at_least(0.0);
        Push { direction, strength_m_s2, stay_lit: self.stays_lit }
    }

    /// The nearest direction to `wanted` from which the body can turn to the next hard burn in time.
    fn ready_for_the_next_burn(&self, wanted: Vec3, now: &Situation) -> Vec3 {
        let hardest = self.ahead(now).map(|(_, thrust)| thrust.length()).fold(0.0, Real::at_least);
        let is_hard = |thrust: Vec3| thrust.length() > HARD_SHARE * hardest;
        let next = self.ahead(now).find(|&(_, thrust)| is_hard(thrust));
        let Some((after_s, burn)) = next.filter(|_| !is_hard(self.at(now.time_s).thrust_m_s2))
        else {
            return wanted;
        };
        let spare_s = (after_s - self.step_s() - now.turning_s()).at_least(0.0);
        let (sin, cos) =
            sin_cos_turns((LEEWAY_TURNS + spare_s / (TAU * now.turning_s())).at_most(0.5));
        let burn = burn.unit();
        if wanted.dot(burn) >= cos {
            wanted
        } else {
            (burn * cos + wanted.across(burn).unit() * sin).unit()
        }
    }

    fn next_burn_m_s2(&self, now: &Situation) -> Vec3 {
        let mut thrusts = self.ahead(now).map(|(_, thrust)| thrust);
        let next = thrusts.find(|thrust| thrust.length() > DEAD_BAND * now.most_m_s2());
        let wanted = next.map_or(now.up, Vec3::unit);
        if now.rules.rigid { self.ready_for_the_next_burn(wanted, now) } else { wanted }
    }

    /// The time until each node that is still to come, and its thrust.
    fn ahead(&self, now: &Situation) -> impl Iterator<Item = (f64, Vec3)> {
        let (first_s, step_s) = (self.start_s - now.time_s, self.step_s());
        let knots = self.path.knots.iter().enumerate();
        knots
            .map(move |(node, knot)| (first_s + node as f64 * step_s, knot.thrust_m_s2))
            .filter(|node| node.0 > 0.0)
    }

    fn step_s(&self) -> f64 {
        self.path.duration_s / (self.path.knots.len() - 1) as f64
    }
}
