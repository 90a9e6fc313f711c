//! What a learner sees of a descent: what any pilot may, in local east, north and up.

use std::f64::consts::TAU;

use downrange_flight::frames::LocalFrame;
use downrange_lab::{Observation, Vec3};
use downrange_math::{Real, select, sin_cos_turns};

use crate::Feature;

pub const MOST_FEATURES: usize = 18;

/// In the order of [`Sight::read`].
pub fn features(tank_kg: f64, has_target: bool, has_parachute: bool) -> Vec<Feature> {
    const AXES: [&str; 3] = ["east", "north", "up"];
    let mut features = vec![Feature::wide("height_m", 1e9), Feature::wide("altitude_m", 1e9)];
    features.extend(AXES.map(|axis| Feature::wide(format!("velocity_{axis}_m_s"), 1e5)));
    features.extend(AXES.map(|axis| Feature::wide(format!("acceleration_{axis}_m_s2"), 1e4)));
    features.extend(AXES.map(|axis| Feature::signed_share(&format!("thrust_axis_{axis}"))));
    features.push(Feature::even("fuel_kg", [0.0, 10.0 * tank_kg], tank_kg));
    features.push(Feature::share("last_throttle"));
    if has_target {
        features.extend(["target_east_m", "target_north_m"].map(|name| Feature::wide(name, 1e9)));
    }
    if has_parachute {
        features
            .extend(["parachute_stowed", "parachute_open", "parachute_safe"].map(Feature::share));
    }
    features
}

pub struct Sight<'a, R: Real> {
    pub seen: Observation<'a, R>,
    /// The chord from the ground below to the target.
    pub to_target_m: Option<Vec3<R>>,
}

impl<'a, R: Real> Sight<'a, R> {
    #[inline(always)]
    pub fn new(seen: Observation<'a, R>, target: Option<Vec3>) -> Self {
        let Some(Vec3 { x, y, z }) = target else { return Self { seen, to_target_m: None } };
        let world = &seen.rules.nominal_world;
        let (sin, cos) = sin_cos_turns(seen.time_s * (world.spin_rad_s / TAU));
        let target = Vec3::new(cos * x - sin * y, sin * x + cos * y, sin.lift(z));
        let ground_radius_m = seen.altitude_m - seen.height_m + world.radius_m;
        Self { seen, to_target_m: Some((target - seen.up) * ground_radius_m) }
    }

    #[inline(always)]
    pub fn read(&self, readings: &mut [R; MOST_FEATURES]) {
        let seen = &self.seen;
        let LocalFrame { east, north, up } = LocalFrame::at(seen.up);
        let mut count = 13;
        readings[..count].copy_from_slice(&[
            seen.height_m,
            seen.altitude_m,
            seen.drift_m_s.dot(east),
            seen.drift_m_s.dot(north),
            -seen.descent_rate_m_s,
            seen.acceleration_m_s2.dot(east),
            seen.acceleration_m_s2.dot(north),
            seen.acceleration_m_s2.dot(up),
            seen.thrust_direction.dot(east),
            seen.thrust_direction.dot(north),
            seen.thrust_direction.dot(up),
            seen.fuel_kg,
            seen.queued.ago(0),
        ]);
        if let Some(way_m) = self.to_target_m {
            readings[count..count + 2].copy_from_slice(&[way_m.dot(east), way_m.dot(north)]);
            count += 2;
        }
        let one = seen.time_s.lift(1.0);
        readings[count..count + 3].copy_from_slice(&[
            select(seen.parachute_stowed, one, 0.0),
            select(seen.parachute_open, one, 0.0),
            select(seen.parachute_safe, one, 0.0),
        ]);
    }
}
