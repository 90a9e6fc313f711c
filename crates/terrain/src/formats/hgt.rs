//! SRTM tiles: one degree of big-endian metres, named for the south-west corner.

use super::Raster;
use crate::Bounds;

pub(super) fn read(name: &str, bytes: &[u8]) -> Result<Raster, String> {
    let Some(width) = [1201, 3601].into_iter().find(|side| 2 * side * side == bytes.len()) else {
        return Err(format!(
            "it is truncated or not an SRTM tile: it has {} bytes, not 2884802 (1201 x 1201) or \
             25934402 (3601 x 3601)",
            bytes.len()
        ));
    };
    let height = |&pair: &[u8; 2]| match i16::from_be_bytes(pair) {
        i16::MIN => f32::NAN,
        height_m => height_m.into(),
    };
    let values = bytes.as_chunks().0.iter().map(height).collect();
    // The outer samples lie on the whole degrees.
    let half_deg = 0.5 / (width - 1) as f64;
    let corner = name.to_ascii_uppercase().as_bytes().windows(7).find_map(corner_deg);
    let bounds = corner
        .map(|(south_deg, west_deg)| Bounds {
            north_deg: south_deg + 1.0 + half_deg,
            south_deg: south_deg - half_deg,
            west_deg: west_deg - half_deg,
            east_deg: west_deg + 1.0 + half_deg,
        })
        .ok_or("its name does not say where it lies, as N44W072.hgt does".into());
    Ok(Raster { width, values, scale_m: 1.0, offset_m: 0.0, bounds })
}

fn corner_deg(text: &[u8]) -> Option<(f64, f64)> {
    let signed = |text: &[u8], letters: &[u8; 2], most: f64| {
        let sign = [1.0, -1.0][letters.iter().position(|&letter| letter == text[0])?];
        let digit =
            |sum: f64, &byte: &u8| Some(10.0 * sum + f64::from(char::from(byte).to_digit(10)?));
        text[1..].iter().try_fold(0.0, digit).filter(|&degrees| degrees <= most).map(|d| sign * d)
    };
    Some((signed(&text[..3], b"NS", 90.0)?, signed(&text[3..], b"EW", 180.0)?))
}
