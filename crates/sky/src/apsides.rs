//! The nearest and farthest points of an orbit, cheaply enough for every step of a batch.

use downrange_math::{Real, Vec3};

/// Distances are from the planet's centre.
pub struct Apsides<R = f64> {
    pub periapsis_m: R,
    /// Huge for an open orbit.
    pub apoapsis_m: R,
}

impl<R: Real> Apsides<R> {
    #[inline(always)]
    pub fn new(mu_m3_s2: f64, position: Vec3<R>, velocity: Vec3<R>) -> Self {
        let semi_latus_m = position.cross(velocity).length_squared() / mu_m3_s2;
        let per_semi_major =
            position.length().inverse() * 2.0 - velocity.length_squared() / mu_m3_s2;
        let eccentricity = (semi_latus_m * per_semi_major).complement().at_least(0.0).sqrt();
        Self {
            periapsis_m: semi_latus_m / (eccentricity + 1.0),
            apoapsis_m: (eccentricity + 1.0) / per_semi_major.at_least(1e-30),
        }
    }
}
