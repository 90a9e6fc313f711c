//! Fields of transverse dunes and ripples.

use downrange_math::{Real, Vec3};

use super::{Fields, Ground, Octaves, Sizing, Strength};
use crate::curves::{fraction, lerp, ramp, saturate};

/// Crests lie across this axis. It is vertical only near the poles, where the dunes fade out.
const WIND: Vec3 = Vec3::new(0.28, 0.0, 0.96);

#[derive(Clone, Debug)]
pub(crate) struct Dunes {
    trains: Vec<Train>,
}

#[derive(Clone, Copy, Debug)]
struct Train {
    spacing_m: f64,
    crests_per_radius: f64,
    height_m: f64,
    /// The octave that bends and breaks the crests.
    octave: usize,
    strength: Strength,
}

impl Dunes {
    pub const NONE: Self = Self { trains: Vec::new() };

    pub fn new(octaves: &Octaves, sizing: &Sizing) -> Self {
        let train = |(spacing_m, height_m): (f64, f64)| {
            let octave = octaves.nearest(3.5 * spacing_m);
            (octave >= 4).then(|| Train {
                spacing_m,
                crests_per_radius: sizing.radius_m / spacing_m,
                height_m,
                octave,
                strength: sizing.strength(spacing_m),
            })
        };
        Self { trains: [(230.0, 21.0), (13.0, 0.6)].into_iter().filter_map(train).collect() }
    }

    #[inline]
    pub fn add(&self, ground: &mut Ground, fields: &Fields, up: Vec3, scale_m: f64) {
        let downwind = up.dot(WIND);
        let open = ramp(0.98, 0.9, downwind.abs()) * (1.0 - ground.ice) * (1.0 - ground.bedrock);
        for train in &self.trains {
            let at = &fields.at[train.octave - 4..];
            let basin = fields.at[train.octave.saturating_sub(6)].patch
                + 0.6 * fields.at[train.octave.saturating_sub(7)].patch;
            let low =
                0.65 * basin - 0.4 * at[0].rolling - 0.3 * at[1].rolling - 0.2 * at[2].rolling;
            let supply = low + 0.17 * ground.hollow + 0.1 * at[3].edge - 0.4 * ground.broken;
            let cover = open * ramp(0.3, 0.8, supply);
            if cover == 0.0 {
                continue;
            }
            ground.dunes = ground.dunes.at_least(if train.strength.fine { 0.0 } else { cover });
            let bend = 1.1 * at[3].patch + 0.55 * at[4].patch + 0.25 * at[5].patch;
            let phase = fraction(downwind * train.crests_per_radius + bend);
            // A long back, then a short slip face.
            let profile = if phase < 0.7 { ramp(0.0, 0.7, phase) } else { ramp(1.0, 0.7, phase) };
            let shown = ramp(2.0, 5.0, train.spacing_m / scale_m.at_least(1e-9));
            let crest = (profile.squared() - 0.37)
                * shown
                * (0.75 + 0.4 * at[4].rolling + 0.4 * at[5].rolling);
            ground.raise(train.height_m * cover * crest, train.strength);
            // Sheets of sand are too many to tell apart from far away.
            let near = ramp(30.0, 2.0, scale_m / train.spacing_m).squared();
            let sand = saturate(cover * (1.0 + 0.9 * crest) * 0.85) * lerp(0.25, 0.85, near);
            ground.sand =
                ground.sand.at_least(if train.strength.fine { 0.45 * sand } else { sand });
        }
    }
}
