//! The `[terrain]` table. It is the same for all flights, so it is apart from the drawn numbers.

use std::fmt;
use std::sync::Arc;

use downrange_terrain::{
    ElevationGrid, NamedBytes, ReadOptions, Recipe, Site, Style, Terrain, companion, read_elevation,
};

use super::setup::Planet;
use crate::frames::direction_of;
use crate::input::{Entry, InputError, Limits, Value};

/// Where the files that a scenario names come from.
pub trait Files: Send + Sync {
    /// The contents of a file, or why there are none. A name may be in another letter case.
    fn read(&self, name: &str) -> Result<Vec<u8>, String>;
}

const STYLES: [(&str, Option<Style>); 3] =
    [("none", None), ("mars", Some(Style::Mars)), ("moon", Some(Style::Moon))];

const PICTURES: [&str; 4] = [".jpg", ".jpeg", ".png", ".webp"];

enum Slot<'a> {
    Style(&'a mut Option<Style>),
    Number(&'a mut f64, Limits),
    File(&'a mut String),
}

/// Name, meaning and place of each key.
type ReliefKey = (&'static str, &'static str, fn(&mut ReliefKeys) -> Slot);

#[rustfmt::skip]
const KEYS: [ReliefKey; 11] = [
    ("terrain.style", "none, mars or moon", |r| Slot::Style(&mut r.style)),
    ("terrain.seed", "picks the detail; named places stay put", |r| Slot::Number(&mut r.seed, Limits(0.0, 1e15))),
    ("terrain.roughness", "of hills and craters; 1 is natural", |r| Slot::Number(&mut r.roughness, Limits(0.0, 4.0))),
    ("terrain.pad_radius_m", "of a levelled landing site; 0 for none", |r| Slot::Number(&mut r.pad_radius_m, Limits(0.0, 1e5))),
    ("terrain.pad_latitude_deg", "north", |r| Slot::Number(&mut r.pad_latitude_deg, Limits(-90.0, 90.0))),
    ("terrain.pad_longitude_deg", "east", |r| Slot::Number(&mut r.pad_longitude_deg, Limits(-360.0, 360.0))),
    ("terrain.elevation_file", "real elevations", |r| Slot::File(&mut r.elevation_file)),
    ("terrain.elevation_scale_m", "of one stored unit; 0 as the file says", |r| Slot::Number(&mut r.elevation_scale_m, Limits(0.0, 1e6))),
    ("terrain.elevation_offset_m", "of a stored 0, with that scale", |r| Slot::Number(&mut r.elevation_offset_m, Limits(-1e7, 1e7))),
    ("terrain.colour_file", "an equirectangular picture, for the page", |r| Slot::File(&mut r.colour_file)),
    ("terrain.colour_centre_deg", "the longitude of its middle", |r| Slot::Number(&mut r.colour_centre_deg, Limits(-360.0, 360.0))),
];

#[derive(Clone, Debug, PartialEq)]
pub struct ReliefKeys {
    pub style: Option<Style>,
    seed: f64,
    roughness: f64,
    pad_radius_m: f64,
    pad_latitude_deg: f64,
    pad_longitude_deg: f64,
    pub elevation_file: String,
    elevation_scale_m: f64,
    elevation_offset_m: f64,
    pub colour_file: String,
    pub colour_centre_deg: f64,
}

impl Default for ReliefKeys {
    fn default() -> Self {
        Self {
            style: None,
            seed: 1.0,
            roughness: 1.0,
            pad_radius_m: 0.0,
            pad_latitude_deg: 0.0,
            pad_longitude_deg: 0.0,
            elevation_file: String::new(),
            elevation_scale_m: 0.0,
            elevation_offset_m: 0.0,
            colour_file: String::new(),
            colour_centre_deg: 0.0,
        }
    }
}

/// The keys, and the terrain that [`Relief::build`] made of them.
#[derive(Clone, Default)]
pub struct Relief {
    pub keys: ReliefKeys,
    pub(super) files: Option<Arc<dyn Files>>,
    /// Kept until one of its keys changes, since reading it is slow.
    grid: Option<Arc<ElevationGrid>>,
    pub terrain: Option<Arc<Terrain>>,
}

impl PartialEq for Relief {
    fn eq(&self, other: &Self) -> bool {
        let digest = |relief: &Self| relief.grid.as_ref().map(|grid| grid.digest());
        self.keys == other.keys && digest(self) == digest(other)
    }
}

impl fmt::Debug for Relief {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.keys.fmt(f)
    }
}

impl Relief {
    pub fn key_names() -> impl Iterator<Item = &'static str> + Clone {
        KEYS.iter().map(|key| key.0)
    }

    /// Returns false if `entry` is none of the table's keys.
    pub(super) fn set(&mut self, entry: &Entry, planet: &Planet) -> Result<bool, InputError> {
        let Some((name, _, slot)) = KEYS.iter().find(|key| key.0 == entry.key) else {
            return Ok(false);
        };
        match slot(&mut self.keys) {
            Slot::Style(style) => *style = STYLES[entry.choice(&STYLES.map(|style| style.0))?].1,
            Slot::Number(number, limits) => *number = entry.number(limits)?,
            Slot::File(file) => entry.text()?.clone_into(file),
        }
        if self.keys.seed.fract() != 0.0 {
            return Err(entry.refuse("must be a whole number"));
        }
        // The page is handed this file unread, so it must not be just any file on the disk.
        let colour_file = self.keys.colour_file.to_lowercase();
        if !colour_file.is_empty() && !PICTURES.iter().any(|ending| colour_file.ends_with(ending)) {
            return Err(entry.refuse(format_args!("must end in {}", PICTURES.join(", "))));
        }
        if name.starts_with("terrain.elevation") {
            self.grid = None;
        }
        // As with the other optional tables, giving a value switches it on.
        if *name != "terrain.style" && !name.starts_with("terrain.colour") {
            self.keys.style.get_or_insert(fitting_style(planet));
        }
        Ok(true)
    }

    /// Name, value and meaning of each key that a file needs.
    pub(super) fn written(&self) -> Vec<(&'static str, Value, &'static str)> {
        let keys = &self.keys;
        let is_written = |name: &str| match name {
            "terrain.style" => true,
            _ if name.starts_with("terrain.colour") => !keys.colour_file.is_empty(),
            _ if name.starts_with("terrain.elevation") => !keys.elevation_file.is_empty(),
            _ => keys.style.is_some(),
        };
        let value = |slot: Slot| match slot {
            Slot::Style(style) => {
                Value::Text(STYLES.iter().filter(|s| s.1 == *style).map(|s| s.0).collect())
            }
            Slot::Number(number, _) => Value::Number(*number),
            Slot::File(file) => Value::Text(file.clone()),
        };
        let written = KEYS.iter().filter(|key| is_written(key.0));
        written.map(|(name, about, slot)| (*name, value(slot(&mut keys.clone())), *about)).collect()
    }

    pub(super) fn build(&mut self, planet: &Planet) -> Result<(), InputError> {
        // What a file would leave out must not tell two scenarios apart.
        let mut kept = Self::default();
        for (key, value, _) in self.written() {
            kept.set(&Entry { key: key.to_owned(), value, line: None }, planet)?;
        }
        if self.keys.style.is_none() {
            let ReliefKeys { colour_file, colour_centre_deg, .. } = kept.keys;
            self.keys = ReliefKeys { colour_file, colour_centre_deg, ..ReliefKeys::default() };
            (self.grid, self.terrain) = (None, None);
            return Ok(());
        }
        self.keys = kept.keys;
        if self.grid.is_none() && !self.keys.elevation_file.is_empty() {
            let file = Value::Text(self.keys.elevation_file.clone());
            let grid = self
                .read_grid()
                .map_err(|why| InputError::of_key("terrain.elevation_file", file, why))?;
            self.grid = Some(Arc::new(grid));
        }
        let terrain = Terrain::new(self.recipe(planet))
            .map_err(|error| InputError::new(error.to_string()))?;
        self.terrain = Some(Arc::new(terrain));
        Ok(())
    }

    /// For a smooth planet, that of the terrain which it would have.
    pub fn recipe(&self, planet: &Planet) -> Recipe {
        let keys = &self.keys;
        let direction = direction_of(keys.pad_latitude_deg, keys.pad_longitude_deg);
        Recipe {
            radius_m: planet.radius_m,
            roughness: keys.roughness,
            grid: self.grid.clone(),
            site: (keys.pad_radius_m > 0.0)
                .then_some(Site { direction, radius_m: keys.pad_radius_m }),
            ..Recipe::new(keys.style.unwrap_or(fitting_style(planet)), keys.seed as u64)
        }
    }

    pub(super) fn read(&self, name: &str) -> Result<Vec<u8>, String> {
        self.files.as_ref().ok_or("no files can be read here")?.read(name)
    }

    /// The elevation file and, where it has one, its label or its image.
    pub(super) fn elevation_files(&self) -> Result<Vec<(String, Vec<u8>)>, String> {
        let name = &self.keys.elevation_file;
        let bytes = self.read(name)?;
        let folder = &name[..name.rfind(['/', '\\']).map_or(0, |slash| slash + 1)];
        let other = companion(NamedBytes { name, bytes: &bytes }).and_then(|other| {
            let name = format!("{folder}{}", other.name);
            self.read(&name).ok().map(|bytes| (name, bytes))
        });
        Ok([(name.clone(), bytes)].into_iter().chain(other).collect())
    }

    fn read_grid(&self) -> Result<ElevationGrid, String> {
        let files = self.elevation_files()?;
        let named: Vec<NamedBytes> =
            files.iter().map(|(name, bytes)| NamedBytes { name, bytes }).collect();
        let ReliefKeys { elevation_scale_m: scale_m, elevation_offset_m: offset_m, .. } = self.keys;
        let options = ReadOptions {
            scale_m: (scale_m != 0.0).then_some(scale_m),
            offset_m: (scale_m != 0.0 || offset_m != 0.0).then_some(offset_m),
            bounds: None,
        };
        read_elevation(named[0], named.get(1).copied(), &options).map_err(|error| error.cause)
    }
}

fn fitting_style(planet: &Planet) -> Style {
    // Mars with its air switched off is still Mars.
    let mars_sized = (planet.radius_m / Style::Mars.natural_radius_m() - 1.0).abs() < 0.1;
    if planet.has_atmosphere || mars_sized { Style::Mars } else { Style::Moon }
}
