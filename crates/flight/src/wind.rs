//! Horizontal wind: a steady part, and gusts that blend smoothly from one to the next.

use downrange_math::{Mask, PerLane, Real, Stream, Vec3, per_lane, sin_cos_degrees};

use crate::frames::LocalFrame;
use crate::{FlightId, Setup};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Wind<R: Real = f64> {
    steady_east_m_s: R,
    steady_north_m_s: R,
    strongest_gust_m_s: R,
    /// The whole wind at the last gust, and at the next.
    last_east_m_s: R,
    last_north_m_s: R,
    next_east_m_s: R,
    next_north_m_s: R,
    /// From 0 at the last gust to 1 at the next.
    progress: R,
    progress_per_step: R,
    gusts: R::Streams,
}

per_lane!(Wind {
    steady_east_m_s,
    steady_north_m_s,
    strongest_gust_m_s,
    last_east_m_s,
    last_north_m_s,
    next_east_m_s,
    next_north_m_s,
    progress,
    progress_per_step,
    gusts,
});

impl Wind {
    pub fn new(setup: &Setup, flight: FlightId) -> Self {
        let (sin, cos) = sin_cos_degrees(setup.wind.towards_deg);
        let mut wind = Self {
            steady_east_m_s: setup.wind.speed_m_s * sin,
            steady_north_m_s: setup.wind.speed_m_s * cos,
            strongest_gust_m_s: setup.wind.gust_m_s,
            last_east_m_s: 0.0,
            last_north_m_s: 0.0,
            next_east_m_s: 0.0,
            next_north_m_s: 0.0,
            progress: 0.0,
            progress_per_step: (setup.step_s / setup.wind.gust_time_s).at_most(1.0),
            gusts: flight.stream("gusts"),
        };
        wind.draw_gust(0);
        wind.draw_gust(0);
        wind
    }
}

impl<R: Real> Wind<R> {
    #[inline(always)]
    pub fn advance(&mut self) {
        self.progress = self.progress + self.progress_per_step;
        let due = !self.progress.below(1.0);
        if due.any() {
            self.progress = R::blend(due, self.progress - 1.0, self.progress);
            for lane in due.true_lanes() {
                self.draw_gust(lane);
            }
        }
    }

    /// Inertial, but without the planet's spin.
    #[inline(always)]
    pub fn velocity_m_s(&self, up: Vec3<R>) -> Vec3<R> {
        let smooth = self.progress.squared() * (self.progress * -2.0 + 3.0);
        let east = self.last_east_m_s + (self.next_east_m_s - self.last_east_m_s) * smooth;
        let north = self.last_north_m_s + (self.next_north_m_s - self.last_north_m_s) * smooth;
        let frame = LocalFrame::at(up);
        frame.east * east + frame.north * north
    }

    #[inline(always)]
    fn draw_gust(&mut self, lane: usize) {
        let mut stream = self.gusts.lane(lane);
        let (east, north) = point_in_disc(&mut stream);
        self.gusts.set_lane(lane, &stream);
        let strongest = self.strongest_gust_m_s.lane(lane);
        self.last_east_m_s.set_lane(lane, &self.next_east_m_s.lane(lane));
        self.last_north_m_s.set_lane(lane, &self.next_north_m_s.lane(lane));
        self.next_east_m_s.set_lane(lane, &(self.steady_east_m_s.lane(lane) + strongest * east));
        self.next_north_m_s.set_lane(lane, &(self.steady_north_m_s.lane(lane) + strongest * north));
    }
}

#[inline(always)]
fn point_in_disc(stream: &mut Stream) -> (f64, f64) {
    loop {
        let (x, y) = (stream.between(-1.0, 1.0), stream.between(-1.0, 1.0));
        if x * x + y * y <= 1.0 {
            return (x, y);
        }
    }
}
