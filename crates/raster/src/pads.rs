//! Pads, painted pixel by pixel so that their markings are sharp at any distance.

use downrange_math::Vec3;

use crate::air::veil;
use crate::camera::{Lens, single};
use crate::frame::{Canvas, runs_in};
use crate::lanes::{
    Run, Tint, larger, mix, nearer, pack, run, saturate, scaled, smaller, unpack, vectorised,
};
use crate::solids::draw_solid;
use crate::textures::Footprints;
use crate::{Landscape, Pad, Pose, Rgb, Shape, Solid};

const CONCRETE: Rgb = [196, 192, 182];
const ASPHALT: Tint = [74.0, 76.0, 82.0];
const PAINT: Tint = [244.0, 244.0, 238.0];

/// The middle and the half sides of a painted rectangle, in half sides of the pad.
type Stroke = [[f32; 2]; 2];

const LETTER_H: [Stroke; 3] =
    [[[-0.21, 0.2], [0.05, 0.32]], [[0.21, 0.2], [0.05, 0.32]], [[0.0, 0.2], [0.21, 0.05]]];

/// Which of the seven segments each digit lights: bit 0 is the top, then clockwise, then the bar.
const DIGITS: [u8; 10] = [0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07, 0x7f, 0x6f];
const SEGMENTS: [[i8; 2]; 7] = [[0, 2], [1, 1], [1, -1], [0, -2], [-1, -1], [-1, 1], [0, 0]];

fn strokes(number: u32) -> Vec<Stroke> {
    let (digits, mut strokes) = (number.to_string().into_bytes(), LETTER_H.to_vec());
    let unit = smaller(0.065, 0.19 / digits.len() as f32);
    for (place, digit) in digits.iter().enumerate() {
        let middle = (place as f32 - 0.5 * (digits.len() - 1) as f32) * 3.8 * unit;
        let lit = (0..7).filter(|bit| DIGITS[usize::from(digit - b'0')] >> bit & 1 == 1);
        strokes.extend(lit.map(|bit| {
            let [x, y] = SEGMENTS[bit].map(f32::from);
            let half = if x == 0.0 { [1.38, 0.38] } else { [0.38, 1.38] };
            [[middle + x * unit, y * unit - 0.35], half.map(|half| half * unit)]
        }));
    }
    strokes
}

pub fn draw(canvas: &mut Canvas, land: &Landscape, lens: &Lens, pad: &Pad) {
    let [east_m, north_m, above_m] = single(lens.eye_m - pad.centre_m);
    if !lens.may_show(pad.centre_m, pad.side_m + pad.plinth_m) {
        return;
    }
    let pose = Pose::from_angles(pad.centre_m - Vec3::new(0.0, 0.0, pad.plinth_m), 0.0, 0.0, 0.0);
    let size_m = [pad.side_m, pad.side_m, pad.plinth_m];
    draw_solid(
        canvas,
        &land.models,
        lens,
        &Solid { shape: Shape::Box, pose, size_m, colour: CONCRETE },
    );
    if above_m <= 0.0 || !lens.may_show(pad.centre_m, 0.71 * pad.side_m) {
        return;
    }
    let cover = lens.cover_around(pad.centre_m, Vec3::new(pad.side_m, pad.side_m, 0.0) * 0.55);
    let (strokes, (air, haze)) = (strokes(pad.number), veil(lens, pad.centre_m));
    let (per_m, ring) = (2.0 / pad.side_m as f32, pad.colour.map(f32::from));
    vectorised(
        #[inline(always)]
        || {
            for (column, row) in runs_in(cover) {
                let ray = |i: usize| lens.ray((column + i) as i32 as f32, row as f32);
                let nearness: Run = run!(|i| larger(-ray(i)[2] / above_m, 1e-6));
                let depth_m: Run = run!(|i| 1.0 / nearness[i]);
                let at_m = Footprints {
                    x: run!(|i| east_m + ray(i)[0] * depth_m[i]),
                    y: run!(|i| north_m + ray(i)[1] * depth_m[i]),
                    width: run!(|i| depth_m[i] * (depth_m[i] / above_m).sqrt() / lens.focal_px),
                };
                let (x, y): (Run, Run) = (run!(|i| at_m.x[i] * per_m), run!(|i| at_m.y[i] * per_m));
                // How far outside the nearest stroke, or inside it if negative.
                let mut outside = run!(|_i| f32::MAX);
                for [[middle_x, middle_y], [wide, tall]] in &strokes {
                    outside = run!(|i| {
                        let past =
                            larger((x[i] - middle_x).abs() - wide, (y[i] - middle_y).abs() - tall);
                        smaller(past, outside[i])
                    });
                }
                let grain = land.grain.sample(&at_m, 0.03);
                let (pixels, drawn) = canvas.run_at(column, row);
                for i in 0..pixels.len() {
                    let sharpness = 1.0 / (at_m.width[i] * per_m);
                    let within = |outside: f32| saturate(0.5 - outside * sharpness);
                    let radius = (x[i] * x[i] + y[i] * y[i]).sqrt();
                    let past_edge = larger(x[i].abs(), y[i].abs()) - 1.0;
                    let colour = mix(ASPHALT, ring, within((radius - 0.8).abs() - 0.075));
                    let painted = within(smaller(outside[i], -0.05 - past_edge));
                    let colour = scaled(mix(colour, PAINT, painted), 1.0 + 0.1 * grain[i]);
                    // The top of the plinth is at the very same depth, and far ground is coarse.
                    let shows = (1.03 * nearness[i] > drawn[i]) & (nearness[i] > 1e-6);
                    let share = if shows { within(past_edge) } else { 0.0 };
                    pixels[i] = pack(mix(unpack(pixels[i]), mix(colour, air, haze), share));
                    drawn[i] = nearer(drawn[i], if share > 0.5 { nearness[i] } else { 0.0 });
                }
            }
        },
    );
}
