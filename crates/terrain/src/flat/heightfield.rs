//! Heights on a rectangular grid, and the surface through them.

use std::ops::RangeInclusive;

use downrange_math::{Digest, Real, Vec3};

/// Ground from (0, 0) in the south-west to [`Heightfield::size_m`] in the north-east.
///
/// Each cell is two flat triangles that meet on the diagonal from south-west to north-east.
/// Beyond the edges, the height is that of the nearest point on them.
#[derive(Clone, PartialEq)]
pub struct Heightfield {
    columns: usize,
    rows: usize,
    cell_m: [f64; 2],
    heights_m: Vec<f32>,
}

impl std::fmt::Debug for Heightfield {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Heightfield of {} x {} points", self.columns, self.rows)
    }
}

impl Heightfield {
    /// From rows that run south to north. The error is the cause, in words.
    pub fn new(columns: usize, cell_m: [f64; 2], heights_m: Vec<f32>) -> Result<Self, String> {
        let rows = heights_m.len() / columns.max(1);
        if columns < 2 || rows < 2 || columns * rows != heights_m.len() {
            return Err("a height field needs at least 2 whole rows of at least 2 points".into());
        }
        if !cell_m.iter().all(|side_m| side_m.is_finite() && *side_m > 0.0) {
            return Err(format!("cells of {} by {} m have no size", cell_m[0], cell_m[1]));
        }
        if let Some(index) = heights_m.iter().position(|height_m| !height_m.is_finite()) {
            let (column, row) = (index % columns, index / columns);
            return Err(format!("the height at column {column}, row {row} is not a number"));
        }
        Ok(Self { columns, rows, cell_m, heights_m })
    }

    /// `[columns, rows]` points in square cells, with the heights of `height_m(x_m, y_m)`.
    pub fn from_fn(
        [columns, rows]: [usize; 2],
        cell_m: f64,
        mut height_m: impl FnMut(f64, f64) -> f64,
    ) -> Result<Self, String> {
        let mut heights_m = Vec::with_capacity(columns * rows);
        for y_m in (0..rows).map(|row| row as f64 * cell_m) {
            heights_m.extend((0..columns).map(|i| height_m(i as f64 * cell_m, y_m) as f32));
        }
        Self::new(columns, [cell_m; 2], heights_m)
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The spacing of the points, east and north.
    pub fn cell_m(&self) -> [f64; 2] {
        self.cell_m
    }

    pub fn size_m(&self) -> [f64; 2] {
        [(self.columns - 1) as f64 * self.cell_m[0], (self.rows - 1) as f64 * self.cell_m[1]]
    }

    /// Row by row from the south, each from the west.
    pub fn heights_m(&self) -> &[f32] {
        &self.heights_m
    }

    /// The heights must stay finite.
    pub fn heights_m_mut(&mut self) -> &mut [f32] {
        &mut self.heights_m
    }

    #[inline]
    pub fn point_m(&self, column: usize, row: usize) -> f32 {
        self.heights_m[row * self.columns + column]
    }

    /// The lowest and the highest point.
    pub fn range_m(&self) -> [f64; 2] {
        let first = [f64::from(self.heights_m[0]); 2];
        let heights_m = self.heights_m.iter().map(|&height_m| f64::from(height_m));
        heights_m.fold(first, |[low, high], h| [low.at_most(h), high.at_least(h)])
    }

    pub fn digest(&self) -> Digest {
        let layout = Digest::new().word(self.columns as u64);
        let heights_m = self.heights_m.iter().map(|&height_m| f64::from(height_m));
        self.cell_m.into_iter().chain(heights_m).fold(layout, Digest::real)
    }

    #[inline]
    pub fn height_m(&self, x_m: f64, y_m: f64) -> f64 {
        self.facet(x_m, y_m).0
    }

    /// The rise for each metre east, and for each metre north.
    #[inline]
    pub fn slope(&self, x_m: f64, y_m: f64) -> [f64; 2] {
        let [east_m, north_m] = self.facet(x_m, y_m).1;
        [east_m / self.cell_m[0], north_m / self.cell_m[1]]
    }

    pub fn normal(&self, x_m: f64, y_m: f64) -> Vec3 {
        let [east, north] = self.slope(x_m, y_m);
        Vec3::new(-east, -north, 1.0).unit()
    }

    /// The highest corner of the cells that a rectangle touches: no ground in it is higher.
    pub fn highest_m(&self, south_west_m: [f64; 2], north_east_m: [f64; 2]) -> f64 {
        let [columns, rows] = self.corners_around(south_west_m, north_east_m);
        let rows = rows.map(|row| &self.heights_m[row * self.columns..][columns.clone()]);
        rows.flatten().fold(f32::MIN, |high, &h| if h > high { h } else { high }).into()
    }

    /// Sets the corners of the cells that a rectangle touches to `change(x_m, y_m, height_m)`.
    pub fn reshape(
        &mut self,
        south_west_m: [f64; 2],
        north_east_m: [f64; 2],
        mut change: impl FnMut(f64, f64, f64) -> f64,
    ) {
        let [columns, rows] = self.corners_around(south_west_m, north_east_m);
        for row in rows {
            for column in columns.clone() {
                let (x_m, y_m) = (column as f64 * self.cell_m[0], row as f64 * self.cell_m[1]);
                let height_m = &mut self.heights_m[row * self.columns + column];
                *height_m = change(x_m, y_m, f64::from(*height_m)) as f32;
            }
        }
    }

    fn corners_around(&self, from_m: [f64; 2], to_m: [f64; 2]) -> [RangeInclusive<usize>; 2] {
        [0, 1].map(|axis| {
            let (from, to) = (self.locate(axis, from_m[axis]).0, self.locate(axis, to_m[axis]).0);
            from.min(to)..=from.max(to) + 1
        })
    }

    /// The cell along one axis, and the share of the way across it. NaN counts as 0.
    #[inline(always)]
    fn locate(&self, axis: usize, position_m: f64) -> (usize, f64) {
        let cells = [self.columns, self.rows][axis] - 1;
        let along = position_m / self.cell_m[axis];
        let along = if along > 0.0 { along.at_most(cells as f64) } else { 0.0 };
        let cell = (along as usize).min(cells - 1);
        (cell, along - cell as f64)
    }

    /// The height, and its triangle's rise over one cell east and one cell north.
    #[inline(always)]
    fn facet(&self, x_m: f64, y_m: f64) -> (f64, [f64; 2]) {
        let ((column, east), (row, north)) = (self.locate(0, x_m), self.locate(1, y_m));
        let at = |east: usize, north: usize| f64::from(self.point_m(column + east, row + north));
        let (start_m, end_m) = (at(0, 0), at(1, 1));
        let rise_m = if east >= north {
            [at(1, 0) - start_m, end_m - at(1, 0)]
        } else {
            [end_m - at(0, 1), at(0, 1) - start_m]
        };
        (start_m + east * rise_m[0] + north * rise_m[1], rise_m)
    }
}
