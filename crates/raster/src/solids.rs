//! Objects and helicopters, with flat faces lit by the sun.

use downrange_math::{Vec3, sin_cos_turns};
use downrange_terrain::flat::TO_SUN;

use crate::air::veil;
use crate::camera::{Lens, moved, single};
use crate::frame::Canvas;
use crate::lanes::{larger, mix, nearer, pack, scaled, unpack, vectorised};
use crate::models::{Model, Models};
use crate::triangle::{SPAN, Vertex, rasterise};
use crate::{Helicopter, Pose, Rgb, Scene, Shape, Solid};

const HELICOPTER_RADIUS_M: f64 = 7.0;

pub fn draw(canvas: &mut Canvas, models: &Models, lens: &Lens, scene: &Scene) {
    scene.solids.iter().for_each(|solid| draw_solid(canvas, models, lens, solid));
    let distance_m = |pose: &Pose| (pose.position_m - lens.eye_m).length();
    let mut shown: Vec<_> = scene.helicopters.iter().collect();
    shown.retain(|craft| lens.may_show(craft.pose.position_m, HELICOPTER_RADIUS_M));
    // The furthest first, so that it shows through the rotors of the others.
    shown.sort_by(|a, b| distance_m(&b.pose).total_cmp(&distance_m(&a.pose)));
    for &Helicopter { pose, colour, rotor_turns } in shown {
        let mut part = |model, pose| draw_model(canvas, lens, model, &pose, [1.0; 3], colour);
        part(&models.hull, pose);
        if distance_m(&pose) < 1.5 * f64::from(lens.focal_px) {
            let ((sin, cos), Pose { forward, left, .. }) =
                (sin_cos_turns(rotor_turns.fract()), pose);
            let (forward, left) = (forward * cos + left * sin, left * cos - forward * sin);
            part(&models.blades, Pose { forward, left, ..pose });
            part(&models.fittings, pose);
        }
        part(&models.rotor_disc, pose);
    }
}

pub fn draw_solid(canvas: &mut Canvas, models: &Models, lens: &Lens, solid: &Solid) {
    let &Solid { shape, pose, size_m, colour } = solid;
    let middle_m = pose.place_m(Vec3::new(0.0, 0.0, 0.5 * size_m[2]));
    if lens.may_show(middle_m, 0.5 * Vec3::from(size_m).length()) {
        let model = if shape == Shape::Box { &models.cube } else { &models.cylinder };
        draw_model(canvas, lens, model, &pose, size_m, colour);
    }
}

#[inline(always)]
fn dot(a: [f32; 3], b: [f32; 3]) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn draw_model(
    canvas: &mut Canvas,
    lens: &Lens,
    model: &Model,
    pose: &Pose,
    scale: [f64; 3],
    colour: Rgb,
) {
    let ((air, haze), origin) = (veil(lens, pose.position_m), lens.see(pose.position_m));
    let axes = [pose.forward, pose.left, pose.up];
    let seen_axes = [0, 1, 2].map(|k| lens.see_offset(axes[k] * scale[k]));
    // The eye, the sun and the zenith as the model has them.
    let eye = [0, 1, 2].map(|k| ((lens.eye_m - pose.position_m).dot(axes[k]) / scale[k]) as f32);
    let sun = single(axes.map(|axis| axis.dot(TO_SUN)).into());
    let zenith = axes.map(|axis| axis.z as f32);
    let (spans, pixels) = (canvas.stride / SPAN, canvas.pixels.as_chunks_mut::<SPAN>().0);
    let drawn = canvas.nearness.as_chunks_mut::<SPAN>().0;
    vectorised(
        #[inline(always)]
        || {
            for face in &model.faces {
                let (normal, [a, b, c]) = (face.normal, face.corners);
                if dot(normal, eye) <= dot(normal, a) {
                    continue;
                }
                let vertex = |[x, y, z]: [f32; 3]| {
                    let level = moved(moved(origin, seen_axes[0], x), seen_axes[1], y);
                    Vertex::new(lens, moved(level, seen_axes[2], z))
                };
                let light =
                    0.62 + 0.12 * dot(normal, zenith) + 0.48 * larger(dot(normal, sun), 0.0);
                let [red, green, blue] = face.paint.unwrap_or(colour);
                let tint = mix(scaled([red.into(), green.into(), blue.into()], light), air, haze);
                let solidity = if face.opacity == 1.0 { 1.0 } else { 0.0 };
                rasterise(
                    lens,
                    [&vertex(a), &vertex(b), &vertex(c)],
                    #[inline(always)]
                    |column, row, nearness| {
                        let index = row * spans + column / SPAN;
                        let (mut colours, mut depths) = (pixels[index], drawn[index]);
                        for i in 0..SPAN {
                            let share = if nearness[i] > depths[i] { face.opacity } else { 0.0 };
                            colours[i] = pack(mix(unpack(colours[i]), tint, share));
                            depths[i] = nearer(depths[i], nearness[i] * solidity);
                        }
                        (pixels[index], drawn[index]) = (colours, depths);
                    },
                );
            }
        },
    );
}
