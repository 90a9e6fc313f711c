//! Drawn worlds, for the side view and the editor. The editor's values have the shapes of
//! `web/src/editor/draft.ts`.

mod draft;
mod survey;

use downrange_lab::{FlightId, Scenario, Vec3};
use downrange_terrain::{ControlPoint, Curve, Outline, Pad};
use downrange_wasm_inputs::files;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use draft::{Draft, read_points, write_points};

/// The widths that a new pad tries, as shares of its distance from the centre.
const PAD_WIDTHS: [f64; 5] = [0.2, 0.15, 0.1, 0.06, 0.03];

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

/// The draft of a scenario, or of `moonlet`.
#[wasm_bindgen]
pub fn open_draft(toml: Option<String>) -> Result<String, JsError> {
    let scenario = match toml {
        Some(toml) => files::scenario(&toml)?,
        None => Scenario::built_in("moonlet")?,
    };
    Ok(serde_json::to_string(&Draft::of(&scenario)?)?)
}

/// All that the editor shows of a draft, valid or not.
#[wasm_bindgen]
pub fn survey_draft(draft: &str) -> Result<String, JsError> {
    Ok(survey::survey(&serde_json::from_str(draft)?)?.to_string())
}

#[wasm_bindgen]
pub fn draft_toml(draft: &str) -> Result<String, JsError> {
    let draft: Draft = serde_json::from_str(draft)?;
    Ok(draft.scenario(&draft.base()?)?.to_toml())
}

/// The points of the world that `outline.seed` would give this draft.
#[wasm_bindgen]
pub fn seeded_points(draft: &str, seed: u32) -> Result<String, JsError> {
    let radius_m = serde_json::from_str::<Draft>(draft)?.base()?.nominal().planet.radius_m;
    Ok(write_points(Outline::from_seed(seed.into(), radius_m).points()).to_string())
}

/// The ground nearest to a place, and where in the list a new point for that stretch belongs.
#[wasm_bindgen]
pub fn nearest_ground(points: &str, x_m: f64, y_m: f64) -> Result<String, JsError> {
    let Ok(curve) = Curve::new(&read_points(points)?) else { return Ok(Value::Null.to_string()) };
    let (at_m, index) = curve.insertion(Vec3::new(x_m, y_m, 0.0));
    Ok(json!({ "at_m": [at_m.x, at_m.y], "index": index }).to_string())
}

/// A width for a new pad at this point: a generous one, unless the ground would cross itself.
#[wasm_bindgen]
pub fn fitting_pad_m(points: &str, index: usize) -> Result<f64, JsError> {
    let mut points = read_points(points)?;
    let point = *points.get(index).ok_or_else(|| JsError::new("there is no such point"))?;
    let widths_m = PAD_WIDTHS.map(|share| (share * point.at_m().length() * 10.0).ceil() / 10.0);
    let fits = |&pad_m: &f64| {
        points[index] = ControlPoint { pad_m, ..point };
        Outline::new(&points).is_ok()
    };
    Ok(widths_m.into_iter().find(fits).unwrap_or(widths_m[2]))
}
