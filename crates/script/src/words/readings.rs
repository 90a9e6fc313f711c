//! What a script reads from the lander: its sensors, and the nominal planet and vehicle.

use downrange_flight::Observation;
use downrange_flight::frames::{LocalFrame, to_planet_fixed};
use downrange_guidance::aids::against;
use downrange_math::Vec3;
use rhai::Engine;

use super::{Answer, Lander, Word, words_of};

type Reading<T> = (&'static str, &'static str, fn(&Observation) -> T);

const NUMBERS: [Reading<f64>; 16] = [
    ("time_s", "Since the start", |seen| seen.time_s),
    ("height_m", "Above the ground", |seen| seen.height_m),
    ("altitude_m", "Above the datum", |seen| seen.altitude_m),
    ("descent_rate_m_s", "Positive on the way down", |seen| seen.descent_rate_m_s),
    ("ground_speed_m_s", "The length of the drift", |seen| seen.drift_m_s.length()),
    ("fuel_kg", "In the tank", |seen| seen.fuel_kg),
    ("mass_kg", "The nominal dry mass, and the fuel", mass_kg),
    ("gravity_m_s2", "Here", gravity_m_s2),
    ("thrust_m_s2", "What a throttle of 1 nominally gives now", thrust_m_s2),
    ("hover_throttle", "The throttle that nominally carries the weight", |seen| {
        gravity_m_s2(seen) / thrust_m_s2(seen)
    }),
    ("density_kg_m3", "Of the nominal air, here", |seen| {
        seen.rules.nominal_world.density_kg_m3(seen.altitude_m)
    }),
    ("min_throttle", "A lit engine burns at least this", |seen| {
        seen.rules.nominal.vehicle.min_throttle
    }),
    ("exhaust_speed_m_s", "Nominal", |seen| seen.rules.nominal.vehicle.exhaust_speed_m_s),
    ("engine_delay_s", "The nominal dead time", |seen| seen.rules.nominal.vehicle.engine_delay_s),
    ("engine_lag_s", "The nominal time constant", |seen| seen.rules.nominal.vehicle.engine_lag_s),
    ("step_s", "The time from one step to the next", |seen| seen.rules.step_s),
];

const SWITCHES: [Reading<bool>; 2] = [
    ("parachute_safe", "Whether an open parachute would hold now", |seen| seen.parachute_safe),
    ("parachute_open", "Whether it is open and whole", |seen| seen.parachute_open),
];

const VECTORS: [Reading<Vec3>; 9] = [
    ("drift_m_s", "The vector of horizontal velocity over the ground", |seen| seen.drift_m_s),
    ("up", "The unit vector away from the planet's centre", |seen| seen.up),
    ("east", "A unit vector", |seen| LocalFrame::at(seen.up).east),
    ("north", "A unit vector", |seen| LocalFrame::at(seen.up).north),
    ("retrograde", "The unit vector against the motion; it comes upright as that stops", |seen| {
        against(seen.drift_m_s - seen.up * seen.descent_rate_m_s, seen.up)
    }),
    ("position_m", "The vector from the planet's centre", |seen| seen.position_m),
    ("velocity_m_s", "The inertial velocity vector", |seen| seen.velocity_m_s),
    ("acceleration_m_s2", "The vector of thrust and drag over the last step", |seen| {
        seen.acceleration_m_s2
    }),
    ("thrust_direction", "The unit vector along which the engine points", |seen| {
        seen.thrust_direction
    }),
];

const OTHERS: [(&str, &str); 2] = [
    ("parachute", "\"stowed\", \"open\", \"lost\" or \"none\""),
    ("to_target_m", "The horizontal vector to the target, as long as the way over the ground"),
];

fn mass_kg(seen: &Observation) -> f64 {
    seen.rules.nominal_world.dry_mass_kg + seen.fuel_kg
}

fn gravity_m_s2(seen: &Observation) -> f64 {
    seen.rules.nominal_world.mu_m3_s2 / seen.position_m.length_squared()
}

fn thrust_m_s2(seen: &Observation) -> f64 {
    seen.rules.nominal_world.max_thrust_n / mass_kg(seen)
}

/// From a place, which is inertial at `time_s`, as a vector that is horizontal there.
pub fn to_target_m(seen: &Observation, position_m: Vec3, time_s: f64) -> Option<Vec3> {
    let turned_rad = seen.rules.nominal_world.spin_rad_s * time_s;
    let (target, up) = (to_planet_fixed(seen.rules.target?, -turned_rad), position_m.unit());
    let angle_rad = downrange_flight::frames::angle_between_deg(up, target).to_radians();
    let ground_m = seen.position_m.length() - seen.height_m;
    Some((target - up).across(up).unit() * (angle_rad * ground_m))
}

pub fn number_named(name: &str) -> Option<fn(&Observation) -> f64> {
    NUMBERS.iter().find(|reading| reading.0 == name).map(|reading| reading.2)
}

pub fn switch_named(name: &str) -> Option<fn(&Observation) -> bool> {
    SWITCHES.iter().find(|reading| reading.0 == name).map(|reading| reading.2)
}

fn described<T>(readings: &[Reading<T>]) -> Vec<Word> {
    words_of(Some("lander"), readings.iter().map(|&(name, about, _)| (name, about)))
}

pub fn words() -> Vec<Word> {
    let others = words_of(Some("lander"), OTHERS);
    [described(&NUMBERS), described(&SWITCHES), described(&VECTORS), others].concat()
}

fn teach_all<T: Clone + 'static>(engine: &mut Engine, readings: &[Reading<T>]) {
    for &(name, _, read) in readings {
        engine.register_get(name, move |lander: &mut Lander| lander.read(read));
    }
}

pub fn teach(engine: &mut Engine) {
    teach_all(engine, &NUMBERS);
    teach_all(engine, &SWITCHES);
    teach_all(engine, &VECTORS);
    engine
        .register_get("parachute", |lander: &mut Lander| {
            lander.cabin().belief.seen().parachute().name()
        })
        .register_get("to_target_m", |lander: &mut Lander| -> Answer<Vec3> {
            let cabin = lander.cabin();
            let seen = cabin.belief.seen();
            Ok(to_target_m(&seen, seen.position_m, seen.time_s)
                .ok_or("the scenario has no target")?)
        });
}
