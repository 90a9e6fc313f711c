//! Numbers as people read them.

use downrange_math::{log10, pow};

/// Stands for a value that does not exist.
pub const MISSING: &str = "–";

pub fn count(value: u64) -> String {
    grouped(&value.to_string())
}

/// Such as "1 flight" or "2,000 flights".
pub fn counted(value: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(value), if value == 1 { "" } else { "s" })
}

/// A measurement, to three digits or the nearest whole number.
pub fn measured(value: f64) -> String {
    significant(value, 3)
}

pub fn significant(value: f64, digits: usize) -> String {
    if !value.is_finite() {
        MISSING.to_owned()
    } else if value == 0.0 {
        "0".to_owned()
    } else if (1e-4..1e9).contains(&value.abs()) {
        fixed(value, (digits as i32 - 1 - decade(value)).max(0) as usize)
    } else {
        format!("{value:.*e}", digits - 1).replace('-', "−")
    }
}

/// A value that someone chose: up to six digits, with no trailing zeros.
pub fn chosen(value: f64) -> String {
    let text = significant(value, 6);
    let (digits, exponent) = text.split_at(text.find('e').unwrap_or(text.len()));
    match digits.contains('.') {
        true => format!("{}{exponent}", digits.trim_end_matches('0').trim_end_matches('.')),
        false => text,
    }
}

pub fn fixed(value: f64, decimals: usize) -> String {
    if !value.is_finite() {
        return MISSING.to_owned();
    }
    let digits = format!("{:.decimals$}", value.abs());
    let negative = value < 0.0 && digits.bytes().any(|digit| digit > b'0');
    format!("{}{}", if negative { "−" } else { "" }, grouped(&digits))
}

/// To a millimetre a second at best, so that a speed that is all but zero reads as zero.
pub fn speed(value_m_s: f64) -> String {
    if value_m_s.abs() < 0.1 { fixed(value_m_s, 3) } else { measured(value_m_s) }
}

/// A distance, and the unit that suits it.
pub fn distance(length_m: f64) -> (String, &'static str) {
    let (metres, unit) = distance_unit(length_m);
    // Nothing is known to better than a millimetre.
    (if length_m.abs() < 0.1 { fixed(length_m, 3) } else { measured(length_m / metres) }, unit)
}

/// The size in metres, and the name, of a unit for lengths up to this one.
pub fn distance_unit(length_m: f64) -> (f64, &'static str) {
    if length_m.abs() >= 3000.0 { (1000.0, "km") } else { (1.0, "m") }
}

/// A share as a percentage that reads as 0% or 100% only if it is exactly that.
pub fn percent(share: f64) -> String {
    percent_rounded(share, f64::round)
}

/// Rounded outwards, so that it never claims more than is known.
pub fn percent_interval([low, high]: [f64; 2]) -> String {
    format!("{} to {}", percent_rounded(low, f64::floor), percent_rounded(high, f64::ceil))
}

fn percent_rounded(share: f64, round: fn(f64) -> f64) -> String {
    if share <= 0.0 || share >= 1.0 {
        return format!("{}%", fixed(100.0 * share, 0));
    }
    // Near either end, the gap to that end is what a reader wants to know.
    let gap = 100.0 * if share > 0.5 { 1.0 - share } else { share };
    let decimals = (-decade(gap * 1.000_001)).clamp(1, 12);
    let scale = pow(10.0, decimals.into());
    format!("{}%", fixed(round(100.0 * share * scale) / scale, decimals as usize))
}

/// The power of ten of the first digit.
pub fn decade(value: f64) -> i32 {
    log10(value.abs()).floor().clamp(-400.0, 400.0) as i32
}

fn grouped(digits: &str) -> String {
    let mut text = digits.to_owned();
    let whole = digits.find('.').unwrap_or(digits.len());
    for place in (1..whole).rev().skip(2).step_by(3) {
        text.insert(place, ',');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_perfect_record_reads_as_100_percent() {
        let shown = [1.0, 0.9996, 0.9999, 0.999_999, 0.5, 0.000_04, 0.0].map(percent);
        assert_eq!(shown, ["100%", "99.96%", "99.99%", "99.9999%", "50.0%", "0.004%", "0%"]);
        assert_eq!(percent_interval([0.998_97, 0.999_84]), "99.8% to 99.99%");
    }

    #[test]
    fn numbers_of_any_size_stay_short() {
        let shown = [7.6543, -1234.5, 200_000.0, 1e-9, 3e200, f64::NAN].map(measured);
        assert_eq!(shown, ["7.65", "−1,234", "200,000", "1.00e−9", "3.00e200", MISSING]);
        assert_eq!([100.0, 0.25, 1e10].map(chosen), ["100", "0.25", "1e10"]);
    }
}
