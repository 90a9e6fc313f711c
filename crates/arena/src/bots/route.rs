//! Routes over the terrain that has been seen.
//!
//! Seen from above, a route is a smooth curve that may bow round high ground. Seen from the side
//! it is a taut string over that ground: the upper convex hull of the profile, since height that
//! is given up between two ridges has to be won again.

use downrange_math::{Real, Vec3};

use super::chart::{Chart, level};
use crate::map::{SIZE_M, Tops};

/// The speeds that times are reckoned with.
const CRUISE_M_S: f64 = 70.0;
const CLIMB_M_S: f64 = 12.0;
/// Even a shallow climb takes power from the cruise.
const CLIMB_S_PER_M: f64 = 0.05;
const DESCENT_M_S: f64 = 14.0;
const SWERVE_M_S2: f64 = 3.0;
/// Lifting off, gathering speed, slowing and landing.
const TURNROUND_S: f64 = 25.0;
/// Counted for each stretch of a curve that heads into the blind zone.
const BLIND_S: f64 = 100.0;
const POINT_SPACING_M: f64 = 30.0;
pub(super) const CLEARANCE_M: f64 = 18.0;

#[derive(Clone, Copy)]
struct Curve {
    from_m: Vec3,
    to_m: Vec3,
    /// How far it bows to the left a third and two thirds of the way along, as shares of its span.
    bows: [f64; 2],
}

impl Curve {
    /// A cubic Bézier curve.
    fn at(&self, share: f64) -> Vec3 {
        let (span_m, rest) = (self.to_m - self.from_m, 1.0 - share);
        let bow = 3.0 * share * rest * (self.bows[0] * rest + self.bows[1] * share);
        self.from_m + span_m * share + Vec3::new(-span_m.y, span_m.x, 0.0) * bow
    }

    /// Ground that has not been seen is taken to be no obstacle.
    fn time_s(&self, chart: &Chart) -> f64 {
        const STEPS: usize = 32;
        let mut string = [(0.0, self.from_m.z); STEPS + 1];
        let (mut knots, mut last_m, mut along_m, mut blind_s) = (1, self.from_m, 0.0, 0.0);
        for step in 1..=STEPS {
            let place_m = self.at(step as f64 / STEPS as f64);
            let near_edge =
                [place_m.x, place_m.y].iter().any(|at_m| !(200.0..SIZE_M - 200.0).contains(at_m));
            if near_edge && self.bows != [0.0; 2] {
                return f64::INFINITY;
            }
            blind_s += if chart.crosses_zone(last_m, place_m) { BLIND_S } else { 0.0 };
            along_m += level(place_m - last_m).length();
            last_m = place_m;
            let point =
                (along_m, if step < STEPS { chart.top_m(place_m, 0.0) } else { self.to_m.z });
            while knots > 1 && !bends_down(string[knots - 2], string[knots - 1], point) {
                knots -= 1;
            }
            string[knots] = point;
            knots += 1;
        }
        let times_s = string[..knots].windows(2).map(|pair| {
            let (run_m, rise_m) = (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1);
            let vertical_s = rise_m / if rise_m > 0.0 { CLIMB_M_S } else { DESCENT_M_S };
            let level_s = run_m / CRUISE_M_S + CLIMB_S_PER_M * rise_m.at_least(0.0);
            (level_s.squared() + vertical_s.squared()).sqrt()
        });
        times_s.sum::<f64>() + blind_s
    }
}

/// Whether the middle point lies above the line through the others.
fn bends_down(a: (f64, f64), b: (f64, f64), c: (f64, f64)) -> bool {
    (b.1 - a.1) * (c.0 - a.0) > (c.1 - a.1) * (b.0 - a.0)
}

/// From standing on one place to standing on the other, by the straight route.
pub(super) fn trip_s(chart: &Chart, from_m: Vec3, to_m: Vec3) -> f64 {
    if level(to_m - from_m).length() < 15.0 {
        return 0.0;
    }
    TURNROUND_S + Curve { from_m, to_m, bows: [0.0; 2] }.time_s(chart)
}

#[derive(Clone, Copy)]
pub(super) struct Point {
    /// With the height to clear it by.
    pub place_m: Vec3,
    /// The highest thing near it.
    pub top_m: f64,
    pub along_m: f64,
    /// The next knot of the taut string from here to the end.
    next_knot: usize,
}

#[derive(Clone)]
pub(super) struct Route {
    points: Vec<Point>,
    /// The last point that has been passed.
    passed: usize,
    pub crosses_unseen: bool,
}

impl Route {
    /// The quickest curve that a pattern search finds, for a craft with a level `drift_m_s`.
    pub fn plan(chart: &Chart, from_m: Vec3, drift_m_s: Vec3, to_m: Vec3) -> Self {
        let cost_s = |curve: &Curve| {
            let swerve_m_s = level(curve.at(0.01) - from_m).unit() * drift_m_s.length() - drift_m_s;
            curve.time_s(chart) + swerve_m_s.length() / SWERVE_M_S2
        };
        let mut best = Curve { from_m, to_m, bows: [0.0; 2] };
        let mut best_s = cost_s(&best) - 1.0;
        let worth_bending = level(to_m - from_m).length() > 800.0;
        for step in [0.4, 0.2, 0.1, 0.05].into_iter().filter(|_| worth_bending) {
            let [first, second] = best.bows;
            for [a, b] in
                [[1.0, 1.0], [-1.0, -1.0], [1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]]
            {
                let curve = Curve { bows: [first + a * step, second + b * step], ..best };
                let time_s = cost_s(&curve);
                if time_s < best_s {
                    (best, best_s) = (curve, time_s);
                }
            }
        }
        Self::along(&best, chart)
    }

    fn along(curve: &Curve, chart: &Chart) -> Self {
        let steps = (level(curve.to_m - curve.from_m).length() / POINT_SPACING_M) as usize + 1;
        let mut points: Vec<Point> = Vec::with_capacity(steps + 1);
        for step in 0..=steps {
            let place_m = curve.at(step as f64 / steps as f64);
            let along_m = points
                .last()
                .map_or(0.0, |last| last.along_m + level(place_m - last.place_m).length());
            // Margins shrink towards the ends, where the craft is slow and must come close.
            let [gone_m, left_m] =
                [curve.from_m, curve.to_m].map(|end_m| level(end_m - place_m).length());
            let top_m = chart.top_m(place_m, (12.0 + 0.1 * gone_m.at_most(left_m)).at_most(30.0));
            let clear_m = top_m + CLEARANCE_M.at_most(3.0 + 0.08 * left_m);
            let z = if step == steps { clear_m.at_least(curve.to_m.z) } else { clear_m };
            points.push(Point {
                place_m: Vec3 { z, ..place_m },
                top_m,
                along_m,
                next_knot: step + 1,
            });
        }
        let profile = |point: &Point| (point.along_m, point.place_m.z);
        for index in (0..steps).rev() {
            let mut knot = index + 1;
            while let Some(after) = points.get(points[knot].next_knot)
                && !bends_down(profile(&points[index]), profile(&points[knot]), profile(after))
            {
                knot = points[knot].next_knot;
            }
            points[index].next_knot = knot;
        }
        let crosses_unseen = points.iter().any(|point| point.top_m == Tops::UNSEEN_M);
        Self { points, passed: 0, crosses_unseen }
    }

    /// Moves on to where the craft is. Gives how far along that is, and how far off the route.
    pub fn follow(&mut self, here_m: Vec3) -> [f64; 2] {
        loop {
            let [last, next] = [self.points[self.passed], self.points[self.passed + 1]];
            let (towards, offset_m) =
                (level(next.place_m - last.place_m).unit(), level(here_m - last.place_m));
            let along_m = last.along_m + offset_m.dot(towards);
            if along_m < next.along_m || self.passed + 2 == self.points.len() {
                return [along_m, offset_m.across(towards).length()];
            }
            self.passed += 1;
        }
    }

    pub fn end(&self) -> Point {
        self.points[self.points.len() - 1]
    }

    /// The point about this far ahead, or the end.
    pub fn ahead(&self, distance_m: f64) -> Point {
        let index = self.passed + 2 + (distance_m / POINT_SPACING_M) as usize;
        self.points.get(index).copied().unwrap_or(self.end())
    }

    /// The only points that can decide the climb: the next few, and the string's knots after them.
    pub fn obstacles(&self) -> impl Iterator<Item = &Point> {
        let near = self.passed + 8;
        let next = move |&index: &usize| {
            let next = if index < near { index + 1 } else { self.points[index].next_knot };
            (next < self.points.len()).then_some(next)
        };
        std::iter::successors(Some(self.passed + 1), next).map(|index| &self.points[index])
    }
}
