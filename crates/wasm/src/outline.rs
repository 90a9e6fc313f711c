//! Drawn worlds, for the side view and the editor.

use downrange_lab::{FlightId, Scenario};
use serde_json::Value;

/// The ground of this flight, or null where it is no outline.
pub fn shape(_: &Scenario, _: FlightId) -> Value {
    Value::Null
}
