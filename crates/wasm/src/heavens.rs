//! A flight's `[sky]` in the shapes that the page reads. Each is null without one.

use downrange_flight::frames::to_planet_fixed;
use downrange_lab::{Scenario, Vec3};
use serde_json::{Value, json};

pub fn of_world(scenario: &Scenario) -> Value {
    let Some(sky) = scenario.sky().ephemeris() else { return Value::Null };
    let axes = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]
        .map(|axis| <[f64; 3]>::from(sky.to_system().direct(axis.into())));
    let bodies = sky.neighbours().iter();
    let bodies: Value = bodies.map(|b| json!({ "name": b.name, "radius_m": b.radius_m })).collect();
    json!({
        "axes": axes,
        "bodies": bodies,
        "sun": sky.sun(),
        "gives_light": scenario.sky().sun_m(0.0).is_some(),
    })
}

/// Where the bodies of [`of_world`] are, over a planet that has turned through `angle_rad`.
pub fn places_m(scenario: &Scenario, time_s: f64, angle_rad: f64) -> Value {
    let Some(sky) = scenario.sky().ephemeris() else { return Value::Null };
    let fixed = |inertial: Vec3| json!(<[f64; 3]>::from(to_planet_fixed(inertial, angle_rad)));
    (0..sky.neighbours().len()).map(|body| fixed(sky.state(body, time_s).0)).collect()
}

/// The name of the body that the start is counted from.
pub fn departure(scenario: &Scenario) -> Option<&str> {
    let (sky, origin) = (scenario.sky().ephemeris()?, scenario.nominal().start.origin?);
    let body = (0..sky.neighbours().len()).find(|&body| sky.state(body, 0.0) == origin)?;
    Some(&sky.neighbours()[body].name)
}
