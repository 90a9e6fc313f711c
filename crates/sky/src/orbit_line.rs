//! The path that a body is about to take, from the real motion.

use std::collections::VecDeque;

use downrange_math::{OneThread, Real, Vec3};

use crate::{Hierarchy, Motion, System};

/// The relative change of velocity between two points: a turn of one degree. A chord then strays
/// from the path by 1/26,000 of the radius of its bend.
const BEND: f64 = 0.0175;
const MOST_POINTS_A_STEP: f64 = 64.0;
/// Even a straight line has this many points.
const FEWEST_POINTS: f64 = 64.0;
/// A line that needs more ends early.
const MOST_POINTS: usize = 100_000;

/// What a line shows. Bodies are given by their places in the present system.
#[derive(Clone, Debug, PartialEq)]
pub struct Course {
    pub body: usize,
    /// The line is drawn about the barycentre of these.
    pub frame: Vec<usize>,
    pub span_s: f64,
}

impl Course {
    /// One period about the body's centre. A free body gets a stretch of its way past the rest.
    pub fn natural(system: &System, hierarchy: &Hierarchy, body: usize) -> Self {
        if let Some(orbit) = hierarchy.orbit(body) {
            return Self { body, frame: hierarchy.centre(orbit), span_s: orbit.period_s() };
        }
        let bodies = &system.bodies;
        let frame: Vec<usize> = (0..bodies.len()).filter(|&i| bodies[i].has_mass()).collect();
        let others = frame.iter().filter(|&&other| other != body).map(|&other| &bodies[other]);
        let span_s =
            barycentre(others.map(|other| (other.mu_m3_s2, other.position_m, other.velocity_m_s)))
                .map_or(0.0, |(position, velocity)| {
                    let speed = (bodies[body].velocity_m_s - velocity).length();
                    if speed > 0.0 {
                        4.0 * (bodies[body].position_m - position).length() / speed
                    } else {
                        0.0
                    }
                });
        Self { body, frame, span_s }
    }
}

/// A copy of the motion runs ahead and leaves points behind it. They stay where they are as time
/// passes, so the line holds still, and a frame costs only the steps that time has moved on.
///
/// A line belongs to one history: make a new one when the system is edited.
#[derive(Clone, Default)]
pub struct OrbitLine {
    scout: Option<Scout>,
    /// From the last at or before the present.
    samples: VecDeque<Sample>,
    present: Option<Sample>,
    span_s: f64,
}

#[derive(Clone, Copy)]
struct Sample {
    elapsed_s: f64,
    position: Vec3,
    velocity: Vec3,
}

#[derive(Clone)]
struct Scout {
    motion: Motion,
    /// As the motion's ids.
    body: usize,
    frame: Vec<usize>,
    /// The time up to which it has left points.
    reached_s: f64,
    /// The body has been absorbed, or the motion cannot go on.
    has_ended: bool,
}

impl OrbitLine {
    /// Brings the line up to date with the present, and takes the steps that it spends off
    /// `budget`. Says whether the line is whole; if not, call it again.
    pub fn follow(&mut self, present: &Motion, course: &Course, budget: &mut u64) -> bool {
        let (ids, now_s) = (present.ids(), present.elapsed_s());
        let (body, frame) =
            (ids[course.body], course.frame.iter().map(|&body| ids[body]).collect());
        let mut fresh =
            Scout { motion: present.clone(), body, frame, reached_s: now_s, has_ended: false };
        fresh.motion.face_forwards(&OneThread);
        (self.present, self.span_s) = (fresh.sample(Some(now_s)), course.span_s);
        let Some(here) = self.present else { return true };

        let first_s = self.samples.front().map_or(f64::INFINITY, |sample| sample.elapsed_s);
        let still_serves = |scout: &Scout| {
            (scout.body, &scout.frame) == (fresh.body, &fresh.frame)
                && (first_s - 0.25 * course.span_s..=scout.reached_s).contains(&now_s)
                && scout.reached_s - now_s < 4.0 * course.span_s
        };
        let mut scout = match self.scout.take().filter(still_serves) {
            Some(scout) if now_s < first_s => {
                // Time has gone back, so the line grows at its near end.
                let (mut earlier, mut left) = (VecDeque::from([here]), u64::MAX);
                fresh.extend(&mut earlier, first_s, course.span_s, &mut left);
                *budget = budget.saturating_sub(u64::MAX - left);
                for sample in earlier.into_iter().rev().filter(|sample| sample.elapsed_s < first_s)
                {
                    self.samples.push_front(sample);
                }
                scout
            }
            Some(scout) => scout,
            None => {
                self.samples = VecDeque::from([here]);
                fresh
            }
        };
        let passed = self.samples.partition_point(|sample| sample.elapsed_s <= now_s);
        self.samples.drain(..passed.saturating_sub(1));
        let is_whole =
            scout.extend(&mut self.samples, now_s + course.span_s, course.span_s, budget);
        self.scout = Some(scout);
        is_whole
    }

    /// From the body's present position on, each relative to the frame at its own time.
    pub fn points(&self) -> impl Iterator<Item = Vec3> + '_ {
        self.present.iter().flat_map(|present| {
            let end_s = present.elapsed_s + self.span_s;
            let within = self.samples.partition_point(|sample| sample.elapsed_s < end_s).max(1);
            let tip = self
                .samples
                .get(within)
                .map(|after| between(&self.samples[within - 1], after, end_s));
            let ahead = self.samples.range(1..within).map(|sample| sample.position);
            [present.position].into_iter().chain(ahead).chain(tip)
        })
    }
}

impl Scout {
    /// Says whether it has done all that it can.
    fn extend(
        &mut self,
        samples: &mut VecDeque<Sample>,
        until_s: f64,
        span_s: f64,
        budget: &mut u64,
    ) -> bool {
        while let Some(&last) = samples.back() {
            if last.elapsed_s >= until_s || self.has_ended || samples.len() >= MOST_POINTS {
                break;
            }
            if self.motion.covered_s()[1] <= self.reached_s {
                if *budget == 0 {
                    return false;
                }
                *budget -= 1;
                self.has_ended = self.motion.step(&OneThread).is_err();
            }
            let Some(end) = self.sample(None).filter(|_| !self.has_ended) else {
                self.has_ended = true;
                break;
            };
            let speed = end.velocity.length().larger(last.velocity.length());
            let bends = (end.velocity - last.velocity).length() / (BEND * speed);
            let needed = bends.at_least((end.elapsed_s - last.elapsed_s) * FEWEST_POINTS / span_s);
            if needed >= 0.5 || self.motion.ends_in_contact() {
                let count = needed.ceil().at_most(MOST_POINTS_A_STEP);
                let gap_s = (end.elapsed_s - self.reached_s) / count;
                let inner = (1..count as u32).map(|k| self.reached_s + f64::from(k) * gap_s);
                samples.extend(inner.filter_map(|elapsed_s| self.sample(Some(elapsed_s))));
                samples.push_back(end);
            }
            self.reached_s = end.elapsed_s;
        }
        true
    }

    /// At a time in the motion's last step, or at its end.
    fn sample(&self, elapsed_s: Option<f64>) -> Option<Sample> {
        let (_, position, velocity) = self.motion.glimpse(self.body, elapsed_s)?;
        let centre =
            barycentre(self.frame.iter().filter_map(|&id| self.motion.glimpse(id, elapsed_s)))?;
        Some(Sample {
            elapsed_s: elapsed_s.unwrap_or(self.motion.covered_s()[1]),
            position: position - centre.0,
            velocity: velocity - centre.1,
        })
    }
}

/// Of GMs, positions and velocities. Of particles alone, it is the first.
fn barycentre(mut bodies: impl Iterator<Item = (f64, Vec3, Vec3)>) -> Option<(Vec3, Vec3)> {
    let (mut total, mut position, mut velocity) = bodies.next()?;
    for (mu, other_position, other_velocity) in bodies.filter(|body| body.0 > 0.0) {
        total += mu;
        position = position + (other_position - position) * (mu / total);
        velocity = velocity + (other_velocity - velocity) * (mu / total);
    }
    Some((position, velocity))
}

/// On the chord, so that the tip slides along the line as it will be drawn later.
fn between(before: &Sample, after: &Sample, elapsed_s: f64) -> Vec3 {
    let share = (elapsed_s - before.elapsed_s) / (after.elapsed_s - before.elapsed_s);
    before.position + (after.position - before.position) * share.at_least(0.0)
}
