//! One flight, to plot or to watch.

use downrange_lab::{AnyPilot, Controls, FlightId, Recording, Sample, Taping, Trace};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::requests;

type Quantity = (&'static str, fn(&Sample) -> f64);

const STATE: [Quantity; 7] = [
    ("height_m", |at| at.height_m),
    ("descent_rate_m_s", |at| at.descent_rate_m_s),
    ("ground_speed_m_s", |at| at.ground_speed_m_s),
    ("throttle", |at| at.throttle),
    ("thrust_n", |at| at.thrust_n),
    ("fuel_kg", |at| at.fuel_kg),
    ("acceleration_m_s2", |at| at.acceleration_m_s2),
];

#[wasm_bindgen]
pub fn fly(conditions: &str, pilot: &str, goal: &str, flight: f64) -> Result<String, JsError> {
    let (scenario, seed) = requests::conditions(conditions)?;
    let id = FlightId::new(seed, flight as u64);
    let ((trace, outcome), fault) = match requests::pilot(pilot)? {
        AnyPilot::Script(script) => {
            let mut pilot = script.pilot(&scenario);
            (Trace::flown_by(&scenario, &mut pilot, id), pilot.fault().cloned())
        }
        other => (Trace::of(&scenario, other, id), None),
    };
    let mark = requests::goal(goal)?.judge([&outcome])?[0];
    let column = |read: fn(&Sample) -> f64| trace.samples.iter().map(read).collect::<Vec<_>>();
    let flown = json!({
        "outcome": outcome,
        "passed": mark.passed,
        "cost": mark.cost,
        "fault": fault,
        "time_s": column(|at| at.time_s),
        "state": STATE.map(|(name, read)| json!({ "name": name, "values": column(read) })),
        "plots": trace.plots,
        "phases": trace.phases,
        "printed": trace.printed,
    });
    Ok(flown.to_string())
}

/// A script's flight is kept as its commands, which the flight view can play without Rhai.
#[wasm_bindgen]
pub fn recording(conditions: &str, pilot: &str, flight: f64) -> Result<String, JsError> {
    let (scenario, seed) = requests::conditions(conditions)?;
    let id = FlightId::new(seed, flight as u64);
    let ((trace, outcome), controls) = match requests::pilot(pilot)? {
        AnyPilot::BuiltIn(design) => (Trace::of(&scenario, &design, id), Controls::Pilot(design)),
        other => {
            let mut pilot = Taping::new(other.start(&scenario));
            (Trace::flown_by(&scenario, &mut pilot, id), Controls::Tape(pilot.into_tape()))
        }
    };
    Ok(Recording::new(&scenario, controls, id, &outcome, trace).to_json())
}
