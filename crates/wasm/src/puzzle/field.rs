//! The distance field that the searches' scores use.

use downrange_puzzle::standalone::field::Field;
use downrange_puzzle::standalone::surface::{Point, distance};
use downrange_puzzle::{Caution, Level};
use serde_json::json;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct PuzzleField {
    level: Level,
    field: Field,
}

#[wasm_bindgen]
impl PuzzleField {
    #[wasm_bindgen(constructor)]
    pub fn new(level: &str) -> Result<PuzzleField, JsError> {
        let level = Level::from_text(level)?;
        Ok(Self { field: level.course(Caution::Rounded).field, level })
    }

    /// Row by row from the map's lower left corner. It is NaN where there is no way, as underground.
    pub fn grid(&self, columns: u32, rows: u32, spacing_m: f64) -> Vec<f32> {
        let places = (0..rows).flat_map(|row| (0..columns).map(move |column| [column, row]));
        let way = |place: [u32; 2]| self.way_from(place.map(|index| f64::from(index) * spacing_m));
        places.map(|place| way(place).map_or(f32::NAN, |(_, length)| length as f32)).collect()
    }

    /// The corners of the shortest way to the pad, and its length; or null.
    pub fn way(&self, x: f64, y: f64) -> String {
        let Some((_, length)) = self.way_from([x, y]) else { return "null".to_owned() };
        let mut corners = vec![[x, y]];
        // A way bends at most once at each of the ground's points.
        for _ in 0..=self.level.points().len() {
            let here = corners[corners.len() - 1];
            let Some((next, left)) = self.field.way_from(here) else { break };
            corners.push(next);
            if left - distance(here, next) < 1e-6 {
                break;
            }
        }
        json!({ "corners": corners, "length_m": length }).to_string()
    }

    fn way_from(&self, point: Point) -> Option<(Point, f64)> {
        self.level.is_in_air(point).then(|| self.field.way_from(point)).flatten()
    }
}
