//! The Moon: grey soil that darkens with age, so that fresh craters and steep slopes are bright.

use downrange_math::Vec3;

use super::{Coat, Colour, Shades, mix};
use crate::curves::saturate;
use crate::relief::Ground;

const HIGHLAND: Colour = Vec3::new(158.0, 154.0, 148.0);
const BROWN_MARE: Colour = Vec3::new(116.0, 112.0, 107.0);
const BLUE_MARE: Colour = Vec3::new(88.0, 89.0, 92.0);
const EJECTA: Colour = Vec3::new(222.0, 221.0, 218.0);

pub(super) fn coat(ground: &Ground, shades: &Shades) -> Coat {
    let mare = mix(BROWN_MARE, BLUE_MARE, 0.2 + 0.8 * shades.dark + 0.2 * shades.warm);
    let highland = mix(HIGHLAND, BROWN_MARE, 0.75 * shades.dark) * (1.0 + 0.1 * shades.pale);
    let soil =
        mix(highland, mare, ground.mare) * (1.0 + 0.036 * shades.light - 0.05 * shades.drift);
    let bright = 0.55 * saturate(shades.rays) + 0.36 * saturate(ground.fresh);
    let level = mix(soil, EJECTA, bright * (1.0 - 0.25 * ground.mare));
    Coat { level, steep: mix(level, EJECTA, 0.25) }
}
