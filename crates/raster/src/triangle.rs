//! Triangles, by edge functions in homogeneous coordinates (Olano and Greer, 1997).
//!
//! Nothing needs clipping, and two triangles that share an edge compute exactly opposite values
//! for it, so no pixel falls between them.

use crate::camera::{Lens, NEAR_M, Seen};
use crate::lanes::{larger, nearest, smaller};

/// How many neighbours in a row are tested together.
pub const SPAN: usize = 8;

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
    let lines = [cross(b, a), cross(c, b), cross(a, c), normal];
    let [left, top] = [0.5 - lens.middle_px[0], 0.5 - lens.middle_px[1]];

    for row in rows {
        let y = row as i32 as f32 + top;
        let at_middle = |k: usize| lines[k][1] * y + lines[k][2];
        let middles = [at_middle(0), at_middle(1), at_middle(2), at_middle(3)];
        let (mut first, mut end) = (columns.start, columns.end);
        if end - first > 4 * SPAN {
            let (mut from, mut to) = (first as f32, end as f32);
            for ([rate, ..], middle) in lines[..3].iter().zip(middles) {
                let crossing = -middle / rate - left;
                from = if *rate > 0.0 { larger(crossing - 1.0, from) } else { from };
                to = if *rate < 0.0 { smaller(crossing + 2.0, to) } else { to };
            }
            if from >= to {
                continue;
            }
            (first, end) = (nearest(from) as usize, nearest(to) as usize);
        }
        for column in (first / SPAN..end.div_ceil(SPAN)).map(|span| span * SPAN) {
            let (start, mut nearness) = (column as i32 as f32 + left, [0.0; SPAN]);
            for (i, nearness) in nearness.iter_mut().enumerate() {
                let value = |k: usize| lines[k][0] * (start + i as f32) + middles[k];
                let is_inside = smaller(smaller(value(0), value(1)), value(2)) >= 0.0;
                let on_plane = smaller(value(3) * per_facing, nearest_corner);
                *nearness = if is_inside { on_plane } else { 0.0 };
            }
            paint(column, row, nearness);
        }
    }
}
