//! Shapes as triangles, in metres forward, left and up.

use downrange_math::{Vec3, sin_cos_turns};

use crate::{Helicopter, Rgb, Shape, Solid};

pub const ROTOR_RADIUS_M: f64 = 5.14;

const GLASS: Rgb = [44, 66, 92];
const METAL: Rgb = [52, 54, 58];
const WHITE: Rgb = [236, 236, 232];

/// Seen from both sides.
pub struct Face {
    pub corners_m: [Vec3; 3],
    pub colour: Rgb,
    pub opacity: f32,
}

#[derive(Default)]
pub struct Model {
    pub faces: Vec<Face>,
}

/// The corners of a polygon around an ellipse's middle, starting half a side from `u`.
fn ring<const N: usize>(middle: Vec3, u: Vec3, v: Vec3) -> [Vec3; N] {
    std::array::from_fn(|i| {
        let (sin, cos) = sin_cos_turns((i as f64 + 0.5) / N as f64);
        middle + u * cos + v * sin
    })
}

fn level_ring<const N: usize>(height_m: f64, long_m: f64, wide_m: f64) -> [Vec3; N] {
    ring(Vec3::new(0.0, 0.0, height_m), Vec3::new(long_m, 0.0, 0.0), Vec3::new(0.0, wide_m, 0.0))
}

impl Model {
    pub fn solid(&Solid { shape, size_m: [long_m, wide_m, tall_m], colour, .. }: &Solid) -> Self {
        let (mut model, x, y) = (Self::default(), 0.5 * long_m, 0.5 * wide_m);
        let oblong = |z| [(x, y), (-x, y), (-x, -y), (x, -y)].map(|(x, y)| Vec3::new(x, y, z));
        match shape {
            Shape::Box => model.tube(&[0.0, tall_m].map(oblong), colour),
            Shape::Cylinder => {
                model.tube(&[0.0, tall_m].map(|z| level_ring::<12>(z, x, y)), colour)
            }
        }
        model
    }

    /// Without the thin parts unless it `is_near`.
    pub fn helicopter(&Helicopter { colour, rotor_turns, .. }: &Helicopter, is_near: bool) -> Self {
        let (mut model, at) = (Self::default(), Vec3::new);
        // Sections of the hull from the nose back: place, height, half width and half height.
        let hull = [
            [4.7, -0.55, 0.25, 0.2],
            [4.0, -0.4, 0.9, 0.65],
            [2.6, -0.1, 1.3, 1.15],
            [1.4, -0.08, 1.35, 1.2],
            [-0.6, -0.05, 1.3, 1.15],
            [-2.1, 0.3, 0.42, 0.48],
            [-4.4, 0.42, 0.28, 0.32],
            [-6.0, 0.5, 0.16, 0.2],
        ];
        let hull =
            hull.map(|[x, z, y, h]| ring::<8>(at(x, 0.0, z), at(0.0, y, 0.0), at(0.0, 0.0, h)));
        model.skin(&hull, |section, side| match (section, side) {
            (1, 0..=2 | 3 | 7) | (2, 3 | 7) => GLASS,
            (5, _) => WHITE,
            _ => colour,
        });
        model.polygon(&hull[0], colour, 1.0);
        let fin = [(-5.1, 0.5), (-5.8, 1.7), (-6.3, 1.7), (-6.0, 0.5), (-6.1, -0.3), (-5.8, -0.3)];
        model.polygon(&fin.map(|(x, z)| at(x, 0.0, z)), colour, 1.0);
        if is_near {
            model.bar(at(1.2, 0.0, 1.05), at(-1.4, 0.0, 0.95), 0.5, WHITE);
            model.bar(at(0.0, 0.0, 1.3), at(0.0, 0.0, 1.72), 0.16, METAL);
            let tailplane = [(-4.2, 1.2), (-4.8, 1.2), (-4.8, -1.2), (-4.2, -1.2)];
            model.polygon(&tailplane.map(|(x, y)| at(x, y, 0.45)), colour, 1.0);
            for y in [-1.35, 1.35] {
                model.bar(at(-1.2, y, -1.63), at(3.0, y, -1.63), 0.11, METAL);
                model.bar(at(3.0, y, -1.63), at(3.5, y, -1.35), 0.11, METAL);
                for x in [-0.4, 2.2] {
                    model.bar(at(x, y, -1.63), at(x, 0.6 * y, -0.9), 0.09, METAL);
                }
            }
            for blade in 0..4 {
                let (sin, cos) = sin_cos_turns(rotor_turns.fract() + 0.25 * f64::from(blade));
                let (hub, chord) = (at(0.0, 0.0, 1.68), at(-sin, cos, 0.2) * 0.17);
                let tip = hub + at(cos, sin, 0.03) * ROTOR_RADIUS_M;
                model.polygon(&[hub - chord, tip - chord, tip + chord, hub + chord], METAL, 1.0);
            }
            let tail_rotor =
                ring::<10>(at(-5.9, 0.25, 0.9), at(0.85, 0.0, 0.0), at(0.0, 0.0, 0.85));
            model.polygon(&tail_rotor, METAL, 0.3);
        }
        model.polygon(&level_ring::<20>(1.72, ROTOR_RADIUS_M, ROTOR_RADIUS_M), METAL, 0.2);
        model
    }

    fn polygon(&mut self, corners_m: &[Vec3], colour: Rgb, opacity: f32) {
        let fan = corners_m[1..].windows(2).map(|pair| [corners_m[0], pair[0], pair[1]]);
        self.faces.extend(fan.map(|corners_m| Face { corners_m, colour, opacity }));
    }

    /// Panels between rings, coloured by the ring and the corner that they start at.
    fn skin<const N: usize>(&mut self, rings: &[[Vec3; N]], colour: impl Fn(usize, usize) -> Rgb) {
        for (section, pair) in rings.windows(2).enumerate() {
            for (i, j) in (0..N).map(|i| (i, (i + 1) % N)) {
                let panel = [pair[0][i], pair[0][j], pair[1][j], pair[1][i]];
                self.polygon(&panel, colour(section, i), 1.0);
            }
        }
    }

    fn tube<const N: usize>(&mut self, ends: &[[Vec3; N]; 2], colour: Rgb) {
        self.skin(ends, |_, _| colour);
        ends.iter().for_each(|end| self.polygon(end, colour, 1.0));
    }

    /// It must not run straight across.
    fn bar(&mut self, from_m: Vec3, to_m: Vec3, radius_m: f64, colour: Rgb) {
        let along = (to_m - from_m).unit();
        let u = Vec3::new(0.0, 1.0, 0.0).across(along).unit() * radius_m;
        self.tube(&[from_m, to_m].map(|end_m| ring::<4>(end_m, u, along.cross(u))), colour);
    }
}
