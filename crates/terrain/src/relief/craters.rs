//! Impact craters of every size and age.
//!
//! Each layer is a randomly turned lattice in space with one ball inside each cell. Where the
//! planet's surface cuts a ball, the disc is a crater with its ejecta. So a point looks at one
//! cell a layer, and the oblique cut leaves no rows.

use downrange_math::{Digest, Real, Stream, Vec3, sin_cos_turns};

use super::octaves::Field;
use super::{Fields, Ground, Octaves, Sizing, Strength};
use crate::Style;
use crate::curves::{ROUNDER, bell, lerp, ramp, saturate, soft_min};
use crate::sphere::Lattice;

/// Where the ejecta end, in crater radii.
pub(super) const REACH: f64 = 1.75;
const SMALLEST_RADIUS_M: f64 = 1.5;

/// One crater's form.
#[derive(Clone, Copy, Debug)]
pub(super) struct Crater {
    pub depth_m: f64,
    /// 0 for a bowl; 1 for a flat floor, terraces and a central peak.
    pub complex: f64,
    /// 1 when new; 0 when worn to a dimple.
    pub fresh: f64,
}

impl Crater {
    /// The height at `x` radii from the centre, and how far that is inside the rim.
    #[inline(always)]
    pub fn profile(&self, x: f64, field: &Field) -> (f64, f64) {
        let bend = (0.035 + 0.025 * self.complex) * field.edge;
        let x = x * (1.0 + bend * (1.0 - (x * (1.0 / REACH)).squared()));
        let floor = self.complex * (0.72 - 0.17 * self.fresh);
        let mut wall = (x - floor).at_least(0.0) / (1.0 - floor);
        let mut peak = 0.0;
        if self.complex > 0.0 && x < 1.0 {
            let terrace = sin_cos_turns(3.0 * wall + 0.7 * field.gully).0;
            wall += 0.035 * self.complex * self.fresh * terrace * bell(2.0 * wall - 1.0);
            peak = 0.5 * self.complex * self.fresh * bell(x * 4.2).squared() * (1.0 + field.gully);
        }
        let rim = 0.17 + 0.1 * self.fresh;
        let apron = (REACH - x).at_least(0.0) * (1.0 / (REACH - 1.0));
        let bowl = wall * wall + rim - 1.0;
        let ejecta = rim * apron * apron * apron.at_most(1.3);
        let height = soft_min(bowl, ejecta, lerp(0.75, 0.2, self.fresh)) + peak;
        (height * self.depth_m, ramp(1.15, 0.7, x))
    }

    /// Notes the crater's mark on the colours.
    #[inline(always)]
    pub fn stain(&self, ground: &mut Ground, x: f64, inside: f64, shown: f64, field: &Field) {
        let splash = saturate((REACH - x) * (1.0 + 0.9 * field.mottle));
        ground.fresh += shown * self.fresh.squared().squared() * splash * splash;
        ground.hollow =
            lerp(ground.hollow, 1.0, shown * inside * inside * saturate(0.2 + self.fresh));
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Craters {
    layers: Vec<Layer>,
    /// The radius above which craters slump and become shallower.
    slump_radius_m: f64,
}

#[derive(Clone, Copy, Debug)]
struct Layer {
    lattice: Lattice,
    key: Digest,
    cells_per_radius: f64,
    /// The radius of the crater of a ball one cell in radius.
    unit_m: f64,
    /// The shares of cells with a crater, on plains and in highlands.
    density: [f64; 2],
    /// How far ages lean to old: small craters wear fastest.
    worn: f64,
    octave: usize,
    strength: Strength,
}

impl Craters {
    pub fn new(style: Style, seed: u64, octaves: &Octaves, sizing: &Sizing) -> Self {
        let mut stream = Stream::new(seed, 0, "terrain craters");
        let (largest, slump_radius_m) = match style {
            Style::Mars => (0.03, 1.3e3),
            Style::Moon => (0.07, 4.5e3),
        };
        let mut layers = Vec::new();
        let mut radius_m = largest * sizing.radius_m;
        while radius_m > 2.0 * SMALLEST_RADIUS_M {
            let large = ramp(400.0, 7e3, radius_m);
            let (density, ratio) = match style {
                Style::Mars => {
                    ([lerp(0.3, 0.05, large), lerp(0.36, 1.0, large)], lerp(2.1, 1.25, large))
                }
                Style::Moon => (
                    [lerp(1.0, 0.035, ramp(150.0, 2500.0, radius_m)), 1.1],
                    lerp(1.55, 1.15, large),
                ),
            };
            let cell_m = 2.0 * REACH * radius_m;
            layers.push(Layer {
                lattice: Lattice::new(&mut stream, sizing.radius_m / cell_m),
                key: Digest::new().word(stream.word()),
                cells_per_radius: sizing.radius_m / cell_m,
                unit_m: cell_m / REACH,
                density: [density[0] * ramp(80e3, 15e3, radius_m), density[1]],
                worn: ramp(6e3, 100.0, radius_m),
                octave: octaves.nearest(0.7 * radius_m),
                strength: sizing.strength(1.5 * radius_m),
            });
            radius_m /= ratio;
        }
        Self { layers, slump_radius_m }
    }

    #[inline(always)]
    fn fresh_depth_m(&self, radius_m: f64) -> f64 {
        0.36 * radius_m / (1.0 + radius_m / self.slump_radius_m).sqrt()
    }

    /// More than these ever add to, or take from, the highest and lowest landforms.
    pub fn allowance_m(&self) -> f64 {
        let depth_m = |layer: &Layer| self.fresh_depth_m(0.5 * layer.unit_m) * layer.strength.alone;
        1.2 * self.layers.iter().map(depth_m).fold(0.0, f64::at_least)
    }

    #[inline]
    pub fn add(&self, ground: &mut Ground, fields: &Fields, up: Vec3, scale_m: f64) {
        let smallest_m = (0.8 * scale_m).at_least(SMALLEST_RADIUS_M);
        // Relief from the last few layers, which a new crater of like size wipes out.
        let mut recent_m = 0.0;
        for layer in self.layers.iter().take_while(|layer| 0.5 * layer.unit_m > smallest_m) {
            recent_m *= 0.8;
            let point = layer.lattice.locate(up);
            let shifted = [point.x, point.y, point.z].map(|p| p + ROUNDER);
            let [i, j, k] = shifted.map(f64::to_bits);
            let cell = i.wrapping_add(j.wrapping_mul(0x9e37_79b9_7f4a_7c15));
            let hash = layer.key.word(cell.wrapping_add(k.wrapping_mul(0xc2b2_ae3d_27d4_eb4f)));
            let draw =
                |n: u32| f64::from((hash.value() >> (10 * n)) as u32 & 1023) * (1.0 / 1023.0);

            let ball = 0.5 - 0.2 * draw(0);
            let jitter = Vec3::new(draw(1) - 0.5, draw(2) - 0.5, draw(3) - 0.5);
            let centre = Vec3::from(shifted.map(|s| s - ROUNDER)) + jitter * (1.0 - 2.0 * ball);
            let distance_squared = (point - centre).length_squared();
            if distance_squared >= ball * ball {
                continue;
            }
            let [on_plains, on_highlands] = layer.density;
            let density = lerp(on_plains, on_highlands, ground.rugged) * (1.0 - ground.ice);
            if draw(4) >= density {
                continue;
            }
            let sunk_squared = (centre.length() - layer.cells_per_radius).squared();
            let disc = (ball * ball - sunk_squared).at_least(1e-12).sqrt();
            let radius_m = disc * layer.unit_m;
            let x = (distance_squared - sunk_squared).at_least(0.0).sqrt() / disc;
            let shown =
                ramp(1.0, 2.2, radius_m / smallest_m) * ramp(0.0, 0.25, 1.0 - draw(4) / density);

            let fresh = draw(5) * lerp(draw(5), draw(5).squared().squared(), layer.worn);
            let crater = Crater {
                depth_m: self.fresh_depth_m(radius_m) * lerp(0.3 - 0.17 * layer.worn, 0.9, fresh),
                complex: ramp(1.5, 5.0, radius_m / self.slump_radius_m),
                fresh: fresh * ramp(0.0, 8.0, radius_m),
            };
            let field = &fields.at[layer.octave];
            let (height_m, inside) = crater.profile(x, field);
            let change_m = shown * (height_m - 0.7 * inside * recent_m);
            ground.raise(change_m, layer.strength);
            recent_m += change_m;
            crater.stain(ground, x, inside, shown * saturate(layer.strength.on(ground)), field);
        }
    }
}
