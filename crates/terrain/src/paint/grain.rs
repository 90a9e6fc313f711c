//! Stones and clods that are too small to matter to a lander. They show in the textures only.

use downrange_math::{Noise, Real, Stream, Vec3};

use crate::curves::ramp;
use crate::sphere::Lattice;

const WAVELENGTHS_M: [f64; 4] = [3.1, 1.4, 0.62, 0.28];

#[derive(Clone, Debug)]
pub(crate) struct Grain {
    noise: Noise,
    lattices: [Lattice; 4],
}

impl Grain {
    pub fn new(seed: u64, radius_m: f64) -> Self {
        let mut stream = Stream::new(seed, 0, "terrain grain");
        let lattices = WAVELENGTHS_M.map(|length_m| Lattice::new(&mut stream, radius_m / length_m));
        Self { noise: Noise::new(seed, "terrain grain"), lattices }
    }

    /// A height to shade by, and a factor on the brightness. `stony` is from 0 to 1.
    pub fn at(&self, up: Vec3, scale_m: f64, stony: f64) -> (f64, f64) {
        // Finest first, so that each size can chip the outlines of the next.
        let (mut bump_m, mut light, mut chip) = (0.0, 1.0, 0.0);
        for (length_m, lattice) in WAVELENGTHS_M.iter().zip(&self.lattices).rev() {
            let shown = ramp(1.5, 4.0, length_m / scale_m.at_least(1e-9));
            if shown == 0.0 {
                continue;
            }
            let [clod, tint, stone, gate] = self.noise.channels(lattice.locate(up));
            let rarity = 0.88 + 0.16 * length_m - 0.28 * stony;
            let stone = ramp(0.0, 0.36, 0.75 * stone + 0.6 * gate + chip - rarity + 0.14);
            bump_m += shown * length_m * (0.018 * clod * (0.4 + stony) + 0.09 * stone);
            light += shown * (0.05 * tint - 0.26 * stone);
            chip = 0.25 * shown * clod + 0.5 * chip;
        }
        (bump_m, light)
    }
}
