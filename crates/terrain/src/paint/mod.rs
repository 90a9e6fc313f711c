//! The colour of the ground, from region, height and slope. It never affects a flight.

mod grain;
mod mars;
mod moon;

use downrange_math::{Noise, Real, Vec3};

use crate::Style;
use crate::curves::{lerp, ramp, saturate};
use crate::places::{self, Atlas, Entry};
use crate::relief::{Fields, Ground, Octaves};
pub(crate) use grain::Grain;

/// Marks that show only in colour.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Marking {
    Dark(f32),
    Pale(f32),
    Frost,
    /// The rays of a young crater, out to the outline.
    Rays,
}

/// sRGB from 0 to 255, in x, y and z.
pub(crate) type Colour = Vec3;

pub(crate) fn mix(from: Colour, to: Colour, share: f64) -> Colour {
    from + (to - from) * saturate(share)
}

/// A point's colours before its slope is known.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Coat {
    pub level: Colour,
    /// Where it is too steep for dust to lie.
    pub steep: Colour,
}

impl Coat {
    /// `upright` is the cosine of the slope.
    pub fn on_slope(&self, upright: f64) -> Colour {
        mix(self.level, self.steep, ramp(0.985, 0.86, upright))
    }
}

/// The markings at a point, each from 0 to about 1, and variation about 0.
#[derive(Clone, Copy, Debug, Default)]
struct Shades {
    dark: f64,
    pale: f64,
    frost: f64,
    rays: f64,
    /// Brightness, from every scale.
    light: f64,
    /// Hue, from every scale.
    warm: f64,
    /// Patches with definite edges, at the scales in view.
    drift: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Painter {
    style: Style,
    radius_m: f64,
    atlas: Atlas<Marking>,
    noise: Noise,
}

impl Painter {
    pub fn new(style: Style, seed: u64, octaves: &Octaves, radius_m: f64) -> Self {
        let markings = match style {
            Style::Mars => places::mars::MARKINGS,
            Style::Moon => places::moon::MARKINGS,
        };
        let reach = |marking| if matches!(marking, Marking::Rays) { 1.0 } else { 2.0 };
        let atlas = Atlas::new(markings, reach, octaves, radius_m);
        Self { style, radius_m, atlas, noise: Noise::new(seed, "terrain paint") }
    }

    /// `mapped` is the colour map's colour here, and its resolution as an octave.
    pub fn coat(
        &self,
        up: Vec3,
        scale_m: f64,
        (ground, fields): (&Ground, &Fields),
        mapped: Option<(Colour, usize)>,
    ) -> Coat {
        let mut shades = Shades::default();
        for field in
            &fields.at[mapped.map_or(1, |(_, octave)| octave).min(fields.count)..fields.count]
        {
            shades.light += 0.8 * field.tint + 0.4 * field.rolling;
            shades.warm += field.patch;
        }
        for octave in (3..fields.count).step_by(3) {
            let level = 0.6 * fields.at[octave].mottle
                + 0.5 * fields.at[octave - 1].patch
                + 0.6 * fields.at[octave - 2].patch;
            let level = level - 0.3 * fields.at[octave].rolling;
            shades.drift += ramp(-0.1, 1.3, level) - 0.17;
        }
        if let Some((colour, _)) = mapped {
            let level = colour * (1.0 + 0.04 * shades.light - 0.15 * ground.sand);
            return Coat { level, steep: level * 0.85 };
        }
        self.mark(&mut shades, up, scale_m, ground, fields);
        match self.style {
            Style::Mars => mars::coat(ground, &shades, scale_m, self.noise),
            Style::Moon => moon::coat(ground, &shades),
        }
    }

    fn mark(&self, shades: &mut Shades, up: Vec3, scale_m: f64, ground: &Ground, fields: &Fields) {
        let at = &fields.at;
        let mut bend = 0.42 * at[1].edge + 0.27 * at[2].mottle;
        if self.style == Style::Mars {
            let streaks = self.streaks(up, scale_m, fields);
            bend += 0.17 * streaks - 0.12 * ground.hollow;
            shades.drift += 0.5 * streaks * saturate(0.4 + at[1].patch + at[2].patch);
        }
        self.atlas.visit(up, fields, |entry, x| {
            let ragged = x + bend * ramp(2.0, 1.4, x);
            match entry.what {
                Marking::Dark(depth) => {
                    let share = 0.45 * ramp(2.0, 0.7, ragged) + 0.55 * ramp(1.3, 0.35, ragged);
                    shades.dark = lerp(shades.dark, 1.0, f64::from(depth) * share);
                }
                Marking::Pale(depth) => {
                    let share = f64::from(depth) * ramp(1.35, 0.5, ragged);
                    shades.pale = lerp(shades.pale, 1.0, share);
                    shades.dark *= 1.0 - share;
                }
                Marking::Frost => {
                    shades.frost = ramp(0.7, 0.4, ragged + 1.2 * at[3].mottle) * ramp(2.0, 1.2, x);
                }
                Marking::Rays => shades.rays += self.rays(entry, x, up, fields),
            }
        });
        shades.dark *= 0.9 + 0.2 * at[3].mottle;
    }

    /// Noise drawn out along the prevailing wind.
    fn streaks(&self, up: Vec3, scale_m: f64, fields: &Fields) -> f64 {
        const WIND: Vec3 = Vec3::new(0.36, -0.48, 0.8);
        let veer = Vec3::new(fields.at[0].patch, fields.at[1].patch * 0.4, 0.0) * 0.03;
        let point = up - WIND * (0.86 * up.dot(WIND)) + veer;
        let streak = |cycles: f64| {
            let shown = ramp(1.5, 3.5, self.radius_m / (cycles * scale_m.at_least(1e-9)));
            shown * self.noise.at(point * cycles)
        };
        streak(31.0) + 0.8 * streak(97.0) + 0.6 * streak(330.0)
    }

    fn rays(&self, crater: &Entry<Marking>, x: f64, up: Vec3, fields: &Fields) -> f64 {
        let waver = Vec3::new(fields.at[3].tint, fields.at[3].patch, fields.at[3].rolling) * 0.003;
        let bearing = (up + waver).across(crater.centre).unit() + crater.centre * 3.0;
        let spokes = 0.8 * self.noise.at(bearing * 1.9) + 0.55 * self.noise.at(bearing * 7.0);
        let ray = ramp(-0.15, 0.9, spokes + 0.5 - 0.8 * x + 0.2 * fields.at[4].mottle);
        let begun = ramp(0.02, 0.16, x);
        let halo = ramp(0.3, 0.0, x);
        (0.62 * ray * begun * ramp(1.0, 0.3, x) + 0.5 * halo) * (1.0 + 0.25 * fields.at[5].mottle)
    }
}
