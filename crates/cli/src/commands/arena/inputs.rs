//! The files that the arena's commands read.

use std::path::Path;

use downrange_arena::bots::{Gains, Style};
use downrange_arena::{Map, MapFile};
use downrange_arena_server::Config;
use downrange_lab::InputError;
use downrange_terrain::{ElevationGrid, ReadOptions};

use crate::files::{read_bytes, read_text};
use crate::grids::GridFiles;

const MAX_GAINS_BYTES: u64 = 1 << 16;

/// A map file, with the elevation file that it names.
pub fn map(path: &Path) -> Result<Map, InputError> {
    let file = map_file(path)?;
    Map::new(&file, grid(&file, path)?.as_ref()).map_err(|error| error.from_source(path.display()))
}

pub fn map_file(path: &Path) -> Result<MapFile, InputError> {
    let bytes = read_bytes(path, MapFile::MAX_BYTES as u64)?;
    MapFile::read(&bytes).map_err(|error| error.from_source(path.display()))
}

/// A contest's config file.
pub fn config(path: &Path) -> Result<Config, InputError> {
    let (text, folder) = (read_text(path, Config::MAX_BYTES)?, path.parent().unwrap_or(path));
    Config::read(&text, folder).map_err(|error| error.from_source(path.display()))
}

/// The elevation file that the map file at `path` names, if it names one.
pub fn grid(file: &MapFile, path: &Path) -> Result<Option<ElevationGrid>, InputError> {
    let Some(elevation) = &file.elevation else { return Ok(None) };
    let files = GridFiles::read(&path.parent().unwrap_or(Path::new("")).join(&elevation.file))?;
    files.decode(&ReadOptions::default()).map(Some)
}

pub fn style(simple: bool) -> Style {
    if simple { Style::Simple } else { Style::Stock }
}

/// The built-in gains, changed by those of a file.
pub fn gains(style: Style, path: Option<&Path>) -> Result<Gains, InputError> {
    let Some(path) = path else { return Ok(Gains::tuned(style)) };
    let text = read_text(path, MAX_GAINS_BYTES)?;
    Gains::tuned(style).read(&text).map_err(|error| error.from_source(path.display()))
}
