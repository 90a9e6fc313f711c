//! Poses the planner's convex program for a round planet with air, terrain and a body that must
//! turn. All of those are taken to first order about a path that is expected, so solving again
//! about each answer closes in on the truth.

use std::array::from_fn;

use downrange_flight::frames::LocalFrame;
use downrange_math::{Real, Vec3, cos, exp};

use super::situation::Situation;
use super::touchdown::Gate;
use crate::planner::descent::{Conditions, Descent, Field, Floor, Pointing, price_m_s};
use crate::planner::program::Precision;
use crate::planner::solution::{Knot, Solution};

pub const INTERVALS: usize = 20;
/// A gradient that changes the path by less than this share is left to the next pass, for speed.
const SLIGHT: f64 = 0.1;
/// The margin of thrust grows through a plan, as if from none this many sideways response times
/// before it. An early error has long to be made up in, and each new plan finds some margin freed.
const MARGIN_LEAD: f64 = 12.0;
/// Makes a fall that costs 3% of the delta-v count as an error of about 5% of the thrust.
const END_WEIGHT: f64 = 50.0;
/// The terrain is looked at this often for each point that is held above it.
const TERRAIN_SAMPLES: usize = 5;
/// How fast a plan may swing the thrust upright, if the body sets no limit.
const IDEAL_TURN_RAD_S: f64 = 0.6;
/// The share of the body's turning rate that plans use.
const TURN_SHARE: f64 = 0.4;

/// What a plan is asked for.
#[derive(Clone, Copy)]
pub struct Brief<'a> {
    pub now: Situation<'a>,
    /// The direction of where to land, or `None` for wherever is cheapest.
    pub goal: Option<Vec3>,
    pub gate: Gate,
    /// The share of the usual margins of thrust and height that it keeps, and of fuel.
    pub caution: f64,
    pub fuel_caution: f64,
    pub stays_lit: bool,
    /// How far the thrust may be from the nominal, before it has been measured.
    pub thrust_doubt: f64,
    pub typical_s: f64,
}

/// A solution in the planet's frame, and how far the first-order model was from the truth on it.
#[derive(Clone)]
pub struct Draft {
    pub path: Solution,
    /// The share by which it is longer than was expected.
    pub stretch: f64,
    /// As a share of the thrust.
    pub defect: f64,
}

impl Brief<'_> {
    /// The best path in the surroundings of `expected`, and within `max_stretch` of its duration.
    pub fn solve(&self, expected: &Solution, max_stretch: f64) -> Option<Draft> {
        let duration_s = expected.duration_s;
        let now = &self.now;
        let site = expected.end().position_m.unit();
        let site = self.goal.filter(|&goal| self.is_close(site, goal)).unwrap_or(site);
        let place = Place {
            frame: LocalFrame::at(site),
            origin_m: site * (now.ground_m(site) + self.gate.height_m),
        };
        let descent = self.descent(expected, max_stretch, &place);
        let local = descent.solve(Precision::Rough)?;

        let knots = local.knots.iter().map(|knot| Knot {
            position_m: place.origin_m + place.outward(knot.position_m),
            velocity_m_s: place.outward(knot.velocity_m_s),
            thrust_m_s2: place.outward(knot.thrust_m_s2),
            ..*knot
        });
        let mut path = Solution { knots: knots.collect(), ..local };
        let end = *path.end();
        path.miss_m = self.goal.map_or(0.0, |goal| now.distance_m(end.position_m, goal));
        path.cost_m_s = price_m_s(end.spent_m_s, path.miss_m, path.shortfall_m_s, self.typical_s);

        let mut field_error = 0.0;
        for ((knot, local), at) in path.knots.iter().zip(&local.knots).zip(&descent.nodes) {
            let modelled = place.outward(at.field.at(local.position_m, local.velocity_m_s));
            let lightening = (knot.spent_m_s - at.expected.spent_m_s) / now.exhaust_speed_m_s();
            field_error += (self.field_m_s2(knot) - modelled).length() / now.most_m_s2()
                + 0.5 * lightening.squared();
        }
        // Ending at the wrong height costs the speed of a fall through it, which is weighed against
        // the delta-v. Going below the ground on the way is weighed against the thrust to avoid it.
        let height_error_m = (now.height_m(end.position_m) - self.gate.height_m).abs();
        let fall_squared =
            2.0 * now.gravity_m_s2() * (height_error_m - 0.2 * self.gate.height_m).at_least(0.0);
        let height_error = END_WEIGHT * fall_squared
            / (end.spent_m_s + self.gate.needs_m_s).squared()
            + 6.0 * self.depth_m(&path) / (now.most_m_s2() * duration_s.squared());
        let stretch = path.duration_s / duration_s - 1.0;
        let defect = field_error / INTERVALS as f64 + height_error + stretch.squared();
        Some(Draft { path, stretch, defect })
    }

    /// Whether two sites are the same, as seen from here.
    pub fn is_close(&self, site: Vec3, other: Vec3) -> bool {
        let range_m = (self.now.position_m - site * self.now.ground_m(site)).length();
        self.now.distance_m(site, other) < 1e-3 * range_m + 0.1
    }

    fn descent(&self, expected: &Solution, max_stretch: f64, place: &Place) -> Descent {
        let duration_s = expected.duration_s;
        let (now, site) = (&self.now, place.frame.up);
        let target_m = self.goal.map(|goal| {
            // Only the bearing of a goal far out of reach matters, and its distance would cost digits.
            let reach_m = (now.available_m_s() + now.velocity_m_s.length()) * duration_s;
            let distance_m = now.distance_m(site, goal).at_most(reach_m);
            let towards = place.inward(goal.across(site).unit() * distance_m);
            [towards.x, towards.y]
        });
        let conditions = |node: usize| {
            self.conditions(expected, node as f64 / INTERVALS as f64, duration_s, place)
        };
        // The first and last are fixed by where it starts and ends.
        let floor = |third: usize| {
            let is_free = (2..3 * INTERVALS - 1).contains(&third);
            is_free.then(|| self.floor(expected, third, place))
        };
        let start_slope = now.height_m(now.position_m) / now.distance_m(now.up, site).at_least(1.0);
        let reserve_m_s = self.gate.needs_m_s * (1.0 + self.fuel_caution.at_most(1.3))
            + now.available_m_s() * (0.005 + 0.025 * self.fuel_caution);
        Descent {
            duration_s,
            max_stretch,
            typical_s: self.typical_s,
            position_m: place.inward(now.position_m - place.origin_m),
            velocity_m_s: place.inward(now.velocity_m_s),
            end_descent_m_s: self.gate.descent_m_s,
            target_m,
            exhaust_speed_m_s: now.exhaust_speed_m_s(),
            available_m_s: (now.available_m_s() - reserve_m_s).at_least(0.0),
            nodes: (0..=INTERVALS).map(conditions).collect(),
            floors: (0..INTERVALS).map(|n| [floor(3 * n + 1), floor(3 * n + 2)]).collect(),
            start_floor: None,
            glide_slope: now.settings.glide_slope.at_most(0.9 * start_slope) * self.caution,
            max_speed_m_s: None,
        }
    }

    fn conditions(
        &self,
        path: &Solution,
        share: f64,
        duration_s: f64,
        place: &Place,
    ) -> Conditions {
        let (now, knot) = (&self.now, path.at_share(share));
        let lead_s = MARGIN_LEAD * now.sideways_response_s();
        let grown = (lead_s + share * duration_s) / (lead_s + duration_s);
        let margin = (1.0 - now.settings.thrust_share) * grown;
        let most = now.most_m_s2() * (1.0 - (margin + self.thrust_doubt) * self.caution);
        let least = if self.stays_lit { now.full_m_s2() * now.known().min_throttle } else { 0.0 };

        let turn_rad_s = match now.rules.rigid {
            true => {
                TURN_SHARE * now.known().max_turn_rad_s.at_most(now.known().max_turn_rad_s2.sqrt())
            }
            false => IDEAL_TURN_RAD_S,
        };
        let within = |axis: Vec3, turning_s: f64| {
            let angle_rad = turn_rad_s * turning_s;
            (angle_rad < 1.5).then(|| Pointing { axis: place.inward(axis), cosine: cos(angle_rad) })
        };
        // A node stands for the half interval on each side of it.
        let half_s = 0.5 * duration_s / INTERVALS as f64;
        let upright = within(place.frame.up, (1.0 - share) * duration_s + half_s.at_most(0.5));
        let turned =
            within(now.axis, 1.5 * (share * duration_s + half_s)).filter(|_| now.rules.rigid);
        Conditions {
            field: self.field(&knot, duration_s, place),
            thrust_m_s2: [least.at_most(most), most],
            expected: Knot {
                position_m: place.inward(knot.position_m - place.origin_m),
                velocity_m_s: place.inward(knot.velocity_m_s),
                ..knot
            },
            pointing: upright.into_iter().chain(turned).collect(),
            least_along: None,
        }
    }

    pub fn field_m_s2(&self, knot: &Knot) -> Vec3 {
        let mass_kg = self.now.mass_kg * exp(-knot.spent_m_s / self.now.exhaust_speed_m_s());
        self.now.field_m_s2(knot.position_m, knot.velocity_m_s, mass_kg)
    }

    /// The gradients come from small steps in position and in velocity.
    fn field(&self, knot: &Knot, duration_s: f64, place: &Place) -> Field {
        const NUDGE: f64 = 1e-3;
        let (here, frame) = (self.field_m_s2(knot), place.frame);
        let gradient = |nudged: &dyn Fn(Vec3) -> Knot, reach: f64| -> [Vec3; 3] {
            let columns = [frame.east, frame.north, frame.up].map(|axis| {
                frame.to_local((self.field_m_s2(&nudged(axis * NUDGE)) - here) * NUDGE.inverse())
            });
            let matters = columns.as_flattened().iter().any(|slope| slope.abs() * reach > SLIGHT);
            from_fn(
                |row| if matters { columns.map(|column| column[row]).into() } else { Vec3::ZERO },
            )
        };
        let moved = |by| Knot { position_m: knot.position_m + by, ..*knot };
        let sped = |by| Knot { velocity_m_s: knot.velocity_m_s + by, ..*knot };
        let slopes = Field {
            constant_m_s2: Vec3::ZERO,
            per_position: gradient(&moved, duration_s.squared()),
            per_velocity: gradient(&sped, duration_s),
        };
        let position_m = place.inward(knot.position_m - place.origin_m);
        let constant_m_s2 =
            place.inward(here) - slopes.at(position_m, place.inward(knot.velocity_m_s));
        Field { constant_m_s2, ..slopes }
    }

    /// The level plane on the highest ground near where the path is after so many thirds of an
    /// interval.
    fn floor(&self, path: &Solution, third: usize, place: &Place) -> Floor {
        let up_at = |thirds: f64| path.at_share(thirds / (3 * INTERVALS) as f64).position_m.unit();
        let up = up_at(third as f64);
        let samples = if self.now.rules.has_relief() { TERRAIN_SAMPLES } else { 0 };
        let nearby = (0..samples).map(|n| 3.0 * n as f64 / (TERRAIN_SAMPLES - 1) as f64 - 1.5);
        let grounds = nearby.map(|off| self.now.ground_m(up_at(third as f64 + off)));
        let ground_m = grounds.fold(self.now.ground_m(up), Real::at_least);
        // The clearance builds up from none, so that a plan can start on the ground.
        let clearance_m = self.gate.height_m * (third as f64 / INTERVALS as f64).at_most(1.0);
        Floor { up: place.inward(up), level_m: ground_m + clearance_m - up.dot(place.origin_m) }
    }

    /// How far the path goes below the ground.
    fn depth_m(&self, path: &Solution) -> f64 {
        let samples = INTERVALS * if self.now.rules.has_relief() { TERRAIN_SAMPLES } else { 1 };
        let places = (1..samples).map(|n| path.at_share(n as f64 / samples as f64).position_m);
        places.map(|position_m| -self.now.height_m(position_m)).fold(0.0, Real::at_least)
    }
}

/// East, north and up, from the gate.
struct Place {
    frame: LocalFrame,
    origin_m: Vec3,
}

impl Place {
    fn inward(&self, fixed: Vec3) -> Vec3 {
        self.frame.to_local(fixed).into()
    }

    fn outward(&self, local: Vec3) -> Vec3 {
        self.frame.from_local(local.into())
    }
}
