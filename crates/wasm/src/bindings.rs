//! What JavaScript calls to fly.

use downrange_lab::{PilotDesign, Scenario};
use downrange_terrain::Style;
use downrange_wasm_inputs::files;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::{Session, views};

#[wasm_bindgen]
pub fn catalogue() -> Result<String, JsError> {
    let entry = |name| Ok(views::catalogue_entry(name, &Scenario::built_in(name)?));
    let entries: Result<Value, JsError> =
        Scenario::built_in_names().into_iter().map(entry).collect();
    Ok(entries?.to_string())
}

#[wasm_bindgen]
pub fn decode_text(bytes: &[u8]) -> Result<String, JsError> {
    Ok(downrange_flight::input::decode_text(bytes)?)
}

#[wasm_bindgen]
pub fn pilot_kind(toml: &str) -> Result<String, JsError> {
    Ok(PilotDesign::from_toml(toml)?.kind().name().to_owned())
}

/// The size, range and place of an added elevation file.
#[wasm_bindgen]
pub fn describe_elevation(name: &str) -> Result<String, JsError> {
    let file = downrange_flight::input::quoted(name);
    let scenario = Scenario::built_in("mars-stationary")?.with_files(files::added());
    let scenario = scenario.with([format!("terrain.elevation_file={file}")])?;
    let grid =
        scenario.terrain_recipe().grid.ok_or_else(|| JsError::new("the file has no name"))?;
    let bounds = grid.bounds();
    let is_lunar =
        ["ldem", "lola", "moon", "lunar"].iter().any(|word| name.to_lowercase().contains(word));
    let longitude_deg = (bounds.west_deg + bounds.east_deg) / 2.0;
    let description = json!({
        "width": grid.width(),
        "height": grid.height(),
        "min_m": grid.min_m(),
        "max_m": grid.max_m(),
        "body": views::body(if is_lunar { Style::Moon } else { Style::Mars }),
        "latitude_deg": (bounds.north_deg + bounds.south_deg) / 2.0,
        "longitude_deg": (longitude_deg + 180.0).rem_euclid(360.0) - 180.0,
        "regional": bounds.east_deg - bounds.west_deg < 359.0 || bounds.north_deg - bounds.south_deg < 100.0,
    });
    Ok(description.to_string())
}

#[wasm_bindgen(js_name = Session)]
pub struct SessionHandle(Session);

#[wasm_bindgen(js_class = Session)]
impl SessionHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(request: &str) -> Result<SessionHandle, JsError> {
        Ok(Self(Session::start(&serde_json::from_str(request)?)?))
    }

    pub fn open(recording: &str) -> Result<SessionHandle, JsError> {
        Ok(Self(Session::open(recording)?))
    }

    pub fn world(&self) -> String {
        self.0.world().to_string()
    }

    pub fn input(&mut self, input: &str) -> Result<(), JsError> {
        self.0.input(serde_json::from_str(input)?);
        Ok(())
    }

    pub fn advance(&mut self, steps: f64) -> f64 {
        self.0.advance(steps as u64) as f64
    }

    pub fn frame(&self) -> String {
        self.0.frame().to_string()
    }

    pub fn aids(&mut self, request: &str) -> Result<String, JsError> {
        Ok(self.0.aids(serde_json::from_str(request)?))
    }

    pub fn optimum_fuel_kg(&self) -> Option<f64> {
        self.0.optimum_fuel_kg()
    }

    pub fn plots(&self) -> String {
        self.0.plots().to_string()
    }

    pub fn recording(&self) -> String {
        self.0.recording().to_json()
    }

    pub fn link(&self) -> String {
        self.0.recording().to_short_json()
    }

    pub fn rewind(&mut self) -> Result<String, JsError> {
        self.0.rewind()?;
        Ok(self.replay_info())
    }

    pub fn replay_info(&self) -> String {
        self.0.replay_info().to_string()
    }

    pub fn seek(&mut self, step: f64) {
        self.0.seek(step as u64);
    }

    pub fn take_over(&mut self) -> Result<(), JsError> {
        Ok(self.0.take_over()?)
    }
}
