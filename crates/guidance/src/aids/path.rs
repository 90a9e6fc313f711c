//! Predicted paths, with points where they bend.

use downrange_flight::frames::{latitude_longitude_deg, spin_velocity, to_planet_fixed};
use downrange_flight::{Forecast, World};
use downrange_math::{Real, Vec3};
use downrange_sky::{Conic, Passage};
use serde::Serialize;

const MAX_POINTS: usize = 200;
const CONIC_POINTS: usize = 144;
/// A new point is due when velocity or position has changed by this share, until there are too many.
const FINEST_SHARE: f64 = 0.02;

/// One moment of a predicted flight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Waypoint {
    /// On the flight's own clock.
    pub time_s: f64,
    /// Inertial, from the planet's centre.
    pub position_m: [f64; 3],
    /// The position in the frame that turns with the planet.
    pub site_m: [f64; 3],
    pub latitude_deg: f64,
    pub longitude_deg: f64,
    /// Above the ground.
    pub height_m: f64,
    /// Over the ground, with the vertical part.
    pub speed_m_s: f64,
    pub descent_rate_m_s: f64,
}

impl Waypoint {
    pub(crate) fn of(forecast: &Forecast) -> Self {
        let state = (forecast.position_m(), forecast.velocity_m_s());
        Self::new(forecast.world(), forecast.time_s(), state, forecast.height_m())
    }

    pub(crate) fn new(world: &World, time_s: f64, state: (Vec3, Vec3), height_m: f64) -> Self {
        let (position, velocity) = state;
        let site = to_planet_fixed(position, world.spin_rad_s * time_s);
        let (latitude_deg, longitude_deg) = latitude_longitude_deg(site);
        Self {
            time_s,
            position_m: position.into(),
            site_m: site.into(),
            latitude_deg,
            longitude_deg,
            height_m,
            speed_m_s: (velocity - spin_velocity(world.spin_rad_s, position)).length(),
            descent_rate_m_s: 0.0 - velocity.dot(position.unit()),
        }
    }
}

/// Where a lander will be, and when.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    /// Times on the flight's clock, and inertial positions.
    points: Vec<(f64, Vec3)>,
    last_motion_m_s: Vec3,
    share: f64,
}

impl Path {
    pub(crate) fn starting_at(start: &Forecast) -> Self {
        Self {
            points: vec![(start.time_s(), start.position_m())],
            last_motion_m_s: start.motion_m_s(),
            share: FINEST_SHARE,
        }
    }

    /// Adds the forecast's present place, if the path has bent enough since the last.
    pub(crate) fn follow(&mut self, forecast: &Forecast) {
        let (position, motion) = (forecast.position_m(), forecast.motion_m_s());
        let moved = (position - self.points[self.points.len() - 1].1).length_squared();
        let bent = (motion - self.last_motion_m_s).length_squared();
        let share_squared = self.share.squared();
        if bent > share_squared * (self.last_motion_m_s.length_squared() + 1.0)
            || moved > share_squared * position.length_squared()
        {
            self.end_at(forecast);
        }
    }

    pub(crate) fn end_at(&mut self, forecast: &Forecast) {
        if self.points.len() >= MAX_POINTS {
            self.points = self.points.iter().copied().step_by(2).collect();
            self.share *= 2.0;
        }
        self.points.push((forecast.time_s(), forecast.position_m()));
        self.last_motion_m_s = forecast.motion_m_s();
    }

    /// Goes on along a conic that starts at `time_s`, up to this anomaly.
    pub(crate) fn extend(&mut self, conic: &Conic, time_s: f64, anomaly: f64) {
        let at = |place: usize| conic.at(anomaly * place as f64 / CONIC_POINTS as f64);
        let timed = |passage: Passage| (time_s + passage.after_s, passage.position_m);
        self.points.extend((1..=CONIC_POINTS).map(at).map(timed));
    }

    /// Times on the flight's clock, each with an inertial position, from the start to the end.
    pub fn points(&self) -> &[(f64, Vec3)] {
        &self.points
    }
}
