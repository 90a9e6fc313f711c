//! What a flight is for, beyond coming down safely: a place on the ground, or an orbit.

use downrange_math::{Real, Vec3};
use downrange_sky::Conic;

use crate::frames::angle_between_deg;
use crate::lander::Lander;
use crate::{Rules, ThrottleQueue, Verdict};

/// An engine whose lag has died away to this share of its thrust counts as off.
const ENGINE_OFF: f64 = 1e-6;

/// What a pilot has set out to do. The flight is judged by it, in place of the scenario's target.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Aim {
    /// To land in this direction from the centre, in the frame that turns with the planet.
    Site(Vec3),
    /// To coast on a closed orbit that is never lower than this.
    Orbit { periapsis_altitude_m: f64 },
}

/// The distance over the ground between a site and the direction of a target.
pub(crate) fn miss_m(site_m: Vec3, target: Vec3) -> f64 {
    angle_between_deg(site_m, target).to_radians() * site_m.length()
}

impl Lander {
    /// The verdict for a lander that has reached this orbit, with no thrust still to come.
    pub fn orbit_reached(
        &self,
        least_altitude_m: f64,
        queue: &ThrottleQueue,
        rules: &Rules,
    ) -> Option<Verdict> {
        if !self.is_coasting(queue, rules) {
            return None;
        }
        let conic = Conic::new(self.world.mu_m3_s2, self.position_m, self.velocity_m_s);
        let periapsis_altitude_m = conic.periapsis_m() - self.world.radius_m;
        let apoapsis_altitude_m = conic.apoapsis_m()? - self.world.radius_m;
        let lowest_m = least_altitude_m.at_least(self.highest_ground_m(rules));
        (periapsis_altitude_m >= lowest_m)
            .then_some(Verdict::InOrbit { periapsis_altitude_m, apoapsis_altitude_m })
    }

    /// Whether the engine will give no more thrust unless it is told to.
    pub fn is_coasting(&self, queue: &ThrottleQueue, rules: &Rules) -> bool {
        let is_idle = |age| queue.ago(age) == 0.0;
        self.fuel_kg == 0.0
            || (self.engine_level < ENGINE_OFF && (0..=rules.delay_taps[1]).all(is_idle))
    }

    /// The altitude above which this flight can touch nothing.
    pub fn highest_ground_m(&self, rules: &Rules) -> f64 {
        self.world.ground_elevation_m
            + rules.relief_bounds_m()[1]
            + rules.nominal.touchdown.height_m
    }
}
