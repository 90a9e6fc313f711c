//! Shapes as triangles, in metres forward, left and up.

use downrange_math::{Vec3, sin_cos_turns};

use crate::Rgb;
use crate::camera::single;

pub const ROTOR_RADIUS_M: f64 = 5.14;

/// A colour, or `None` for that of the object.
type Paint = Option<Rgb>;

const GLASS: Paint = Some([44, 66, 92]);
const METAL: Paint = Some([52, 54, 58]);
const WHITE: Paint = Some([236, 236, 232]);

pub struct Face {
    /// Anticlockwise from outside.
    pub corners: [[f32; 3]; 3],
    pub normal: [f32; 3],
    pub paint: Paint,
    pub opacity: f32,
}

#[derive(Default)]
pub struct Model {
    pub faces: Vec<Face>,
}

pub struct Models {
    /// This and the cylinder are 1 each way, and stand on the origin.
    pub cube: Model,
    pub cylinder: Model,
    pub hull: Model,
    /// The parts of a helicopter that are too thin to see from afar.
    pub fittings: Model,
    pub blades: Model,
    pub rotor_disc: Model,
}

/// The corners of a polygon around an ellipse's middle, starting half a side from `u`.
fn ring<const N: usize>(middle: Vec3, u: Vec3, v: Vec3) -> [Vec3; N] {
    std::array::from_fn(|i| {
        let (sin, cos) = sin_cos_turns((i as f64 + 0.5) / N as f64);
        middle + u * cos + v * sin
    })
}

fn level_ring<const N: usize>(height: f64, radius: f64) -> [Vec3; N] {
    ring(Vec3::new(0.0, 0.0, height), Vec3::new(radius, 0.0, 0.0), Vec3::new(0.0, radius, 0.0))
}

impl Models {
    pub fn new() -> Self {
        let [mut cube, mut cylinder, mut rotor_disc] = [(); 3].map(|()| Model::default());
        cube.tube(&[0.0, 1.0].map(|height| level_ring::<4>(height, 0.5f64.sqrt())), None);
        cylinder.tube(&[0.0, 1.0].map(|height| level_ring::<12>(height, 0.5)), None);
        rotor_disc.sheet(&level_ring::<20>(1.72, ROTOR_RADIUS_M), METAL, 0.2);
        let (hull, fittings, blades) = (Model::hull(), Model::fittings(), Model::blades());
        Self { cube, cylinder, hull, fittings, blades, rotor_disc }
    }
}

impl Model {
    fn hull() -> Self {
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
            hull.map(|[x, z, y, h]| ring::<8>(at(x, 0.0, z), at(0.0, -y, 0.0), at(0.0, 0.0, h)));
        model.skin(&hull, |section, side| match (section, side) {
            (1, 0..=3 | 7) | (2, 3 | 7) => GLASS,
            (5, _) => WHITE,
            _ => None,
        });
        model.sheet(&hull[0], None, 1.0);
        model.sheet(&hull[7], None, 1.0);
        let fin = [(-5.1, 0.5), (-5.8, 1.7), (-6.3, 1.7), (-6.0, 0.5), (-6.1, -0.3), (-5.8, -0.3)];
        model.sheet(&fin.map(|(x, z)| at(x, 0.0, z)), None, 1.0);
        model
    }

    fn fittings() -> Self {
        let (mut model, at) = (Self::default(), Vec3::new);
        model.bar(at(1.2, 0.0, 1.05), at(-1.4, 0.0, 0.95), 0.5, WHITE);
        model.bar(at(0.0, 0.0, 1.3), at(0.0, 0.0, 1.72), 0.16, METAL);
        let tailplane = [(-4.2, 1.2), (-4.8, 1.2), (-4.8, -1.2), (-4.2, -1.2)];
        model.sheet(&tailplane.map(|(x, y)| at(x, y, 0.45)), None, 1.0);
        for y in [-1.35, 1.35] {
            model.bar(at(-1.2, y, -1.63), at(3.0, y, -1.63), 0.11, METAL);
            model.bar(at(3.0, y, -1.63), at(3.5, y, -1.35), 0.11, METAL);
            for x in [-0.4, 2.2] {
                model.bar(at(x, y, -1.63), at(x, 0.6 * y, -0.9), 0.09, METAL);
            }
        }
        let tail_rotor = ring::<10>(at(-5.9, 0.25, 0.9), at(0.85, 0.0, 0.0), at(0.0, 0.0, 0.85));
        model.sheet(&tail_rotor, METAL, 0.3);
        model
    }

    fn blades() -> Self {
        let (mut model, hub) = (Self::default(), Vec3::new(0.0, 0.0, 1.68));
        for (x, y) in [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)] {
            let tip = hub + Vec3::new(x, y, 0.03) * ROTOR_RADIUS_M;
            let chord = Vec3::new(-y, x, 0.2) * 0.17;
            model.sheet(&[hub - chord, tip - chord, tip + chord, hub + chord], METAL, 1.0);
        }
        model
    }

    fn polygon(&mut self, corners: &[Vec3], paint: Paint, opacity: f32) {
        self.faces.extend(corners[1..].windows(2).map(|pair| {
            let (a, b, c) = (corners[0], pair[0], pair[1]);
            let normal = single((b - a).cross(c - a).unit());
            Face { corners: [a, b, c].map(single), normal, paint, opacity }
        }));
    }

    /// A polygon with two sides.
    fn sheet(&mut self, corners: &[Vec3], paint: Paint, opacity: f32) {
        let back = corners[..1].iter().chain(corners[1..].iter().rev());
        self.polygon(&back.copied().collect::<Vec<_>>(), paint, opacity);
        self.polygon(corners, paint, opacity);
    }

    /// Panels between rings that each look anticlockwise from the next, painted by the ring and
    /// the corner that they start at.
    fn skin<const N: usize>(&mut self, rings: &[[Vec3; N]], paint: impl Fn(usize, usize) -> Paint) {
        for (section, pair) in rings.windows(2).enumerate() {
            for (i, j) in (0..N).map(|i| (i, (i + 1) % N)) {
                let panel = [pair[0][i], pair[0][j], pair[1][j], pair[1][i]];
                self.polygon(&panel, paint(section, i), 1.0);
            }
        }
    }

    fn tube<const N: usize>(&mut self, ends: &[[Vec3; N]; 2], paint: Paint) {
        self.skin(ends, |_, _| paint);
        ends.iter().for_each(|end| self.sheet(end, paint, 1.0));
    }

    /// It must not run straight across.
    fn bar(&mut self, from_m: Vec3, to_m: Vec3, radius_m: f64, paint: Paint) {
        let along = (to_m - from_m).unit();
        let u = Vec3::new(0.0, 1.0, 0.0).across(along).unit() * radius_m;
        self.tube(&[from_m, to_m].map(|end_m| ring::<4>(end_m, u, along.cross(u))), paint);
    }
}
