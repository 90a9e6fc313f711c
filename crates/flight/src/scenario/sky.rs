//! The `[sky]` table: a system of bodies at a date, of which the planet is one.

use std::fmt;
use std::sync::Arc;

use downrange_math::{Real, Vec3, ln};
use downrange_sky::{BuiltIn, Ephemeris, System, read_date};

use super::Setup;
use crate::input::{Entry, InputError, Value, decode_text, show_number, unknown_name};

pub const SWITCH: &str = "sky";
const SYSTEM: &str = "sky.system";
const DATE: &str = "sky.date";
const PLANET: &str = "sky.planet";
pub const START_FROM: &str = "sky.start_from";

/// How far the planet's GM may be from its body's, as a logarithm: about a tenth.
const MASS_TOLERANCE: f64 = 0.1;

enum Slot<'a> {
    Text(&'a mut String),
    Switch(&'a mut bool),
}

/// Name, meaning and place of each key.
type SkyKey = (&'static str, &'static str, fn(&mut SkyKeys) -> Slot);

#[rustfmt::skip]
const KEYS: [SkyKey; 6] = [
    (SYSTEM, "a built-in system, or a file", |s| Slot::Text(&mut s.system)),
    (DATE, "of the start; empty for the system's own", |s| Slot::Text(&mut s.date)),
    (PLANET, "which body it is; empty for the nearest in mass", |s| Slot::Text(&mut s.planet)),
    ("sky.sun", "the light comes from the system's Sun", |s| Slot::Switch(&mut s.sun)),
    ("sky.gravity", "the other bodies pull, and can be hit", |s| Slot::Switch(&mut s.gravity)),
    (START_FROM, "the body that [start] is counted from; empty for the planet", |s| Slot::Text(&mut s.start_from)),
];

#[derive(Clone, Debug, PartialEq)]
struct SkyKeys {
    system: String,
    date: String,
    planet: String,
    sun: bool,
    gravity: bool,
    start_from: String,
}

impl Default for SkyKeys {
    fn default() -> Self {
        Self {
            system: "solar-system".to_owned(),
            date: String::new(),
            planet: String::new(),
            sun: true,
            gravity: true,
            start_from: String::new(),
        }
    }
}

/// The keys, and what [`Sky::build`] made of them.
#[derive(Clone, Default)]
pub struct Sky {
    keys: Option<SkyKeys>,
    /// At the date. It is kept until that or its source changes, since getting there is slow.
    system: Option<Arc<System>>,
    /// With the planet's place in the system, and the time that it is for.
    ephemeris: Option<((usize, f64), Arc<Ephemeris>)>,
}

impl PartialEq for Sky {
    fn eq(&self, other: &Self) -> bool {
        (&self.keys, &self.system) == (&other.keys, &other.system)
    }
}

impl fmt::Debug for Sky {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.keys.fmt(f)
    }
}

impl Sky {
    pub fn key_names() -> impl Iterator<Item = &'static str> + Clone {
        [SWITCH].into_iter().chain(KEYS.iter().map(|key| key.0))
    }

    pub fn ephemeris(&self) -> Option<&Arc<Ephemeris>> {
        self.ephemeris.as_ref().map(|(_, ephemeris)| ephemeris)
    }

    /// The ephemeris, if its bodies pull.
    pub fn pulling(&self) -> Option<&Arc<Ephemeris>> {
        self.ephemeris().filter(|_| self.keys.as_ref().is_some_and(|keys| keys.gravity))
    }

    /// Where the Sun is, if the light comes from the system.
    pub fn sun_m(&self, time_s: f64) -> Option<Vec3> {
        let sky = self.ephemeris().filter(|_| self.keys.as_ref().is_some_and(|keys| keys.sun))?;
        Some(sky.state(sky.sun(), time_s).0)
    }

    /// The name of the system's file, unless it is built in.
    pub(super) fn file(&self) -> Option<&str> {
        self.keys.as_ref().map(|keys| &*keys.system).filter(|name| BuiltIn::named(name).is_err())
    }

    /// Returns false if `entry` is none of the table's keys.
    pub(super) fn set(&mut self, entry: &Entry, setup: &mut Setup) -> Result<bool, InputError> {
        if entry.key == SWITCH {
            if entry.switch()? {
                self.keys.get_or_insert_default();
            } else {
                *self = Self::default();
                setup.start.count_from_planet(&setup.planet);
            }
            return Ok(true);
        }
        let Some((name, _, slot)) = KEYS.iter().find(|key| key.0 == entry.key) else {
            return Ok(false);
        };
        match (slot(self.keys.get_or_insert_default()), &entry.value) {
            // A year or a Julian date.
            (Slot::Text(text), Value::Number(date)) if *name == DATE => *text = date.to_string(),
            (Slot::Text(text), _) => entry.text()?.trim().clone_into(text),
            (Slot::Switch(on), _) => *on = entry.switch()?,
        }
        if matches!(*name, SYSTEM | DATE) {
            (self.system, self.ephemeris) = (None, None);
        }
        Ok(true)
    }

    /// Name, value and meaning of each key that a file needs.
    pub(super) fn written(&self) -> Vec<(&'static str, Value, &'static str)> {
        let Some(mut keys) = self.keys.clone() else { return Vec::new() };
        let row = |(name, about, slot): &SkyKey| match slot(&mut keys) {
            Slot::Text(text) => (*name, Value::Text(text.clone()), *about),
            Slot::Switch(on) => (*name, Value::Switch(*on), *about),
        };
        KEYS.iter().map(row).collect()
    }

    /// Brings the ephemeris, and the start's origin, up to date with the keys.
    pub(super) fn build(
        &mut self,
        setup: &mut Setup,
        read: impl Fn(&str) -> Result<Vec<u8>, String>,
    ) -> Result<(), InputError> {
        let Some(keys) = &self.keys else { return Ok(()) };
        let system = match &self.system {
            Some(system) => system,
            None => self.system.insert(Arc::new(keys.system_at_date(read)?)),
        };
        // The limit is rounded up to whole steps.
        let wanted = (keys.planet_in(system, setup)?, setup.time_limit_s + setup.step_s);
        let ephemeris = match &self.ephemeris {
            Some((made_for, ephemeris)) if *made_for == wanted => ephemeris,
            _ => {
                let limit = show_number(setup.time_limit_s);
                let made = Ephemeris::new(system, wanted.0, wanted.1)
                    .map_err(|error| InputError::of_key("run.time_limit_s", limit, error))?;
                &self.ephemeris.insert((wanted, Arc::new(made))).1
            }
        };
        setup.start.origin = None;
        if !keys.start_from.is_empty() {
            let body = &system.bodies[find(system, START_FROM, &keys.start_from)?];
            let place = ephemeris.neighbours().iter().position(|other| other.name == body.name);
            setup.start.origin = place.map(|place| ephemeris.state(place, 0.0));
        }
        Ok(())
    }

    pub(super) fn check_start(&self, setup: &Setup) -> Result<(), InputError> {
        let (Some(keys), start) = (&self.keys, setup.start) else { return Ok(()) };
        if start.origin.is_some() && (start.geographic || start.local) {
            let problem = "needs start.position_m and start.velocity_m_s. An altitude, a latitude \
                           or a local velocity is the planet's: set this to \"\" to use one";
            return Err(refuse(START_FROM, &keys.start_from, problem));
        }
        let Some(sky) = self.pulling() else { return Ok(()) };
        let position_m = start.position_m(&setup.planet);
        for (place, body) in sky.neighbours().iter().enumerate() {
            let depth_m = body.radius_m - (position_m - sky.state(place, 0.0).0).length();
            if depth_m >= 0.0 {
                let problem = format!("the start is {depth_m:.0} m inside `{}`", body.name);
                return Err(InputError::of_key("sky.gravity", true, problem));
            }
        }
        Ok(())
    }
}

impl SkyKeys {
    fn system_at_date(
        &self,
        read: impl Fn(&str) -> Result<Vec<u8>, String>,
    ) -> Result<System, InputError> {
        let given = match BuiltIn::named(&self.system) {
            Ok(built_in) => System::built_in(built_in.name),
            Err(unknown) => match read(&self.system) {
                Ok(bytes) => decode_text(&bytes).and_then(|text| System::read(&text)),
                Err(why) if self.system.contains(['.', '/', '\\']) => Err(InputError::new(why)),
                Err(_) => Err(InputError::new(format!("{unknown}, or the path of a file"))),
            },
        };
        let as_given = given
            .and_then(|system| Ephemeris::massive_at(&system, system.epoch_s))
            .map_err(|error| refuse(SYSTEM, &self.system, error))?;
        if self.date.is_empty() {
            return Ok(as_given);
        }
        read_date(&self.date)
            .and_then(|epoch_s| Ephemeris::massive_at(&as_given, epoch_s))
            .map_err(|error| refuse(DATE, &self.date, error))
    }

    fn planet_in(&self, system: &System, setup: &Setup) -> Result<usize, InputError> {
        let own_m3_s2 = setup.planet.mu_m3_s2;
        let mismatch = |&place: &usize| {
            ln((system.bodies[place].mu_m3_s2 / own_m3_s2).at_least(f64::MIN_POSITIVE)).abs()
        };
        let nearest = (0..system.bodies.len()).min_by(|a, b| mismatch(a).total_cmp(&mismatch(b)));
        let place = match self.planet.is_empty() {
            true => nearest.unwrap_or(0),
            false => find(system, PLANET, &self.planet)?,
        };
        if mismatch(&place) > MASS_TOLERANCE {
            let body = &system.bodies[place];
            let which = if self.planet.is_empty() { ", the nearest in mass," } else { "" };
            let problem = format!(
                "`{}`{which} has a GM of {} and a radius of {} m, but planet.mu_m3_s2 = {}. The \
                 two must agree within a tenth",
                body.name,
                show_number(body.mu_m3_s2),
                show_number(body.radius_m),
                show_number(own_m3_s2)
            );
            return Err(refuse(PLANET, &self.planet, problem));
        }
        Ok(place)
    }
}

fn find(system: &System, key: &str, name: &str) -> Result<usize, InputError> {
    system.find(name).ok_or_else(|| {
        let names: Vec<&str> = system.bodies.iter().map(|body| &*body.name).collect();
        refuse(key, name, unknown_name("body with mass", name, &names))
    })
}

fn refuse(key: &str, text: &str, problem: impl fmt::Display) -> InputError {
    InputError::of_key(key, Value::Text(text.to_owned()), problem)
}
