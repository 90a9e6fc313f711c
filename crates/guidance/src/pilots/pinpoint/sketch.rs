//! A first guess at a descent, for the planner to start from.

use downrange_math::{Real, Vec3, exp};

use super::posing::{Brief, INTERVALS};
use crate::planner::solution::{Knot, Solution};

/// The durations that are tried: from the shortest, each this much longer than the last.
const DURATIONS: usize = 60;
const LONGER: f64 = 1.15;
/// What thrust beyond the engine's counts for, against delta-v.
const EXCESS_PRICE: f64 = 4.0;

impl Brief<'_> {
    /// The cheapest of the cubics that lead to the goal, or to a natural stop if that is too far.
    pub fn sketch(&self) -> Solution {
        let cheapest = |goal: Option<Vec3>| {
            let mut best = self.cubic(goal, self.shortest_s());
            let mut duration_s = best.duration_s;
            for _ in 0..DURATIONS {
                duration_s *= LONGER;
                let next = self.cubic(goal, duration_s);
                best = if next.cost_m_s < best.cost_m_s { next } else { best };
            }
            best
        };
        let is_plausible = |path: &Solution| path.end().spent_m_s < 2.0 * self.now.available_m_s();
        let to_goal = self.goal.map(|goal| cheapest(Some(goal))).filter(is_plausible);
        to_goal.unwrap_or_else(|| cheapest(None))
    }

    /// A plan shorter than this would have several nodes in a step.
    fn shortest_s(&self) -> f64 {
        self.now.settings.response_s
    }

    /// Direction and distance from the centre each follow a cubic, so that it bends with the planet.
    fn cubic(&self, goal: Option<Vec3>, duration_s: f64) -> Solution {
        let now = &self.now;
        let radius_m = now.position_m.length();
        let turning = now.velocity_m_s.across(now.up) * (duration_s / radius_m);
        let site = goal.unwrap_or_else(|| (now.up + turning * 0.5).unit());
        let drop_m = now.ground_m(site) + self.gate.height_m - radius_m;
        let [first_m, last_m] =
            [now.velocity_m_s.dot(now.up), -self.gate.descent_m_s].map(|rate| rate * duration_s);
        let position_m = |x: f64| {
            let (arrived, leaving) = (x * x * (3.0 - 2.0 * x), x * (1.0 - x).squared());
            let up = (now.up + (site - now.up) * arrived + turning * leaving).unit();
            up * (radius_m + drop_m * arrived + first_m * leaving + last_m * x * x * (x - 1.0))
        };

        const NUDGE: f64 = 0.01;
        let (step_s, nudge_s) = (duration_s / INTERVALS as f64, NUDGE * duration_s);
        let (mut knots, mut spent_m_s, mut excess_m_s) = (Vec::new(), 0.0, 0.0);
        for node in 0..=INTERVALS {
            let share = node as f64 / INTERVALS as f64;
            let [before, here, after] = [-NUDGE, 0.0, NUDGE].map(|off| position_m(share + off));
            let velocity_m_s = (after - before) * (0.5 / nudge_s);
            let knot = Knot { position_m: here, velocity_m_s, spent_m_s, ..Knot::default() };
            let acceleration = (after + before - here * 2.0) * nudge_s.squared().inverse();
            let thrust_m_s2 = (acceleration - self.field_m_s2(&knot)).length();
            let lightening = exp(spent_m_s.at_most(now.available_m_s()) / now.exhaust_speed_m_s());
            excess_m_s += (thrust_m_s2 - now.most_m_s2() * lightening).at_least(0.0) * step_s;
            spent_m_s += thrust_m_s2 * step_s;
            knots.push(Knot { charged_m_s2: thrust_m_s2, ..knot });
        }
        let cost_m_s = spent_m_s + EXCESS_PRICE * excess_m_s;
        Solution { duration_s, knots, miss_m: 0.0, shortfall_m_s: 0.0, cost_m_s }
    }
}
