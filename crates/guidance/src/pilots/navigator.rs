//! Smooths noisy readings by blending them with dead reckoning from the accelerometer.

use downrange_flight::Observation;
use downrange_math::{Real, Vec3, per_lane};

/// How long readings are averaged over. Longer would let errors of the gravity model build up.
const VELOCITY_MEMORY_S: f64 = 0.7;
const HEIGHT_MEMORY_S: f64 = 3.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Navigator<R = f64> {
    readings: R,
    height_m: R,
    velocity_m_s: Vec3<R>,
}

per_lane!(Navigator { readings, height_m, velocity_m_s });

impl<R: Real> Navigator<R> {
    /// `seen` with the best estimates in place of the readings. Without noise it is unchanged.
    #[inline(always)]
    pub fn refine<'a>(&mut self, seen: &Observation<'a, R>) -> Observation<'a, R> {
        let mut seen = *seen;
        let rules = seen.rules;
        if !rules.has_sensor_noise {
            return seen;
        }
        let (known, dt) = (&rules.nominal_world, rules.step_s);
        self.readings = self.readings + 1.0;
        // The first readings are a plain average, so the estimate needs no starting guess.
        let first = self.readings.inverse();

        let gravity = seen.position_m.length_squared().inverse() * known.mu_m3_s2;
        let reckoned = self.velocity_m_s + (seen.acceleration_m_s2 - seen.up * gravity) * dt;
        let trust = first.at_least((dt / VELOCITY_MEMORY_S).at_most(1.0));
        let velocity = reckoned + (seen.velocity_m_s - reckoned) * trust;
        let climb = (self.velocity_m_s + velocity).dot(seen.up) * 0.5;
        self.velocity_m_s = velocity;

        let reckoned = self.height_m + climb * dt;
        let trust = first.at_least((dt / HEIGHT_MEMORY_S).at_most(1.0));
        self.height_m = reckoned + (seen.height_m - reckoned) * trust;

        let correction = velocity - seen.velocity_m_s;
        seen.velocity_m_s = velocity;
        seen.descent_rate_m_s = seen.descent_rate_m_s - correction.dot(seen.up);
        seen.drift_m_s = seen.drift_m_s + correction.across(seen.up);
        seen.altitude_m = seen.altitude_m + (self.height_m - seen.height_m);
        seen.height_m = self.height_m;
        seen
    }
}
