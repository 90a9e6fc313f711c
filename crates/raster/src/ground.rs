//! The depth of the ground and the water at every pixel.
//!
//! Patches are drawn from near to far, each as coarse as its error on the screen allows, and
//! those that are already hidden are skipped.

use downrange_math::{Real, Vec3};

use crate::camera::{Lens, Seen, moved};
use crate::frame::Canvas;
use crate::lanes::{RUN, Run, larger, nearer, run, smaller, vectorised};
use crate::patches::{Patch, QUADS};
use crate::triangle::{SPAN, Vertex, rasterise};
use crate::{Landscape, RANGE_M};

/// How far the worst point of a patch may be from its true place in the picture.
const ERROR_PX: f32 = 1.5;

const SIDE: usize = QUADS + 1;

/// 1 over the depth at which each ray meets the water, or 0.
#[inline(always)]
pub fn water_nearness(land: &Landscape, lens: &Lens, column: usize, row: usize) -> Run {
    let above_m = (lens.eye_m.z - land.water_m) as f32;
    let per_drop = if above_m > 0.0 { -1.0 / above_m } else { 0.0 };
    run!(|i| larger(lens.ray((column + i) as i32 as f32, row as f32)[2] * per_drop, 0.0))
}

pub fn draw(canvas: &mut Canvas, land: &Landscape, lens: &Lens) {
    let level = land.patches.top_level();
    let eye_cells = [lens.eye_m.x / land.field.cell_m()[0], lens.eye_m.y / land.field.cell_m()[1]];
    let [x, y] = eye_cells.map(|cells| (cells / ((QUADS as u64) << level) as f64).floor() as i64);
    let around = [[-1, -1], [1, -1], [-1, 1], [1, 1], [-1, 0], [1, 0], [0, -1], [0, 1], [0, 0]];
    let mut waiting = around.map(|[i, j]| Patch { level, index: [x + i, y + j] }).to_vec();
    let (surface, skirts) = triangles();

    vectorised(
        #[inline(always)]
        || {
            for (index, nearness) in canvas.nearness.as_chunks_mut().0.iter_mut().enumerate() {
                let (column, row) = (index * RUN % canvas.stride, index * RUN / canvas.stride);
                *nearness = water_nearness(land, lens, column, row);
            }
            while let Some(patch) = next_to_draw(&mut waiting, canvas, land, lens) {
                let vertices = vertices(patch, land, lens);
                let [low_m, high_m] = corners_m(patch, land);
                let Vec3 { x, y, .. } = lens.eye_m;
                let faces_eye = [y < low_m.y, x > high_m.x, y > high_m.y, x < low_m.x];
                let facing = skirts.iter().zip(faces_eye).filter(|(_, faces)| *faces);
                let (drawn, spans) = (canvas.nearness.as_chunks_mut().0, canvas.stride / SPAN);
                for list in facing.map(|(skirt, _)| skirt).chain([&surface]) {
                    for &[a, b, c] in list {
                        rasterise(
                            lens,
                            [&vertices[a], &vertices[b], &vertices[c]],
                            #[inline(always)]
                            |column, row, mut nearness| {
                                let old = &mut drawn[row * spans + column / SPAN];
                                for (new, old) in nearness.iter_mut().zip(*old) {
                                    *new = nearer(*new, old);
                                }
                                *old = nearness;
                            },
                        );
                    }
                }
            }
        },
    );
}

/// Of the box around a patch.
fn corners_m(patch: Patch, land: &Landscape) -> [Vec3; 2] {
    let (fit, cell_m) = (land.patches.fit(patch), land.field.cell_m());
    [(0, fit.low_m), (1, fit.high_m)].map(|(step, height_m)| {
        let along_m = |k: usize| ((patch.index[k] + step) * patch.cells()) as f64 * cell_m[k];
        Vec3::new(along_m(0), along_m(1), height_m.into())
    })
}

#[inline(always)]
fn next_to_draw(
    waiting: &mut Vec<Patch>,
    canvas: &Canvas,
    land: &Landscape,
    lens: &Lens,
) -> Option<Patch> {
    let eye_m = lens.eye_m;
    while let Some(patch) = waiting.pop() {
        let [low_m, high_m] = corners_m(patch, land);
        let (below_m, above_m) = (low_m - eye_m, eye_m - high_m);
        let gap_m = |below_m: f64, above_m: f64| below_m.at_least(above_m).at_least(0.0);
        let (east_m, north_m) = (gap_m(below_m.x, above_m.x), gap_m(below_m.y, above_m.y));
        let distance_m = Vec3::new(east_m, north_m, gap_m(below_m.z, above_m.z)).length();
        let is_drowned = high_m.z < land.water_m && land.water_m < eye_m.z;
        if distance_m > RANGE_M
            || is_drowned
            || is_hidden(canvas, lens, &lens.see_box(low_m, high_m))
        {
            continue;
        }
        // The roughest ground would otherwise be split into quads far smaller than a pixel.
        let quad_m = (high_m.x - low_m.x).at_least(high_m.y - low_m.y) as f32 / QUADS as f32;
        let error_m = smaller(land.patches.fit(patch).error_m, quad_m);
        if patch.level == 0 || error_m * lens.focal_px <= ERROR_PX * distance_m as f32 {
            return Some(patch);
        }
        let middle_m = (low_m + high_m) * 0.5;
        let (east, north) = (i64::from(eye_m.x > middle_m.x), i64::from(eye_m.y > middle_m.y));
        waiting.extend([[1, 1], [0, 1], [1, 0], [0, 0]].map(|[x, y]| Patch {
            level: patch.level - 1,
            index: [2 * patch.index[0] + (x ^ east), 2 * patch.index[1] + (y ^ north)],
        }));
    }
    None
}

/// Whether a box is outside the picture, or behind what is already in it.
#[inline(always)]
fn is_hidden(canvas: &Canvas, lens: &Lens, corners: &[Seen; 8]) -> bool {
    let all_past = |axis: usize, side: f32| {
        corners.iter().all(|corner| side * corner[axis] > lens.middle_px[axis] * corner[2])
    };
    if all_past(0, 1.0) || all_past(0, -1.0) || all_past(1, 1.0) || all_past(1, -1.0) {
        return true;
    }
    let depth_m = corners.iter().fold(f32::MAX, |least, corner| smaller(corner[2], least));
    let [columns, rows] = lens.cover(corners);
    // A row more each way, since a neighbour may leave a gap that this patch's skirt has to fill.
    for row in rows.start.saturating_sub(1)..(rows.end + 1).min(lens.size[1]) {
        let drawn = &canvas.nearness[row * canvas.stride..][columns.clone()];
        if drawn.iter().fold(false, |shows, nearness| shows | (nearness * depth_m < 1.0)) {
            return false;
        }
    }
    true
}

/// The vertex at a step along the south, east, north or west side, going anticlockwise.
fn on_side(side: usize, step: usize) -> usize {
    let back = QUADS - step;
    [step, step * SIDE + QUADS, QUADS * SIDE + back, back * SIDE][side]
}

/// Those of a patch's surface, and of the skirt on each side, which hangs down to fill the gap
/// to a neighbour of another level.
fn triangles() -> (Vec<[usize; 3]>, [Vec<[usize; 3]>; 4]) {
    let quad = |[a, b, c, d]: [usize; 4]| [[a, b, c], [a, c, d]];
    let corners = (0..QUADS * QUADS).map(|i| i / QUADS * SIDE + i % QUADS);
    let surface = corners.flat_map(|i| quad([i, i + 1, i + SIDE + 1, i + SIDE])).collect();
    let skirts = [0, 1, 2, 3].map(|side| {
        let hem = |step: usize| (SIDE + side) * SIDE + step;
        let panel = |i| quad([hem(i), hem(i + 1), on_side(side, i + 1), on_side(side, i)]);
        (0..QUADS).flat_map(panel).collect()
    });
    (surface, skirts)
}

/// The surface row by row, then the hems of the four skirts.
#[inline(always)]
fn vertices(patch: Patch, land: &Landscape, lens: &Lens) -> [Vertex; (SIDE + 4) * SIDE] {
    let [east, north, up] = lens.axes;
    let from_eye_m = |axis: usize, eye_m: f64| -> [f32; SIDE] {
        let cell = |quad: usize| patch.index[axis] * patch.cells() + ((quad as i64) << patch.level);
        std::array::from_fn(|quad| (cell(quad) as f64 * land.field.cell_m()[axis] - eye_m) as f32)
    };
    let (xs_m, ys_m) = (from_eye_m(0, lens.eye_m.x), from_eye_m(1, lens.eye_m.y));
    let mut vertices = [Vertex::default(); (SIDE + 4) * SIDE];
    for (y, heights_m) in patch.heights_m(&land.field).iter().enumerate() {
        for (x, height_m) in heights_m.iter().enumerate() {
            let level = moved(moved([0.0; 3], north, ys_m[y]), east, xs_m[x]);
            vertices[y * SIDE + x] =
                Vertex::new(lens, moved(level, up, height_m - lens.eye_m.z as f32));
        }
    }
    let drop_per_m = -4.0 * ERROR_PX / lens.focal_px;
    for (side, step) in (0..4).flat_map(|side| (0..SIDE).map(move |step| (side, step))) {
        let top = vertices[on_side(side, step)].seen;
        let hem = moved(top, up, drop_per_m * top[2].abs());
        vertices[(SIDE + side) * SIDE + step] = Vertex::new(lens, hem);
    }
    vertices
}
