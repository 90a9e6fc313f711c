//! Mars: bright dust over dark basalt sand and layered rock.

use downrange_math::{Noise, Real, Vec3};

use super::{Coat, Colour, Shades, mix};
use crate::curves::{ramp, saturate};
use crate::relief::Ground;

const DUST: Colour = Vec3::new(190.0, 130.0, 90.0);
const RUST: Colour = Vec3::new(172.0, 106.0, 72.0);
const PALE_DUST: Colour = Vec3::new(214.0, 160.0, 112.0);
const DARK_SOIL: Colour = Vec3::new(134.0, 96.0, 72.0);
const BASALT: Colour = Vec3::new(80.0, 66.0, 58.0);
const ROCK: Colour = Vec3::new(130.0, 88.0, 66.0);
const PALE_ROCK: Colour = Vec3::new(204.0, 158.0, 118.0);
const ICE: Colour = Vec3::new(242.0, 236.0, 228.0);

pub(super) fn coat(ground: &Ground, shades: &Shades, scale_m: f64, noise: Noise) -> Coat {
    let dust =
        mix(DUST, RUST, 0.3 + 0.17 * shades.warm + 0.1 * ground.rugged + 2e-5 * ground.elevation_m);
    let dust = mix(dust, PALE_DUST, 0.65 * shades.pale * (1.0 - ground.mare) - 0.25 * shades.drift);
    let swept = shades.dark * (0.9 + 0.15 * shades.drift)
        + 0.13 * shades.drift
        + 0.11 * ground.hollow
        + 0.36 * ground.mare
        + 0.22 * saturate(ground.fresh);
    let soil = mix(mix(dust, DARK_SOIL, 1.7 * swept), BASALT, 1.7 * (swept - 0.5));
    let soil = mix(soil, mix(DARK_SOIL, BASALT, 0.45 + shades.dark), 0.62 * ground.sand);

    // Level beds, thick and thin, show wherever a slope cuts them.
    let beds = |thickness_m: f64| {
        let shown = ramp(0.7, 2.0, thickness_m / scale_m.at_least(1e-9));
        if shown == 0.0 {
            0.0
        } else {
            shown * noise.at(Vec3::new(ground.elevation_m / thickness_m, 0.3, 0.6))
        }
    };
    let strata = 0.5 * beds(700.0) + 0.45 * beds(70.0) + 0.35 * beds(7.0);
    let rock = mix(mix(ROCK, PALE_ROCK, 0.3 + 0.7 * strata), BASALT, 0.45 * shades.dark);

    let light = 1.0 + 0.04 * shades.light;
    let ice = ground.ice.at_least(shades.frost);
    let frosted = ICE * (1.0 + 0.012 * shades.light);
    Coat {
        level: mix(
            mix(soil, rock, 0.6 * ground.bedrock) * light,
            frosted,
            ice * (1.05 + 0.05 * shades.light),
        ),
        steep: mix(mix(rock, soil, 0.2 + 0.8 * ground.sand) * light, frosted, 0.6 * ice),
    }
}
