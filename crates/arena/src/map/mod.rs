//! The world: ground, water, pads and landmarks. It never changes during a game.

mod features;
mod file;
mod relief;
mod scatter;
mod tops;

use std::fmt;
use std::sync::Arc;

use downrange_input::InputError;
use downrange_math::{Digest, Real};
use downrange_terrain::ElevationGrid;
use downrange_terrain::flat::{Heightfield, Window};

pub(crate) use features::level_distance_m;
pub use features::{BlindZone, Object, ObjectKind, PAD_SIDE_M, Pad};
pub(crate) use file::read_json;
pub use file::{Elevation, MapFile};
pub(crate) use tops::{SECTORS, Tops, sector_of};

/// The side of every map.
pub const SIZE_M: f64 = 16_000.0;
/// Heights along each side.
const POINTS: usize = 1025;
const EARTH_RADIUS_M: f64 = 6_371_000.0;
/// A pad or object is listed in every sector that it comes this close to.
const NEAR_M: f64 = 80.0;

pub struct Map {
    /// With its water, pads and objects filled in.
    file: MapFile,
    ground: Arc<Heightfield>,
    water_m: f64,
    floor_m: f64,
    pads: Vec<Pad>,
    objects: Vec<Object>,
    tops: Tops,
    nearby: Vec<Nearby>,
    digest: Digest,
}

/// The numbers of the pads and objects in or near one sector.
#[derive(Clone, Default)]
pub(crate) struct Nearby {
    pub pads: Vec<usize>,
    pub objects: Vec<usize>,
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Map {}", self.digest)
    }
}

impl Map {
    pub fn seeded(seed: u64) -> Self {
        Self::new(&MapFile::seeded(seed), None).expect("every seed gives a valid map")
    }

    /// `grid` is the file that `file.elevation` names, which the caller reads.
    pub fn new(file: &MapFile, grid: Option<&ElevationGrid>) -> Result<Self, InputError> {
        file.check()?;
        let ground = match (&file.elevation, grid) {
            (None, _) => relief::seeded(file.seed),
            (Some(elevation), Some(grid)) => {
                Heightfield::from_window(grid, window(elevation, grid))
            }
            (Some(elevation), None) => Err(format!("{} has not been read", elevation.file)),
        };
        let ground = ground.map_err(|cause| InputError::new(format!("elevation: {cause}")))?;
        Self::on_ground(file, Arc::new(ground))
    }

    /// The file's pads and objects on ground that is at hand: another map's, or a stored one.
    pub fn on_ground(file: &MapFile, ground: Arc<Heightfield>) -> Result<Self, InputError> {
        file.check()?;
        let [lowest_m, highest_m] = ground.range_m();
        let sized = ground.size_m().iter().all(|side_m| (side_m - SIZE_M).abs() < 1.0);
        if !sized || lowest_m < -12_000.0 || highest_m > 22_000.0 {
            let message = "the ground must be 16 km square, and from -12 to 22 km high";
            return Err(InputError::new(message));
        }
        // Elevation files give the sea as exactly 0.
        let usual_m = if file.elevation.is_some() { 0.5 } else { 0.0 };
        let water_m = file.water_m.unwrap_or(usual_m);
        let land = scatter::Land { ground: &ground, water_m, seed: file.seed };
        let given = file.objects.as_deref().unwrap_or_default();
        let mut pads = file.pads.clone().unwrap_or_else(|| land.pads(given));
        file::check_pads(&pads, file.blind_zone)?;
        let mut objects =
            file.objects.clone().unwrap_or_else(|| land.objects(&pads, file.blind_zone));

        let mut tops =
            Tops::from_fn(|from_m, to_m| ground.highest_m(from_m, to_m).at_least(water_m));
        let mut nearby = vec![Nearby::default(); SECTORS * SECTORS];
        for (number, pad) in pads.iter_mut().enumerate() {
            let (centre_m, reach_m) = ([pad.x_m, pad.y_m], PAD_SIDE_M / 2.0);
            let corner_m = |side: f64| centre_m.map(|at_m| at_m + side * reach_m);
            let under_m = ground.highest_m(corner_m(-1.0), corner_m(1.0)).at_least(water_m + 2.0);
            pad.z_m = (under_m * 2.0 + 0.5).ceil() / 2.0;
            tops.raise(centre_m, [reach_m; 2], pad.z_m);
            sectors_near(centre_m, [reach_m; 2]).for_each(|index| nearby[index].pads.push(number));
        }
        for (number, object) in objects.iter_mut().enumerate() {
            if let Some(pad) = pads.iter().position(|pad| object.crowds(pad)) {
                let message = format!("objects[{number}] must stand 10 m clear of pads[{pad}]");
                return Err(InputError::new(message));
            }
            let (centre_m, reach_m) = ([object.x_m, object.y_m], object.reach_m());
            object.z_m = ground.height_m(object.x_m, object.y_m).at_least(water_m).round() + 0.0;
            tops.raise(centre_m, reach_m, object.top_m());
            sectors_near(centre_m, reach_m).for_each(|index| nearby[index].objects.push(number));
        }
        let file = MapFile {
            water_m: Some(water_m),
            pads: Some(pads.clone()),
            objects: Some(objects.clone()),
            ..file.clone()
        };
        let digest = ground.digest().text(&MapFile { elevation: None, ..file.clone() }.write());
        let floor_m = lowest_m.at_least(water_m);
        Ok(Self { file, ground, water_m, floor_m, pads, objects, tops, nearby, digest })
    }

    /// A file that gives this map again, with every pad and object spelt out.
    pub fn file(&self) -> &MapFile {
        &self.file
    }

    pub fn ground(&self) -> &Arc<Heightfield> {
        &self.ground
    }

    pub fn water_m(&self) -> f64 {
        self.water_m
    }

    /// The lowest ground or water that can be reached.
    pub(crate) fn floor_m(&self) -> f64 {
        self.floor_m
    }

    pub fn pads(&self) -> &[Pad] {
        &self.pads
    }

    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    pub fn blind_zone(&self) -> Option<BlindZone> {
        self.file.blind_zone
    }

    pub fn digest(&self) -> Digest {
        self.digest
    }

    pub fn is_blind(&self, x_m: f64, y_m: f64) -> bool {
        self.blind_zone().is_some_and(|zone| zone.holds(x_m, y_m))
    }

    /// The pad whose deck covers a place.
    pub fn pad_at(&self, x_m: f64, y_m: f64) -> Option<usize> {
        self.nearby(x_m, y_m).pads.iter().copied().find(|&pad| self.pads[pad].holds(x_m, y_m))
    }

    /// The level of the deck, ground or water.
    pub fn surface_m(&self, x_m: f64, y_m: f64) -> f64 {
        match self.pad_at(x_m, y_m) {
            Some(pad) => self.pads[pad].z_m,
            None => self.ground.height_m(x_m, y_m).at_least(self.water_m),
        }
    }

    /// Nothing within 12 m of a line is higher, by the cells of the terrain radar.
    pub fn top_along_m(&self, from_m: [f64; 2], to_m: [f64; 2]) -> f64 {
        self.tops.along_m(from_m, to_m)
    }

    /// The pads outside the blind zone. There are at least two.
    pub(crate) fn open_pads(&self) -> impl Iterator<Item = usize> {
        (0..self.pads.len()).filter(|&pad| !self.is_blind(self.pads[pad].x_m, self.pads[pad].y_m))
    }

    /// The nearest pad outside the blind zone, other than `except`.
    pub(crate) fn nearest_pad(&self, [x_m, y_m]: [f64; 2], except: Option<usize>) -> usize {
        let others = self.open_pads().filter(|&pad| Some(pad) != except);
        let distances = others.map(|pad| (self.pads[pad].distance_m(x_m, y_m), pad));
        distances.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |(_, pad)| pad)
    }

    pub(crate) fn tops(&self) -> &Tops {
        &self.tops
    }

    pub(crate) fn nearby(&self, x_m: f64, y_m: f64) -> &Nearby {
        &self.nearby[sector_of(y_m) * SECTORS + sector_of(x_m)]
    }
}

fn sectors_near(centre_m: [f64; 2], reach_m: [f64; 2]) -> impl Iterator<Item = usize> {
    let [columns, rows] = [0, 1].map(|axis| {
        let reach_m = reach_m[axis] + NEAR_M;
        sector_of(centre_m[axis] - reach_m)..=sector_of(centre_m[axis] + reach_m)
    });
    rows.flat_map(move |row| columns.clone().map(move |column| row * SECTORS + column))
}

fn window(elevation: &Elevation, grid: &ElevationGrid) -> Window {
    let bounds = grid.bounds();
    Window {
        latitude_deg: elevation.latitude_deg.unwrap_or((bounds.north_deg + bounds.south_deg) / 2.0),
        longitude_deg: elevation.longitude_deg.unwrap_or((bounds.west_deg + bounds.east_deg) / 2.0),
        planet_radius_m: EARTH_RADIUS_M,
        side_m: SIZE_M,
        points: POINTS,
    }
}
