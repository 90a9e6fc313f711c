//! The natural sizes of a scenario, from which defaults and search ranges are made. They are why a
//! user's own vehicle on a user's own planet evolves as well as the built-in ones.

use downrange_flight::{Rules, Scenario, Setup};
use downrange_math::{Real, ln};
use downrange_sky::Apsides;

use crate::pilots::approach::HANDOVER_DRIFT_M_S;
use crate::pilots::transfer::Transfer;

pub(crate) struct Scales {
    pub setup: Setup,
    pub gravity_m_s2: f64,
    /// From a throttle of 1, with a full tank.
    pub thrust_m_s2: f64,
    /// What is left of the greatest thrust for slowing down, once the weight is carried.
    pub spare_m_s2: f64,
    /// The fastest that a feedback loop can usefully be.
    pub fastest_per_s: f64,
    /// Dead time and lag together.
    pub sluggishness_s: f64,
    /// The highest that the lander gets above the lowest ground.
    pub apex_m: f64,
    /// How fast a vertical descent is when the landing burn must start.
    pub arrival_m_s: f64,
    /// The greatest height at which the parachute is sure to slow the lander, if it is of any use.
    pub parachute_ceiling_m: Option<f64>,
    /// Whether the lander may still be too fast for the parachute below that.
    pub too_fast_for_parachute: bool,
    pub has_air: bool,
    pub lowest_ground_m: f64,
    pub ground_varies: bool,
    pub is_random: bool,
    pub starts_in_orbit: bool,
    /// Whether the start is too fast sideways for leaning alone.
    pub starts_sideways: bool,
    /// Whether there is any sideways motion to cancel.
    pub drifts: bool,
    /// How hard the strongest wind pushes a lander that stands still.
    pub wind_drag_m_s2: f64,
    /// How far a height reading may be from the truth.
    pub height_doubt_m: f64,
}

impl Scales {
    pub fn new(scenario: &Scenario) -> Self {
        let rules = Rules::new(scenario);
        let (mut setup, world) = (rules.nominal, rules.nominal_world);
        let [mut low, mut high] = scenario.extremes();
        // A pilot's own work begins where a transfer leaves it.
        if let Some(transfer) = Transfer::new(scenario) {
            for each in [&mut setup, &mut low, &mut high] {
                transfer.skip(each);
            }
        }
        let (vehicle, planet) = (setup.vehicle, setup.planet);
        let mass_kg = vehicle.dry_mass_kg + vehicle.fuel_kg;
        let gravity_m_s2 = setup.surface_gravity_m_s2();
        let thrust_m_s2 = (vehicle.max_thrust_n / mass_kg).at_least(1e-3 * gravity_m_s2);
        let spare_m_s2 =
            (thrust_m_s2 * vehicle.max_throttle - gravity_m_s2).at_least(0.05 * gravity_m_s2);

        let (position, velocity) =
            (setup.start.position_m(&planet), setup.start.velocity_m_s(&planet));
        let (descent_m_s, drift) = world.over_ground(position, velocity, position.unit());
        let start_m = high.start_height_m().at_least(setup.start_height_m())
            + (high.ground_elevation_m - low.ground_elevation_m);
        let apex_m = start_m + descent_m_s.at_most(0.0).squared() / (2.0 * gravity_m_s2);
        let fall_m_s = |to_m: f64| {
            (descent_m_s.squared() + 2.0 * gravity_m_s2 * (start_m - to_m).at_least(0.0)).sqrt()
        };

        let ground_density = world.density_kg_m3(setup.start_ground_m());
        let terminal_m_s = |parachute| {
            (mass_kg * gravity_m_s2 / (world.half_area_m2(parachute) * ground_density)).sqrt()
        };
        let parachute_helps = vehicle.has_parachute
            && ground_density * vehicle.parachute.drag_area_m2 > 0.0
            && (vehicle.parachute.max_load_n > mass_kg * gravity_m_s2
                || terminal_m_s(true) > fall_m_s(0.0));
        let parachute_ceiling_m = parachute_helps.then(|| {
            // Up to here, drag at the parachute's top speed is three times the weight.
            let surplus = (vehicle.parachute.max_speed_m_s / terminal_m_s(true)).squared() / 3.0;
            planet.atmosphere.scale_height_m * ln(surplus.at_least(1.5))
        });
        let too_fast_for_parachute = parachute_ceiling_m.is_some_and(|ceiling_m| {
            let density = world.density_kg_m3(setup.start_ground_m() + ceiling_m.at_most(start_m));
            fall_m_s(ceiling_m) > 0.7 * world.parachute_safe_speed_m_s(density)
        });
        let burn_start_m_s = fall_m_s(0.0) * (spare_m_s2 / (spare_m_s2 + gravity_m_s2)).sqrt();

        let deepest_m = rules.relief_bounds_m()[0];
        let lowest_ground_m = low.ground_elevation_m.at_most(setup.ground_elevation_m) + deepest_m;
        let periapsis_m = Apsides::new(planet.mu_m3_s2, position, velocity).periapsis_m;
        let starts_in_orbit = periapsis_m > 0.98 * (planet.radius_m + lowest_ground_m);
        let start_varies = low.start != high.start;
        let sensor_doubt =
            |setup: &Setup| setup.sensors.height_bias_m.abs() + setup.sensors.height_noise_m;
        Self {
            setup,
            gravity_m_s2,
            thrust_m_s2,
            spare_m_s2,
            fastest_per_s: 1.0 / setup.step_s.at_least(0.02),
            sluggishness_s: high.vehicle.late_s(),
            apex_m,
            arrival_m_s: terminal_m_s(parachute_helps).at_most(burn_start_m_s).at_least(1.0),
            parachute_ceiling_m,
            too_fast_for_parachute,
            has_air: ground_density > 0.0,
            lowest_ground_m,
            ground_varies: low.ground_elevation_m != high.ground_elevation_m,
            is_random: scenario.is_random(),
            starts_in_orbit,
            starts_sideways: starts_in_orbit || drift.length() > HANDOVER_DRIFT_M_S,
            drifts: drift.length() > 1e-3
                || rules.has_wind
                || planet.spin
                || start_varies
                || starts_in_orbit,
            wind_drag_m_s2: gravity_m_s2
                * ((high.wind.speed_m_s + high.wind.gust_m_s) / terminal_m_s(parachute_helps))
                    .squared(),
            height_doubt_m: sensor_doubt(&low).at_least(sensor_doubt(&high)),
        }
    }

    /// The throttle that carries the weight with a full tank.
    pub fn hover_throttle(&self) -> f64 {
        (self.gravity_m_s2 / self.thrust_m_s2).at_most(1.0)
    }

    /// The altitude at which a grazing pass through the air takes about this share of the speed.
    pub fn grazing_altitude_m(&self, share: f64) -> Option<f64> {
        let Setup { planet, vehicle, .. } = self.setup;
        let air = planet.atmosphere;
        let path_m = (std::f64::consts::TAU * planet.radius_m * air.scale_height_m).sqrt();
        let per_mass = 0.5 * vehicle.drag_area_m2 / (vehicle.dry_mass_kg + vehicle.fuel_kg);
        let surplus = air.surface_density_kg_m3 * path_m * per_mass / share;
        (self.has_air && surplus > 1.0)
            .then(|| (air.scale_height_m * ln(surplus)).at_most(0.7 * air.top_m))
    }
}
