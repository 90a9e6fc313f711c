//! From a problem to its plan: the search for the flight time, and the verdict on what it finds.

use downrange_math::{Real, Vec3, exp, ln, sin_cos_degrees};

use super::descent::{Conditions, Descent, Field, Floor, Pointing};
use super::problem::{FLIGHT_TIME_S, MAX_INTERVALS};
use super::program::Precision;
use super::solution::{Knot, Solution};
use super::tighten::tightened;
use super::valley::Valley;
use super::{NoPlan, Plan, Problem};

const UP: Vec3 = Vec3::new(0.0, 0.0, 1.0);
const MIN_INTERVALS: usize = 20;
const DEFAULT_INTERVALS: usize = 100;
/// In the search for the flight time, and at most in its last stage.
const SEARCH_INTERVALS: usize = 30;
const REFINING_INTERVALS: usize = 200;
/// The flight times that are tried across the whole range, in case it has more than one valley.
const SCANNED_TIMES: usize = 10;
/// A miss or a shortfall below this share of the problem's own size is the solver's rounding.
const ROUNDING: f64 = 1e-6;
/// The mass is expected again until it is right within this share. The error is about its square.
const MASS_TOLERANCE: f64 = 2e-3;
const MASS_PASSES: usize = 6;

impl Problem {
    /// Finds the landing that takes the least fuel. It takes some tenths of a second.
    pub fn solve(&self) -> Result<Plan, NoPlan> {
        if self.max_speed_m_s.is_some_and(|limit| self.velocity_m_s.length() > limit) {
            return Err(NoPlan::TooFast);
        }
        let relaxed = self.landing().ok_or_else(|| self.obstacle())?;
        let is_near = |found: &Solution| found.miss_m <= ROUNDING * self.typical_length_m();
        let flyable = tightened(self.descent(relaxed.duration_s, Some(&relaxed), None), &relaxed)
            .filter(|tight| self.lands(tight) && is_near(tight) == is_near(&relaxed))
            .ok_or(NoPlan::NotFlyable)?;
        Ok(Plan::new(self, &flyable, is_near(&flyable)))
    }

    fn landing(&self) -> Option<Solution> {
        let best = match self.flight_time_s {
            Some(duration_s) => self.attempt(duration_s, None, &mut None),
            None => self.best_of_any_duration(),
        };
        best.filter(|best| self.lands(best))
    }

    /// Finds out what is in the way, by taking one limit off at a time.
    fn obstacle(&self) -> NoPlan {
        let timeless = Self { flight_time_s: None, step_s: None, ..self.clone() };
        if let Some(found) = self.flight_time_s.and_then(|_| timeless.landing()) {
            return NoPlan::WrongFlightTime { flight_time_s: found.duration_s };
        }
        let dry_mass_kg = self.dry_mass_kg.at_most(0.05 * self.wet_mass_kg);
        let fuelled = Self { dry_mass_kg, land_anywhere: true, ..timeless };
        match fuelled.landing().map(|found| Plan::new(&fuelled, &found, true).fuel_used_kg) {
            Some(needed_kg) if needed_kg > 0.999 * self.fuel_kg() => {
                NoPlan::TooLittleFuel { needed_kg }
            }
            Some(_) => NoPlan::NotFlyable,
            None => NoPlan::CannotStop,
        }
    }

    fn lands(&self, solution: &Solution) -> bool {
        solution.shortfall_m_s <= ROUNDING * self.typical_length_m() / self.typical_s()
    }

    fn best_of_any_duration(&self) -> Option<Solution> {
        let bounds @ [shortest_s, longest_s] = self.duration_bounds_s()?;
        let mut latest = None;
        let mut priced = |duration_s, intervals| {
            let found = self.attempt(duration_s, Some(intervals), &mut latest)?;
            Some((found.cost_m_s, found))
        };
        let stride = ln(longest_s / shortest_s) / SCANNED_TIMES as f64;
        let scan = (0..SCANNED_TIMES).map(|n| shortest_s * exp((n as f64 + 0.5) * stride));
        let scanned = scan.filter_map(|duration_s| priced(duration_s, SEARCH_INTERVALS));
        let guess = scanned.min_by(|a, b| a.0.total_cmp(&b.0))?.1.duration_s;

        let valley = Valley { guess, bounds, first_stride: 0.5 * stride, width: 0.005 };
        let guess = valley.bottom(|duration_s| priced(duration_s, SEARCH_INTERVALS))?.duration_s;
        // The bottom moves a little with the number of nodes.
        let intervals = self.intervals(1.01 * guess);
        let valley = Valley { guess, bounds, first_stride: 0.004, width: 0.004 };
        let best =
            valley.bottom(|duration_s| priced(duration_s, intervals.min(REFINING_INTERVALS)))?;
        match intervals > REFINING_INTERVALS {
            true => self.attempt(best.duration_s, Some(intervals), &mut Some(best)),
            false => Some(best),
        }
    }

    /// The shortest and the longest that any landing can take.
    fn duration_bounds_s(&self) -> Option<[f64; 2]> {
        let hardest_m_s2 = self.max_thrust_n / self.dry_mass_kg + self.gravity_m_s2;
        let to_stop_s = self.velocity_m_s.length() / hardest_m_s2;
        let to_descend_s = (2.0 * self.position_m.z.abs() / hardest_m_s2).sqrt();
        let shortest_s = to_stop_s.at_least(to_descend_s).at_least(FLIGHT_TIME_S.0);
        let to_empty_s = self.fuel_kg() * self.exhaust_speed_m_s / self.min_thrust_n;
        let aloft_s = (self.available_m_s() + self.velocity_m_s.z) / self.gravity_m_s2;
        let longest_s = to_empty_s.at_most(aloft_s.at_most(FLIGHT_TIME_S.1));
        (shortest_s < longest_s).then_some([shortest_s, longest_s])
    }

    /// The best at this duration. `latest` is the last answer, from which the mass is expected.
    fn attempt(
        &self,
        duration_s: f64,
        intervals: Option<usize>,
        latest: &mut Option<Solution>,
    ) -> Option<Solution> {
        let is_coarse = intervals == Some(SEARCH_INTERVALS) && self.step_s.is_none();
        let tolerance_m_s =
            MASS_TOLERANCE * self.exhaust_speed_m_s * if is_coarse { 5.0 } else { 1.0 };
        for _ in 0..MASS_PASSES {
            let descent = self.descent(duration_s, latest.take().as_ref(), intervals);
            let found = latest.insert(descent.solve(Precision::Fine)?);
            let mut pairs = found.knots.iter().zip(&descent.nodes);
            if pairs
                .all(|(knot, at)| (knot.spent_m_s - at.expected.spent_m_s).abs() < tolerance_m_s)
            {
                break;
            }
        }
        latest.clone()
    }

    fn intervals(&self, duration_s: f64) -> usize {
        let steps = |step_s: f64| (duration_s / step_s - 1e-9).ceil() as usize;
        self.step_s.map_or(DEFAULT_INTERVALS, steps).clamp(MIN_INTERVALS, MAX_INTERVALS)
    }

    fn descent(
        &self,
        duration_s: f64,
        like: Option<&Solution>,
        intervals: Option<usize>,
    ) -> Descent {
        let intervals = intervals.unwrap_or_else(|| match like {
            Some(like) => like.knots.len() - 1,
            None => self.intervals(duration_s),
        });
        let likely_m_s = self.velocity_m_s.length() + self.gravity_m_s2 * duration_s;
        let likely_m_s = likely_m_s.at_most(self.available_m_s());
        let tilt =
            self.max_tilt_deg.map(|deg| Pointing { axis: UP, cosine: sin_cos_degrees(deg).1 });
        let conditions = |node: usize| Conditions {
            field: Field { constant_m_s2: UP * -self.gravity_m_s2, ..Field::default() },
            thrust_m_s2: self.thrust_limits_n().map(|thrust_n| thrust_n / self.wet_mass_kg),
            expected: match (like, node as f64 / intervals as f64) {
                (Some(like), share) => like.at_share(share),
                (None, share) => Knot { spent_m_s: likely_m_s * share, ..Knot::default() },
            },
            pointing: tilt.into_iter().collect(),
            least_along: None,
        };
        let floor = self.glide_slope_deg.map(|_| Floor { up: UP, level_m: 0.0 });
        let (rise, run) = sin_cos_degrees(self.glide_slope_deg.unwrap_or(0.0));
        Descent {
            duration_s,
            max_stretch: 0.0,
            typical_s: self.flight_time_s.unwrap_or_else(|| self.typical_s()),
            position_m: self.position_m,
            velocity_m_s: self.velocity_m_s,
            end_descent_m_s: 0.0,
            target_m: self.has_target().then_some([0.0; 2]),
            exhaust_speed_m_s: self.exhaust_speed_m_s,
            available_m_s: self.available_m_s(),
            nodes: (0..=intervals).map(conditions).collect(),
            floors: vec![[floor; 2]; intervals],
            glide_slope: rise / run,
            start_floor: floor,
            max_speed_m_s: self.max_speed_m_s,
        }
    }

    /// About how long a landing takes.
    fn typical_s(&self) -> f64 {
        let thrust_m_s2 = self.max_thrust_n / self.wet_mass_kg;
        let pace_m_s2 = thrust_m_s2.at_most(self.gravity_m_s2.at_least(0.01 * thrust_m_s2));
        let distance_m = self.position_m.length();
        let free_s = self.velocity_m_s.length() / pace_m_s2 + 2.0 * (distance_m / pace_m_s2).sqrt();
        let limited_s = self.max_speed_m_s.map_or(0.0, |limit| distance_m / limit);
        let longest_s = self.duration_bounds_s().map_or(FLIGHT_TIME_S.1, |bounds| bounds[1]);
        free_s.at_least(limited_s).at_most(longest_s).at_least(FLIGHT_TIME_S.0)
    }

    fn typical_length_m(&self) -> f64 {
        (self.position_m.length() + self.velocity_m_s.length() * self.typical_s()).at_least(1.0)
    }
}
