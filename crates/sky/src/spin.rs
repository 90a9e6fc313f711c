//! How the bodies of the solar system turn.
//!
//! The figures are those of the IAU's working group (Archinal and others, 2011). Of the periodic
//! terms only the largest are kept, which leaves the Moon within 0.2 degrees.

use downrange_math::sin_cos_degrees;

use crate::{DAY_S, Turn};

const CENTURY_DAYS: f64 = 36_525.0;

/// Each pair is a value in degrees at J2000, and its rate: a century for the pole's right
/// ascension and declination, and a day for the prime meridian.
const SPINS: [(&str, [[f64; 2]; 3]); 11] = [
    ("sun", [[286.13, 0.0], [63.87, 0.0], [84.176, 14.1844]]),
    ("mercury", [[281.0097, -0.0328], [61.4143, -0.0049], [329.5469, 6.138_502_5]]),
    ("venus", [[272.76, 0.0], [67.16, 0.0], [160.20, -1.481_368_8]]),
    ("earth", [[0.0, -0.641], [90.0, -0.557], [190.147, 360.985_623_5]]),
    ("moon", [[269.9949, 0.0031], [66.5392, 0.013], [38.3213, 13.176_358_15]]),
    ("mars", [[317.681_43, -0.1061], [52.8865, -0.0609], [176.63, 350.891_982_26]]),
    ("jupiter", [[268.056_595, -0.006_499], [64.495_303, 0.002_413], [284.95, 870.536]]),
    ("saturn", [[40.589, -0.036], [83.537, -0.004], [38.9, 810.793_902_4]]),
    ("uranus", [[257.311, 0.0], [-15.175, 0.0], [203.81, -501.160_092_8]]),
    ("neptune", [[299.36, 0.0], [42.95, 0.0], [253.18, 536.312_849_2]]),
    ("pluto", [[132.993, 0.0], [-6.163, 0.0], [302.695, 56.362_522_5]]),
];

/// The turning of one body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spin(usize);

impl Spin {
    /// For a body that is named as in the solar system, in any letter case.
    pub fn of(name: &str) -> Option<Self> {
        SPINS.iter().position(|(known, _)| known.eq_ignore_ascii_case(name)).map(Self)
    }

    /// From body-fixed axes to those of the ICRF. The time is as [`crate::System::epoch_s`].
    pub fn at(self, time_s: f64) -> Turn {
        let (name, [ascension, declination, meridian]) = SPINS[self.0];
        let days = time_s / DAY_S;
        // The drift of a pole is a fit to our own age, and is not carried beyond it.
        let centuries = (days / CENTURY_DAYS).clamp(-30.0, 30.0);
        // The Moon's pole goes round the ecliptic's, with the node of its orbit.
        let (sin, cos) = match name {
            "moon" => sin_cos_degrees(125.045 - 0.052_992_1 * days),
            _ => (0.0, 0.0),
        };
        Turn::of_angles(
            90.0 + ascension[0] + ascension[1] * centuries - 3.8787 * sin,
            90.0 - (declination[0] + declination[1] * centuries + 1.5419 * cos),
            (meridian[0] + meridian[1] * days + 3.561 * sin) % 360.0,
        )
    }
}
