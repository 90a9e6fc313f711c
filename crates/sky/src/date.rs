//! Dates as text. An instant is seconds of barycentric dynamical time (TDB) from noon on
//! 1 January 2000, and the calendar is the Gregorian one, also before 1582.

use downrange_input::InputError;
use downrange_math::sin_cos_degrees;

use crate::JULIAN_YEAR_S;

pub const DAY_S: f64 = 86_400.0;
const JULIAN_DATE_OF_2000: f64 = 2_451_545.0;
const MONTHS: [&str; 12] =
    ["JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC"];
/// The months that began with UTC one second further behind atomic time, from IERS Bulletin C.
const LEAPS: [i64; 27] = [
    197207, 197301, 197401, 197501, 197601, 197701, 197801, 197901, 198001, 198107, 198207, 198307,
    198507, 198801, 199001, 199101, 199207, 199307, 199407, 199601, 199707, 199901, 200601, 200901,
    201207, 201507, 201701,
];

/// Reads `2050-01-01`, `2050-01-01T12:30:00`, `2050`, `J2050`, `JD 2469807.5` or `MJD 69807`.
/// The time scale is TDB, unless the text ends in `Z`, `UTC` or an offset such as `+02:00`.
pub fn read_date(text: &str) -> Result<f64, InputError> {
    let upper = text.trim().to_uppercase();
    let (date, utc_offset_s) = split_scale(&upper);
    let seconds = read_instant(date.trim()).filter(|s| s.abs() < 1e6 * JULIAN_YEAR_S);
    let seconds = seconds.ok_or_else(|| {
        InputError::new(format!(
            "`{text:.60}` is not a date. Write year-month-day, as in 2050-01-31 or \
             2050-01-31T12:30:00, a year, or a Julian date such as JD2469807.5"
        ))
    })?;
    utc_offset_s.map_or(Ok(seconds), |offset_s| from_utc(seconds - offset_s))
}

/// As `2050-01-01T12:00:00`, in TDB, with milliseconds where there are any.
pub fn show_date(epoch_s: f64) -> String {
    let total_ms = ((epoch_s + DAY_S / 2.0) * 1e3).round() as i128;
    let (day, ms) = (total_ms.div_euclid(86_400_000) as i64, total_ms.rem_euclid(86_400_000));
    let guess = 2000 + (day as f64 / 365.2425).floor() as i64;
    let begun = |year, month| days_from_2000(year, month, 1) <= day;
    let year = (guess - 1..=guess + 1).rfind(|&year| begun(year, 1)).unwrap_or(guess);
    let month = (1..=12).rfind(|&month| begun(year, month)).unwrap_or(1);
    let day = day - days_from_2000(year, month, 1) + 1;
    let (hour, minute, second) = (ms / 3_600_000, ms / 60_000 % 60, ms / 1000 % 60);
    let fraction = if ms % 1000 == 0 { String::new() } else { format!(".{:03}", ms % 1000) };
    let (sign, year) = (if year < 0 { "-" } else { "" }, year.abs());
    format!("{sign}{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}{fraction}")
}

pub fn julian_date(epoch_s: f64) -> f64 {
    JULIAN_DATE_OF_2000 + epoch_s / DAY_S
}

/// The date without its time scale, and how far it is ahead of UTC if it is a civil time.
fn split_scale(text: &str) -> (&str, Option<f64>) {
    if let Some(date) = ["UTC", "UT", "Z"].iter().find_map(|scale| text.strip_suffix(scale)) {
        return (date, Some(0.0));
    }
    if let Some(at) = text.rfind(['+', '-']).filter(|&at| text[..at].contains(':'))
        && let Some(offset_s) = read_clock(&text[at + 1..])
    {
        return (&text[..at], Some(if text[at..].starts_with('-') { -offset_s } else { offset_s }));
    }
    (text.strip_suffix("TDB").unwrap_or(text), None)
}

fn read_instant(text: &str) -> Option<f64> {
    if let Some(days) = text.strip_prefix("MJD") {
        return read_days(days, JULIAN_DATE_OF_2000 - 2_400_000.5);
    }
    if let Some(days) = text.strip_prefix("JD") {
        return read_days(days, JULIAN_DATE_OF_2000);
    }
    if let Some(year) = text.strip_prefix('J') {
        return Some((year.parse::<f64>().ok()? - 2000.0) * JULIAN_YEAR_S);
    }
    if text.parse::<f64>().is_ok_and(|number| (1e6..1e7).contains(&number)) {
        return read_days(text, JULIAN_DATE_OF_2000);
    }
    read_calendar(text.strip_prefix("A.D.").unwrap_or(text).trim())
}

/// The fraction is read apart, since one double holds a Julian date only to 40 microseconds.
fn read_days(text: &str, at_2000: f64) -> Option<f64> {
    let (days, fraction) = text.trim().split_once('.').unwrap_or((text.trim(), "0"));
    let fraction = decimal(&format!("0.{fraction}"))?;
    Some((whole(days)? as f64 - at_2000) * DAY_S + fraction * DAY_S)
}

fn read_calendar(text: &str) -> Option<f64> {
    let (sign, text) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
    // October has a T of its own.
    let text = text.replace("OCT", "10");
    let (date, clock) = text.split_once(['T', ' ']).unwrap_or((&text, "0"));
    let mut parts = date.split(['-', '/']);
    let year = parts.next().filter(|year| year.len() == 4 || (year.len() > 4 && *year != date))?;
    let year = sign * whole(year)?;
    let month = parts.next().map_or(Some(1), |month| {
        MONTHS.iter().position(|name| *name == month).map(|at| at as i64 + 1).or(whole(month))
    })?;
    let day = parts.next().map_or(Some(1), whole)?;
    let days = days_from_2000(year, month, day);
    let exists = (1..=12).contains(&month) && day >= 1 && days < days_from_2000(year, month + 1, 1);
    let seconds = (days as f64 - 0.5) * DAY_S + read_clock(clock.trim())?;
    (exists && parts.next().is_none()).then_some(seconds)
}

fn read_clock(text: &str) -> Option<f64> {
    let mut parts = text.split(':');
    let hour = whole(parts.next()?)?;
    let minute = parts.next().map_or(Some(0), whole)?;
    let second = parts.next().map_or(Some(0.0), decimal)?;
    (hour < 24 && minute < 60 && second < 60.0 && parts.next().is_none())
        .then(|| (hour * 3600 + minute * 60) as f64 + second)
}

fn whole(text: &str) -> Option<i64> {
    text.parse::<u32>().ok().map(i64::from)
}

fn decimal(text: &str) -> Option<f64> {
    text.parse().ok().filter(|_| text.chars().all(|c| c.is_ascii_digit() || c == '.'))
}

/// Years are counted from March, which puts the leap day last. Month 13 is the next January.
fn days_from_2000(year: i64, month: i64, day: i64) -> i64 {
    let (year, month) = if month <= 2 { (year - 1, month + 9) } else { (year, month - 3) };
    let leap_days = year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400);
    365 * year + leap_days + (153 * month + 2) / 5 + day - 730_426
}

fn from_utc(utc_s: f64) -> Result<f64, InputError> {
    let begun =
        |month: i64| (days_from_2000(month / 100, month % 100, 1) as f64 - 0.5) * DAY_S <= utc_s;
    if !begun(197201) {
        return Err(InputError::new("UTC is converted only from 1972 on; give the time in TDB"));
    }
    let terrestrial_s = utc_s + 42.184 + LEAPS.into_iter().filter(|&m| begun(m)).count() as f64;
    // The yearly term from the Earth's eccentric orbit. The others stay below 50 microseconds.
    let (sine, _) = sin_cos_degrees(357.53 + 0.985_600_28 * terrestrial_s / DAY_S);
    Ok(terrestrial_s + 0.001_657 * sine)
}
