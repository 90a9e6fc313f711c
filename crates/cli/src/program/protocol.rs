//! The JSON lines that go to a pilot program and come back from it.

use downrange_flight::input::nearest_name;
use downrange_lab::{Command, Observation, Scenario, Vec3};
use serde_json::{Map, Value, json};

const ANSWER_KEYS: [&str; 4] = ["throttle", "direction", "parachute", "phase"];
const MAX_PHASE_CHARS: usize = 60;

pub fn start_line(scenario: &Scenario) -> String {
    let mut scenario = scenario.to_json();
    // No pilot knows the wind.
    scenario.as_object_mut().map(|tables| tables.shift_remove("wind"));
    format!("{}\n", json!({ "type": "start", "scenario": scenario }))
}

pub fn step_line(seen: &Observation) -> String {
    let list = <[f64; 3]>::from;
    let step = json!({
        "type": "step",
        "time_s": seen.time_s,
        "height_m": seen.height_m,
        "altitude_m": seen.altitude_m,
        "descent_rate_m_s": seen.descent_rate_m_s + 0.0,
        "ground_speed_m_s": seen.drift_m_s.length(),
        "position_m": list(seen.position_m),
        "velocity_m_s": list(seen.velocity_m_s),
        "up": list(seen.up),
        "drift_m_s": list(seen.drift_m_s),
        "acceleration_m_s2": list(seen.acceleration_m_s2),
        "thrust_direction": list(seen.thrust_direction),
        "fuel_kg": seen.fuel_kg,
        "parachute": seen.parachute(),
        "parachute_safe": seen.parachute_safe,
    });
    format!("{step}\n")
}

/// The command and the phase in `line`, or the end of a sentence that starts "the program".
pub fn read_answer(line: &str, seen: &Observation) -> Result<(Command, Option<String>), String> {
    let line = line.trim_start_matches('\u{feff}').trim();
    read_command(line, seen)
        .map_err(|problem| format!("sent a bad line, `{}`: {problem}", printable(line, 100)))
}

fn read_command(line: &str, seen: &Observation) -> Result<(Command, Option<String>), String> {
    let answer: Map<String, Value> = serde_json::from_str(line).map_err(|_| {
        "each line must be one JSON object, such as {\"throttle\":0.4}; print other text to standard error"
    })?;
    // A program may add keys of its own, but a misspelt one of ours must not pass unnoticed.
    for key in answer.keys().filter(|key| !ANSWER_KEYS.contains(&key.as_str())) {
        if let Some(meant) =
            nearest_name(key, ANSWER_KEYS).filter(|meant| !answer.contains_key(*meant))
        {
            return Err(format!("did you mean \"{meant}\"?"));
        }
    }
    let given = |key| answer.get(key).filter(|value| !value.is_null());
    let throttle = given("throttle").and_then(Value::as_f64);
    let throttle = throttle.ok_or("\"throttle\" must be a number from 0 to 1")?;
    let direction = match given("direction") {
        None => seen.up,
        Some(value) => serde_json::from_value::<[f64; 3]>(value.clone())
            .ok()
            .filter(|direction| *direction != [0.0; 3])
            .map(Vec3::from)
            .ok_or("\"direction\" must be three numbers, not all 0")?,
    };
    let parachute = given("parachute").map_or(Some(false), Value::as_bool);
    let parachute = parachute.ok_or("\"parachute\" must be true or false")?;
    let phase =
        given("phase").map(|phase| phase.as_str().ok_or("\"phase\" must be text")).transpose()?;
    let phase = phase.map(|phase| printable(phase, MAX_PHASE_CHARS));
    Ok((Command::new(throttle, direction, parachute), phase))
}

fn printable(text: &str, max_chars: usize) -> String {
    text.chars().take(max_chars).map(|c| if c.is_control() { ' ' } else { c }).collect()
}
