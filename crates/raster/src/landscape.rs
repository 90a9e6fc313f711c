//! All that is worked out once about the ground and the look of things.

use std::sync::Arc;

use downrange_terrain::flat::{GroundColours, Heightfield};

use crate::jpeg;
use crate::models::Models;
use crate::patches::Patches;
use crate::textures::{Atlas, Tile};

/// It never changes, so any number of threads may draw from one.
pub struct Landscape {
    pub(crate) field: Arc<Heightfield>,
    pub(crate) water_m: f64,
    pub(crate) patches: Patches,
    pub(crate) colours: Atlas,
    pub(crate) grain: Tile,
    pub(crate) canopy: Tile,
    pub(crate) clouds: Tile,
    pub(crate) models: Models,
}

impl Landscape {
    /// Water covers the ground that is below `water_m`.
    pub fn new(field: Arc<Heightfield>, water_m: f64) -> Self {
        Self {
            water_m,
            patches: Patches::new(&field),
            colours: Atlas::new(field.columns(), GroundColours::new(&field, water_m).texels()),
            grain: Tile::noise("grain", &[0.4, 0.36, 0.32, 0.28, 0.24, 0.16], 14.0),
            canopy: Tile::canopy(),
            clouds: Tile::noise("clouds", &[0.04, 0.08, 0.16, 0.3, 0.45, 0.35], 48.0),
            models: Models::new(),
            field,
        }
    }

    /// The ground's colours as a picture with north up, and a pixel for each point of the field.
    /// `None` if the field has more than 65,535 points a side.
    pub fn map_jpeg(&self) -> Option<Vec<u8>> {
        let (columns, rows) = (self.field.columns(), self.field.rows());
        let points = (0..rows).rev().flat_map(|row| (0..columns).map(move |column| (column, row)));
        let texels = points.map(|(column, row)| self.colours.texel(column, row));
        let rgb: Vec<u8> = texels.flat_map(|[red, green, blue, _]| [red, green, blue]).collect();
        jpeg::fine(&rgb, [columns, rows])
    }
}
