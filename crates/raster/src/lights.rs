//! Lamps. Programs steer by them, so the true ground hides them, not the coarser one that is drawn.

use downrange_math::{Real, Vec3};
use downrange_terrain::flat::Heightfield;

use crate::camera::{Lens, NEAR_M};
use crate::frame::Canvas;
use crate::lanes::{larger, mix, pack, saturate, smaller, unpack};
use crate::{Light, RANGE_M};

/// Wide enough to keep its colour in a JPEG, which has one colour for each 2 x 2 pixels.
const LEAST_RADIUS_PX: f32 = 2.5;

/// A light that the ground does not hide.
pub struct Glow {
    light: Light,
    centre_px: [f32; 2],
    depth_m: f32,
    /// The index of the pixel at its centre, and the nearness of the ground there.
    behind: (usize, f32),
}

impl Glow {
    /// To be called when only the ground has been drawn.
    pub fn find(canvas: &Canvas, field: &Heightfield, lens: &Lens, light: &Light) -> Option<Self> {
        let [x, y, depth_m] = lens.see(light.position_m);
        let centre_px = [x / depth_m + lens.middle_px[0], y / depth_m + lens.middle_px[1]];
        let shows = depth_m > NEAR_M
            && (0..2).all(|axis| (0.0..lens.size[axis] as f32).contains(&centre_px[axis]))
            && (light.position_m - lens.eye_m).length() < RANGE_M
            && is_clear(field, lens.eye_m, light.position_m);
        shows.then(|| {
            let index = centre_px[1] as usize * canvas.stride + centre_px[0] as usize;
            Self { light: *light, centre_px, depth_m, behind: (index, canvas.nearness[index]) }
        })
    }

    /// Unless something solid has since been drawn in front of it.
    pub fn draw(&self, canvas: &mut Canvas, lens: &Lens) {
        let (radius_m, (index, ground)) = (self.light.radius_m as f32, self.behind);
        let now = canvas.nearness[index];
        // The margin keeps the lamp's own mast from hiding it.
        if now != ground && now * (0.99 * self.depth_m - 2.0 * radius_m) > 1.0 {
            return;
        }
        let radius_px = larger(radius_m * lens.focal_px / self.depth_m, LEAST_RADIUS_PX);
        let radius_px = smaller(radius_px, 0.25 * lens.middle_px[0] + LEAST_RADIUS_PX);
        let (halo_px, colour) = (2.4 * radius_px, self.light.colour.map(f32::from));
        let [columns, rows] = [0, 1].map(|axis| {
            let centre_px = self.centre_px[axis];
            (centre_px - halo_px) as usize
                ..((centre_px + halo_px) as usize + 1).min(lens.size[axis])
        });
        for (column, row) in rows.flat_map(|row| columns.clone().map(move |column| (column, row))) {
            let x = column as f32 + 0.5 - self.centre_px[0];
            let y = row as f32 + 0.5 - self.centre_px[1];
            let away_px = (x * x + y * y).sqrt();
            let halo = saturate(1.0 - away_px / halo_px);
            let share = larger(saturate(radius_px + 0.5 - away_px), halo * halo);
            let pixel = &mut canvas.pixels[row * canvas.stride + column];
            *pixel = pack(mix(unpack(*pixel), colour, share));
        }
    }
}

/// Whether the line between two places stays above the ground. The ground is flat between its
/// columns, rows and diagonals, so it is enough to look where the line crosses those.
fn is_clear(field: &Heightfield, from_m: Vec3, to_m: Vec3) -> bool {
    let is_above = |share: f64| {
        let at_m = from_m + (to_m - from_m) * share;
        at_m.z >= field.height_m(at_m.x, at_m.y)
    };
    let ([wide_m, tall_m], most) = (field.cell_m(), field.columns().max(field.rows()) as i64);
    let [from, to] = [from_m, to_m].map(|at_m| [at_m.x / wide_m, at_m.y / tall_m]);
    let creases = [(from[0], to[0]), (from[1], to[1]), (from[0] - from[1], to[0] - to[1])];
    let passes = |(from, to): (f64, f64)| {
        let (first, last) = (from.at_most(to).floor() as i64 + 1, from.at_least(to).floor() as i64);
        (first.max(-most)..=last.min(most)).all(|line| is_above((line as f64 - from) / (to - from)))
    };
    is_above(1.0) && creases.into_iter().all(passes)
}
