//! Brings exports about different centres into one frame.

use downrange_input::InputError;

use super::header::Label;
use super::{Export, solar_system};
use crate::{Body, System, barycentre};

const SOLAR_SYSTEM: &str = "Solar System";
const EARTH_MOON: &str = "Earth-Moon";
/// A system whose barycentre is further from its origin than this is not barycentric.
const BARYCENTRIC_WITHIN_M: f64 = 1e6;

/// Adds the exports' bodies at the system's date, or moves those that it has by those names.
pub fn place_exports(
    exports: &[&Export],
    system: &mut System,
    notes: &mut Vec<String>,
) -> Result<(), InputError> {
    let is_target = |label: &Label| exports.iter().any(|export| export.target == *label);
    let real = solar_system();
    let mut placed: Vec<(&Label, Body)> = Vec::new();
    if system.bodies.is_empty()
        && let Some(first) = exports.iter().find(|export| !is_target(&export.centre))
    {
        placed.push((&first.centre, Body::default()));
        system.bodies.extend(implied_centre(first, exports, &real)?);
    }
    let has_frame = placed.is_empty();

    let mut waiting = exports.to_vec();
    while !waiting.is_empty() {
        let centre_of = |export: &Export| {
            let found = placed.iter().find(|(label, _)| **label == export.centre);
            let may_look = has_frame && !is_target(&export.centre);
            found
                .map(|(_, body)| body.clone())
                .or_else(|| locate(&export.centre, system).filter(|_| may_look))
        };
        let ready = waiting.iter().enumerate().find_map(|(at, e)| Some((at, centre_of(e)?)));
        let (at, centre) =
            ready.ok_or_else(|| unplaced(waiting[0], placed.first().map(|p| p.0), has_frame))?;
        let export = waiting.remove(at);
        let body = target(export, &centre, system.epoch_s, &real, notes);
        placed.push((&export.target, body.clone()));
        if body.name == "Earth" && !exports.iter().any(|export| export.target.name == "Moon") {
            take_moon_along(&body, system);
        }
        insert(export, body, system, notes).map_err(|error| error.from_source(&export.source))?;
    }
    Ok(())
}

impl Label {
    fn full(&self) -> String {
        format!("{}{}", self.name, if self.is_barycentre { " Barycenter" } else { "" })
    }
}

/// The body or barycentre of that name in a system.
fn locate(label: &Label, system: &System) -> Option<Body> {
    let body = |name| system.find(name).map(|place| &system.bodies[place]);
    match &*label.name {
        SOLAR_SYSTEM => {
            let is_centred = barycentre(&system.bodies).position_m.length() < BARYCENTRIC_WITHIN_M;
            body("Sun").and(body("Jupiter")).filter(|_| is_centred).map(|_| Body::default())
        }
        EARTH_MOON if system.find(&label.full()).is_none() => {
            Some(Body { name: label.full(), ..barycentre([body("Earth")?, body("Moon")?]) })
        }
        name => body(name).or(body(&label.full())).cloned(),
    }
}

/// The body at the origin, unless that is the barycentre of bodies which the exports give.
fn implied_centre(
    first: &Export,
    exports: &[&Export],
    real: &System,
) -> Result<Option<Body>, InputError> {
    let name = &*first.centre.name;
    let is_part = |export: &&Export| name.split('-').any(|part| part == export.target.name);
    if name == SOLAR_SYSTEM || exports.iter().any(is_part) {
        return Ok(None);
    }
    let known = locate(&first.centre, real).ok_or_else(|| {
        InputError::new(format!(
            "the mass of the centre, {name}, is not known; add an export of {name} about the Sun"
        ))
        .from_source(&first.source)
    })?;
    let (name, mu_m3_s2, radius_m) = (known.name, known.mu_m3_s2, known.radius_m);
    Ok(Some(Body { name, mu_m3_s2, radius_m, ..Body::default() }))
}

fn target(
    export: &Export,
    centre: &Body,
    at_s: f64,
    real: &System,
    notes: &mut Vec<String>,
) -> Body {
    let (row, known) = (export.nearest_row(at_s), locate(&export.target, real));
    let name = known.as_ref().map_or(&export.target.name, |known| &known.name);
    // The header of a barycentre describes the planet alone, if anything.
    let stated = export.mu_m3_s2.filter(|_| !export.target.is_barycentre);
    let mu_m3_s2 = stated.or(known.as_ref().map(|known| known.mu_m3_s2)).unwrap_or_else(|| {
        notes.push(format!("{} gives no mass for {name}, so it pulls on nothing", export.source));
        0.0
    });
    let radius_m = export.radius_m.or(known.as_ref().map(|known| known.radius_m)).unwrap_or(0.0);
    let position_m = centre.position_m + row.position_m;
    Body::new(name, mu_m3_s2, radius_m, position_m, centre.velocity_m_s + row.velocity_m_s)
}

/// Ephemerides differ by 100 km in where the barycentre is, which would spoil the Moon's orbit.
fn take_moon_along(new_earth: &Body, system: &mut System) {
    let (Some(earth), Some(moon)) = (system.find("Earth"), system.find("Moon")) else { return };
    let Body { position_m, velocity_m_s, .. } = system.bodies[earth];
    let moon = &mut system.bodies[moon];
    moon.position_m = moon.position_m - position_m + new_earth.position_m;
    moon.velocity_m_s = moon.velocity_m_s - velocity_m_s + new_earth.velocity_m_s;
}

fn insert(
    export: &Export,
    body: Body,
    system: &mut System,
    notes: &mut Vec<String>,
) -> Result<(), InputError> {
    let pair = format!("{EARTH_MOON} Barycenter");
    let has = |name: &str| system.find(name).is_some();
    let counts_twice = match &*body.name {
        "Earth" | "Moon" => has(&pair),
        name => name == pair && (has("Earth") || has("Moon")),
    };
    if counts_twice || export.target.name == SOLAR_SYSTEM {
        return Err(InputError::new(format!(
            "{} would count a mass twice; give either a barycentre or its bodies",
            export.target.full()
        )));
    }
    body.check()?;
    match system.find(&body.name).map(|place| &mut system.bodies[place]) {
        Some(old) => {
            notes.push(format!("{} takes its state from {}", old.name, export.source));
            (old.position_m, old.velocity_m_s) = (body.position_m, body.velocity_m_s);
        }
        None => system.bodies.push(body),
    }
    Ok(())
}

fn unplaced(export: &Export, origin: Option<&Label>, has_frame: bool) -> InputError {
    let (target, centre) = (&export.target.name, export.centre.full());
    let problem = match origin.filter(|_| !has_frame) {
        Some(origin) => format!("but another export is centred on {}", origin.full()),
        None => "whose place the other files do not give".to_owned(),
    };
    InputError::new(format!(
        "{target} is given about the centre {centre}, {problem}. Export all about one centre, add \
         an export of that centre, or add `solar-system`"
    ))
    .from_source(&export.source)
}
