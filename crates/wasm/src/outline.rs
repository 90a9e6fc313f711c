//! Drawn worlds, for the side view and the editor.

use downrange_lab::{FlightId, Scenario, Vec3};
use downrange_terrain::Pad;
use serde_json::{Value, json};

/// The ground of this flight, or null where it is no outline. No draw moves an outline.
pub fn shape(scenario: &Scenario, _: FlightId) -> Value {
    scenario.outline().map_or(Value::Null, |outline| lines(outline.vertices_m(), outline.pads()))
}

fn lines(vertices_m: &[Vec3], pads: &[Pad]) -> Value {
    let pads_m: Vec<_> = pads.iter().map(|pad| line(&pad.ends_m)).collect();
    json!({ "ground_m": line(vertices_m), "pads_m": pads_m })
}

/// As x and y in turn.
fn line(points: &[Vec3]) -> Vec<f64> {
    points.iter().flat_map(|point| [point.x, point.y]).collect()
}
