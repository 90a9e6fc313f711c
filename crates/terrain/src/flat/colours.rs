//! The look of a height field: shore, meadow, forest, rock and snow under an afternoon sun.

use downrange_math::{Noise, Real, Vec3};

use super::Heightfield;
use super::sunlight::{TO_SUN, prominence_m, sunshine};
use crate::curves::{lerp, ramp, saturate};
use crate::paint::{Colour, mix};

const SHALLOWS: Colour = Vec3::new(84.0, 158.0, 156.0);
const DEEPS: Colour = Vec3::new(24.0, 74.0, 112.0);
const SAND: Colour = Vec3::new(204.0, 190.0, 150.0);
const LUSH: Colour = Vec3::new(100.0, 134.0, 66.0);
const DRY: Colour = Vec3::new(154.0, 158.0, 90.0);
const HEATH: Colour = Vec3::new(146.0, 136.0, 94.0);
const BROADLEAF: Colour = Vec3::new(62.0, 100.0, 48.0);
const CONIFER: Colour = Vec3::new(42.0, 78.0, 52.0);
const DARK_ROCK: Colour = Vec3::new(120.0, 112.0, 106.0);
const PALE_ROCK: Colour = Vec3::new(178.0, 166.0, 148.0);
const SNOW: Colour = Vec3::new(236.0, 238.0, 242.0);

/// What the sky and the sun each multiply a colour by, at their fullest.
const SKYLIGHT: Vec3 = Vec3::new(0.56, 0.62, 0.75);
const SUNLIGHT: Vec3 = Vec3::new(0.68, 0.59, 0.4);

/// One lit colour for each point of a height field, in the same order. Every mesh and the video
/// take their colours from this one picture, so they match wherever they meet.
#[derive(Clone)]
pub struct GroundColours {
    texels: Vec<[u8; 4]>,
}

/// What decides the colour of one point.
struct Spot {
    place_m: Vec3,
    normal: Vec3,
    /// From -1 in a valley to 1 on a ridge.
    ridge: f64,
    sunshine: f64,
}

struct Climate {
    noise: Noise,
    water_m: f64,
    lowland_m: f64,
    snow_line_m: f64,
}

impl GroundColours {
    /// Ground below `water_m` gets the colour of the water over it.
    pub fn new(field: &Heightfield, water_m: f64) -> Self {
        let [low_m, high_m] = field.range_m();
        let lowland_m = low_m.at_least(water_m);
        let snow_line_m = lowland_m + (0.64 * (high_m - lowland_m)).at_least(750.0);
        let climate = Climate { noise: Noise::new(0, "ground"), water_m, lowland_m, snow_line_m };
        let (sunshine, prominence_m) = (sunshine(field), prominence_m(field, 110.0));
        let (columns, rows, [wide_m, tall_m]) = (field.columns(), field.rows(), field.cell_m());

        let mut texels = Vec::with_capacity(columns * rows);
        for y in 0..rows {
            let (south, north) = (y.saturating_sub(1), (y + 1).min(rows - 1));
            texels.extend((0..columns).map(|x| {
                let (west, east) = (x.saturating_sub(1), (x + 1).min(columns - 1));
                let at_m = |x, y| f64::from(field.point_m(x, y));
                let fall_east = (at_m(west, y) - at_m(east, y)) / ((east - west) as f64 * wide_m);
                let fall_north =
                    (at_m(x, south) - at_m(x, north)) / ((north - south) as f64 * tall_m);
                let prominence_m = f64::from(prominence_m[y * columns + x]);
                climate.paint(&Spot {
                    place_m: Vec3::new(x as f64 * wide_m, y as f64 * tall_m, at_m(x, y)),
                    normal: Vec3::new(fall_east, fall_north, 1.0).unit(),
                    ridge: prominence_m / (prominence_m.abs() + 25.0),
                    sunshine: sunshine[y * columns + x].into(),
                })
            }));
        }
        Self { texels }
    }

    /// Red, green and blue in sRGB, then how wooded the ground is.
    pub fn texels(&self) -> &[[u8; 4]] {
        &self.texels
    }
}

impl Climate {
    fn paint(&self, spot: &Spot) -> [u8; 4] {
        let above_water_m = spot.place_m.z - self.water_m;
        let (colour, forest) = if above_water_m < 0.0 {
            let water = mix(SHALLOWS, DEEPS, above_water_m / (above_water_m - 9.0) * 1.15);
            (water * lerp(0.82, 1.0, spot.sunshine), 0.0)
        } else {
            let (cover, forest) = self.cover(spot);
            let facing = spot.normal.dot(TO_SUN);
            let sun = saturate(0.08 + 1.1 * facing) * spot.sunshine;
            let sky = (0.76 + 0.17 * spot.normal.z + 0.14 * facing) * (1.0 + 0.24 * spot.ridge);
            let light = SKYLIGHT * sky + SUNLIGHT * sun;
            (Vec3::new(cover.x * light.x, cover.y * light.y, cover.z * light.z), forest)
        };
        [colour.x, colour.y, colour.z, 255.0 * forest].map(|value| value as u8)
    }

    /// The unlit colour of dry land, and its share of forest.
    fn cover(&self, &Spot { place_m, normal, ridge, .. }: &Spot) -> (Colour, f64) {
        let [woods, dryness, chill, _] = self.noise.channels(place_m * (1.0 / 1300.0));
        // Squeezed in height, so that cliffs show strata.
        let layered_m = Vec3::new(place_m.x, place_m.y, 3.0 * place_m.z);
        let [glades, patches, strata, drifts] = self.noise.channels(layered_m * (1.0 / 190.0));
        let above_water_m = place_m.z - self.water_m;
        // 0 in the lowlands and 1 at the snow line, which is lower on northern slopes.
        let altitude = (place_m.z - self.lowland_m) / (self.snow_line_m - self.lowland_m)
            + 0.07 * (chill + normal.y)
            + 0.04 * drifts;

        let meadow = mix(LUSH, DRY, 0.4 + 0.5 * dryness + 0.25 * patches + 0.4 * ridge);
        let open = mix(meadow, HEATH, ramp(0.45, 0.8, altitude));
        let suits_trees = woods + 0.4 * glades + 3.0 * (0.96 - normal.z).at_most(0.09)
            - 0.4 * ridge
            - 1.6 * ramp(0.42, 0.75, altitude)
            - ramp(14.0, 2.0, above_water_m);
        let bare = ramp(0.8, 0.68, normal.z + 0.05 * patches - 0.3 * ramp(0.6, 1.05, altitude));
        let snow = ramp(0.96, 1.04, altitude - 0.16 * ridge) * ramp(0.52, 0.66, normal.z);
        let forest = ramp(-0.08, 0.12, suits_trees) * (1.0 - bare) * (1.0 - snow);

        let trees = mix(BROADLEAF, CONIFER, 0.15 + 1.6 * altitude + 0.5 * patches);
        let rock = mix(DARK_ROCK, PALE_ROCK, 0.5 + 0.45 * strata + 0.4 * ridge);
        let land = mix(open, SAND, ramp(4.0, 1.0, above_water_m + 1.5 * patches));
        (mix(mix(mix(land, rock, bare), trees, forest), SNOW, snow), forest)
    }
}
