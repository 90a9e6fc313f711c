//! The colour of every pixel of sky, ground and water, from its depth.

use crate::air::{clear_sky, haze, sunward};
use crate::camera::{Lens, single};
use crate::frame::Canvas;
use crate::ground::water_nearness;
use crate::lanes::{
    RUN, Run, Tint, any_negative, byte, larger, lerp, mix, pack, run, saturate, scaled, smaller,
    unpack, vectorised,
};
use crate::textures::Footprints;
use crate::{Landscape, RANGE_M};

/// The clouds keep this far above the camera, so that nothing ever flies into them.
const CLOUDS_ABOVE_M: f32 = 2200.0;

const WHITE: Tint = [255.0, 253.0, 248.0];
const CLOUD_BASE: Tint = [208.0, 214.0, 228.0];

/// Through a run of pixels.
struct Rays {
    /// Unit vectors, by axis.
    along: [Run; 3],
    /// The distance for each metre of depth.
    stretch: Run,
    sunward: Run,
}

pub fn draw(canvas: &mut Canvas, land: &Landscape, lens: &Lens) {
    let (runs, rows) = (canvas.stride / RUN, lens.size[1]);
    let nearness = canvas.nearness.as_chunks().0;
    vectorised(
        #[inline(always)]
        || {
            for (index, pixels) in canvas.pixels.as_chunks_mut().0.iter_mut().enumerate() {
                let (column, row) = (index % runs * RUN, index / runs);
                // Mirrored at the top and the bottom.
                let above = if row > 0 { index - runs } else { (index + runs) % nearness.len() };
                let below = if row + 1 < rows { index + runs } else { above };
                let (here, rays) = (&nearness[index], Rays::new(lens, column, row));
                let in_range: Run = run!(|i| here[i] * RANGE_M as f32 - rays.stretch[i]);
                let mut colours = [0; RUN];
                if any_negative!(|i| in_range[i]) {
                    colours = sky(land, lens, &rays);
                }
                if any_negative!(|i| -in_range[i]) {
                    let water = water_nearness(land, lens, column, row);
                    let around = [&nearness[above], here, &nearness[below]];
                    let ground = ground(land, lens, &rays, around, &water);
                    colours = run!(|i| {
                        let is_sky = (in_range[i].to_bits() as i32 >> 31) as u32;
                        colours[i] & is_sky | ground[i] & !is_sky
                    });
                }
                *pixels = colours;
            }
        },
    );
}

impl Rays {
    #[inline(always)]
    fn new(lens: &Lens, column: usize, row: usize) -> Self {
        let mut rays = Self { along: [[0.0; RUN]; 3], stretch: [0.0; RUN], sunward: [0.0; RUN] };
        for i in 0..RUN {
            let [x, y, z] = lens.ray((column + i) as i32 as f32, row as f32);
            rays.stretch[i] = (x * x + y * y + z * z).sqrt();
            let unit = scaled([x, y, z], 1.0 / rays.stretch[i]);
            [rays.along[0][i], rays.along[1][i], rays.along[2][i]] = unit;
            rays.sunward[i] = sunward(unit);
        }
        rays
    }

    #[inline(always)]
    fn footprints(&self, lens: &Lens, distance_m: &Run, width_m: Run) -> Footprints {
        let [x_m, y_m, _] = single(lens.eye_m);
        Footprints {
            x: run!(|i| x_m + self.along[0][i] * distance_m[i]),
            y: run!(|i| y_m + self.along[1][i] * distance_m[i]),
            width: width_m,
        }
    }
}

#[inline(always)]
fn sky(land: &Landscape, lens: &Lens, rays: &Rays) -> Run<u32> {
    let upward = &rays.along[2];
    // The offset bends the layer down towards the horizon, as the curve of a planet does.
    let slant: Run = run!(|i| 1.0 / (larger(upward[i], 0.0) + 0.07));
    let distance_m: Run = run!(|i| CLOUDS_ABOVE_M * slant[i]);
    let width_m = run!(|i| distance_m[i] * (0.7 + 0.3 * slant[i]) * (1.0 / lens.focal_px));
    let density = land.clouds.sample(&rays.footprints(lens, &distance_m, width_m), 90.0);
    run!(|i| {
        let cover = saturate(2.6 * (density[i] - 0.12)) * saturate(7.0 * upward[i] - 0.2);
        let cloud = mix(WHITE, CLOUD_BASE, saturate(2.0 * (density[i] - 0.42)));
        let sun = saturate(0.0007 / (1.0004 - rays.sunward[i]));
        let clear = mix(clear_sky(upward[i], rays.sunward[i]), WHITE, sun);
        pack(mix(clear, cloud, cover * (1.6 - 0.7 * cover)))
    })
}

#[inline(always)]
fn ground(
    land: &Landscape,
    lens: &Lens,
    rays: &Rays,
    [above, here, below]: [&Run; 3],
    water: &Run,
) -> Run<u32> {
    let depth_m: Run = run!(|i| 1.0 / larger(here[i], 1.0 / RANGE_M as f32));
    let distance_m: Run = run!(|i| depth_m[i] * rays.stretch[i]);
    // At a glancing angle a pixel covers a long strip: take a width between its two sides. The
    // smaller step in depth is the one that does not cross a skyline.
    let width_m = run!(|i| {
        let step = smaller((here[i] - above[i]).abs(), (here[i] - below[i]).abs());
        let length = smaller(step * depth_m[i] * lens.focal_px, 40.0);
        depth_m[i] * (1.0 / lens.focal_px) * (0.6 + 0.8 * length).sqrt()
    });
    let at_m = rays.footprints(lens, &distance_m, width_m);
    let texels = land.colours.sample(&on_map(land, &at_m));
    let (tufts, patches) = (land.grain.sample(&at_m, 0.045), land.grain.sample(&at_m, 1.3));
    let crowns = if any_negative!(|i| 0.5 - byte(texels[i], 3)) {
        land.canopy.sample(&at_m, 1.4)
    } else {
        [0.0; RUN]
    };

    let mut colours = [[0.0; RUN]; 3];
    for i in 0..RUN {
        // The map has only the share of forest. Close up, its edge breaks into single trees.
        let ([red, green, blue], forest) = (unpack(texels[i]), byte(texels[i], 3) * (1.0 / 255.0));
        let tree = saturate(forest + 7.0 * forest * (1.0 - forest) * crowns[i]);
        let shade = 1.0 - (0.45 + 0.3 * forest) * (tree - forest);
        // Snow is smoother than grass or rock.
        let roughness = 1.15 - blue * (1.0 / 280.0);
        let grain = lerp(0.2 * patches[i], 0.55 * crowns[i], tree) + 0.26 * tufts[i];
        let light = shade * (1.0 + roughness * grain);
        colours[0][i] = red * (light + 0.07 * roughness * patches[i]);
        (colours[1][i], colours[2][i]) = (green * light, blue * light);
    }
    if any_negative!(|i| -(water[i] - here[i])) {
        for i in 0..RUN {
            let ripple = 0.6 * patches[i] + 0.4 * tufts[i];
            let direction = [rays.along[0][i], rays.along[1][i], rays.along[2][i]];
            let wet = reflect(unpack(texels[i]), direction, ripple);
            for (channel, wet) in colours.iter_mut().zip(wet) {
                channel[i] = if water[i] >= here[i] { wet } else { channel[i] };
            }
        }
    }
    run!(|i| {
        let air = clear_sky(rays.along[2][i], rays.sunward[i]);
        pack(mix([colours[0][i], colours[1][i], colours[2][i]], air, haze(distance_m[i])))
    })
}

/// Beyond the map its edge is carried outwards, ever more blurred so that it makes no stripes.
#[inline(always)]
fn on_map(land: &Landscape, at_m: &Footprints) -> Footprints {
    let ([wide_m, tall_m], [east, north]) = (land.field.cell_m(), land.colours.last);
    let (per_x, per_y) = (1.0 / wide_m as f32, 1.0 / tall_m as f32);
    let x: Run = run!(|i| smaller(larger(at_m.x[i] * per_x, 0.0), east));
    let y: Run = run!(|i| smaller(larger(at_m.y[i] * per_y, 0.0), north));
    let width = run!(|i| {
        let outside = (at_m.x[i] * per_x - x[i]).abs() + (at_m.y[i] * per_y - y[i]).abs();
        0.45 * at_m.width[i] * per_x + outside
    });
    Footprints { x, y, width }
}

/// Water mirrors more of the sky the lower one looks across it (after Schlick, 1994).
#[inline(always)]
fn reflect(body: Tint, [x, y, z]: [f32; 3], ripple: f32) -> Tint {
    let upward = saturate(0.16 * ripple - z);
    let (glancing, sunward) = ((1.0 - upward) * (1.0 - upward), sunward([x, y, -z]));
    let mirrored = 0.06 + 0.75 * glancing * glancing;
    let water = mix(scaled(body, 1.0 + 0.16 * ripple), clear_sky(upward + 0.08, sunward), mirrored);
    let glitter =
        saturate(16.0 * (sunward - 0.955) + 1.2 * ripple) * saturate(9.0 * (sunward - 0.88));
    mix(water, WHITE, 0.6 * glitter * glitter)
}
