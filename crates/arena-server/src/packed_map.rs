//! A map with its ground, as the store and a relay need it: neither has the elevation file.

use std::sync::Arc;

use downrange_arena::{Map, MapFile};
use downrange_input::InputError;
use downrange_terrain::flat::Heightfield;

/// The number of columns (u32), a cell's sides (2 x f64), and the heights (f32), little-endian.
pub fn pack_ground(map: &Map) -> Vec<u8> {
    let ground = map.ground();
    let mut bytes = Vec::with_capacity(20 + 4 * ground.heights_m().len());
    bytes.extend((ground.columns() as u32).to_le_bytes());
    bytes.extend(ground.cell_m().into_iter().flat_map(f64::to_le_bytes));
    bytes.extend(ground.heights_m().iter().flat_map(|height_m| height_m.to_le_bytes()));
    bytes
}

pub fn unpack(file: &[u8], ground: &[u8]) -> Result<Arc<Map>, InputError> {
    let field = unpack_ground(ground).ok_or_else(|| InputError::new("the ground is damaged"))?;
    Map::on_ground(&MapFile::read(file)?, Arc::new(field)).map(Arc::new)
}

fn unpack_ground(bytes: &[u8]) -> Option<Heightfield> {
    let (columns, rest) = bytes.split_first_chunk()?;
    let (cell_x, rest) = rest.split_first_chunk()?;
    let (cell_y, rest) = rest.split_first_chunk()?;
    let heights_m = rest.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
    let cell_m = [*cell_x, *cell_y].map(f64::from_le_bytes);
    Heightfield::new(u32::from_le_bytes(*columns) as usize, cell_m, heights_m).ok()
}
