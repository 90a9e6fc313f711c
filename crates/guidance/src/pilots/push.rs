//! From the acceleration that a pilot wants to a command, for pilots that fly one flight at a time.

use downrange_flight::{Command, Observation};
use downrange_math::{Real, Vec3};

/// What the engine can do now, as far as a pilot knows.
pub struct Authority {
    /// At a throttle of 1.
    full_m_s2: f64,
    pub available_m_s2: f64,
    /// How soon thrust can make good an error of speed without overshooting.
    pub response_s: f64,
}

impl Authority {
    pub fn new(seen: &Observation) -> Self {
        let (setup, known) = (&seen.rules.nominal, &seen.rules.nominal_world);
        let full_m_s2 = (known.max_thrust_n / (known.dry_mass_kg + seen.fuel_kg)).at_least(1e-9);
        let sluggish_s = setup.step_s + setup.vehicle.late_s();
        let turning_s = match seen.rules.rigid {
            true => known.max_turn_rad_s2.inverse().sqrt() + 0.5 / known.max_turn_rad_s,
            false => 0.0,
        };
        Self {
            full_m_s2,
            available_m_s2: (full_m_s2 * known.max_throttle).at_least(1e-9),
            response_s: 0.3 + 3.0 * sluggish_s + turning_s,
        }
    }

    /// What is left for one direction once this much goes at right angles to it.
    pub fn rest_m_s2(&self, taken_m_s2: f64) -> f64 {
        (self.available_m_s2.squared() - taken_m_s2.squared()).at_least(0.0).sqrt()
    }

    /// With no push it points along `idle`. A rigid body throttles up as it comes round.
    pub fn command(&self, seen: &Observation, push_m_s2: Vec3, idle: Vec3) -> Command {
        let direction = if push_m_s2.length() > 1e-9 { push_m_s2.unit() } else { idle };
        let aligned = if seen.rules.rigid { direction.dot(seen.thrust_direction) } else { 1.0 };
        let throttle = (push_m_s2.length() / self.full_m_s2).at_most(1.0) * aligned.at_least(0.0);
        Command::new(throttle, direction, false)
    }
}
