//! Hills and ridges at every scale, and on Mars mesas, buttes and ledges.

use downrange_math::Real;

use super::{Fields, Ground, Octaves, Sizing, Strength};
use crate::Style;
use crate::curves::{lerp, ramp, saturate};

#[derive(Clone, Debug)]
pub(crate) struct Hills {
    layers: Vec<Layer>,
    mesas: Vec<Mesas>,
}

/// Amplitudes at one wavelength.
#[derive(Clone, Copy, Debug)]
struct Layer {
    plain_m: f64,
    highland_m: f64,
    broken_m: f64,
    strength: Strength,
}

#[derive(Clone, Copy, Debug)]
struct Mesas {
    octave: usize,
    height_m: f64,
    /// The noise level above which they stand. Higher is rarer.
    threshold: f64,
    strength: Strength,
}

impl Hills {
    pub fn new(style: Style, octaves: &Octaves, sizing: &Sizing) -> Self {
        let (highland, knee_m) = match style {
            Style::Mars => (0.013, 22e3),
            Style::Moon => (0.016, 45e3),
        };
        let layer = |&length_m: &f64| {
            // Slopes hold up to a knee; past it, the crust cannot carry more height.
            let up_to = |knee_m: f64| length_m / (1.0 + length_m / knee_m);
            let small = 1.0 / (1.0 + length_m / 400.0);
            Layer {
                plain_m: 0.0075 * up_to(7e3) + 0.002 * length_m * small,
                highland_m: highland * up_to(knee_m) * (1.0 - 0.3 * small),
                broken_m: 0.042
                    * up_to(60e3)
                    * ramp(300e3, 60e3, length_m)
                    * (0.06 + length_m / (length_m + 6e3)),
                strength: sizing.strength(length_m),
            }
        };
        let mesas = [(26e3, 0.022, 0.8), (2.6e3, 0.036, 0.86), (240.0, 0.012, 0.76)]
            .into_iter()
            .filter(|_| style == Style::Mars)
            .filter_map(|(width_m, steepness, threshold)| {
                let octave = octaves.nearest(width_m);
                let width_m = *octaves.wavelengths_m.get(octave).filter(|_| octave >= 3)?;
                let strength = sizing.strength(width_m);
                Some(Mesas { octave, height_m: steepness * width_m, threshold, strength })
            });
        Self { layers: octaves.wavelengths_m.iter().map(layer).collect(), mesas: mesas.collect() }
    }

    /// More than these ever add to, or take from, the highest and lowest landforms.
    pub fn allowance_m(&self) -> f64 {
        let hills = self
            .layers
            .iter()
            .map(|layer| (0.8 * layer.highland_m + 0.3 * layer.broken_m) * layer.strength.alone);
        hills.chain(self.mesas.iter().map(|mesas| mesas.height_m * mesas.strength.alone)).sum()
    }

    #[inline]
    pub fn add(&self, ground: &mut Ground, fields: &Fields) {
        let mut patches = [0.0; 2];
        let calm = 1.0 - 0.8 * ground.ice;
        for (layer, field) in self.layers.iter().zip(&fields.at[..fields.count]) {
            // Real ground is rough in patches, not evenly.
            let busy = calm * (0.8 + 0.75 * patches[0] + 0.35 * patches[1]).at_least(0.1);
            let amplitude_m = lerp(layer.plain_m, layer.highland_m, ground.rugged) * busy;
            let height_m = amplitude_m * (0.8 * field.rolling + 0.45 * field.ridged)
                + layer.broken_m * ground.broken * field.ridged;
            ground.raise(height_m, layer.strength);
            patches = [0.5 * patches[0] + patches[1], field.patch];
        }
        for mesas in self.mesas.iter().filter(|mesas| mesas.octave < fields.count) {
            let at = &fields.at[mesas.octave - 3..];
            // They crowd where highlands break up into plains.
            let shore = saturate(4.0 * ground.rugged * (1.0 - ground.rugged));
            let crowd = 0.5 * at[0].patch + 0.25 * at[1].patch + 0.16 * shore - 0.25;
            let level = 0.8 * at[3].edge - 0.17 * at[4].edge + crowd + 0.035 * at[5].gully;
            let level = level - mesas.threshold + 0.3;
            if level > -0.3 {
                let talus = saturate((level + 0.3) * 2.0).squared();
                let cap = ramp(0.08, 0.24, level);
                let share = 0.55 * talus * (2.0 - talus) + 0.45 * cap;
                ground.raise(mesas.height_m * share * calm, mesas.strength);
                let shown = saturate(mesas.strength.on(ground));
                ground.bedrock = ground.bedrock.at_least(cap * shown * ramp(0.6, 0.2, level));
            }
        }
    }
}
