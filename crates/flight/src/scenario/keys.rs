//! Every key of a scenario, once. Reading, writing, `--set` and dispersions all use this table.

use super::drawn;
use super::relief::Relief;
use super::setup::Setup;
use super::sky::Sky;
use crate::input::{Entry, InputError, Limits, Value, nearest_name};

/// Read but never written: it sets `start.altitude_m`, from the ground that is then below.
pub const START_HEIGHT: &str = "start.height_m";

pub struct Key {
    pub name: &'static str,
    pub about: &'static str,
    pub kind: Kind,
}

pub enum Kind {
    Number(Limits, fn(&mut Setup) -> &mut f64),
    Vector(Limits, fn(&mut Setup) -> &mut [f64; 3]),
    Switch(fn(&mut Setup) -> &mut bool),
    /// Two names, for false and for true.
    Choice([&'static str; 2], fn(&mut Setup) -> &mut bool),
}

macro_rules! keys {
    ($($name:literal $kind:ident$(($($detail:tt)*))? |$s:ident| $slot:expr, $about:literal;)*) => {
        &[$(Key { name: $name, about: $about, kind: keys!(@$kind$(($($detail)*))? |$s| &mut $slot) }),*]
    };
    (@Number($($limits:tt)*) $slot:expr) => { Kind::Number(Limits($($limits)*), $slot) };
    (@Vector($($limits:tt)*) $slot:expr) => { Kind::Vector(Limits($($limits)*), $slot) };
    (@Choice($($names:tt)*) $slot:expr) => { Kind::Choice([$($names)*], $slot) };
    (@Switch $slot:expr) => { Kind::Switch($slot) };
}

/// In the order in which keys are applied and written: the start's forms depend on the planet.
pub static KEYS: &[Key] = keys! {
    "planet.mu_m3_s2" Number(1e-3, 1e21) |s| s.planet.mu_m3_s2, "G times the planet's mass";
    "planet.radius_m" Number(10.0, 1e10) |s| s.planet.radius_m, "of the datum, where altitude is 0";
    "planet.day_s" Number(1.0, 1e10) |s| s.planet.day_s, "one turn about z, if it spins";
    "planet.spin" Switch |s| s.planet.spin, "air and ground turn with the planet";
    "planet.atmosphere" Switch |s| s.planet.has_atmosphere, "false gives a vacuum";
    "planet.atmosphere.surface_density_kg_m3" Number(0.0, 2000.0)
        |s| s.planet.atmosphere.surface_density_kg_m3, "at the datum";
    "planet.atmosphere.scale_height_m" Number(1.0, 1e9)
        |s| s.planet.atmosphere.scale_height_m, "density falls by a factor e in this height";
    "planet.atmosphere.top_m" Number(0.0, 1e10) |s| s.planet.atmosphere.top_m, "no air above this";

    "vehicle.dry_mass_kg" Number(1e-3, 1e9) |s| s.vehicle.dry_mass_kg, "without fuel";
    "vehicle.fuel_kg" Number(0.0, 1e9) |s| s.vehicle.fuel_kg, "at the start";
    "vehicle.unlimited_fuel" Switch
        |s| s.vehicle.unlimited_fuel, "the tank stays as full, and as heavy, as it starts";
    "vehicle.max_thrust_n" Number(0.0, 1e11) |s| s.vehicle.max_thrust_n, "at a throttle of 1";
    "vehicle.exhaust_speed_m_s" Number(1.0, 3e8)
        |s| s.vehicle.exhaust_speed_m_s, "fuel flow is thrust divided by this";
    "vehicle.min_throttle" Number(0.0, 1.0)
        |s| s.vehicle.min_throttle, "the least that a lit engine gives; a command of 0 is off";
    "vehicle.max_throttle" Number(0.0, 1.0) |s| s.vehicle.max_throttle, "the most that it gives";
    "vehicle.drag_area_m2" Number(0.0, 1e6) |s| s.vehicle.drag_area_m2, "Cd times A of the body";
    "vehicle.engine_delay_s" Number(0.0, 60.0)
        |s| s.vehicle.engine_delay_s, "dead time before a throttle command acts";
    "vehicle.engine_lag_s" Number(0.0, 60.0)
        |s| s.vehicle.engine_lag_s, "time constant of the thrust after that";
    "vehicle.parachute" Switch |s| s.vehicle.has_parachute, "false leaves it at home";
    "vehicle.parachute.drag_area_m2" Number(0.0, 1e6)
        |s| s.vehicle.parachute.drag_area_m2, "Cd times A, added when open";
    "vehicle.parachute.max_load_n" Number(0.0, 1e12)
        |s| s.vehicle.parachute.max_load_n, "it tears if its own drag passes this";
    "vehicle.parachute.max_speed_m_s" Number(0.0, 1e6)
        |s| s.vehicle.parachute.max_speed_m_s, "or if airspeed passes this in the atmosphere";

    "attitude.model" Choice("ideal", "rigid")
        |s| s.attitude.rigid, "ideal points at once; rigid has to turn";
    "attitude.max_acceleration_deg_s2" Number(0.01, 1e5)
        |s| s.attitude.max_acceleration_deg_s2, "of a rigid body's turn";
    "attitude.max_rate_deg_s" Number(0.01, 1e4) |s| s.attitude.max_rate_deg_s, "its fastest turn";

    "start.position_m" Vector(-1e13, 1e13)
        |s| *s.start.as_position(&s.planet), "inertial, from the planet's centre";
    "start.altitude_m" Number(-1e7, 1e13) |s| s.start.as_geographic(&s.planet)[0], "above the datum";
    "start.latitude_deg" Number(-90.0, 90.0) |s| s.start.as_geographic(&s.planet)[1], "north";
    "start.longitude_deg" Number(-360.0, 360.0) |s| s.start.as_geographic(&s.planet)[2], "east";
    "start.velocity_m_s" Vector(-1e7, 1e7) |s| *s.start.as_velocity(&s.planet), "inertial";
    "start.local_velocity_m_s" Vector(-1e7, 1e7)
        |s| *s.start.as_local_velocity(&s.planet), "east, north and up, over the ground";
    "start.parachute" Choice("stowed", "open") |s| s.start.parachute_open, "stowed or open";

    "ground.elevation_m" Number(-1e6, 1e6) |s| s.ground_elevation_m, "above the datum";

    "target" Switch |s| s.target.is_set, "false for none";
    "target.latitude_deg" Number(-90.0, 90.0) |s| s.target.latitude_deg, "where to land: north";
    "target.longitude_deg" Number(-360.0, 360.0) |s| s.target.longitude_deg, "east";

    "orbit.periapsis_altitude_m" Number(0.0, 1e12)
        |s| s.orbit_periapsis_altitude_m, "for the pilot `orbit`; 0 clears the air and the peaks";

    "wind.speed_m_s" Number(0.0, 1000.0) |s| s.wind.speed_m_s, "the steady part";
    "wind.towards_deg" Number(-720.0, 720.0)
        |s| s.wind.towards_deg, "clockwise from north: 90 blows east";
    "wind.gust_m_s" Number(0.0, 1000.0) |s| s.wind.gust_m_s, "the strongest gust, added to that";
    "wind.gust_time_s" Number(0.01, 300.0) |s| s.wind.gust_time_s, "from one gust to the next";

    "sensors.height_noise_m" Number(0.0, 1e4)
        |s| s.sensors.height_noise_m, "one standard deviation, drawn each step";
    "sensors.height_bias_m" Number(-1e4, 1e4) |s| s.sensors.height_bias_m, "added to the height";
    "sensors.velocity_noise_m_s" Number(0.0, 1000.0)
        |s| s.sensors.velocity_noise_m_s, "one standard deviation on each axis";
    "sensors.velocity_bias_m_s" Number(-1000.0, 1000.0)
        |s| s.sensors.velocity_bias_m_s, "added to the upward velocity";

    "touchdown.height_m" Number(0.0, 1000.0) |s| s.touchdown.height_m, "the legs touch here";
    "touchdown.max_descent_rate_m_s" Number(1e-3, 1e4)
        |s| s.touchdown.max_descent_rate_m_s, "any faster is a crash";
    "touchdown.max_ground_speed_m_s" Number(1e-3, 1e4)
        |s| s.touchdown.max_ground_speed_m_s, "sideways";
    "touchdown.max_tilt_deg" Number(0.1, 180.0)
        |s| s.touchdown.max_tilt_deg, "from upright; only a rigid body has one";
    "touchdown.max_slope_deg" Number(0.1, 90.0)
        |s| s.touchdown.max_slope_deg, "of the ground; a smooth planet has none";

    "run.step_s" Number(1e-6, 100.0) |s| s.step_s, "a command is held for one step";
    "run.time_limit_s" Number(1e-6, 1e10) |s| s.time_limit_s, "rounded up to whole steps, at most 1e9";
};

/// Every key that a table of a file may have.
pub fn key_names() -> impl Iterator<Item = &'static str> + Clone {
    let others = [START_HEIGHT, drawn::SWITCH, drawn::SEED, drawn::POINTS];
    KEYS.iter().map(|key| key.name).chain(Relief::key_names()).chain(others).chain(Sky::key_names())
}

impl Key {
    pub fn find(name: &str) -> Option<&'static Key> {
        KEYS.iter().find(|key| key.name == name)
    }

    /// Why `name` is not a key: the nearest one, and what its table allows.
    pub fn explain_unknown(name: &str) -> String {
        let table_of = |name: &'static str| name.rsplit_once('.').map_or("", |(table, _)| table);
        let keys = key_names().filter(|key| key.contains('.'));
        let tables = keys.clone().map(table_of);
        let top_level = ["format", "name", "base", "dispersions"];
        let all = keys.clone().chain(tables.clone()).chain(top_level);
        let hint = nearest_name(name, all).map(|name| format!(" Did you mean {name}?"));
        let table = name.rsplit_once('.').map_or("", |(table, _)| table);
        let mut allowed: Vec<&str> =
            keys.filter(|key| table_of(key) == table).map(|key| &key[table.len() + 1..]).collect();
        let place = if allowed.is_empty() {
            allowed.extend(top_level.into_iter().chain(tables.filter(|t| !t.contains('.'))));
            allowed.sort_unstable();
            allowed.dedup();
            "at the top".to_owned()
        } else {
            format!("in [{table}]")
        };
        format!("no such key.{} Allowed {place}: {}", hint.unwrap_or_default(), allowed.join(", "))
    }

    pub fn table(&self) -> &'static str {
        self.name.rsplit_once('.').map_or("", |(table, _)| table)
    }

    pub fn short_name(&self) -> &'static str {
        self.name.rsplit_once('.').map_or(self.name, |(_, key)| key)
    }

    pub fn is_geographic(&self) -> bool {
        matches!(self.name, "start.altitude_m" | "start.latitude_deg" | "start.longitude_deg")
    }

    /// The switch of the optional table (atmosphere, parachute, target) that this key is in.
    fn table_switch<'a>(&self, setup: &'a mut Setup) -> Option<&'a mut bool> {
        match Key::find(self.table())?.kind {
            Kind::Switch(slot) => Some(slot(setup)),
            _ => None,
        }
    }

    pub fn is_switched_off(&self, setup: &Setup) -> bool {
        self.table_switch(&mut { *setup }).is_some_and(|on| !*on)
    }

    /// Whether a file that describes `setup` has this key.
    pub fn is_written(&self, setup: &Setup) -> bool {
        match self.name {
            "planet.atmosphere" => !setup.planet.has_atmosphere,
            "vehicle.parachute" => !setup.vehicle.has_parachute,
            "target" => false,
            "start.position_m" => !setup.start.geographic,
            "start.velocity_m_s" => !setup.start.local,
            "start.local_velocity_m_s" => setup.start.local,
            _ if self.is_geographic() => setup.start.geographic,
            _ => !self.is_switched_off(setup),
        }
    }

    pub fn get(&self, setup: &Setup) -> Value {
        let setup = &mut { *setup };
        match self.kind {
            Kind::Number(_, slot) => Value::Number(*slot(setup)),
            Kind::Vector(_, slot) => Value::List(slot(setup).map(Value::Number).into()),
            Kind::Switch(slot) => Value::Switch(*slot(setup)),
            Kind::Choice(names, slot) => Value::Text(names[usize::from(*slot(setup))].to_owned()),
        }
    }

    /// Sets the value, and switches on the table that it is in.
    pub fn set(&self, setup: &mut Setup, entry: &Entry) -> Result<(), InputError> {
        if self.is_geographic() && !setup.start.geographic {
            setup.start.anchor_to_ground(&setup.planet);
        }
        match self.kind {
            Kind::Number(limits, slot) => *slot(setup) = entry.number(limits)?,
            Kind::Vector(limits, slot) => *slot(setup) = entry.numbers(limits)?,
            Kind::Switch(slot) => *slot(setup) = entry.switch()?,
            Kind::Choice(names, slot) => *slot(setup) = entry.choice(&names)? == 1,
        }
        if let Some(on) = self.table_switch(setup) {
            *on = true;
        }
        Ok(())
    }
}
