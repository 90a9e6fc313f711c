//! A quadtree over a height field, which knows how well each patch fits the ground.

use downrange_math::Real;
use downrange_terrain::flat::Heightfield;

use crate::RANGE_M;
use crate::lanes::{larger, smaller};

/// Quads along a side of every patch. At level `n` a quad is 2^n cells wide.
pub const QUADS: usize = 8;

/// Counted from the field's south-west corner. It may lie outside the field.
#[derive(Clone, Copy)]
pub struct Patch {
    pub level: usize,
    pub index: [i64; 2],
}

#[derive(Clone, Copy)]
pub struct Fit {
    pub low_m: f32,
    pub high_m: f32,
    /// The most that the patch's triangles miss a point of the field by.
    pub error_m: f32,
}

pub struct Patches {
    /// How many patches a row has, and the rows.
    levels: Vec<(usize, Vec<Fit>)>,
}

impl Patch {
    pub fn cells(&self) -> i64 {
        (QUADS as i64) << self.level
    }

    /// Row by row from the south.
    #[inline(always)]
    pub fn heights_m(&self, field: &Heightfield) -> [[f32; QUADS + 1]; QUADS + 1] {
        let along = |axis: usize, quad: usize, points: usize| {
            let point = self.index[axis] * self.cells() + ((quad as i64) << self.level);
            point.clamp(0, points as i64 - 1) as usize
        };
        let columns: [_; QUADS + 1] = std::array::from_fn(|x| along(0, x, field.columns()));
        std::array::from_fn(|y| columns.map(|x| field.point_m(x, along(1, y, field.rows()))))
    }

    fn measure(&self, field: &Heightfield) -> Fit {
        let (corners_m, cells) = (self.heights_m(field), self.cells() as usize);
        let [west, south] = self.index.map(|index| index as usize * cells);
        let locate = |cell: usize| {
            let quad = (cell >> self.level).min(QUADS - 1);
            (quad, (cell - (quad << self.level)) as f32 / (1u64 << self.level) as f32)
        };
        let mut fit = Fit { low_m: f32::MAX, high_m: f32::MIN, error_m: 0.0 };
        let rows = field.heights_m().chunks(field.columns()).skip(south).take(cells + 1);
        for (row, (y, north)) in rows.zip((0..).map(locate)) {
            let (below, above) = (corners_m[y], corners_m[y + 1]);
            for (&true_m, (x, east)) in row[west..].iter().zip((0..=cells).map(locate)) {
                let side_m = if east >= north { below[x + 1] } else { above[x] };
                let drawn_m = below[x]
                    + (side_m - below[x]) * larger(east, north)
                    + (above[x + 1] - side_m) * smaller(east, north);
                fit.error_m = larger(fit.error_m, (drawn_m - true_m).abs());
                (fit.low_m, fit.high_m) = (smaller(fit.low_m, true_m), larger(fit.high_m, true_m));
            }
        }
        fit
    }
}

impl Patches {
    /// Up to the level at which one patch is as wide as the range of sight.
    pub fn new(field: &Heightfield) -> Self {
        let cell_m = field.cell_m()[0].at_most(field.cell_m()[1]);
        let top = (0..32).take_while(|&level| ((QUADS as u64) << level) as f64 * cell_m < RANGE_M);
        let levels = (0..=top.count()).map(|level| {
            let [columns, rows] = [field.columns(), field.rows()]
                .map(|points| (points as u64 - 1).div_ceil((QUADS as u64) << level) as i64);
            let patch = |i| Patch { level, index: [i % columns, i / columns] };
            (columns as usize, (0..columns * rows).map(|i| patch(i).measure(field)).collect())
        });
        Self { levels: levels.collect() }
    }

    pub fn top_level(&self) -> usize {
        self.levels.len() - 1
    }

    /// The ground outside the field repeats its edge, so the nearest patch inside speaks for it.
    pub fn fit(&self, Patch { level, index: [x, y] }: Patch) -> Fit {
        let (columns, fits) = &self.levels[level];
        let within = |index: i64, count: usize| index.clamp(0, count as i64 - 1) as usize;
        fits[within(y, fits.len() / columns) * columns + within(x, *columns)]
    }
}
