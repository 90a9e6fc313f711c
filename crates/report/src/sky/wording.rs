//! Times, distances and orbits in words, for the report and for the terminal.

use downrange_sky::{AU_M, DAY_S, Hierarchy, JULIAN_YEAR_S, System};

use crate::number::{MISSING, chosen, fixed, significant};

const LIGHT_YEAR_M: f64 = 299_792_458.0 * JULIAN_YEAR_S;

/// The size and the name of a unit that suits this time.
pub(super) fn time_unit(time_s: f64) -> (f64, &'static str) {
    match time_s.abs() / DAY_S {
        ..0.1 => (1.0, "s"),
        ..2.0 => (3600.0, "hours"),
        ..700.0 => (DAY_S, "days"),
        _ => (JULIAN_YEAR_S, "years"),
    }
}

pub(super) fn length_unit(length_m: f64) -> (f64, &'static str) {
    match length_m.abs() / AU_M {
        ..0.05 => (1e3, "km"),
        ..3e4 => (AU_M, "au"),
        _ => (LIGHT_YEAR_M, "light years"),
    }
}

pub fn duration(time_s: f64) -> String {
    let (size, name) = time_unit(time_s);
    format!("{} {name}", chosen(time_s / size))
}

fn length(length_m: f64) -> String {
    let (size, name) = length_unit(length_m);
    format!("{} {name}", significant(length_m / size, 4))
}

pub const ORBIT_HEADINGS: [&str; 5] =
    ["Body", "Orbits", "Period", "Semi-major axis", "Eccentricity"];

/// A row for each body.
pub fn orbit_rows(system: &System) -> impl Iterator<Item = [String; 5]> {
    let hierarchy = Hierarchy::of(system);
    system.bodies.iter().enumerate().map(move |(place, body)| {
        let Some(orbit) = hierarchy.orbit(place) else {
            return [&*body.name, "nothing", MISSING, MISSING, MISSING].map(str::to_owned);
        };
        let conic = orbit.conic();
        [
            body.name.clone(),
            hierarchy.centre_name(orbit, system),
            duration(orbit.period_s()),
            length(conic.semi_major_axis_m()),
            fixed(conic.eccentricity(), 4),
        ]
    })
}
