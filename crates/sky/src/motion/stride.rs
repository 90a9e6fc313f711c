//! A motion's last step: the times that it covers, and the way from it to the next.

use std::sync::Arc;

use downrange_math::{Host, Real, Vec3};

use super::stepper::Stepper;
use super::{Collision, Motion, Singularity, Warning};
use crate::point::{Point, two_sum};

/// A step below this share of the time so far means that two point masses are falling together.
const SHORTEST_STEP: f64 = 1e-21;

impl Motion {
    /// Takes one more step. The present state is stale until `settle`.
    pub(crate) fn step(&mut self, host: &dyn Host) -> Result<(), Singularity> {
        if let Some(stride) = self.stride {
            if stride.step_s.abs() < SHORTEST_STEP * self.stride_start_s.0.abs() {
                return Err(self.singularity(&self.stepper.front.points));
            }
            self.pass_stride();
            if let Some(contact) = stride.contact {
                let points = self.stepper.points_at(contact.fraction, host);
                self.merge(contact.pair, points, host);
            }
        }
        let stride = self.stepper.step(host);
        self.steps += 1;
        if !self.stepper.front.is_finite() {
            // Only a fixed step can land on a point mass. Nothing of it is kept.
            let singularity = self.singularity(&self.points);
            self.restart(self.stepper.direction(), host);
            return Err(singularity);
        }
        self.stride = Some(stride);
        if stride.is_too_long && self.too_long.is_none() {
            let (elapsed_s, step_s) = (self.stride_start_s.0, stride.step_s.abs());
            let bodies = self.fastest_names(&self.stepper.front.points);
            self.too_long = Some(Warning::StepTooLong { elapsed_s, step_s, bodies });
        }
        Ok(())
    }

    /// Takes many steps at once where that is quicker, but stops short of this time. It says
    /// whether it took any.
    pub(super) fn glide(&mut self, elapsed_s: f64, most_steps: u64, host: &dyn Host) -> bool {
        let Some(stride) = self.stride else { return false };
        let before = self.depth_s(elapsed_s) / stride.step_s.abs() - 1.0;
        let steps = self.stepper.glide(before.at_most(most_steps as f64) as usize, host);
        (0..steps).for_each(|_| self.pass_stride());
        self.steps += steps as u64;
        steps > 0
    }

    fn pass_stride(&mut self) {
        let (sum_s, lost_s) = two_sum(self.stride_start_s.0, self.covered_span_s());
        self.stride_start_s = two_sum(sum_s, self.stride_start_s.1 + lost_s);
    }

    /// The times of the start and the end of what dense output now gives.
    pub(crate) fn covered_s(&self) -> [f64; 2] {
        let (large_s, small_s) = self.stride_start_s;
        [large_s, large_s + (small_s + self.covered_span_s())]
    }

    /// Where to stop on the way. The step's end may round up to a time in the next step, where a
    /// run that was asked for it would have other bits.
    pub(super) fn last_covered_s(&self) -> f64 {
        let end_s = self.covered_s()[1];
        let before_s =
            if self.stepper.direction() > 0.0 { end_s.next_down() } else { end_s.next_up() };
        if self.covers(end_s) || self.has_passed(before_s) { end_s } else { before_s }
    }

    pub(crate) fn ends_in_contact(&self) -> bool {
        self.stride.is_some_and(|stride| stride.contact.is_some())
    }

    /// Whether this time is not beyond the last step.
    pub(crate) fn covers(&self, elapsed_s: f64) -> bool {
        self.stride.is_some() && self.depth_s(elapsed_s) <= self.covered_span_s().abs()
    }

    /// Whether this time is before the last step.
    pub(crate) fn has_passed(&self, elapsed_s: f64) -> bool {
        self.depth_s(elapsed_s) < 0.0
    }

    /// A body's GM, position and velocity at a time in the last step, if it is still there.
    /// With no time, those at the step's end, which cost less.
    pub(crate) fn glimpse(&self, id: usize, elapsed_s: Option<f64>) -> Option<(f64, Vec3, Vec3)> {
        let place = self.roster.place_of(id)?;
        let point = match (self.stride, elapsed_s) {
            (Some(stride), None) if stride.contact.is_none() => self.stepper.front.points[place],
            (Some(_), _) => {
                let elapsed_s = elapsed_s.unwrap_or(self.covered_s()[1]);
                self.stepper.point_at(place, self.fraction_at(elapsed_s))
            }
            (None, _) => self.points[place],
        };
        Some((self.roster.members[place].body.mu_m3_s2, point.position(), point.velocity))
    }

    pub(crate) fn face_forwards(&mut self, host: &dyn Host) {
        if self.stepper.direction() < 0.0 {
            self.turn_round(host);
        }
    }

    pub(super) fn turn_round(&mut self, host: &dyn Host) {
        self.restart(-self.stepper.direction(), host);
    }

    /// Makes a time in the last step the present.
    pub(super) fn settle(&mut self, elapsed_s: f64, host: &dyn Host) {
        if self.stride.is_some() {
            self.points = self.stepper.points_at(self.fraction_at(elapsed_s), host);
            self.elapsed_s = elapsed_s;
        }
    }

    /// Starts afresh from the present state.
    fn restart(&mut self, direction: f64, host: &dyn Host) {
        let gravity = self.roster.gravity(self.settings.instructions);
        self.stepper = Stepper::new(gravity, self.points.clone(), direction, &self.settings, host);
        (self.stride, self.stride_start_s) = (None, (self.elapsed_s, 0.0));
    }

    fn merge(&mut self, pair: (usize, usize), mut points: Vec<Point>, host: &dyn Host) {
        let (pair, start_s) = (self.roster.by_mass(pair), self.stride_start_s);
        let [survivor, absorbed] = self.roster.names(pair);
        let speed_m_s = (points[pair.0].velocity - points[pair.1].velocity).length();
        let collision = Collision { elapsed_s: start_s.0, survivor, absorbed, speed_m_s };
        Arc::make_mut(&mut self.collisions).push(collision);

        let energy_before = self.energy(&points);
        Arc::make_mut(&mut self.roster).merge(&mut points, pair);
        (self.points, self.elapsed_s) = (points, start_s.0);
        self.restart(self.stepper.direction(), host);
        self.stride_start_s = start_s;
        self.books.expected += self.energy(&self.points) - energy_before;
    }

    fn covered_span_s(&self) -> f64 {
        let Some(stride) = self.stride else { return 0.0 };
        stride.step_s * stride.contact.map_or(1.0, |contact| contact.fraction)
    }

    /// Counted in the direction of travel.
    fn depth_s(&self, elapsed_s: f64) -> f64 {
        ((elapsed_s - self.stride_start_s.0) - self.stride_start_s.1) * self.stepper.direction()
    }

    fn fraction_at(&self, elapsed_s: f64) -> f64 {
        let within_s = self.depth_s(elapsed_s).at_least(0.0).at_most(self.covered_span_s().abs());
        self.stride.map_or(0.0, |stride| within_s / stride.step_s.abs())
    }

    fn singularity(&self, points: &[Point]) -> Singularity {
        Singularity { elapsed_s: self.stride_start_s.0, bodies: self.fastest_names(points) }
    }

    fn fastest_names(&self, points: &[Point]) -> [String; 2] {
        let pair = self.stepper.gravity.fastest_pair(points);
        pair.map(|pair| self.roster.names(pair)).unwrap_or_default()
    }
}
