//! The Moon: grey soil that darkens with age, so that fresh craters and steep slopes are bright.

use downrange_math::Vec3;

use super::{Coat, Colour, Shades, mix};
use crate::curves::saturate;
use crate::relief::Ground;

const HIGHLAND: Colour = Vec3::new(163.0, 158.0, 151.0);
const BROWN_MARE: Colour = Vec3::new(108.0, 103.0, 98.0);
const BLUE_MARE: Colour = Vec3::new(82.0, 84.0, 89.0);
const EJECTA: Colour = Vec3::new(222.0, 221.0, 218.0);

pub(super) fn coat(ground: &Ground, shades: &Shades) -> Coat {
    let mare = mix(BROWN_MARE, BLUE_MARE, 0.25 + shades.dark + 0.12 * shades.warm);
    let highland = mix(HIGHLAND, BROWN_MARE, 0.75 * shades.dark) * (1.0 + 0.1 * shades.pale);
    let soil =
        mix(highland, mare, ground.mare) * (1.0 + 0.028 * shades.light - 0.035 * shades.drift);
    let bright = 0.5 * saturate(shades.rays) + 0.36 * saturate(ground.fresh);
    let level = mix(soil, EJECTA, bright * (1.0 - 0.25 * ground.mare));
    Coat { level, steep: mix(level, EJECTA, 0.25) }
}
