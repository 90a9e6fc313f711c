//! What the editor needs: words to complete, checks, lessons and examples.

use downrange_lab::{GoalScript, Lesson, Scenario, Script, ScriptFault, Tunable};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

const EXAMPLES: [(&str, &str); 4] = [
    ("blank", include_str!("../../../examples/blank.rhai")),
    ("classic", include_str!("../../../examples/classic.rhai")),
    ("last-moment", include_str!("../../../examples/last_moment.rhai")),
    ("goal", include_str!("../../../examples/gentle_goal.rhai")),
];

#[wasm_bindgen]
pub fn vocabulary() -> String {
    json!(downrange_script::vocabulary()).to_string()
}

#[wasm_bindgen]
pub fn lessons() -> String {
    json!(Lesson::all()).to_string()
}

#[wasm_bindgen]
pub fn scenarios() -> Result<String, JsError> {
    let entry = |name| Ok(json!({ "name": name, "title": Scenario::built_in(name)?.name() }));
    let entries: Result<Value, JsError> =
        Scenario::built_in_names().into_iter().map(entry).collect();
    Ok(entries?.to_string())
}

#[wasm_bindgen]
pub fn examples() -> String {
    json!(EXAMPLES.map(|(name, text)| json!({ "name": name, "text": text }))).to_string()
}

#[wasm_bindgen]
pub fn decode_text(bytes: &[u8]) -> Result<String, JsError> {
    Ok(downrange_flight::input::decode_text(bytes)?)
}

#[wasm_bindgen]
pub fn check_pilot(text: &str) -> String {
    let in_utf16 = |bytes: usize| text[..bytes].encode_utf16().count();
    let describe = |tunable: &Tunable| {
        json!({
            "name": tunable.name,
            "about": tunable.about,
            "value": tunable.value,
            "low": tunable.low,
            "high": tunable.high,
            "logarithmic": tunable.is_logarithmic(),
            "from": in_utf16(tunable.span.start),
            "to": in_utf16(tunable.span.end),
        })
    };
    checked(Script::new(text).map(|script| script.tunables().iter().map(describe).collect()))
}

#[wasm_bindgen]
pub fn check_goal(text: &str) -> String {
    checked(GoalScript::new(text).map(|_| Vec::new()))
}

fn checked(found: Result<Vec<Value>, ScriptFault>) -> String {
    let fault = found.as_ref().err().cloned();
    json!({ "parameters": found.unwrap_or_default(), "fault": fault }).to_string()
}
