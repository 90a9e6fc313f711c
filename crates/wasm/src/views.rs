//! The engine's state in the shapes that the page reads.

use downrange_flight::frames::{
    angle_between_deg, latitude_longitude_deg, spin_velocity, to_planet_fixed,
};
use downrange_guidance::max_warp;
use downrange_lab::{Flight, FlightId, Hold, Sample, Scenario, Trace, Vec3};
use downrange_math::Real;
use downrange_terrain::Style;
use serde_json::{Value, json};

use crate::run::{Run, Seat};
use crate::{heavens, outline};

fn list(vector: Vec3) -> [f64; 3] {
    vector.into()
}

pub fn body(style: Style) -> &'static str {
    match style {
        Style::Mars => "mars",
        Style::Moon => "moon",
    }
}

pub fn catalogue_entry(name: &str, scenario: &Scenario) -> Value {
    let flight = Flight::new(scenario, FlightId::new(0, 0));
    let start = flight.sample();
    let circular_m_s = (flight.world().mu_m3_s2 / Vec3::from(start.position_m).length()).sqrt();
    json!({
        "name": name,
        "title": scenario.name(),
        "body": body(scenario.terrain_recipe().style),
        "height_m": start.height_m,
        "in_orbit": start.ground_speed_m_s > 0.9 * circular_m_s,
        "has_terrain": scenario.relief().terrain.is_some(),
        "has_outline": !outline::shape(scenario, FlightId::new(0, 0)).is_null(),
        "has_target": scenario.nominal().target.is_set,
        "departs_from": heavens::departure(scenario),
    })
}

/// `par` is this flight as the autopilot flew it.
pub fn world(scenario: &Scenario, id: FlightId, par: &Flight, start: &Sample) -> Value {
    let (setup, rules) = (scenario.draw(id), par.observe().rules);
    let (planet, vehicle, touchdown) = (setup.planet, setup.vehicle, setup.touchdown);
    let (recipe, keys) = (scenario.terrain_recipe(), &scenario.relief().keys);
    // The page builds its ground at the nominal radius.
    let ground_offset_m = setup.ground_elevation_m + (planet.radius_m - recipe.radius_m);
    let pad = recipe.site.zip(rules.terrain.as_ref()).map(|(site, terrain)| {
        let radius_m = recipe.radius_m + ground_offset_m + terrain.elevation_m(site.direction);
        json!({ "position_m": list(site.direction * radius_m), "radius_m": site.radius_m })
    });
    json!({
        "title": scenario.name(),
        "scenario_toml": scenario.to_toml(),
        "seed": id.seed().to_string(),
        "body": body(recipe.style),
        "radius_m": recipe.radius_m,
        "has_terrain": rules.terrain.is_some(),
        "ground_offset_m": ground_offset_m,
        "pad": pad,
        "outline": outline::shape(scenario, id),
        "colour_map": (!keys.colour_file.is_empty())
            .then(|| json!({ "file": keys.colour_file, "centre_longitude_deg": keys.colour_centre_deg })),
        "mu_m3_s2": planet.mu_m3_s2,
        "spin_rad_s": planet.spin_rad_s(),
        "surface_gravity_m_s2": setup.surface_gravity_m_s2(),
        "atmosphere": planet.has_atmosphere.then(|| json!({
            "surface_density_kg_m3": planet.atmosphere.surface_density_kg_m3,
            "scale_height_m": planet.atmosphere.scale_height_m,
            "top_m": planet.atmosphere.top_m,
        })),
        "has_wind": rules.has_wind,
        "engine_delay_s": vehicle.engine_delay_s,
        "engine_lag_s": vehicle.engine_lag_s,
        "fuel_kg": vehicle.fuel_kg,
        "unlimited_fuel": vehicle.unlimited_fuel,
        "dry_mass_kg": vehicle.dry_mass_kg,
        "max_thrust_n": vehicle.max_thrust_n,
        "step_s": setup.step_s,
        "touchdown": {
            "height_m": touchdown.height_m,
            "max_descent_rate_m_s": touchdown.max_descent_rate_m_s,
            "max_ground_speed_m_s": touchdown.max_ground_speed_m_s,
            "max_tilt_deg": rules.rigid.then_some(touchdown.max_tilt_deg),
            "max_slope_deg": touchdown.max_slope_deg,
        },
        "sky": heavens::of_world(scenario),
        "start_m": start.position_m,
        "par": par.outcome().map(|outcome| json!({ "outcome": outcome, "site_m": outcome.site_m })),
    })
}

pub fn frame(
    scenario: &Scenario,
    run: &Run,
    step: u64,
    now: &Sample,
    outcome: Option<Value>,
) -> Value {
    let (world, rules) = (run.flight.world(), run.flight.observe().rules);
    let angle_rad = world.spin_rad_s * now.time_s;
    let fixed = |inertial: Vec3| to_planet_fixed(inertial, angle_rad);
    let position = fixed(now.position_m.into());
    let velocity =
        Vec3::from(now.velocity_m_s) - spin_velocity(world.spin_rad_s, now.position_m.into());
    let (latitude_deg, longitude_deg) = latitude_longitude_deg(position);
    let normal = rules.ground_normal(position);
    let weight_n = (world.dry_mass_kg + now.fuel_kg) * world.mu_m3_s2 / position.length_squared();
    let max_thrust_n = world.max_thrust_n.at_least(1e-9);
    let (hold, autopilot, target) = match &run.seat {
        Seat::Person(cockpit) => (cockpit.hold(), cockpit.autopilot(), cockpit.target()),
        Seat::Autopilot(kind, _) => (Hold::Up, Some(*kind), rules.target),
        Seat::Tape(_) => (Hold::Up, None, rules.target),
    };
    let on_ground =
        |up: Vec3| list(up * (world.radius_m + world.ground_elevation_m + rules.relief_m(up)));
    let status = run.seat.pilot().status();
    json!({
        "step": step,
        "time_s": now.time_s,
        "planet_angle_rad": angle_rad,
        "position_m": list(position),
        "velocity_m_s": list(fixed(velocity)),
        "thrust_direction": list(fixed(now.thrust_direction.into())),
        "wind_m_s": list(fixed(now.wind_m_s.into())),
        "ground_normal": list(normal),
        "latitude_deg": latitude_deg,
        "longitude_deg": longitude_deg,
        "height_m": now.height_m,
        "altitude_m": now.altitude_m,
        "descent_rate_m_s": now.descent_rate_m_s,
        "ground_speed_m_s": now.ground_speed_m_s,
        "airspeed_m_s": now.airspeed_m_s,
        "slope_deg": angle_between_deg(normal, position),
        "density_kg_m3": world.density_kg_m3(now.altitude_m),
        "fuel_kg": now.fuel_kg,
        "throttle": now.throttle,
        "thrust_share": now.thrust_n / max_thrust_n,
        "hover_throttle": weight_n / max_thrust_n,
        "acceleration_m_s2": now.acceleration_m_s2,
        "parachute": now.parachute,
        "parachute_safe": now.parachute_safe,
        "target_m": target.map(on_ground),
        "bodies_m": heavens::places_m(scenario, now.time_s, angle_rad),
        "hold": hold,
        "autopilot": autopilot,
        "phase": status.phase,
        "hindrance": status.hindrance,
        "max_warp": max_warp(now, rules),
        "outcome": outcome,
    })
}

pub fn plots(trace: &Trace) -> Value {
    let column = |of: fn(&Sample) -> f64| trace.samples.iter().map(of).collect::<Vec<f64>>();
    json!({
        "time_s": column(|sample| sample.time_s),
        "height_m": column(|sample| sample.height_m),
        "descent_rate_m_s": column(|sample| sample.descent_rate_m_s),
        "ground_speed_m_s": column(|sample| sample.ground_speed_m_s),
        "throttle": column(|sample| sample.throttle),
        "acceleration_m_s2": column(|sample| sample.acceleration_m_s2),
        "fuel_kg": column(|sample| sample.fuel_kg),
        "phases": trace.phases,
    })
}
