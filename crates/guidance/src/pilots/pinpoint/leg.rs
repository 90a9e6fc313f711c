//! The cheapest conic from a place in space to a point above the target. Vectors are inertial.

use downrange_flight::frames::{angle_between_deg, to_planet_fixed};
use downrange_math::{Real, Vec3, sin_cos_turns};
use downrange_sky::Passage;

use super::situation::Situation;
use crate::planner::valley::Valley;

/// Near half a turn, the plane through the two points is ill defined.
const LONGEST_TURNS: f64 = 0.45;
/// The path passes over the target at this share of the braking distance.
const OVERPASS: f64 = 0.05;
/// A change now counts for more than speed on arrival, so that a path that will do is left alone.
const CHANGE_PRICE: f64 = 1.2;
const SAMPLES: usize = 12;

#[derive(Clone, Copy, Debug)]
pub struct Leg {
    /// The change of velocity that puts the lander on it.
    pub change_m_s: Vec3,
    /// From then until the powered descent is planned. Below 0 if that is overdue.
    pub coast_s: f64,
    /// About what the change and the landing take together.
    pub needs_m_s: f64,
    pub cost_m_s: f64,
    duration_s: f64,
}

impl Leg {
    /// `from.after_s` counts from now, and `goal` is planet-fixed.
    pub fn cheapest(from: &Passage, goal: Vec3, now: &Situation) -> Option<Self> {
        let spin_rad_s = now.known().spin_rad_s;
        let mut best: Option<Self> = None;
        // The goal turns with the planet while the lander is on its way.
        for _ in 0..if spin_rad_s == 0.0 { 1 } else { 3 } {
            let arrival_s = now.time_s + from.after_s + best.map_or(0.0, |leg| leg.duration_s);
            let over = to_planet_fixed(goal, -spin_rad_s * arrival_s);
            best = Some(Self::towards(from, over, now.ground_m(goal), now)?);
        }
        best
    }

    fn towards(from: &Passage, over: Vec3, ground_m: f64, now: &Situation) -> Option<Self> {
        let (mu, up, start_m) =
            (now.known().mu_m3_s2, from.position_m.unit(), from.position_m.length());
        let turns = angle_between_deg(up, over) / 360.0;
        if !(1e-4..LONGEST_TURNS).contains(&turns) {
            return None;
        }
        let (sin, cos) = sin_cos_turns(turns);
        let (ahead, gravity) = (over.across(up).unit(), mu / ground_m.squared());
        let peaks_m = now.datum_m + now.rules.relief_bounds_m()[1];
        let typical_m_s = now.orbital_m_s() * (6.0 * turns).at_most(1.0).sqrt();
        let overpass_m = OVERPASS * typical_m_s.squared() / (2.0 * now.most_m_s2());
        // A height that is near enough is kept.
        let end_m = start_m
            .at_least(ground_m + 0.8 * overpass_m)
            .at_most(ground_m + 1.4 * overpass_m)
            .at_least(peaks_m.at_most(start_m) + 0.5 * overpass_m);
        let lowest_m = (end_m - 0.3 * overpass_m).at_most(start_m);

        // One conic joins the two points for each level speed (the "hit equation").
        let leg_at = |level_m_s: f64| {
            let momentum = start_m * level_m_s;
            let bend = mu / momentum.squared();
            let climb_m_s = momentum * (bend * (1.0 - cos) + cos / start_m - 1.0 / end_m) / sin;
            let (mut duration_s, mut depth) = (0.0, 0.0);
            for sample in 0..SAMPLES {
                let (sin, cos) = sin_cos_turns(turns * (sample as f64 + 0.5) / SAMPLES as f64);
                let per_radius = bend * (1.0 - cos) + cos / start_m - climb_m_s * sin / momentum;
                duration_s += per_radius.at_least(1e-3 / start_m).squared().inverse();
                depth = (per_radius * lowest_m - 1.0).at_least(depth);
            }
            duration_s *= turns * std::f64::consts::TAU / (SAMPLES as f64 * momentum);

            let leaving = ahead * level_m_s + up * climb_m_s;
            let arriving_m_s = (leaving.length_squared()
                + 2.0 * mu * (1.0 / end_m - 1.0 / start_m))
                .at_least(1e-9)
                .sqrt();
            let steepness =
                (1.0 - (momentum / (end_m * arriving_m_s)).squared()).at_least(0.0).sqrt();
            let braking_m_s2 =
                (now.most_m_s2() - gravity * steepness).at_least(0.2 * now.most_m_s2());
            let (stop_s, fall_s) =
                (arriving_m_s / braking_m_s2, (2.0 * (end_m - ground_m) / gravity).sqrt());
            let change_m_s = leaving - from.velocity_m_s;
            let weight_m_s = gravity * (stop_s * (0.2 + 0.5 * steepness) + 0.5 * fall_s);
            let lift_m_s = gravity * (change_m_s.dot(up) / now.most_m_s2()).at_least(0.0);
            let cost_m_s = CHANGE_PRICE * change_m_s.length() + arriving_m_s * (1.0 + 1e3 * depth);
            let leg = Self {
                change_m_s,
                coast_s: duration_s - 0.55 * stop_s - 0.4 * fall_s,
                needs_m_s: 1.03 * (change_m_s.length() + arriving_m_s) + weight_m_s + lift_m_s,
                cost_m_s,
                duration_s,
            };
            Some((cost_m_s, leg))
        };
        let circular_m_s = (mu / start_m).sqrt();
        let guess = from.velocity_m_s.dot(ahead).at_least(0.3 * circular_m_s);
        let bounds = [1e-3 * circular_m_s, 2.0 * guess.at_least(circular_m_s)];
        Valley { guess, bounds, first_stride: 0.02, width: 1e-5 }.bottom(leg_at)
    }
}
