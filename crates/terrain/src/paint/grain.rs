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
        let (mut bump_m, mut light) = (0.0, 1.0);
        for (length_m, lattice) in WAVELENGTHS_M.iter().zip(&self.lattices) {
            let shown = ramp(1.5, 4.0, length_m / scale_m.at_least(1e-9));
            if shown == 0.0 {
                break;
            }
            let [clod, tint, stone, gate] = self.noise.channels(lattice.locate(up));
            let rarity = 0.86 + 0.09 * length_m - 0.28 * stony;
            let stone = ramp(0.0, 0.22, 0.75 * stone + 0.6 * gate - rarity + 0.1);
            bump_m += shown * length_m * (0.014 * clod * (0.4 + stony) + 0.07 * stone);
            light += shown * (0.04 * tint - 0.22 * stone);
        }
        (bump_m, light)
    }
}
