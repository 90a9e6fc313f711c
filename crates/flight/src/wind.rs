//! Horizontal wind: a steady part, and gusts that blend smoothly from one to the next.
//!
//! The compass is read once for each gust, where the lander then is. That keeps the wind smooth
//! wherever the lander goes, and keeps a square root and a division out of every step.

use downrange_math::{Mask, PerLane, Real, Vec3, per_lane, select, sin_cos_degrees, sin_cos_turns};

use crate::frames::LocalFrame;
use crate::{FlightId, Setup};

/// The cosine of 1 degree. Closer to a pole, a wind towards the north would blow into a point, so
/// the whole cap uses the compass of longitude 0.
const POLAR_CAP: f64 = 0.999_847_695;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Wind<R: Real = f64> {
    steady_east_m_s: R,
    steady_north_m_s: R,
    strongest_gust_m_s: R,
    /// The whole wind at the last gust, and its change by the next. Without the planet's spin.
    last_m_s: Vec3<R>,
    change_m_s: Vec3<R>,
    /// Since the last gust.
    age_steps: R,
    per_gust_steps: R,
    gusts: R::Streams,
}

per_lane!(Wind {
    steady_east_m_s,
    steady_north_m_s,
    strongest_gust_m_s,
    last_m_s,
    change_m_s,
    age_steps,
    per_gust_steps,
    gusts,
});

impl Wind {
    pub fn new(setup: &Setup, flight: FlightId, up: Vec3) -> Self {
        let (sin, cos) = sin_cos_degrees(setup.wind.towards_deg);
        let mut wind = Self {
            steady_east_m_s: setup.wind.speed_m_s * sin,
            steady_north_m_s: setup.wind.speed_m_s * cos,
            strongest_gust_m_s: setup.wind.gust_m_s,
            last_m_s: Vec3::ZERO,
            change_m_s: Vec3::ZERO,
            age_steps: 0.0,
            per_gust_steps: 1.0 / steps_between_gusts(setup),
            gusts: flight.stream("gusts"),
        };
        wind.draw_gust(true, up);
        wind.draw_gust(true, up);
        wind
    }

    /// Lets the present gust blow itself out, and no other follow.
    pub fn forget_gusts(&mut self) {
        self.strongest_gust_m_s = 0.0;
    }
}

pub(crate) fn steps_between_gusts(setup: &Setup) -> f64 {
    (setup.wind.gust_time_s / setup.step_s).round().at_least(1.0)
}

impl<R: Real> Wind<R> {
    #[inline(always)]
    pub fn advance(&mut self, up: Vec3<R>) {
        self.age_steps = self.age_steps + 1.0;
        let due = (self.age_steps * self.per_gust_steps).above(1.0 - 1e-12);
        if due.any() {
            self.draw_gust(due, up);
        }
    }

    #[inline(always)]
    pub fn velocity_m_s(&self, up: Vec3<R>) -> Vec3<R> {
        let progress = self.age_steps * self.per_gust_steps;
        let smooth = progress.squared() * (progress * -2.0 + 3.0);
        (self.last_m_s + self.change_m_s * smooth).across(up)
    }

    #[inline(always)]
    fn draw_gust(&mut self, due: R::Mask, up: Vec3<R>) {
        // Uniform over a disc.
        let mut streams = self.gusts;
        let strength = self.strongest_gust_m_s * up.z.uniform(&mut streams).sqrt();
        let (sin, cos) = sin_cos_turns(up.z.uniform(&mut streams));
        for lane in due.true_lanes() {
            self.gusts.set_lane(lane, &streams.lane(lane));
        }
        let zero = up.z.lift(0.0);
        let pole = Vec3::new(zero, zero, select(up.z.above(0.0), zero + 1.0, -1.0));
        let compass = LocalFrame::at(Vec3::select(up.z.abs().above(POLAR_CAP), pole, up));
        let next = compass.east * (self.steady_east_m_s + strength * sin)
            + compass.north * (self.steady_north_m_s + strength * cos);

        let now = self.last_m_s + self.change_m_s;
        self.last_m_s = Vec3::select(due, now, self.last_m_s);
        self.change_m_s = Vec3::select(due, next - now, self.change_m_s);
        self.age_steps = select(due, zero, self.age_steps);
    }
}
