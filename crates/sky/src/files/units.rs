//! The units that keys and columns may end in.

use downrange_input::show_number;

use crate::known::{EARTH_MU_M3_S2, JUPITER_MU_M3_S2};
use crate::{AU_M, DAY_S, GRAVITATIONAL_CONSTANT, JULIAN_YEAR_S, SUN_MU_M3_S2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    /// Ten to this power. The point is moved in the text, so that no rounding is added.
    Decimal(i32),
    Times(f64),
}

pub const KILOMETRE: Unit = Unit::Decimal(3);
/// The unit of GM.
pub const CUBIC_KILOMETRE: Unit = Unit::Decimal(9);

/// The endings of one quantity's name, the usual one first.
pub type Units = &'static [(&'static str, Unit)];

pub const LENGTHS: Units =
    &[("_km", KILOMETRE), ("_m", Unit::Decimal(0)), ("_au", Unit::Times(AU_M))];
pub const SPEEDS: Units =
    &[("_km_s", KILOMETRE), ("_m_s", Unit::Decimal(0)), ("_au_day", Unit::Times(AU_M / DAY_S))];
pub const TIMES: Units = &[
    ("_days", Unit::Times(DAY_S)),
    ("_s", Unit::Decimal(0)),
    ("_years", Unit::Times(JULIAN_YEAR_S)),
];
/// These are whole names.
pub const MASSES: Units = &[
    ("gm_km3_s2", CUBIC_KILOMETRE),
    ("gm_m3_s2", Unit::Decimal(0)),
    ("mass_kg", Unit::Times(GRAVITATIONAL_CONSTANT)),
    ("mass_suns", Unit::Times(SUN_MU_M3_S2)),
    ("mass_jupiters", Unit::Times(JUPITER_MU_M3_S2)),
    ("mass_earths", Unit::Times(EARTH_MU_M3_S2)),
];

impl Unit {
    /// In SI, if the text is a finite number.
    pub fn read(self, text: &str) -> Option<f64> {
        let value = match self {
            Self::Times(factor) => text.parse::<f64>().ok()? * factor,
            Self::Decimal(power) => {
                let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
                let exponent = exponent.parse::<i32>().ok()?.checked_add(power)?;
                format!("{digits}e{exponent}").parse().ok()?
            }
        };
        value.is_finite().then_some(value)
    }

    pub fn to_si(self, value: f64) -> f64 {
        self.read(&format!("{value:e}")).unwrap_or(f64::NAN)
    }

    /// Text that [`Self::read`] turns back into `si`: to the bit, if the unit is a decimal one.
    pub fn show(self, si: f64) -> String {
        let power = match self {
            Self::Times(factor) => return show_number(si / factor),
            Self::Decimal(power) => power,
        };
        let scientific = format!("{:e}", si.abs());
        let Some((mantissa, exponent)) = scientific.split_once('e') else { return show_number(si) };
        let exponent = if si == 0.0 { 0 } else { exponent.parse::<i32>().unwrap_or(0) - power };
        let (digits, before) = (mantissa.replace('.', ""), exponent.unsigned_abs() as usize + 1);
        let sign = if si.is_sign_negative() { "-" } else { "" };
        match exponent {
            -4..0 => format!("{sign}0.{}{digits}", "0".repeat(before - 2)),
            0..16 if digits.len() <= before => format!("{sign}{digits:0<before$}.0"),
            0..16 => format!("{sign}{}.{}", &digits[..before], &digits[before..]),
            _ => format!("{sign}{mantissa}e{exponent}"),
        }
    }
}
