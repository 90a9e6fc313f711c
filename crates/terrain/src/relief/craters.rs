//! Impact craters of every size and age.
//!
//! Each layer is a randomly turned lattice in space with one ball inside each cell. Where the
//! planet's surface cuts a ball, the disc is a crater with its ejecta. So a point looks at one
//! cell a layer, and the oblique cut leaves no rows.

use downrange_math::{Digest, Real, Stream, Vec3};

use super::crater::{Crater, REACH};
use super::{Fields, Ground, Octaves, Sizing, Strength};
use crate::Style;
use crate::curves::{ROUNDER, lerp, ramp, saturate};
use crate::sphere::Lattice;

const SMALLEST_RADIUS_M: f64 = 1.5;
/// Far more than ever overlap: a point is in about a quarter of the layers' balls.
const MOST_HITS: usize = 40;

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
    /// The share of the last layer's craters that these wipe out. Only large ones are alike enough.
    overprint: f64,
    octave: usize,
    strength: Strength,
}

impl Craters {
    pub fn new(style: Style, seed: u64, octaves: &Octaves, sizing: &Sizing) -> Self {
        let mut stream = Stream::new(seed, 0, "terrain craters");
        let (largest, slump_radius_m) = match style {
            Style::Mars => (0.03, 1.3e3),
            Style::Moon => (0.058, 4.5e3),
        };
        let mut layers = Vec::new();
        let mut radius_m = largest * sizing.radius_m;
        while radius_m > 2.0 * SMALLEST_RADIUS_M {
            let large = ramp(400.0, 7e3, radius_m);
            let (density, ratio) = match style {
                Style::Mars => {
                    ([lerp(0.2, 0.06, large), lerp(0.3, 1.0, large)], lerp(2.3, 1.3, large))
                }
                Style::Moon => {
                    ([lerp(0.8, 0.035, ramp(60.0, 1800.0, radius_m)), 1.1], lerp(1.8, 1.25, large))
                }
            };
            let cell_m = 2.0 * REACH * radius_m;
            layers.push(Layer {
                lattice: Lattice::new(&mut stream, sizing.radius_m / cell_m),
                key: Digest::new().word(stream.word()),
                cells_per_radius: sizing.radius_m / cell_m,
                unit_m: cell_m / REACH,
                density: [density[0] * ramp(80e3, 15e3, radius_m), density[1]],
                worn: ramp(6e3, 100.0, radius_m),
                overprint: 0.5 * ramp(4e3, 10e3, radius_m),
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
        // Most layers miss. Finding the hits first, without branches, lets the layers overlap
        // in the processor.
        let (mut hits, mut count) = ([Hit::default(); MOST_HITS], 0);
        for (number, layer) in self.layers.iter().enumerate() {
            if 0.5 * layer.unit_m <= smallest_m || count == MOST_HITS {
                break;
            }
            let hit = layer.probe(number, up);
            hits[count] = hit;
            let exists = hit.draw(4) < layer.density[usize::from(ground.rugged > 0.0)];
            count += usize::from((hit.inside_squared > 0.0) & exists);
        }

        let (mut previous, mut previous_m) = (0, 0.0);
        for hit in &hits[..count] {
            let layer = &self.layers[hit.layer];

            // Old craters sink gradually under the plains, or they would end in cliffs.
            let age = hit.draw(4);
            let unburied =
                if age < layer.density[0] { 1.0 } else { ramp(0.3 * age, 1.0, ground.rugged) };
            let drifted = if layer.unit_m < 1e3 { ground.dunes } else { 0.0 };
            let sunk = hit.centre_squared.sqrt() - layer.cells_per_radius;
            let disc_squared = (hit.ball().squared() - sunk * sunk).at_least(1e-12);
            let radius_m = disc_squared.sqrt() * layer.unit_m;
            let shown = ramp(smallest_m, 2.2 * smallest_m, radius_m)
                * unburied
                * (1.0 - ground.ice)
                * (1.0 - drifted);
            if shown == 0.0 {
                continue;
            }
            let x = REACH * (1.0 - hit.inside_squared / disc_squared).at_least(0.0).sqrt();
            let youth = hit.draw(5);
            let fresh = youth * lerp(youth, youth.squared().squared(), layer.worn);
            let crater = Crater {
                depth_m: self.fresh_depth_m(radius_m)
                    * lerp(0.3 - 0.205 * layer.worn, 0.85 - 0.2 * layer.worn, fresh),
                complex: ramp(1.5 * self.slump_radius_m, 5.0 * self.slump_radius_m, radius_m),
                fresh: fresh * ramp(0.0, 8.0, radius_m),
            };
            let field = &fields.at[layer.octave];
            let (height_m, inside) = crater.profile(x, field);
            let wiped_m =
                if hit.layer == previous + 1 { layer.overprint * previous_m } else { 0.0 };
            let change_m = shown * (height_m - inside * wiped_m);
            ground.raise(change_m, layer.strength);
            (previous, previous_m) = (hit.layer, change_m);
            crater.stain(ground, x, inside, shown * saturate(layer.strength.on(ground)), field);
        }
    }
}

/// Where a point lies against the ball in its cell. Lengths are in cells.
#[derive(Clone, Copy, Default)]
struct Hit {
    layer: usize,
    hash: u64,
    /// The ball's squared radius, less the squared distance to its centre.
    inside_squared: f64,
    /// From the planet's centre to the ball's.
    centre_squared: f64,
}

impl Hit {
    /// One of the cell's six random numbers, from 0 to 1.
    #[inline(always)]
    fn draw(&self, number: u32) -> f64 {
        f64::from((self.hash >> (54 - 10 * number)) as i32 & 1023) * (1.0 / 1023.0)
    }

    #[inline(always)]
    fn ball(&self) -> f64 {
        0.5 - 0.2 * self.draw(0)
    }
}

impl Layer {
    #[inline(always)]
    fn probe(&self, layer: usize, up: Vec3) -> Hit {
        let rounder = Vec3::new(ROUNDER, ROUNDER, ROUNDER);
        let point = self.lattice.locate(up);
        let shifted = point + rounder;
        let cell = (shifted.x.to_bits())
            .wrapping_add(shifted.y.to_bits().wrapping_mul(0x9e37_79b9_7f4a_7c15))
            .wrapping_add(shifted.z.to_bits().wrapping_mul(0xc2b2_ae3d_27d4_eb4f));
        let hit = Hit { layer, hash: self.key.word(cell).value(), ..Hit::default() };
        let jitter = Vec3::new(hit.draw(1) - 0.5, hit.draw(2) - 0.5, hit.draw(3) - 0.5);
        let centre = (shifted - rounder) + jitter * (0.4 * hit.draw(0));
        let inside_squared = hit.ball().squared() - (point - centre).length_squared();
        Hit { inside_squared, centre_squared: centre.length_squared(), ..hit }
    }
}
