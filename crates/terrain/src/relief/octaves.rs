//! One ladder of noise, from half the planet down to metres. Each point evaluates it once, and
//! hills, outlines, craters and colours all draw on the result.

use downrange_math::{Noise, Real, Stream, Vec3};

use crate::curves::saturate;
use crate::sphere::Lattice;

/// Enough for the largest planet.
const MOST: usize = 27;
const RATIO: f64 = 2.2;
const FINEST_M: f64 = 4.0;

#[derive(Clone, Debug)]
pub(crate) struct Octaves {
    noise: Noise,
    lattices: Vec<Lattice>,
    pub wavelengths_m: Vec<f64>,
}

/// Random fields at one wavelength, each with a mean near 0 and a deviation near 0.4.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Field {
    pub rolling: f64,
    /// Sharp crests between round valleys.
    pub ridged: f64,
    /// Picks out the patches in which something happens.
    pub patch: f64,
    /// With all finer octaves, falling fast enough to bend the outline of a slope.
    pub edge: f64,
    /// As `edge`, but of spurs and gullies.
    pub gully: f64,
    /// With all finer octaves, falling slowly: for colour only.
    pub mottle: f64,
    /// The share of `mottle` that is this wavelength's own.
    pub tint: f64,
}

/// The fields at one point, longest wavelength first. Those past `count` are zero.
pub(crate) struct Fields {
    pub at: [Field; MOST + 1],
    pub count: usize,
}

impl Octaves {
    pub fn new(seed: u64, radius_m: f64) -> Self {
        let wavelengths_m: Vec<f64> =
            std::iter::successors(Some(0.4 * radius_m), |length_m| Some(length_m / RATIO))
                .take_while(|&length_m| length_m >= FINEST_M)
                .take(MOST)
                .collect();
        let mut stream = Stream::new(seed, 0, "terrain octaves");
        let lattice = |length_m: &f64| Lattice::new(&mut stream, radius_m / length_m);
        let lattices = wavelengths_m.iter().map(lattice).collect();
        Self { noise: Noise::new(seed, "terrain"), lattices, wavelengths_m }
    }

    /// The octave nearest to a wavelength, or the empty one past the finest.
    pub fn nearest(&self, wavelength_m: f64) -> usize {
        self.wavelengths_m.partition_point(|&length_m| length_m > wavelength_m * RATIO.sqrt())
    }

    /// Leaves out what samples `scale_m` apart could not show.
    #[inline]
    pub fn sample(&self, up: Vec3, scale_m: f64) -> Fields {
        let count = self.wavelengths_m.iter().take_while(|&&m| m > 1.5 * scale_m).count();
        let mut fields = Fields { at: [Field::default(); MOST + 1], count };
        let per_scale = 1.0 / scale_m.at_least(1e-9);
        // A loop of its own, in which no octave waits for another, is faster.
        let mut noises = [[0.0; 4]; MOST];
        for (noise, lattice) in noises.iter_mut().zip(&self.lattices[..count]) {
            *noise = self.noise.channels(lattice.locate(up));
        }
        let mut finer = Field::default();
        for octave in (0..count).rev() {
            let fade = saturate((self.wavelengths_m[octave] * per_scale - 1.5) * 0.5);
            let [hill, tint, edge, patch] = noises[octave];
            let crest = |value: f64| (0.34 - (value * value + 0.003).sqrt()) * 1.7;
            finer = Field {
                rolling: hill * fade,
                ridged: crest(hill) * fade,
                patch: patch * fade,
                edge: edge * fade + 0.41 * finer.edge,
                gully: crest(edge) * fade + 0.36 * finer.gully,
                mottle: tint * fade + 0.7 * finer.mottle,
                tint: tint * fade,
            };
            fields.at[octave] = finer;
        }
        fields
    }
}
