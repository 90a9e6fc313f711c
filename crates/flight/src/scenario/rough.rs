//! The standard set of disturbances.

use downrange_math::Real;

use super::{Distribution, Scenario, Target};
use crate::input::InputError;

/// One standard deviation on each axis, as a share of the speed: 3 m/s on the way to the Moon.
const INJECTION_ERROR: f64 = 3e-4;

impl Scenario {
    /// Adds the standard disturbances: engine dead time and lag, wind and gusts, and dispersed
    /// ground elevation (except of an outline), air density, thrust and dry mass. A start from
    /// another body gets the errors of an injection burn.
    ///
    /// It never makes a scenario gentler: larger values and the scenario's own dispersions stay.
    pub fn rough(mut self) -> Result<Self, InputError> {
        let setup = &mut self.nominal;
        setup.vehicle.engine_delay_s = setup.vehicle.engine_delay_s.at_least(0.1);
        setup.vehicle.engine_lag_s = setup.vehicle.engine_lag_s.at_least(0.1);
        let ground = Distribution::Normal {
            mean: Some(setup.ground_elevation_m),
            // Kilometres of relief would swallow a world the size of a hill.
            sigma: (setup.planet.radius_m / 100.0).at_most(1000.0),
            cut_sigmas: 3.0,
        };
        let mut added = vec![
            ("vehicle.max_thrust_n", Distribution::Factor([0.97, 1.03])),
            ("vehicle.dry_mass_kg", Distribution::Factor([0.98, 1.02])),
        ];
        if !self.drawn.is_on() {
            added.push(("ground.elevation_m", ground));
        }
        if let Some((_, origin_m_s)) = setup.start.origin {
            let speed_m_s = (setup.start.velocity_m_s(&setup.planet) - origin_m_s).length();
            let sigma = (INJECTION_ERROR * speed_m_s * 1e3).round() / 1e3;
            let error = Distribution::Normal { mean: None, sigma, cut_sigmas: 3.0 };
            added.push(("start.velocity_m_s", error));
        }
        if setup.planet.has_atmosphere {
            setup.wind.gust_m_s = setup.wind.gust_m_s.at_least(4.0);
            added.push((
                "planet.atmosphere.surface_density_kg_m3",
                Distribution::Factor([0.9, 1.1]),
            ));
            let steady_m_s = setup.wind.speed_m_s;
            if steady_m_s < 6.0 {
                added.push(("wind.speed_m_s", Distribution::Uniform([steady_m_s, 6.0])));
                added.push(("wind.towards_deg", Distribution::Uniform([0.0, 360.0])));
            }
        }
        for (name, distribution) in added {
            for target in Target::named(name).map_err(InputError::new)? {
                if self.dispersions.iter().all(|own| own.target != target) {
                    self.set_dispersion(target, Some(distribution));
                }
            }
        }
        self.checked()
    }
}
