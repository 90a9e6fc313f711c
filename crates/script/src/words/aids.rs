//! The trajectory aids, worked out from what the pilot knows.

use downrange_flight::Forecast;
use downrange_guidance::aids::questions::{self, OutOfSteps};
use downrange_guidance::aids::{Ending, NoBurn, Waypoint};
use downrange_math::Vec3;
use rhai::{Dynamic, Engine};

use super::readings::to_target_m;
use super::record::record;
use super::{Answer, Lander, Word, fatal, number, out_of_operations, words_of};

/// What it costs to set a forecast up, in operations.
const FORECAST_OPERATIONS: i64 = 20;

pub fn words() -> Vec<Word> {
    let entries = [
        (
            "impact()",
            "Where a coast meets the ground: `in_s`, `height_m`, `speed_m_s`, `to_target_m`. \
             It is `()` if it never does",
        ),
        (
            "braking(throttle)",
            "The end of a burn against the motion, from now: `stops`, `in_s`, `height_m`, \
             `speed_m_s`, `to_target_m`, `fuel_used_kg`",
        ),
        (
            "last_burn(throttle)",
            "The last moment to start that burn: `in_s`, `height_m`, `too_late`. It is `()` if no \
             burn is needed",
        ),
        (
            "orbit()",
            "What gravity alone would give: `periapsis_altitude_m`, `apoapsis_altitude_m`, \
             `eccentricity`, `period_s`",
        ),
    ];
    words_of(Some("lander"), entries)
}

pub fn teach(engine: &mut Engine) {
    engine
        .register_fn("impact", impact)
        .register_fn("braking", braking)
        .register_fn("last_burn", last_burn)
        .register_fn("orbit", orbit);
}

fn ask<T>(
    lander: &Lander,
    question: impl FnOnce(Forecast, &mut i64) -> Result<T, OutOfSteps>,
) -> Answer<T> {
    let mut cabin = lander.cabin();
    cabin.operations_left -= FORECAST_OPERATIONS;
    question(cabin.belief.forecast(), &mut cabin.operations_left)
        .map_err(|OutOfSteps| fatal(out_of_operations()))
}

fn share(throttle: &Dynamic) -> Answer<f64> {
    match number(throttle)? {
        throttle if throttle > 0.0 && throttle <= 1.0 => Ok(throttle),
        other => Err(format!("the throttle is {other}, but must be above 0 and at most 1").into()),
    }
}

fn figures(lander: &Lander, point: &Waypoint) -> [(&'static str, Dynamic); 4] {
    let cabin = lander.cabin();
    let seen = cabin.belief.seen();
    let miss = to_target_m(&seen, Vec3::from(point.position_m), point.time_s);
    [
        ("in_s", (point.time_s - seen.time_s).into()),
        ("height_m", point.height_m.into()),
        ("speed_m_s", point.speed_m_s.into()),
        ("to_target_m", miss.map_or(Dynamic::UNIT, Dynamic::from)),
    ]
}

fn impact(lander: &mut Lander) -> Answer {
    let found = ask(lander, questions::impact)?;
    Ok(found.map_or(Dynamic::UNIT, |point| record(figures(lander, &point))))
}

fn braking(lander: &mut Lander, throttle: Dynamic) -> Answer {
    let throttle = share(&throttle)?;
    let burn = ask(lander, |now, steps| questions::braking(now, throttle, steps))?;
    let more = [
        ("stops", (burn.ending == Ending::Stops).into()),
        ("fuel_used_kg", burn.fuel_used_kg.into()),
    ];
    Ok(record(figures(lander, &burn.end).into_iter().chain(more)))
}

fn last_burn(lander: &mut Lander, throttle: Dynamic) -> Answer {
    let throttle = share(&throttle)?;
    let found = ask(lander, |now, steps| questions::last_burn(now, throttle, steps))?;
    let cabin = lander.cabin();
    let seen = cabin.belief.seen();
    let (time_s, height_m) = match found {
        Ok(burn) => (burn.start.time_s, burn.start.height_m),
        Err(NoBurn::TooLate | NoBurn::NoFuel) => (seen.time_s, seen.height_m),
        Err(_) => return Ok(Dynamic::UNIT),
    };
    Ok(record([
        ("in_s", (time_s - seen.time_s).into()),
        ("height_m", height_m.into()),
        ("too_late", found.is_err().into()),
    ]))
}

fn orbit(lander: &mut Lander) -> Answer {
    let orbit = ask(lander, |now, _| Ok(questions::orbit(&now)))?;
    Ok(record([
        ("periapsis_altitude_m", orbit.periapsis_altitude_m.into()),
        ("apoapsis_altitude_m", orbit.apoapsis_altitude_m.unwrap_or(f64::INFINITY).into()),
        ("eccentricity", orbit.eccentricity.into()),
        ("period_s", orbit.period_s.unwrap_or(f64::INFINITY).into()),
    ]))
}
