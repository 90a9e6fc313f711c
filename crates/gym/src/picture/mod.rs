//! Frames for people to watch: smooth shapes, lettering, and the parts that all tasks show.

mod instruments;
mod lander;
mod lettering;

use downrange_math::Real;

pub(crate) use instruments::length;
pub(crate) use lander::Lander;

pub(crate) type Colour = [u8; 3];
/// Column and row, from the top left.
pub(crate) type Point = [f64; 2];

pub(crate) const INK: Colour = [244, 240, 232];
pub(crate) const GOOD: Colour = [96, 220, 150];
pub(crate) const BAD: Colour = [255, 104, 88];
pub(crate) const FLAME: Colour = [255, 176, 56];
pub(crate) const SPACE: Colour = [10, 12, 22];
/// A dusty sky, at the top and at the bottom.
pub(crate) const DUST: [Colour; 2] = [[44, 38, 58], [196, 138, 102]];
/// Soil and crust.
pub(crate) const MARS: [Colour; 2] = [[96, 46, 32], [214, 120, 76]];
pub(crate) const MOON: [Colour; 2] = [[62, 62, 68], [168, 168, 172]];

/// Lines that a pixel's coverage is averaged over.
const SCANS: usize = 4;

pub(crate) fn mix(from: Colour, to: Colour, share: f64) -> Colour {
    let share = share.at_least(0.0).at_most(1.0);
    [0, 1, 2].map(|i| (f64::from(from[i]) * (1.0 - share) + f64::from(to[i]) * share + 0.5) as u8)
}

pub struct Picture(Vec<Colour>);

impl Picture {
    pub const WIDTH: usize = 600;
    pub const HEIGHT: usize = 400;

    /// Three bytes a pixel, row by row from the top.
    pub fn into_rgb(self) -> Vec<u8> {
        self.0.into_flattened()
    }

    pub(crate) fn of_rgb(rgb: &[u8]) -> Self {
        Self(rgb.as_chunks().0.to_vec())
    }

    pub(crate) fn sky([top, bottom]: [Colour; 2]) -> Self {
        let shade = |row| mix(top, bottom, (row as f64 / Self::HEIGHT as f64).squared());
        Self((0..Self::HEIGHT).flat_map(|row| [shade(row); Self::WIDTH]).collect())
    }

    fn blend(&mut self, column: usize, row: usize, colour: Colour, share: f64) {
        if share > 0.0 {
            let pixel = &mut self.0[row * Self::WIDTH + column];
            *pixel = mix(*pixel, colour, share);
        }
    }

    /// With round ends, so a line of no length is a disc.
    pub(crate) fn line(
        &mut self,
        from: Point,
        to: Point,
        width: f64,
        colour: Colour,
        opacity: f64,
    ) {
        let (reach, way) = (0.5 * width + 0.5, [to[0] - from[0], to[1] - from[1]]);
        let per_length_squared = (way[0].squared() + way[1].squared()).at_least(1e-9).inverse();
        for row in span(&[from[1], to[1]], reach, Self::HEIGHT) {
            for column in span(&[from[0], to[0]], reach, Self::WIDTH) {
                let (x, y) = (column as f64 + 0.5 - from[0], row as f64 + 0.5 - from[1]);
                let along = ((x * way[0] + y * way[1]) * per_length_squared).clamp(0.0, 1.0);
                let off = ((x - along * way[0]).squared() + (y - along * way[1]).squared()).sqrt();
                self.blend(column, row, colour, (reach - off).clamp(0.0, 1.0) * opacity);
            }
        }
    }

    pub(crate) fn path(&mut self, points: &[Point], width: f64, colour: Colour, opacity: f64) {
        points.windows(2).for_each(|ends| self.line(ends[0], ends[1], width, colour, opacity));
    }

    pub(crate) fn polygon(&mut self, corners: &[Point], colour: Colour, opacity: f64) {
        let [xs, ys] = [0, 1].map(|axis| corners.iter().map(|at| at[axis]).collect::<Vec<_>>());
        let mut crossings = Vec::new();
        for row in span(&ys, 0.0, Self::HEIGHT) {
            let mut coverage = [0.0; Self::WIDTH];
            for scan in 0..SCANS {
                let y = row as f64 + (scan as f64 + 0.5) / SCANS as f64;
                let edges = corners.iter().zip(corners.iter().cycle().skip(1));
                crossings.clear();
                crossings.extend(
                    edges
                        .filter(|(a, b)| (a[1] < y) != (b[1] < y))
                        .map(|(a, b)| a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0])),
                );
                crossings.sort_by(f64::total_cmp);
                for &[left, right] in crossings.as_chunks().0 {
                    for column in span(&[left, right], 0.0, Self::WIDTH) {
                        let x = column as f64;
                        coverage[column] += right.at_most(x + 1.0) - left.at_least(x);
                    }
                }
            }
            for column in span(&xs, 0.0, Self::WIDTH) {
                self.blend(column, row, colour, coverage[column] / SCANS as f64 * opacity);
            }
        }
    }

    pub(crate) fn block(
        &mut self,
        [x, y]: Point,
        [wide, high]: Point,
        colour: Colour,
        opacity: f64,
    ) {
        self.polygon(
            &[[x, y], [x + wide, y], [x + wide, y + high], [x, y + high]],
            colour,
            opacity,
        );
    }
}

/// The pixels, out of `count`, that lie between the values or within `reach` of them.
fn span(values: &[f64], reach: f64, count: usize) -> std::ops::Range<usize> {
    let low = values.iter().fold(f64::MAX, |low, &value| value.at_most(low));
    let high = values.iter().fold(f64::MIN, |high, &value| value.at_least(high));
    (low - reach) as usize..((high + reach).ceil() as usize).min(count)
}
