//! Leapfrog: kick, drift, kick. Second order, and here for comparison.

use downrange_math::Vec3;

use super::{Front, Pull};
use crate::point::Point;

#[derive(Clone, Default)]
pub struct Leapfrog {
    /// Each body's state and acceleration at the start of the last step.
    starts: Vec<(Point, Vec3)>,
    step_s: f64,
}

impl Leapfrog {
    pub fn step(&mut self, front: &mut Front, step_s: f64, pull: &mut Pull) {
        self.step_s = step_s;
        self.starts.clear();
        self.starts.extend(front.points.iter().copied().zip(front.accelerations.iter().copied()));
        kick(front, 0.5 * step_s);
        for point in &mut front.points {
            point.shift(point.velocity * step_s, Vec3::ZERO);
        }
        front.feel(pull);
        kick(front, 0.5 * step_s);
    }

    pub fn point_at(&self, front: &Front, body: usize, fraction: f64) -> Point {
        let ((start, acceleration), time_s) = (self.starts[body], fraction * self.step_s);
        let mean = acceleration + (front.accelerations[body] - acceleration) * (0.5 * fraction);
        Point {
            base: start.base,
            offset: start.offset + (start.velocity + acceleration * (0.5 * time_s)) * time_s,
            velocity: start.velocity + mean * time_s,
        }
    }
}

fn kick(front: &mut Front, time_s: f64) {
    for (point, &acceleration) in front.points.iter_mut().zip(&front.accelerations) {
        point.velocity = point.velocity + acceleration * time_s;
    }
}
