//! What a user can do to a system.

use downrange_flight::input::{InputError, Limits, show_number};
use downrange_math::{Vec3, sin_cos_degrees};
use downrange_sky::{Body, GRAVITATIONAL_CONSTANT, Hierarchy, System};
use serde::Deserialize;

use super::{MOST_BODIES, roster};

const MASS_KG: Limits = Limits(0.0, 1e40);
const LONGEST_NAME: usize = 60;

#[derive(Deserialize)]
pub struct Newcomer {
    name: String,
    mass_kg: f64,
    about: String,
    distance_m: f64,
    speed_share: f64,
    tilt_deg: f64,
}

fn within(what: &str, value: f64, limits: Limits) -> Result<f64, InputError> {
    let refusal = || format!("the {what} is {}, but must be {limits}", show_number(value));
    if limits.hold(value) { Ok(value) } else { Err(InputError::new(refusal())) }
}

fn find(system: &System, name: &str) -> Result<usize, InputError> {
    system.find(name).ok_or_else(|| InputError::new(format!("there is no body called `{name}`")))
}

pub fn with_mass(mut system: System, name: &str, mass_kg: f64) -> Result<System, InputError> {
    let body = find(&system, name)?;
    system.bodies[body].mu_m3_s2 = GRAVITATIONAL_CONSTANT * within("mass in kg", mass_kg, MASS_KG)?;
    Ok(system)
}

/// It starts at an apsis, where its orbit rises through the system's plane.
pub fn with_newcomer(mut system: System, newcomer: &Newcomer) -> Result<System, InputError> {
    let name = newcomer.name.trim();
    if !(1..=LONGEST_NAME).contains(&name.chars().count()) {
        return Err(InputError::new(format!("the name must have 1 to {LONGEST_NAME} characters")));
    } else if system.find(name).is_some() {
        return Err(InputError::new(format!("there is already a body called `{name}`")));
    } else if system.bodies.len() >= MOST_BODIES {
        return Err(InputError::new(format!("the page shows at most {MOST_BODIES} bodies")));
    }
    let about = &system.bodies[find(&system, &newcomer.about)?];
    let mu_m3_s2 = GRAVITATIONAL_CONSTANT * within("mass in kg", newcomer.mass_kg, MASS_KG)?;
    let point = Body::new(name, mu_m3_s2, 0.0, Vec3::ZERO, Vec3::ZERO);
    // A system of points may be far smaller than any real body of its masses.
    let body = if about.radius_m > 0.0 { point.with_likely_radius() } else { point };
    let touching_km = ((about.radius_m + body.radius_m) / 1e3).ceil() + 1e-3;
    within("distance in km", newcomer.distance_m / 1e3, Limits(touching_km, 1e18))?;
    let speed_share =
        within("share of a circle's speed", newcomer.speed_share, Limits(0.0, 100.0))?;
    let (sin, cos) = sin_cos_degrees(within("tilt", newcomer.tilt_deg, Limits(-180.0, 180.0))?);

    let north = roster::north(&system, &Hierarchy::of(&system));
    let aside = if north.x.abs() < 0.9 { [1.0, 0.0, 0.0] } else { [0.0, 1.0, 0.0] };
    let out = Vec3::from(aside).across(north).unit();
    let circular_m_s = ((about.mu_m3_s2 + mu_m3_s2) / newcomer.distance_m).sqrt();
    let ahead = north.cross(out) * cos + north * sin;
    let position_m = about.position_m + out * newcomer.distance_m;
    let velocity_m_s = about.velocity_m_s + ahead * (speed_share * circular_m_s);
    system.bodies.push(Body { position_m, velocity_m_s, ..body });
    Ok(system)
}
