//! Images that a PDS3 label describes.

use super::label::Label;
use super::{NamedBytes, Raster, check_size};
use crate::Bounds;

const IMAGE: &str = "IMAGE";
const MAP: &str = "IMAGE_MAP_PROJECTION";

pub(super) fn read(label: &Label, image: NamedBytes) -> Result<Raster, String> {
    let count = |key: &str| match label.number(IMAGE, key)? {
        Some(number) if number >= 0.0 && number.fract() == 0.0 => Ok(number as usize),
        _ => Err(format!("the label's IMAGE has no whole number {key}")),
    };
    let (width, height, bits) = (count("LINE_SAMPLES")?, count("LINES")?, count("SAMPLE_BITS")?);
    check_size(width, height)?;
    for (key, only) in [("BANDS", 1.0), ("LINE_PREFIX_BYTES", 0.0), ("LINE_SUFFIX_BYTES", 0.0)] {
        if let Some(value) = label.number(IMAGE, key)?.filter(|&value| value != only) {
            return Err(format!("the label's {key} is {value}, and only {only} is supported"));
        }
    }
    let decode = decoder(label.text(IMAGE, "SAMPLE_TYPE").unwrap_or("missing"), bits)?;

    let (start, length) = (label.image_start()?, width * height * (bits / 8));
    let needed = start.saturating_add(length);
    let NamedBytes { name, bytes } = image;
    let Some(data) = bytes.get(start..needed) else {
        return Err(format!("{name} is truncated: it has {} bytes of {needed}", bytes.len()));
    };
    // A last record may be padded, but more means that the label is for another image.
    if bytes.len() - needed >= (width * bits / 8).max(512) {
        return Err(format!("{name} has {} bytes, but the label describes {needed}", bytes.len()));
    }
    let missing = ["MISSING_CONSTANT", "CORE_NULL", "NULL"]
        .map(|key| label.number(IMAGE, key).ok().flatten().map(|mark| mark as f32));
    // The PDS's special values for reals are all near the most negative.
    let known =
        |value: f32| if value < -1e37 || missing.contains(&Some(value)) { f32::NAN } else { value };
    let values = data.chunks_exact(bits / 8).map(|sample| known(decode(sample))).collect();

    let unit_m = match label.text(IMAGE, "UNIT").unwrap_or("M").to_ascii_uppercase().as_str() {
        "M" | "METER" | "METERS" | "METRE" | "METRES" => 1.0,
        "KM" | "KILOMETER" | "KILOMETERS" => 1000.0,
        other => {
            return Err(format!("the label's UNIT is {other}, so the image is not of heights"));
        }
    };
    let scale_m = unit_m * label.number(IMAGE, "SCALING_FACTOR")?.unwrap_or(1.0);
    let offset_m = unit_m * label.number(IMAGE, "OFFSET")?.unwrap_or(0.0);
    // An offset the size of a planet turns heights into radii, and heights are what is wanted.
    let offset_m = if offset_m > 100e3 { 0.0 } else { offset_m };
    Ok(Raster { width, values, scale_m, offset_m, bounds: bounds(label, width, height) })
}

fn decoder(sample_type: &str, bits: usize) -> Result<fn(&[u8]) -> f32, String> {
    Ok(match (sample_type.to_ascii_uppercase().as_str(), bits) {
        ("MSB_INTEGER" | "INTEGER" | "SUN_INTEGER", 16) => {
            |b| i16::from_be_bytes([b[0], b[1]]).into()
        }
        ("LSB_INTEGER" | "PC_INTEGER", 16) => |b| i16::from_le_bytes([b[0], b[1]]).into(),
        ("MSB_UNSIGNED_INTEGER" | "UNSIGNED_INTEGER", 16) => {
            |b| u16::from_be_bytes([b[0], b[1]]).into()
        }
        ("LSB_UNSIGNED_INTEGER", 16) => |b| u16::from_le_bytes([b[0], b[1]]).into(),
        ("IEEE_REAL", 32) => |b| f32::from_be_bytes([b[0], b[1], b[2], b[3]]),
        ("PC_REAL", 32) => |b| f32::from_le_bytes([b[0], b[1], b[2], b[3]]),
        _ => {
            return Err(format!(
                "its samples are {bits}-bit {sample_type}; 16-bit integers and 32-bit reals are supported"
            ));
        }
    })
}

fn bounds(label: &Label, width: usize, height: usize) -> Result<Bounds, String> {
    let Some(projection) = label.text(MAP, "MAP_PROJECTION_TYPE") else {
        let global = (width == 2 * height).then_some(Bounds::global(0.0));
        return global.ok_or("the label has no map projection to say where the image lies".into());
    };
    let projection = projection.to_ascii_uppercase().replace('_', " ");
    if !["SIMPLE CYLINDRICAL", "EQUIRECTANGULAR"].contains(&projection.as_str()) {
        return Err(format!(
            "its projection is {projection}; only SIMPLE CYLINDRICAL is supported"
        ));
    }
    let degrees = |key: &str| label.number(MAP, key)?.ok_or(format!("the label has no {key}"));
    let westward = label
        .text(MAP, "POSITIVE_LONGITUDE_DIRECTION")
        .is_some_and(|way| way.eq_ignore_ascii_case("WEST"));
    let sign = if westward { -1.0 } else { 1.0 };
    let west_deg = sign * degrees("WESTERNMOST_LONGITUDE")?;
    let east_deg = sign * degrees("EASTERNMOST_LONGITUDE")?;
    Ok(Bounds {
        north_deg: degrees("MAXIMUM_LATITUDE")?,
        south_deg: degrees("MINIMUM_LATITUDE")?,
        west_deg,
        east_deg: if east_deg <= west_deg { east_deg + 360.0 } else { east_deg },
    })
}
