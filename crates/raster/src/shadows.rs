//! A helicopter's shadow. It falls straight down, where it tells most about a landing.

use downrange_math::{Real, Vec3};

use crate::camera::{Lens, single};
use crate::frame::{Canvas, runs_in};
use crate::lanes::{larger, pack, saturate, scaled, smaller, unpack, vectorised};
use crate::models::ROTOR_RADIUS_M;
use crate::{Landscape, Pad, Pose};

/// From this height up there is none.
const FADED_M: f64 = 80.0;

pub fn draw(canvas: &mut Canvas, land: &Landscape, lens: &Lens, pads: &[Pad], pose: &Pose) {
    if !lens.may_show(pose.position_m, FADED_M) {
        return;
    }
    let Vec3 { x, y, z } = pose.position_m;
    let natural_m = land.field.height_m(x, y).at_least(land.water_m);
    let is_below = |pad: &&Pad| {
        (pad.centre_m.x - x).abs().at_least((pad.centre_m.y - y).abs()) < 0.5 * pad.side_m
    };
    let decks_m = pads.iter().filter(is_below).map(|pad| pad.centre_m.z);
    let ground_m = Vec3::new(x, y, decks_m.fold(natural_m, f64::at_least));
    let strength = (0.55 * (1.0 - (z - ground_m.z).abs() / FADED_M)) as f32;
    if !(strength > 0.0 && lens.may_show(ground_m, 12.0)) {
        return;
    }
    let cover = lens.cover_around(ground_m, Vec3::new(8.0, 8.0, 6.0));
    let (eye_m, [cos, sin, _]) = (single(lens.eye_m - ground_m), single(pose.forward));
    let sharpness = 1.0 / (0.4 + 0.03 * (z - ground_m.z).abs() as f32);
    vectorised(
        #[inline(always)]
        || {
            for (column, row) in runs_in(cover) {
                let (pixels, nearness) = canvas.run_at(column, row);
                for i in 0..pixels.len() {
                    let ray = lens.ray((column + i) as i32 as f32, row as f32);
                    let depth_m = 1.0 / larger(nearness[i], 1e-6);
                    let (x, y) = (eye_m[0] + ray[0] * depth_m, eye_m[1] + ray[1] * depth_m);
                    let (ahead, aside) = (x * cos + y * sin, y * cos - x * sin);
                    let cabin =
                        (0.13 * (ahead - 1.2) * (ahead - 1.2) + aside * aside).sqrt() - 1.25;
                    let boom = larger(aside.abs() - 0.3, (ahead + 3.0).abs() - 3.0);
                    let disc = (x * x + y * y).sqrt() - ROTOR_RADIUS_M as f32;
                    let within = |outside_m: f32| saturate(0.5 - outside_m * sharpness);
                    let shade = 0.7 * within(smaller(cabin, boom)) + 0.3 * within(disc);
                    pixels[i] = pack(scaled(unpack(pixels[i]), 1.0 - strength * shade));
                }
            }
        },
    );
}
