//! Triangles, by edge functions in homogeneous coordinates (Olano and Greer, 1997).
//!
//! Nothing needs clipping, and two triangles that share an edge compute exactly opposite values
//! for it, so no pixel falls between them.

use crate::camera::{Lens, NEAR_M, Seen};
use crate::lanes::{larger, nearest, scaled, smaller};

/// How many neighbours in a row are tested together.
pub const SPAN: usize = 8;
const STEPS: [f32; SPAN] = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0];

#[derive(Clone, Copy, Default)]
pub struct Vertex {
    pub seen: Seen,
    pixel: [i32; 2],
}

impl Vertex {
    #[inline(always)]
    pub fn new(lens: &Lens, seen: Seen) -> Self {
        Self { seen, pixel: lens.pixel(seen) }
    }
}

#[inline(always)]
fn cross(a: Seen, b: Seen) -> [f32; 3] {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

/// Calls `paint(column, row, nearness)` for spans that start at multiples of [`SPAN`], with 1 over
/// the depth inside the triangle and 0 outside. One that is seen clockwise faces away, and is skipped.
#[inline(always)]
pub fn rasterise(
    lens: &Lens,
    [a, b, c]: [&Vertex; 3],
    mut paint: impl FnMut(usize, usize, [f32; SPAN]),
) {
    let least_depth_m = smaller(smaller(a.seen[2], b.seen[2]), c.seen[2]);
    let [columns, rows] = if least_depth_m >= NEAR_M {
        let along = |k: usize| {
            let (a, b, c) = (a.pixel[k], b.pixel[k], c.pixel[k]);
            a.min(b).min(c) as usize..a.max(b).max(c) as usize
        };
        [along(0), along(1)]
    } else {
        lens.cover(&[a.seen, b.seen, c.seen])
    };
    if columns.is_empty() | rows.is_empty() {
        return;
    }
    let (a, b, c) = (a.seen, b.seen, c.seen);
    let from_a = |to: Seen| [to[0] - a[0], to[1] - a[1], to[2] - a[2]];
    let normal = cross(from_a(c), from_a(b));
    let facing = normal[0] * a[0] + normal[1] * a[1] + normal[2] * a[2];
    if facing <= 0.0 {
        return;
    }
    // Seen almost edge on, the plane is poorly known, but it is no nearer than its corners.
    let (per_facing, nearest_corner) = (1.0 / facing, 1.0 / larger(least_depth_m, NEAR_M));
    let (edges, plane) = ([cross(b, a), cross(c, b), cross(a, c)], scaled(normal, per_facing));
    let [left, top] = [0.5 - lens.middle_px[0], 0.5 - lens.middle_px[1]];

    for column in (columns.start / SPAN..columns.end.div_ceil(SPAN)).map(|span| span * SPAN) {
        let start = column as i32 as f32 + left;
        let mut rows = rows.clone();
        if rows.len() > 12 {
            let (mut from, mut to) = (rows.start as i32 as f32, rows.end as i32 as f32);
            for [across, down, middle] in edges {
                let most = larger(across * start, across * (start + SPAN as f32)) + middle;
                let crossing = -most / down - top;
                from = if down > 0.0 { larger(crossing - 0.5, from) } else { from };
                to = if down < 0.0 { smaller(crossing + 1.5, to) } else { to };
            }
            rows = nearest(smaller(from, 1e4)) as usize..nearest(larger(to, 0.0)) as usize;
        }
        let level = |[across, _, middle]: [f32; 3]| {
            let mut values = [0.0; SPAN];
            for (value, step) in values.iter_mut().zip(STEPS) {
                *value = across * (start + step) + middle;
            }
            values
        };
        let levels = [level(edges[0]), level(edges[1]), level(edges[2]), level(plane)];
        for row in rows {
            let (y, mut nearness) = (row as i32 as f32 + top, [0.0; SPAN]);
            for (i, nearness) in nearness.iter_mut().enumerate() {
                let edge = |k: usize| levels[k][i] + edges[k][1] * y;
                let is_inside = smaller(smaller(edge(0), edge(1)), edge(2)) >= 0.0;
                let on_plane = smaller(levels[3][i] + plane[1] * y, nearest_corner);
                *nearness = if is_inside { on_plane } else { 0.0 };
            }
            paint(column, row, nearness);
        }
    }
}
