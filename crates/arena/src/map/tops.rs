//! The highest point of each 50 m cell: what the terrain radar sees, and what bots remember of it.

use std::ops::RangeInclusive;

use downrange_math::Real;

use super::{SIZE_M, level_distance_m};
use crate::messages::Sector;

#[derive(Clone)]
pub(crate) struct Tops(Vec<i16>);

impl Tops {
    pub const CELL_M: f64 = 50.0;
    /// Cells along a side of the map.
    pub const SIDE: usize = (SIZE_M / Self::CELL_M) as usize;
    pub const SECTORS: usize = Self::SIDE / Sector::CELLS;
    pub const SECTOR_M: f64 = Self::CELL_M * Sector::CELLS as f64;

    pub fn from_fn(mut top_m: impl FnMut([f64; 2], [f64; 2]) -> f64) -> Self {
        let cells = (0..Self::SIDE * Self::SIDE).map(|index| {
            let corner_m =
                [index % Self::SIDE, index / Self::SIDE].map(|i| i as f64 * Self::CELL_M);
            top_m(corner_m, corner_m.map(|at_m| at_m + Self::CELL_M)).ceil() as i16
        });
        Self(cells.collect())
    }

    /// What is known of a cell before the radar has shown it.
    pub const UNSEEN_M: f64 = i16::MIN as f64;

    pub fn unseen() -> Self {
        Self(vec![i16::MIN; Self::SIDE * Self::SIDE])
    }

    /// Notes a sector, and says whether it was new. One that is not of this grid is ignored.
    pub fn learn(&mut self, sector: &Sector) -> bool {
        let [column, row] =
            [sector.x_m, sector.y_m].map(|at_m| (at_m / Self::CELL_M as u32) as usize);
        let first = row * Self::SIDE + column;
        if column.max(row) > Self::SIDE - Sector::CELLS || self.0[first] != i16::MIN {
            return false;
        }
        for (row, line) in sector.top_m.iter().enumerate() {
            self.0[first + row * Self::SIDE..][..Sector::CELLS].copy_from_slice(line);
        }
        true
    }

    /// The nearest cell, for a place off the map.
    pub fn cell(at_m: f64) -> usize {
        ((at_m * (1.0 / Self::CELL_M)) as i32).clamp(0, Self::SIDE as i32 - 1) as usize
    }

    fn span(centre_m: f64, reach_m: f64) -> RangeInclusive<usize> {
        Self::cell(centre_m - reach_m)..=Self::cell(centre_m + reach_m)
    }

    pub fn raise(&mut self, [x_m, y_m]: [f64; 2], reach_m: [f64; 2], top_m: f64) {
        for row in Self::span(y_m, reach_m[1]) {
            for cell in &mut self.0[row * Self::SIDE..][Self::span(x_m, reach_m[0])] {
                *cell = (*cell).max(top_m.ceil() as i16);
            }
        }
    }

    /// Nothing within `reach_m` of a place is higher.
    pub fn around_m(&self, [x_m, y_m]: [f64; 2], reach_m: f64) -> f64 {
        let (west, east) = Self::span(x_m, reach_m).into_inner();
        let (south, north) = Self::span(y_m, reach_m).into_inner();
        let mut top_m = i16::MIN;
        for row in south..north + 1 {
            for column in west..east + 1 {
                top_m = top_m.max(self.0[row * Self::SIDE + column]);
            }
        }
        top_m.into()
    }

    /// Nothing within 12 m of a line is higher.
    pub fn along_m(&self, from_m: [f64; 2], to_m: [f64; 2]) -> f64 {
        let steps = (level_distance_m(from_m, to_m) / 25.0) as u32 + 1;
        (0..=steps).fold(f64::MIN, |top_m, step| {
            let share = f64::from(step) / f64::from(steps);
            let place_m = [0, 1].map(|axis| from_m[axis] + (to_m[axis] - from_m[axis]) * share);
            top_m.at_least(self.around_m(place_m, 24.9))
        })
    }

    pub fn sector(&self, [east, north]: [usize; 2]) -> Sector {
        let first = (north * Self::SIDE + east) * Sector::CELLS;
        let mut top_m = [[0; Sector::CELLS]; Sector::CELLS];
        for (row, line) in top_m.iter_mut().enumerate() {
            line.copy_from_slice(&self.0[first + row * Self::SIDE..][..Sector::CELLS]);
        }
        let [x_m, y_m] = [east, north].map(|index| index as u32 * Self::SECTOR_M as u32);
        Sector { x_m, y_m, cell_m: Self::CELL_M as u32, top_m }
    }
}
