//! The scenarios that ship with Downrange.
//!
//! The Mars figures are those of the Cambridge Engineering "Mars Lander" exercise, by Gabor Csanyi
//! and Andrew Gee.

use std::f64::consts::PI;

use super::setup::*;
use super::start::Start;
use super::{Drawn, Relief, Scenario, Sky};
use crate::input::{InputError, unknown_name};

const MARS_RADIUS_M: f64 = 3_386_000.0;
const MOON_RADIUS_M: f64 = 1_737_400.0;
const DROP_LIMIT_S: f64 = 3600.0;
const ORBIT_LIMIT_S: f64 = 200_000.0;

const MARS: Setup = Setup {
    planet: Planet {
        mu_m3_s2: 4.284_066e13,
        radius_m: MARS_RADIUS_M,
        day_s: 88_642.65,
        spin: false,
        has_atmosphere: true,
        atmosphere: Atmosphere {
            surface_density_kg_m3: 0.017,
            scale_height_m: 11_000.0,
            top_m: 200_000.0,
        },
    },
    vehicle: Vehicle {
        dry_mass_kg: 100.0,
        fuel_kg: 100.0,
        unlimited_fuel: false,
        max_thrust_n: 1120.9945,
        exhaust_speed_m_s: 2241.989,
        min_throttle: 0.0,
        max_throttle: 1.0,
        drag_area_m2: PI,
        engine_delay_s: 0.0,
        engine_lag_s: 0.0,
        has_parachute: true,
        parachute: Parachute { drag_area_m2: 40.0, max_load_n: 20_000.0, max_speed_m_s: 500.0 },
    },
    attitude: Attitude { rigid: false, max_acceleration_deg_s2: 40.0, max_rate_deg_s: 30.0 },
    start: Start::inertial([0.0, -(MARS_RADIUS_M + 10_000.0), 0.0], [0.0; 3]),
    ground_elevation_m: 0.0,
    start_relief_m: 0.0,
    target: Site { is_set: false, latitude_deg: 0.0, longitude_deg: 0.0 },
    orbit_periapsis_altitude_m: 0.0,
    wind: Wind { speed_m_s: 0.0, towards_deg: 0.0, gust_m_s: 0.0, gust_time_s: 5.0 },
    sensors: Sensors {
        height_noise_m: 0.0,
        height_bias_m: 0.0,
        velocity_noise_m_s: 0.0,
        velocity_bias_m_s: 0.0,
    },
    touchdown: Touchdown {
        height_m: 0.5,
        max_descent_rate_m_s: 1.0,
        max_ground_speed_m_s: 1.0,
        max_tilt_deg: 30.0,
        max_slope_deg: 15.0,
    },
    step_s: 0.1,
    time_limit_s: DROP_LIMIT_S,
};

const MOON: Setup = Setup {
    planet: Planet {
        mu_m3_s2: 4.9028e12,
        radius_m: MOON_RADIUS_M,
        day_s: 2_360_591.5,
        has_atmosphere: false,
        ..MARS.planet
    },
    vehicle: Vehicle {
        dry_mass_kg: 1000.0,
        fuel_kg: 1400.0,
        max_thrust_n: 12_000.0,
        exhaust_speed_m_s: 3050.0,
        has_parachute: false,
        ..MARS.vehicle
    },
    ..MARS
};

/// The short name, title and values of each.
fn catalogue() -> Vec<(&'static str, &'static str, Setup)> {
    let from = |world: Setup, time_limit_s, position, velocity| Setup {
        start: Start::inertial(position, velocity),
        time_limit_s,
        ..world
    };
    let drop = |world: Setup, altitude_m: f64| {
        from(world, DROP_LIMIT_S, [0.0, -(world.planet.radius_m + altitude_m), 0.0], [0.0; 3])
    };
    let orbit = |position, velocity| from(MARS, ORBIT_LIMIT_S, position, velocity);
    let r = MARS_RADIUS_M;
    let moon_orbit_m = MOON_RADIUS_M + 100_000.0;
    let moon_orbit_m_s = (MOON.planet.mu_m3_s2 / moon_orbit_m).sqrt();
    vec![
        ("mars-10km", "Ten kilometre drop", drop(MARS, 10_000.0)),
        ("mars-200km", "Drop from the edge of the atmosphere", drop(MARS, 200_000.0)),
        (
            "mars-orbit",
            "Circular equatorial orbit",
            orbit([1.2 * r, 0.0, 0.0], [0.0, -3_247.087_385_863_725, 0.0]),
        ),
        ("mars-polar", "Elliptical polar orbit", orbit([0.0, 0.0, 1.2 * r], [3500.0, 0.0, 0.0])),
        (
            "mars-launch",
            "Polar launch at escape speed",
            from(MARS, DROP_LIMIT_S, [0.0, 0.0, r + 0.5], [0.0, 0.0, 5027.0]),
        ),
        (
            "mars-aerobrake",
            "Orbit that clips the atmosphere",
            orbit([0.0, 0.0, r + 100_000.0], [4000.0, 0.0, 0.0]),
        ),
        (
            "mars-stationary",
            "Areostationary orbit",
            orbit([20_429_635.87, 0.0, 0.0], [0.0, 1448.0974, 0.0]),
        ),
        ("moon-10km", "Ten kilometre drop to the Moon", drop(MOON, 10_000.0)),
        (
            "moon-orbit",
            "Low lunar orbit",
            from(MOON, ORBIT_LIMIT_S, [moon_orbit_m, 0.0, 0.0], [0.0, moon_orbit_m_s, 0.0]),
        ),
    ]
}

/// Those that are written as a user would write them.
const FILES: &[(&str, &str)] = &[
    ("mars-canyon", include_str!("../../scenarios/mars-canyon.toml")),
    ("moon-crater", include_str!("../../scenarios/moon-crater.toml")),
    ("mars-pinpoint", include_str!("../../scenarios/mars-pinpoint.toml")),
    ("moon-pinpoint", include_str!("../../scenarios/moon-pinpoint.toml")),
    ("moonlet", include_str!("../../scenarios/moonlet.toml")),
    ("earth-moon", include_str!("../../scenarios/earth-moon.toml")),
];

impl Scenario {
    /// The names that [`Scenario::built_in`] knows.
    pub fn built_in_names() -> Vec<&'static str> {
        let files = FILES.iter().map(|file| file.0);
        catalogue().into_iter().map(|(name, ..)| name).chain(files).collect()
    }

    /// A built-in scenario, such as `mars-10km`, in any letter case.
    pub fn built_in(name: &str) -> Result<Self, InputError> {
        let is_named = |known: &str| known.eq_ignore_ascii_case(name.trim());
        if let Some((_, text)) = FILES.iter().find(|file| is_named(file.0)) {
            return Self::from_toml(text);
        }
        let found = catalogue().into_iter().find(|each| is_named(each.0));
        let (_, title, nominal) =
            found.ok_or_else(|| unknown_name("scenario", name, &Self::built_in_names()))?;
        Ok(Self { name: title.to_owned(), nominal, ..Self::untitled() })
    }

    /// What a file without a `base` starts from.
    pub(super) fn untitled() -> Self {
        let name = "Untitled scenario".to_owned();
        Self {
            name,
            nominal: MARS,
            dispersions: Vec::new(),
            relief: Relief::default(),
            drawn: Drawn::default(),
            sky: Sky::default(),
        }
    }
}
