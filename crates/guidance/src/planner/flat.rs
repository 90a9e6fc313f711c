//! A scenario as a problem, where flat ground and a vacuum are near enough to the truth.

use downrange_flight::frames::LocalFrame;
use downrange_flight::{FlightId, InputError, Rules, Scenario, World};
use downrange_math::{Real, Vec3};

use super::Problem;

/// The share of the planet's radius within which it counts as flat. Gravity changes by twice this.
const FLAT_SHARE: f64 = 0.01;
/// The most drag, as a share of full thrust, that may be left out.
const DRAG_SHARE: f64 = 0.1;
/// The most that the speed round the planet may take off the weight.
const ORBITAL_SHARE: f64 = 0.02;

impl Problem {
    /// The problem of one flight of a scenario, with its drawn values: to stay above the ground,
    /// and come to rest on the target, or anywhere if it has none. The engine may be shut down, as
    /// in flight, so the least thrust is 0.
    ///
    /// The error says why the planner's model does not apply.
    pub fn of_flight(scenario: &Scenario, flight: FlightId) -> Result<Self, InputError> {
        let (setup, rules) = (scenario.draw(flight), Rules::new(scenario));
        let (world, vehicle) = (World::new(&setup), setup.vehicle);
        let start_m = setup.start.position_m(&setup.planet);
        let inertial_m_s = setup.start.velocity_m_s(&setup.planet);
        let (descent_m_s, drift_m_s) = world.over_ground(start_m, inertial_m_s, start_m.unit());

        // The ground is unrolled, so that heights and distances over it stay as they are.
        let site = scenario.target().unwrap_or(start_m.unit());
        let ground_m = setup.ground_elevation_m + rules.relief_m(site);
        let site_radius_m = world.radius_m + ground_m + setup.touchdown.height_m;
        let frame = LocalFrame::at(site);
        let unrolled = |vector: Vec3, up: f64| {
            let [east, north, _] = frame.to_local(vector);
            Vec3::new(east, north, up)
        };
        let height_m = start_m.length() - site_radius_m;
        let position_m = unrolled(start_m.unit() * site_radius_m, height_m);
        let velocity_m_s = unrolled(drift_m_s, -descent_m_s);

        let gravity_m_s2 = world.mu_m3_s2 / (site_radius_m + height_m / 3.0).squared();
        let wet_mass_kg = vehicle.dry_mass_kg + vehicle.fuel_kg;
        let max_thrust_n = vehicle.max_thrust_n * vehicle.max_throttle;
        // A fall or a dash at full thrust gives way to braking at about this speed.
        let braking_share = (1.0 - gravity_m_s2 * wet_mass_kg / max_thrust_n).at_least(0.0);
        let fastest_squared =
            (velocity_m_s.length_squared() + 2.0 * gravity_m_s2 * height_m) * braking_share;
        let fastest_squared = fastest_squared.at_least(velocity_m_s.length_squared());
        let drag_n = world.half_area_m2(world.has_parachute)
            * world.density_kg_m3(ground_m)
            * fastest_squared;
        let span_m = (start_m - site * site_radius_m).length()
            + velocity_m_s.z.at_least(0.0).squared() / (2.0 * gravity_m_s2);

        let obstacle = if max_thrust_n <= 0.0 {
            "its engine gives no thrust"
        } else if span_m > FLAT_SHARE * site_radius_m {
            "its flight spans more than 1% of the planet's radius"
        } else if inertial_m_s.across(site).length_squared()
            > ORBITAL_SHARE * gravity_m_s2 * site_radius_m
        {
            "it moves round the planet fast enough to lighten the lander by 2%"
        } else if drag_n > DRAG_SHARE * max_thrust_n && world.has_parachute {
            "its parachute's drag can pass a tenth of the thrust"
        } else if drag_n > DRAG_SHARE * max_thrust_n {
            "its drag can pass a tenth of the thrust"
        } else if vehicle.unlimited_fuel {
            "its fuel is unlimited, so its mass never falls"
        } else if height_m < 0.0 {
            "it starts below its target"
        } else {
            let problem = Self {
                gravity_m_s2,
                wet_mass_kg,
                dry_mass_kg: vehicle.dry_mass_kg,
                min_thrust_n: 0.0,
                max_thrust_n,
                exhaust_speed_m_s: vehicle.exhaust_speed_m_s,
                position_m,
                velocity_m_s,
                step_s: None,
                flight_time_s: None,
                glide_slope_deg: Some(0.0),
                max_tilt_deg: None,
                max_speed_m_s: None,
                land_anywhere: scenario.target().is_none(),
            };
            // Through the file, so that it is held to the same limits.
            return Self::from_toml(&problem.to_toml())
                .map_err(|error| InputError::new(error.message));
        };
        Err(InputError::new(format!(
            "the planner assumes flat ground and a vacuum, which does not suit this scenario: \
             {obstacle}. The pilot `pinpoint` can still fly it"
        )))
    }
}
