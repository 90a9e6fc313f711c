//! Objects and helicopters, with flat faces lit by the sun.

use downrange_math::{Real, Vec3};
use downrange_terrain::flat::TO_SUN;

use crate::air::veil;
use crate::camera::Lens;
use crate::frame::Canvas;
use crate::lanes::{mix, pack, scaled, unpack, vectorised};
use crate::models::{Face, Model};
use crate::triangle::{SPAN, Vertex, rasterise};
use crate::{Pose, Scene, Solid};

const HELICOPTER_RADIUS_M: f64 = 7.0;

pub fn draw(canvas: &mut Canvas, lens: &Lens, scene: &Scene) {
    scene.solids.iter().for_each(|solid| draw_solid(canvas, lens, solid));
    let distance_m = |pose: &Pose| (pose.position_m - lens.eye_m).length();
    let mut shown: Vec<_> = scene.helicopters.iter().collect();
    shown.retain(|craft| lens.may_show(craft.pose.position_m, HELICOPTER_RADIUS_M));
    // The furthest first, so that it shows through the rotors of the others.
    shown.sort_by(|a, b| distance_m(&b.pose).total_cmp(&distance_m(&a.pose)));
    for craft in shown {
        let is_near = distance_m(&craft.pose) < 1.5 * f64::from(lens.focal_px);
        draw_model(canvas, lens, &craft.pose, &Model::helicopter(craft, is_near));
    }
}

pub fn draw_solid(canvas: &mut Canvas, lens: &Lens, solid: &Solid) {
    let middle_m = solid.pose.place_m(Vec3::new(0.0, 0.0, 0.5 * solid.size_m[2]));
    if lens.may_show(middle_m, 0.5 * Vec3::from(solid.size_m).length()) {
        draw_model(canvas, lens, &solid.pose, &Model::solid(solid));
    }
}

fn draw_model(canvas: &mut Canvas, lens: &Lens, pose: &Pose, model: &Model) {
    let (air, haze) = veil(lens, pose.position_m);
    vectorised(
        #[inline(always)]
        || {
            for &Face { corners_m, colour, opacity } in &model.faces {
                let [a, mut b, mut c] = corners_m.map(|corner_m| pose.place_m(corner_m));
                let mut normal = (b - a).cross(c - a);
                if normal.length_squared() == 0.0 {
                    continue;
                }
                if normal.dot(a - lens.eye_m) > 0.0 {
                    (b, c, normal) = (c, b, -normal);
                }
                let normal = normal.unit();
                let light = 0.62 + 0.12 * normal.z + 0.48 * normal.dot(TO_SUN).at_least(0.0);
                let tint = mix(scaled(colour.map(f32::from), light as f32), air, haze);
                let [a, b, c] = [a, b, c].map(|place_m| Vertex::new(lens, lens.see(place_m)));
                rasterise(
                    lens,
                    [&a, &b, &c],
                    #[inline(always)]
                    |column, row, nearness| {
                        let start = row * canvas.stride + column;
                        let pixels = &mut canvas.pixels[start..][..SPAN];
                        let drawn = &mut canvas.nearness[start..][..SPAN];
                        for i in 0..SPAN {
                            let share = if nearness[i] > drawn[i] { opacity } else { 0.0 };
                            pixels[i] = pack(mix(unpack(pixels[i]), tint, share));
                            drawn[i] = if share == 1.0 { nearness[i] } else { drawn[i] };
                        }
                    },
                );
            }
        },
    );
}
