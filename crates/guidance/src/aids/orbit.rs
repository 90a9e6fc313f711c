//! The figures of the orbit that gravity alone would give.

use downrange_flight::Forecast;
use downrange_sky::Conic;
use serde::Serialize;

/// The conic through a lander's present state.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Orbit {
    /// `ellipse`, `parabola`, `hyperbola`, or `radial` for straight up and down.
    pub kind: &'static str,
    pub eccentricity: f64,
    /// From the planet's centre.
    pub periapsis_m: f64,
    /// From the planet's centre. An open path has none.
    pub apoapsis_m: Option<f64>,
    /// Above the datum.
    pub periapsis_altitude_m: f64,
    /// Above the datum.
    pub apoapsis_altitude_m: Option<f64>,
    pub period_s: Option<f64>,
    /// Kinetic and potential, for each kilogram. It is 0 at escape speed.
    pub energy_j_kg: f64,
    /// The inertial unit vector towards the periapsis. A circle has none.
    pub periapsis_direction: Option<[f64; 3]>,
}

/// A rounder orbit's apsides would wander with every step.
const LEAST_ECCENTRICITY: f64 = 1e-4;

pub(crate) fn conic_of(now: &Forecast) -> Conic {
    Conic::new(now.world().mu_m3_s2, now.position_m(), now.velocity_m_s())
}

impl Orbit {
    pub(crate) fn of(now: &Forecast) -> Self {
        let (conic, datum_m) = (conic_of(now), now.world().radius_m);
        Self {
            kind: conic.kind().name(),
            eccentricity: conic.eccentricity(),
            periapsis_m: conic.periapsis_m(),
            apoapsis_m: conic.apoapsis_m(),
            periapsis_altitude_m: conic.periapsis_m() - datum_m,
            apoapsis_altitude_m: conic.apoapsis_m().map(|far_m| far_m - datum_m),
            period_s: conic.period_s(),
            energy_j_kg: conic.energy_j_kg(),
            periapsis_direction: (conic.eccentricity() > LEAST_ECCENTRICITY)
                .then(|| conic.eccentricity_vector().unit().into()),
        }
    }
}
