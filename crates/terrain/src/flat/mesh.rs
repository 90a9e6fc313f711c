//! Meshes by greedy insertion (Garland and Heckbert, 1995): the grid point that the mesh misses
//! by most is added, until none is missed by too much.

use std::collections::BinaryHeap;

use downrange_math::Real;

use super::Heightfield;
use super::delaunay::{Point, Triangulation, double_area};

pub const MAX_TRIANGLES: usize = 8_000_000;

/// Triangles whose corners are points of a [`Heightfield`].
#[derive(Clone, Debug, PartialEq)]
pub struct Mesh {
    /// Column and row.
    pub vertices: Vec<[u32; 2]>,
    /// Anticlockwise from above.
    pub triangles: Vec<[u32; 3]>,
    /// The largest vertical distance from any grid point.
    pub worst_error_m: f64,
}

/// The point of a triangle that most needs to be a vertex.
#[derive(Clone, Copy, Default)]
struct Miss {
    error_m: f64,
    point: Point,
}

impl Heightfield {
    /// A mesh within `max_error_m` of every point. The error is the cause, in words.
    pub fn mesh(&self, max_error_m: f64) -> Result<Mesh, String> {
        if !(max_error_m >= 0.0 && max_error_m.is_finite()) {
            return Err(format!("the error is {max_error_m} m, but must be a number from 0 up"));
        }
        let north_east = [self.columns() as i64 - 1, self.rows() as i64 - 1];
        self.mesh_part([0, 0], north_east, max_error_m, max_error_m).ok_or_else(|| {
            format!(
                "an error of {max_error_m} m needs more than {MAX_TRIANGLES} triangles; \
                 allow a larger one"
            )
        })
    }

    /// The vertices on each side depend only on the heights along it and on `border_error_m`,
    /// which must not be above `max_error_m`. `None` past [`MAX_TRIANGLES`].
    pub(super) fn mesh_part(
        &self,
        south_west: Point,
        north_east: Point,
        max_error_m: f64,
        border_error_m: f64,
    ) -> Option<Mesh> {
        let mut net = Triangulation::rectangle(south_west, north_east);
        // An entry of the queue is out of date once its triangle's urgency is another.
        let mut misses: Vec<(u64, Miss)> = Vec::new();
        let mut queue = BinaryHeap::new();
        loop {
            misses.resize(net.triangles.len(), Default::default());
            net.changed.sort_unstable();
            net.changed.dedup();
            while let Some(triangle) = net.changed.pop() {
                let (corners, on_border) = (net.corners(triangle), net.on_border(triangle));
                let sides = (0..3).filter(|&k| on_border[k]);
                let border = sides.map(|k| self.miss_on_side(corners[k], corners[(k + 1) % 3]));
                let border = border.fold(Miss::default(), Miss::worse);
                let (urgency, miss) = if border.error_m > border_error_m {
                    (u64::MAX, border)
                } else {
                    let miss = border.worse(self.miss_within(corners, on_border));
                    (if miss.error_m > max_error_m { miss.error_m.to_bits() } else { 0 }, miss)
                };
                misses[triangle as usize] = (urgency, miss);
                if urgency > 0 {
                    queue.push((urgency, triangle));
                }
            }
            let mut entries = std::iter::from_fn(|| queue.pop());
            let Some((_, triangle)) = entries.find(|&(urgency, t)| misses[t as usize].0 == urgency)
            else {
                break;
            };
            net.insert(triangle, misses[triangle as usize].1.point);
            if net.triangles.len() > MAX_TRIANGLES {
                return None;
            }
        }
        Some(Mesh {
            vertices: net.points.iter().map(|point| point.map(|index| index as u32)).collect(),
            triangles: net.triangles,
            worst_error_m: misses.iter().fold(0.0, |worst, (_, miss)| miss.error_m.at_least(worst)),
        })
    }

    fn at_m(&self, [column, row]: Point) -> f64 {
        self.point_m(column as usize, row as usize).into()
    }

    /// Along a row or a column, with the same answer from either end.
    fn miss_on_side(&self, a: Point, b: Point) -> Miss {
        let (from, to) = (a.min(b), a.max(b));
        let steps = to[0] - from[0] + to[1] - from[1];
        let misses = (1..steps).map(|step| {
            let point = [0, 1].map(|axis| from[axis] + step * (to[axis] - from[axis]).signum());
            let line = self.at_m(from) * (steps - step) as f64 + self.at_m(to) * step as f64;
            Miss { error_m: (line - self.at_m(point) * steps as f64).abs() / steps as f64, point }
        });
        misses.fold(Miss::default(), Miss::worse)
    }

    /// Over the triangle and its edges, but for those on the border.
    fn miss_within(&self, corners: [Point; 3], on_border: [bool; 3]) -> Miss {
        let [a, b, c] = corners;
        let (edges, opposite_m) = ([(a, b), (b, c), (c, a)], [c, a, b].map(|p| self.at_m(p)));
        let per_column = edges.map(|(from, to)| from[1] - to[1]);
        let span = |i: usize| (a[i].min(b[i]).min(c[i]), a[i].max(b[i]).max(c[i]));
        let (area, mut worst) = (double_area(a, b, c) as f64, Miss::default());
        for row in span(1).0..=span(1).1 {
            // The corners' weights at column 0. Inside the triangle none is negative.
            let weights = edges.map(|(from, to)| double_area(from, to, [0, row]));
            let (mut west, mut east) = span(0);
            for k in 0..3 {
                let spare = weights[k] - i64::from(on_border[k]);
                match per_column[k] {
                    0 if spare < 0 => east = -1,
                    0 => {}
                    rate @ 1.. => west = west.max(-spare.div_euclid(rate)),
                    rate => east = east.min(spare.div_euclid(-rate)),
                }
            }
            for column in west..=east {
                let part = |k: usize| (weights[k] + per_column[k] * column) as f64 * opposite_m[k];
                let point = [column, row];
                let error_m = (part(0) + part(1) + part(2) - self.at_m(point) * area).abs();
                worst = worst.worse(Miss { error_m, point });
            }
        }
        Miss { error_m: worst.error_m / area, ..worst }
    }
}

impl Miss {
    fn worse(self, other: Self) -> Self {
        if other.error_m > self.error_m { other } else { self }
    }
}
