//! GeoTIFF with one band, in degrees or in an equirectangular projection.

use std::io::Cursor;

use downrange_math::sin_cos_degrees;
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::Tag;
use tiff::{ColorType, TiffError};

use super::{MAX_FILE_BYTES, Raster, check_size};
use crate::Bounds;

type Tiff<'a> = Decoder<Cursor<&'a [u8]>>;

const GDAL_METADATA: Tag = Tag::Unknown(42112);

// Keys of the GeoTIFF standard.
const MODEL_TYPE: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
const ANGULAR_UNITS: u16 = 2054;
const SEMI_MAJOR_AXIS: u16 = 2057;
const PROJECTION_METHOD: u16 = 3075;
const LINEAR_UNITS: u16 = 3076;
const STANDARD_PARALLEL: u16 = 3078;
const FALSE_EASTING: u16 = 3082;
const FALSE_NORTHING: u16 = 3083;
const CENTRE_LONGITUDE: u16 = 3088;
const CENTRE_LATITUDE: u16 = 3089;
const VERTICAL_UNITS: u16 = 4099;

fn explain(error: TiffError) -> String {
    match error {
        TiffError::UnsupportedError(what) => {
            format!("it is a TIFF of an unsupported kind ({what})")
        }
        error => format!("it is a truncated or damaged TIFF ({error})"),
    }
}

pub(super) fn read(bytes: &[u8]) -> Result<Raster, String> {
    let mut limits = Limits::default();
    limits.decoding_buffer_size = MAX_FILE_BYTES;
    limits.intermediate_buffer_size = MAX_FILE_BYTES;
    let mut tiff = Decoder::new(Cursor::new(bytes)).map_err(explain)?.with_limits(limits);
    let (width, height) = tiff.dimensions().map_err(explain)?;
    let (width, height) = (width as usize, height as usize);
    check_size(width, height)?;
    let inverted = tiff.get_tag_u32(Tag::PhotometricInterpretation).is_ok_and(|kind| kind == 0);
    if inverted || !matches!(tiff.colortype().map_err(explain)?, ColorType::Gray(16 | 32 | 64)) {
        return Err("it is a TIFF, but not one band of 16 bits or more; is it a colour map?".into());
    }
    let mut values: Vec<f32> = match tiff.read_image().map_err(explain)? {
        DecodingResult::I16(values) => values.into_iter().map(f32::from).collect(),
        DecodingResult::U16(values) => values.into_iter().map(f32::from).collect(),
        DecodingResult::I32(values) => values.into_iter().map(|value| value as f32).collect(),
        DecodingResult::F32(values) => values,
        DecodingResult::F64(values) => values.into_iter().map(|value| value as f32).collect(),
        _ => return Err("its samples are not int16, uint16, int32, float32 or float64".into()),
    };

    let missing =
        text(&mut tiff, Tag::GdalNodata)?.map(|mark| number("nodata", &mark)).transpose()?;
    for value in &mut values {
        if Some(*value) == missing.map(|mark| mark as f32) || *value < -1e37 {
            *value = f32::NAN;
        }
    }
    let metadata = text(&mut tiff, GDAL_METADATA)?.unwrap_or_default();
    let item = |role: &str| {
        let (_, rest) = metadata.split_once(&format!("role=\"{role}\""))?;
        Some(number(role, rest.split_once('>')?.1.split('<').next()?))
    };
    let keys = GeoKeys::read(&mut tiff)?;
    let unit_m = match keys.get(VERTICAL_UNITS) {
        Some(9002.0) => 0.3048,
        Some(9003.0) => 1200.0 / 3937.0,
        _ => 1.0,
    };
    let scale_m = unit_m * item("scale").transpose()?.unwrap_or(1.0);
    let offset_m = unit_m * item("offset").transpose()?.unwrap_or(0.0);
    // An offset the size of a planet turns heights into radii, and heights are what is wanted.
    let offset_m = if offset_m > 100e3 { 0.0 } else { offset_m };
    Ok(Raster { width, values, scale_m, offset_m, bounds: bounds(&mut tiff, &keys, width, height) })
}

fn number(what: &str, text: &str) -> Result<f64, String> {
    let text = text.trim_matches([' ', '\0']);
    text.parse().map_err(|_| format!("its {what} is \"{text}\", not a number"))
}

fn text(tiff: &mut Tiff, tag: Tag) -> Result<Option<String>, String> {
    tiff.find_tag(tag).and_then(|value| value.map(|v| v.into_string()).transpose()).map_err(explain)
}

/// Empty if the tag is absent.
fn reals(tiff: &mut Tiff, tag: Tag) -> Result<Vec<f64>, String> {
    let value = tiff.find_tag(tag).map_err(explain)?;
    value.map_or(Ok(Vec::new()), |value| value.into_f64_vec().map_err(explain))
}

struct GeoKeys {
    directory: Vec<u16>,
    reals: Vec<f64>,
}

impl GeoKeys {
    fn read(tiff: &mut Tiff) -> Result<Self, String> {
        let directory = tiff.find_tag_unsigned_vec(Tag::GeoKeyDirectoryTag).map_err(explain)?;
        let reals = reals(tiff, Tag::GeoDoubleParamsTag)?;
        Ok(Self { directory: directory.unwrap_or_default(), reals })
    }

    fn get(&self, key: u16) -> Option<f64> {
        match *self.directory.as_chunks().0.iter().skip(1).find(|entry| entry[0] == key)? {
            [_, 0, _, value] => Some(value.into()),
            [_, 34736, _, index] => self.reals.get(usize::from(index)).copied(),
            _ => None,
        }
    }
}

fn bounds(tiff: &mut Tiff, keys: &GeoKeys, width: usize, height: usize) -> Result<Bounds, String> {
    let tie = reals(tiff, Tag::ModelTiepointTag)?;
    let scale = reals(tiff, Tag::ModelPixelScaleTag)?;
    let matrix = reals(tiff, Tag::ModelTransformationTag)?;
    let (mut left, mut top, across, down) = match (&tie[..], &scale[..], &matrix[..]) {
        (&[column, row, _, x, y, _], &[across, down, ..], _) => {
            (x - column * across, y + row * down, across, down)
        }
        (_, _, &[across, 0.0, _, x, 0.0, up, _, y, ..]) => (x, y, across, -up),
        _ => {
            return Err("it has no tie point and pixel scale with north up; give its bounds".into());
        }
    };
    // The tie point is at a sample, not at the corner of its cell.
    if keys.get(RASTER_TYPE) == Some(2.0) {
        (left, top) = (left - 0.5 * across, top + 0.5 * down);
    }
    let (right, bottom) = (left + across * width as f64, top - down * height as f64);

    let in_degrees = matches!(keys.get(ANGULAR_UNITS), None | Some(9102.0 | 9122.0 | 32767.0));
    let in_metres = matches!(keys.get(LINEAR_UNITS), None | Some(9001.0));
    match (keys.get(MODEL_TYPE), keys.get(PROJECTION_METHOD), keys.get(SEMI_MAJOR_AXIS)) {
        (None | Some(2.0), _, _) if in_degrees => {
            Ok(Bounds { north_deg: top, south_deg: bottom, west_deg: left, east_deg: right })
        }
        // Equirectangular, as the USGS publishes the planets.
        (Some(1.0), Some(17.0), Some(radius_m)) if in_degrees && in_metres => {
            let key = |key| keys.get(key).unwrap_or(0.0);
            let parallel_m = radius_m * sin_cos_degrees(key(STANDARD_PARALLEL)).1;
            let latitude =
                |y: f64| key(CENTRE_LATITUDE) + ((y - key(FALSE_NORTHING)) / radius_m).to_degrees();
            let longitude = |x: f64| {
                key(CENTRE_LONGITUDE) + ((x - key(FALSE_EASTING)) / parallel_m).to_degrees()
            };
            Ok(Bounds {
                north_deg: latitude(top),
                south_deg: latitude(bottom),
                west_deg: longitude(left),
                east_deg: longitude(right),
            })
        }
        _ => Err("its coordinates are neither degrees nor equirectangular metres; reproject it, \
                  or give its bounds"
            .into()),
    }
}
