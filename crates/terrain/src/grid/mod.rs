//! Real data on a grid of latitude and longitude.

mod colour_map;
mod pyramid;

use downrange_math::{Digest, Real, Vec3};

use crate::curves::ramp;
use crate::sphere::latitude_longitude_deg;
pub use colour_map::ColourMap;
use pyramid::Pyramid;

/// Heights beyond this are not heights: a wrong scale, or an undeclared mark for missing data.
const TALLEST_M: f32 = 100e3;

/// The outer edges of a grid's cells. `east_deg` is above `west_deg`, even across longitude 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub north_deg: f64,
    pub south_deg: f64,
    pub west_deg: f64,
    pub east_deg: f64,
}

impl Bounds {
    /// The whole planet, with the left edge at this longitude.
    pub const fn global(west_deg: f64) -> Self {
        Self { north_deg: 90.0, south_deg: -90.0, west_deg, east_deg: west_deg + 360.0 }
    }

    /// Latitude, then longitude.
    fn spans_deg(&self) -> [f64; 2] {
        [self.north_deg - self.south_deg, self.east_deg - self.west_deg]
    }
}

/// The first lowest or highest sample. Its longitude is from 0 to 360 east.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extreme {
    pub elevation_m: f64,
    pub row: usize,
    pub column: usize,
    pub latitude_deg: f64,
    pub longitude_deg: f64,
}

#[derive(Clone, Debug)]
pub struct ElevationGrid {
    width: usize,
    height: usize,
    bounds: Bounds,
    lowest: Extreme,
    highest: Extreme,
    voids: usize,
    digest: Digest,
    pyramid: Pyramid,
}

impl ElevationGrid {
    /// From rows that run north to south, with NaN for voids. The error is the cause, in words.
    pub fn new(width: usize, heights_m: Vec<f32>, bounds: Bounds) -> Result<Self, String> {
        let height = heights_m.len() / width.max(1);
        if width < 2 || height < 2 || width * height != heights_m.len() {
            return Err("a grid needs at least 2 whole rows of at least 2 samples".into());
        }
        let Bounds { north_deg, south_deg, west_deg, east_deg } = bounds;
        let [tall_deg, wide_deg] = bounds.spans_deg();
        let (row_deg, column_deg) = (tall_deg / height as f64, wide_deg / width as f64);
        // Where samples lie on a pole or on both sides of the seam, cells overhang by half.
        let on_planet = row_deg > 1e-9
            && column_deg > 1e-9
            && north_deg.at_least(-south_deg) <= 90.0 + 0.51 * row_deg
            && wide_deg <= 360.0 + 1.01 * column_deg
            && west_deg.abs() <= 720.0
            && tall_deg.is_finite()
            && wide_deg.is_finite();
        if !on_planet {
            return Err(format!(
                "latitudes {south_deg} to {north_deg} and longitudes {west_deg} to {east_deg} \
                 are not a region of a planet"
            ));
        }

        let known = || heights_m.iter().copied().enumerate().filter(|(_, h)| !h.is_nan());
        let extreme = |beats: fn(f32, f32) -> bool| {
            let best = known().reduce(|best, next| if beats(next.1, best.1) { next } else { best });
            let (index, height_m) = best.ok_or("every sample is marked as missing")?;
            let (row, column) = (index / width, index % width);
            if height_m.abs() > TALLEST_M {
                return Err(format!(
                    "the height at row {row}, column {column} is {height_m} m, beyond \
                     ±{TALLEST_M} m; check the scale, the offset and the mark for missing data"
                ));
            }
            let latitude_deg = north_deg - (row as f64 + 0.5) * row_deg;
            let longitude_deg = (west_deg + (column as f64 + 0.5) * column_deg).rem_euclid(360.0);
            Ok(Extreme { elevation_m: height_m.into(), row, column, latitude_deg, longitude_deg })
        };
        let (lowest, highest) = (extreme(|a, b| a < b)?, extreme(|a, b| a > b)?);
        let voids = heights_m.len() - known().count();
        let digest = [north_deg, south_deg, west_deg, east_deg]
            .into_iter()
            .chain(heights_m.iter().map(|&height_m| f64::from(height_m)))
            .fold(Digest::new().word(width as u64), Digest::real);
        let pyramid = Pyramid::new(width, heights_m, bounds);
        Ok(Self { width, height, bounds, lowest, highest, voids, digest, pyramid })
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub fn min_m(&self) -> f64 {
        self.lowest.elevation_m
    }

    pub fn max_m(&self) -> f64 {
        self.highest.elevation_m
    }

    pub fn lowest(&self) -> Extreme {
        self.lowest
    }

    pub fn highest(&self) -> Extreme {
        self.highest
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// How many samples were missing. They are filled in from those around them.
    pub fn voids(&self) -> usize {
        self.voids
    }

    /// Of the heights and their places, whatever file they came in.
    pub fn digest(&self) -> Digest {
        self.digest
    }

    /// The grid alone, smoothly interpolated, or `None` outside it.
    pub fn elevation_m(&self, direction: Vec3) -> Option<f64> {
        let (elevation_m, share) = self.sample(direction, 0.0);
        (share == 1.0).then_some(elevation_m)
    }

    /// One row's samples from the west, with voids filled in.
    pub(crate) fn row_m(&self, row: usize) -> impl Iterator<Item = f32> {
        // The pyramid drops a last column that repeats the first.
        self.pyramid.row(row).iter().copied().cycle().take(self.width)
    }

    pub(crate) fn step_rad(&self) -> f64 {
        (self.bounds.spans_deg()[0] / self.height as f64).to_radians()
    }

    /// Bicubic interpolation overshoots by at most 9/32 of the range.
    pub(crate) fn sampled_bounds_m(&self) -> [f64; 2] {
        let overshoot_m = 9.0 / 32.0 * (self.max_m() - self.min_m());
        [self.min_m() - overshoot_m, self.max_m() + overshoot_m]
    }

    /// The elevation, and its share against the procedural planet: 1 inside, fading outside.
    pub(crate) fn sample(&self, up: Vec3, scale_rad: f64) -> (f64, f64) {
        let Bounds { north_deg, south_deg, west_deg, east_deg } = self.bounds;
        let (latitude_deg, longitude_deg) = latitude_longitude_deg(up);
        let middle_deg = 0.5 * (west_deg + east_deg);
        let east_of_middle_deg = (longitude_deg - middle_deg + 180.0).rem_euclid(360.0) - 180.0;
        let [tall_deg, wide_deg] = self.bounds.spans_deg();

        let margin_deg = (0.25 * tall_deg.at_most(wide_deg)).clamp(0.5, 5.0);
        let past_rows_deg = (latitude_deg - north_deg).at_least(south_deg - latitude_deg);
        let mut share = ramp(margin_deg, 0.0, past_rows_deg);
        let mut past_deg = past_rows_deg.at_least(0.0);
        if !self.pyramid.wraps() {
            let past_columns_deg = (east_of_middle_deg.abs() - 0.5 * wide_deg).at_least(0.0);
            let gap_deg = (180.0 - 0.5 * wide_deg).at_least(1e-9);
            share *= ramp(margin_deg.at_most(gap_deg), 0.0, past_columns_deg);
            // Meridians meet at a pole, so a grid that does not go all round cannot hold it.
            share *= ramp(90.0, 89.9, latitude_deg.abs());
            past_deg = (past_deg.squared() + past_columns_deg.squared()).sqrt();
        }
        if share == 0.0 {
            return (0.0, 0.0);
        }
        // Blurring the border as it is carried outwards keeps it from making stripes.
        let blur = (scale_rad + 0.5 * past_deg.to_radians()) / self.step_rad();
        (self.pyramid.sample(latitude_deg, middle_deg + east_of_middle_deg, blur), share)
    }
}
