//! Height fields from real elevation grids. Voids were filled when the grid was read.

use downrange_math::{Real, Vec3, cos};

use super::Heightfield;
use crate::ElevationGrid;
use crate::sphere::{direction, latitude_longitude_deg};

/// A square of a planet's surface, as seen from straight above its centre.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    pub latitude_deg: f64,
    pub longitude_deg: f64,
    pub planet_radius_m: f64,
    pub side_m: f64,
    /// Along each side.
    pub points: usize,
}

impl Heightfield {
    /// A window of `grid`, smoothly resampled. The error is the cause, in words.
    pub fn from_window(grid: &ElevationGrid, window: Window) -> Result<Self, String> {
        let Window { latitude_deg, longitude_deg, planet_radius_m, side_m, points } = window;
        if !(latitude_deg.abs() <= 90.0 && longitude_deg.is_finite()) {
            return Err(format!("{latitude_deg} N, {longitude_deg} E is not a place"));
        }
        if !(side_m > 0.0 && side_m <= planet_radius_m && points >= 2) {
            return Err(format!(
                "a window {side_m} m and {points} points wide does not fit a planet of radius \
                 {planet_radius_m} m"
            ));
        }
        let (up, east) =
            (direction(latitude_deg, longitude_deg), direction(0.0, longitude_deg + 90.0));
        let (north, middle_m) = (up.cross(east), 0.5 * side_m);
        let mut outside: Option<Vec3> = None;
        let field = Self::from_fn([points; 2], side_m / (points - 1) as f64, |x_m, y_m| {
            let place = up * planet_radius_m + east * (x_m - middle_m) + north * (y_m - middle_m);
            grid.elevation_m(place.unit()).unwrap_or_else(|| {
                outside.get_or_insert(place.unit());
                0.0
            })
        });
        let Some(outside) = outside else { return field };
        let ((latitude_deg, longitude_deg), bounds) =
            (latitude_longitude_deg(outside), grid.bounds());
        Err(format!(
            "the window reaches {latitude_deg:.3} N, {longitude_deg:.3} E, outside the file's \
             latitudes {:.3} to {:.3} and longitudes {:.3} to {:.3}",
            bounds.south_deg, bounds.north_deg, bounds.west_deg, bounds.east_deg
        ))
    }

    /// Every sample of `grid` as it is, spaced as they are at its middle latitude.
    pub fn from_grid(grid: &ElevationGrid, planet_radius_m: f64) -> Result<Self, String> {
        let (bounds, columns, rows) = (grid.bounds(), grid.width(), grid.height());
        let middle_rad = (0.5 * (bounds.north_deg + bounds.south_deg)).to_radians();
        let column_rad = (bounds.east_deg - bounds.west_deg).to_radians() / columns as f64;
        let cell_rad = [column_rad * cos(middle_rad).at_least(1e-6), grid.step_rad()];
        let heights_m = (0..rows).rev().flat_map(|row| grid.row_m(row)).collect();
        Self::new(columns, cell_rad.map(|side_rad| side_rad * planet_radius_m), heights_m)
    }
}
