//! The highest point of each 50 m cell: what the terrain radar sees, and what bots remember of it.

use std::ops::Range;

use downrange_math::Real;

use super::{SIZE_M, level_distance_m};
use crate::messages::Sector;

const CELLS: usize = Sector::CELLS;
const CELL_M: u32 = 50;
const SECTOR_M: u32 = CELL_M * CELLS as u32;
/// Along a side of the map.
pub(crate) const SECTORS: usize = SIZE_M as usize / SECTOR_M as usize;

/// Kept by sector, which keeps neighbouring cells together in memory.
#[derive(Clone)]
pub(crate) struct Tops {
    sectors: Vec<[[i16; CELLS]; CELLS]>,
    /// The highest cell of each.
    summits_m: Vec<i16>,
}

/// The nearest cell, for a place off the map.
fn cell_of(at_m: f64) -> usize {
    ((at_m * (1.0 / f64::from(CELL_M))) as i32).clamp(0, (SECTORS * CELLS) as i32 - 1) as usize
}

pub(crate) fn sector_of(at_m: f64) -> usize {
    cell_of(at_m) / CELLS
}

fn span(centre_m: f64, reach_m: f64) -> Range<usize> {
    cell_of(centre_m - reach_m)..cell_of(centre_m + reach_m) + 1
}

fn index(column: usize, row: usize) -> usize {
    row / CELLS * SECTORS + column / CELLS
}

impl Tops {
    /// What is known of a cell before the radar has shown it.
    pub const UNSEEN_M: f64 = i16::MIN as f64;

    pub fn unseen() -> Self {
        let count = SECTORS * SECTORS;
        Self { sectors: vec![[[i16::MIN; CELLS]; CELLS]; count], summits_m: vec![i16::MIN; count] }
    }

    /// `top_m` is given each cell's south-west and north-east corners.
    pub fn from_fn(mut top_m: impl FnMut([f64; 2], [f64; 2]) -> f64) -> Self {
        let (mut tops, side, cell_m) = (Self::unseen(), SECTORS * CELLS, f64::from(CELL_M));
        for (row, column) in (0..side * side).map(|cell| (cell / side, cell % side)) {
            let corner_m = [column as f64 * cell_m, row as f64 * cell_m];
            tops.raise_cell(column, row, top_m(corner_m, corner_m.map(|at_m| at_m + cell_m)));
        }
        tops
    }

    fn raise_cell(&mut self, column: usize, row: usize, top_m: f64) {
        let cell_m = &mut self.sectors[index(column, row)][row % CELLS][column % CELLS];
        for held_m in [cell_m, &mut self.summits_m[index(column, row)]] {
            *held_m = (*held_m).max(top_m.ceil() as i16);
        }
    }

    pub fn raise(&mut self, [x_m, y_m]: [f64; 2], reach_m: [f64; 2], top_m: f64) {
        for row in span(y_m, reach_m[1]) {
            span(x_m, reach_m[0]).for_each(|column| self.raise_cell(column, row, top_m));
        }
    }

    /// Notes a sector, and says whether it was new. One that is off the map is ignored.
    pub fn learn(&mut self, sector: &Sector) -> bool {
        let [east, north] = [sector.x_m, sector.y_m].map(|at_m| (at_m / SECTOR_M) as usize);
        let index = north * SECTORS + east;
        if east.max(north) >= SECTORS || self.summits_m[index] != i16::MIN {
            return false;
        }
        self.sectors[index] = sector.top_m;
        self.summits_m[index] = sector.top_m.as_flattened().iter().fold(i16::MIN, |a, &b| a.max(b));
        true
    }

    pub fn sector(&self, [east, north]: [usize; 2]) -> Sector {
        let [x_m, y_m] = [east as u32 * SECTOR_M, north as u32 * SECTOR_M];
        Sector { x_m, y_m, cell_m: CELL_M, top_m: self.sectors[north * SECTORS + east] }
    }

    /// Nothing within `reach_m` of a place is higher.
    pub fn around_m(&self, [x_m, y_m]: [f64; 2], reach_m: f64) -> f64 {
        let (columns, mut top_m) = (span(x_m, reach_m), i16::MIN);
        for row in span(y_m, reach_m) {
            for column in columns.clone() {
                top_m = top_m.max(self.sectors[index(column, row)][row % CELLS][column % CELLS]);
            }
        }
        top_m.into()
    }

    /// A quick bound on [`Tops::around_m`], by whole sectors. Infinite if any of them is unseen.
    pub fn ceiling_m(&self, [x_m, y_m]: [f64; 2], reach_m: f64) -> f64 {
        let mut top_m = i16::MIN;
        for north in sector_of(y_m - reach_m)..sector_of(y_m + reach_m) + 1 {
            for east in sector_of(x_m - reach_m)..sector_of(x_m + reach_m) + 1 {
                match self.summits_m[north * SECTORS + east] {
                    i16::MIN => return f64::INFINITY,
                    summit_m => top_m = top_m.max(summit_m),
                }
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
}
