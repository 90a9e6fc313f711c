//! The shapes of named places: basins, volcanoes, canyons, great craters and ice caps.

use downrange_math::{Noise, Real, Vec3, atan2};

use super::crater::{Crater, REACH};
use super::{Fields, Ground, Octaves};
use crate::Style;
use crate::curves::{bell, fraction, lerp, ramp, saturate};
use crate::places::{Atlas, Entry, mars, moon};

/// Heights are in metres on the real planet. Later forms lie on top of earlier ones.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Form {
    /// A broad rise or dip of this height.
    Swell(f32),
    /// Smooth ground at a level, reached over a shore of this many radii.
    Plain(f32, f32),
    /// Young ground with few craters, at whatever height it has.
    Lava,
    /// Dark lava that has flooded to this level.
    Mare(f32),
    /// An impact basin: the level of its floor, and the height of its mountain ring.
    Basin(f32, f32),
    /// Mountains of this height.
    Range(f32),
    /// A volcano: the summit's level, the caldera's radius in radii, and the scarp's share of it.
    Volcano(f32, f32, f32),
    /// A canyon, with its floor at this level.
    Canyon(f32),
    /// A maze of troughs of this depth.
    Labyrinth(f32),
    /// A crater of this depth and freshness.
    Impact(f32, f32),
    /// A polar cap of this thickness.
    Ice(f32),
}

impl Form {
    /// In radii, with room for a ragged outline.
    fn reach(self) -> f64 {
        match self {
            Self::Swell(_) => 1.0,
            Self::Impact(..) | Self::Basin(..) => REACH,
            _ => 1.5,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Landforms {
    atlas: Atlas<Form>,
    /// Small planets shrink the heights with the widths, which keeps the slopes.
    height_scale: f64,
    upland_m: f64,
    extremes_m: [f64; 2],
}

impl Landforms {
    pub fn new(style: Style, octaves: &Octaves, radius_m: f64) -> Self {
        let (places, upland_m, extremes_m) = match style {
            Style::Mars => (mars::LANDFORMS, 1400.0, [-8500.0, 22_000.0]),
            Style::Moon => (moon::LANDFORMS, 900.0, [-9000.0, 8500.0]),
        };
        Self {
            atlas: Atlas::new(places, Form::reach, octaves, radius_m),
            height_scale: (radius_m / style.natural_radius_m()).at_most(1.0),
            upland_m,
            extremes_m,
        }
    }

    pub fn extremes_m(&self) -> [f64; 2] {
        self.extremes_m.map(|height_m| height_m * self.height_scale)
    }

    #[inline]
    pub fn ground(&self, fields: &Fields, up: Vec3) -> Ground {
        let mut ground = Ground { elevation_m: self.upland_m, rugged: 1.0, ..Ground::default() };
        self.atlas.visit(up, fields, |entry, x| shape(&mut ground, entry, x, fields, up));
        ground.elevation_m *= self.height_scale;
        ground.broken *= self.height_scale.sqrt();
        ground
    }
}

#[inline(always)]
fn shape(ground: &mut Ground, entry: &Entry<Form>, x: f64, fields: &Fields, up: Vec3) {
    let at = |finer: usize| &fields.at[(entry.octave + finer).min(fields.at.len() - 1)];
    // The distance to a ragged outline. It is left alone at the reach, so nothing is cut off there.
    let ragged = |bend: f64| x + bend * ramp(1.5, 1.15, x);
    let level = |ground: &mut Ground, level_m: f64, share: f64, rugged: f64| {
        ground.elevation_m = lerp(ground.elevation_m, level_m, share);
        ground.rugged = lerp(ground.rugged, rugged, share);
        ground.broken *= 1.0 - share;
    };
    match entry.what {
        Form::Swell(height_m) => ground.elevation_m += f64::from(height_m) * bell(x),
        Form::Plain(level_m, shore) => {
            let x = ragged(0.07 * at(1).edge + 0.045 * at(3).edge);
            let share = ramp(1.1, 1.1 - f64::from(shore), x);
            level(ground, level_m.into(), share, 0.0);
        }
        Form::Lava => ground.rugged *= 1.0 - 0.93 * ramp(1.1, 0.7, ragged(0.15 * at(1).edge)),
        Form::Mare(level_m) => {
            let x = ragged(0.24 * at(0).edge + 0.06 * at(2).edge);
            level(ground, level_m.into(), ramp(1.25, 0.8, x), 0.0);
            let thin = 0.13 * at(2).mottle * ramp(1.5, 1.15, x);
            ground.mare = lerp(ground.mare, 1.0, ramp(1.2, 0.72, x + thin));
        }
        Form::Basin(floor_m, ring_m) => {
            let x = x + (0.06 * at(1).edge + 0.04 * at(3).gully) * ramp(REACH, 1.3, x);
            let ring = if x < 1.0 { ramp(0.7, 1.0, x) } else { ramp(REACH, 1.0, x).squared() };
            level(ground, floor_m.into(), ramp(1.03, 0.55, x), 0.75);
            ground.elevation_m += f64::from(ring_m) * ring;
            ground.broken = lerp(ground.broken, 0.7, bell((x - 0.95) * 3.0));
        }
        Form::Range(height_m) => {
            let share = bell(ragged(0.25 * at(0).edge).at_least(0.0) * (1.0 / 1.2));
            ground.elevation_m += f64::from(height_m) * share * (0.8 + 0.4 * at(0).gully);
            ground.broken = lerp(ground.broken, 1.0, share);
            ground.rugged = lerp(ground.rugged, 0.8, share);
            ground.mare *= ramp(1.1, 0.1, share * (1.0 + at(0).gully));
        }
        Form::Volcano(summit_m, caldera, scarp) => {
            let (caldera, scarp) = (f64::from(caldera), f64::from(scarp));
            let foot = ragged(x * (0.08 * at(0).edge + 0.035 * at(2).gully));
            let shield = saturate((1.08 - foot) / (1.08 - caldera));
            let shield = lerp(ramp(0.0, 1.0, shield), shield * (2.0 - shield) * shield.sqrt(), 0.4);
            let share = lerp(shield, ramp(1.04, 0.92, foot), scarp);
            let rise_m = f64::from(summit_m) - ground.elevation_m;
            let pit = x / caldera + 0.11 * at(3).edge;
            let sunk =
                0.65 * ramp(1.0, 0.82, pit) + 0.35 * ramp(0.62, 0.5, pit + 0.2 * at(3).patch);
            ground.elevation_m += rise_m * (share - 0.15 * sunk);
            ground.rugged *= ramp(0.9, 1.15, foot);
            ground.broken = lerp(ground.broken, 2.5 * scarp, bell((foot - 0.98) * 11.0));
            ground.hollow = lerp(ground.hollow, 2.0, sunk);
            // Flows run down the flanks, and the heights stand above most of the dust.
            let bearing = up.across(entry.centre).unit() + entry.centre * 3.0;
            let flows =
                Noise::new(0, "lava flows").at(bearing * 5.0 + up * (0.6 / entry.radius_rad));
            let bare = ramp(1.15, 0.8, foot)
                * (0.55 + 0.4 * share + 0.3 * x * flows + 0.25 * at(2).mottle);
            ground.elevation_m += 0.012 * rise_m * flows * bell(2.2 * x - 1.3);
            ground.mare = lerp(ground.mare, saturate(rise_m * (1.0 / 12e3)), saturate(bare));
        }
        Form::Canyon(floor_m) => {
            let x = ragged(0.13 * at(0).edge - 0.03 * at(2).gully);
            let wall = ramp(1.0, 0.52, x);
            let cut_m = (ground.elevation_m - f64::from(floor_m)).at_least(0.0);
            // Steep under the rim, and easing out into talus.
            ground.elevation_m -= cut_m * wall * (1.6 - 0.6 * wall);
            ground.rugged = lerp(ground.rugged, 0.2, ramp(1.4, 0.9, x));
            let cliff = 4.0 * wall * (1.0 - wall) * saturate(cut_m * (1.0 / 7000.0));
            ground.broken = lerp(ground.broken * (1.0 - wall), 0.4, cliff);
            ground.hollow = lerp(ground.hollow, 0.6 + 0.8 * saturate(cut_m * (1.0 / 6000.0)), wall);
        }
        Form::Labyrinth(depth_m) => {
            let trough = at(1).ridged + 0.12 * at(3).gully;
            let share = ramp(0.0, 0.45, trough) * ramp(1.1, 0.5, ragged(0.2 * at(0).edge));
            ground.elevation_m -= f64::from(depth_m) * share;
            ground.hollow = lerp(ground.hollow, 0.8, share);
        }
        Form::Impact(depth_m, fresh) => {
            let crater = Crater { depth_m: depth_m.into(), complex: 1.0, fresh: fresh.into() };
            let (height_m, inside) = crater.profile(x, at(1));
            ground.elevation_m += height_m;
            ground.rugged *= 1.0 - 0.75 * inside;
            ground.mare *= 1.0 - 0.5 * ramp(1.5, 0.9, x + 0.15 * at(1).mottle) * (1.0 - inside);
            ground.broken = lerp(ground.broken, 0.35 * crater.fresh, bell((x - 1.0) * 2.0));
            crater.stain(ground, x, inside, 1.0, at(1));
        }
        Form::Ice(thickness_m) => {
            let x = ragged(0.16 * at(0).edge);
            // Wind has cut spiral troughs through the caps.
            let turns = atan2(up.y, up.x) / std::f64::consts::TAU;
            let phase = fraction(5.5 * x + 4.0 * turns + 0.45 * at(1).edge);
            let trough =
                bell((phase - 0.5) * 4.5) * ramp(0.15, 0.5, x) * ramp(-0.5, 0.2, at(1).patch);
            let dome = bell(x.at_least(0.0) * (1.0 / 1.15));
            ground.elevation_m += f64::from(thickness_m) * dome * (1.0 - 0.2 * trough);
            let frost = ramp(1.02, 0.88, x + 0.1 * at(2).edge * ramp(1.5, 1.15, x));
            ground.ice = lerp(ground.ice, 1.0, frost * (1.0 - 0.8 * trough));
        }
    }
}
