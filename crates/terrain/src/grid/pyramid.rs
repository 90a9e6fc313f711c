//! A grid with ever coarser copies of itself, for smooth and band-limited sampling.

use downrange_math::Real;

use super::Bounds;
use crate::curves::{lerp, ramp};

#[derive(Clone)]
pub(super) struct Pyramid {
    levels: Vec<Level>,
    bounds: Bounds,
    wraps: bool,
}

impl std::fmt::Debug for Pyramid {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Pyramid of {} levels", self.levels.len())
    }
}

#[derive(Clone)]
struct Level {
    width: usize,
    height: usize,
    values: Vec<f32>,
    /// The means of the first and the last row.
    poles: [f64; 2],
}

impl Level {
    fn new(width: usize, values: Vec<f32>) -> Self {
        Self { width, height: values.len() / width, values, poles: [0.0; 2] }
    }

    /// Means of the known values, at half the size.
    fn halved(&self) -> Self {
        let (width, height) = (self.width.div_ceil(2), self.height.div_ceil(2));
        let covered = |i: usize, from: usize, to: usize| {
            let edge = |i: usize| i as u64 * from as u64;
            (edge(i) / to as u64) as usize..edge(i + 1).div_ceil(to as u64) as usize
        };
        let columns: Vec<_> = (0..width).map(|i| covered(i, self.width, width)).collect();
        let mut values = Vec::with_capacity(width * height);
        for rows in (0..height).map(|row| covered(row, self.height, height)) {
            values.extend(columns.iter().map(|columns| {
                let cells =
                    rows.clone().flat_map(|row| &self.values[row * self.width..][columns.clone()]);
                let known = cells.filter(|value| !value.is_nan());
                let (sum, count) = known.fold((0.0, 0.0), |(sum, count), v| (sum + v, count + 1.0));
                sum / count
            }));
        }
        Self::new(width, values)
    }

    /// Catmull-Rom interpolation at shares of the height and the width.
    fn bicubic(&self, down: f64, across: f64, wraps: bool) -> f64 {
        let taps = |share: f64, count: usize| {
            let position = (share * count as f64 - 0.5).at_least(-2.0).at_most(count as f64 + 1.0);
            let whole = (position + 2.0) as isize - 2;
            let t = position - whole as f64;
            let weights = [
                t * (t * (2.0 - t) - 1.0),
                t * t * (3.0 * t - 5.0) + 2.0,
                t * (t * (4.0 - 3.0 * t) + 1.0),
                t * t * (t - 1.0),
            ];
            ([whole - 1, whole, whole + 1, whole + 2], weights)
        };
        let (width, height) = (self.width as isize, self.height as isize);
        let ((rows, row_weights), (columns, column_weights)) =
            (taps(down, self.height), taps(across, self.width));
        let columns = columns.map(|i| match i {
            _ if (0..width).contains(&i) => i,
            _ if wraps => i.rem_euclid(width),
            _ => i.clamp(0, width - 1),
        });
        let mut sum = 0.0;
        for (row, row_weight) in rows.into_iter().zip(row_weights) {
            let start = row.clamp(0, height - 1) * width;
            for (column, weight) in columns.into_iter().zip(column_weights) {
                sum += row_weight * weight * f64::from(self.values[(start + column) as usize]);
            }
        }
        0.25 * sum
    }
}

impl Pyramid {
    /// At least one value must be known; NaNs are filled in from the coarser levels.
    pub fn new(mut width: usize, mut values: Vec<f32>, mut bounds: Bounds) -> Self {
        let column_deg = bounds.spans_deg()[1] / width as f64;
        let spare_columns = (bounds.spans_deg()[1] - 360.0) / column_deg;
        let repeats_seam = (spare_columns - 1.0).abs() < 0.5;
        if repeats_seam {
            values = values.chunks(width).flat_map(|row| &row[..width - 1]).copied().collect();
            width -= 1;
        }
        let wraps = spare_columns > -0.5;
        if wraps {
            bounds.east_deg = bounds.west_deg + 360.0;
        }

        let mut levels = vec![Level::new(width, values)];
        while let Some(level) = levels.last().filter(|level| level.values.len() > 1) {
            levels.push(level.halved());
        }
        let known = || levels[0].values.iter().map(|&v| f64::from(v)).filter(|v| !v.is_nan());
        let low = known().reduce(f64::at_most).unwrap_or(0.0);
        let high = known().fold(low, f64::at_least);
        let mut coarser: Option<&Level> = None;
        for level in levels.iter_mut().rev() {
            let (width, height) = (level.width, level.height);
            for (index, value) in level.values.iter_mut().enumerate().filter(|(_, v)| v.is_nan()) {
                let down = ((index / width) as f64 + 0.5) / height as f64;
                let across = ((index % width) as f64 + 0.5) / width as f64;
                let filled = coarser.map_or(low, |coarser| coarser.bicubic(down, across, wraps));
                *value = filled.at_least(low).at_most(high) as f32;
            }
            level.poles = [0, height - 1].map(|row| {
                let row = &level.values[row * width..][..width];
                row.iter().map(|&value| f64::from(value)).sum::<f64>() / width as f64
            });
            coarser = Some(level);
        }
        Self { levels, bounds, wraps }
    }

    pub fn wraps(&self) -> bool {
        self.wraps
    }

    pub fn row(&self, row: usize) -> &[f32] {
        let finest = &self.levels[0];
        &finest.values[row * finest.width..][..finest.width]
    }

    /// The value averaged over about `blur` cells.
    pub fn sample(&self, latitude_deg: f64, longitude_deg: f64, mut blur: f64) -> f64 {
        let [tall_deg, wide_deg] = self.bounds.spans_deg();
        let down = (self.bounds.north_deg - latitude_deg) / tall_deg;
        let across = (longitude_deg - self.bounds.west_deg) / wide_deg;
        let at = |index: usize| {
            let level = &self.levels[index.min(self.levels.len() - 1)];
            let value = level.bicubic(down, across, self.wraps);
            // A pole has one height, whatever the longitude it is reached along.
            let rows_from_pole = (90.0 - latitude_deg.abs()) / tall_deg * level.height as f64;
            let pole = level.poles[usize::from(latitude_deg < 0.0)];
            lerp(value, pole, ramp(0.5, 0.0, rows_from_pole))
        };
        let mut index = 0;
        while blur >= 2.0 && index < self.levels.len() {
            (blur, index) = (0.5 * blur, index + 1);
        }
        if blur <= 1.0 { at(index) } else { lerp(at(index), at(index + 1), ramp(1.0, 2.0, blur)) }
    }
}
