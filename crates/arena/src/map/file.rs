//! The map file: where the ground comes from, and what stands on it.

use downrange_input::{InputError, Limits, decode_text};
use serde::{Deserialize, Serialize};

use super::{BlindZone, Object, PAD_SIDE_M, Pad, SIZE_M};
use crate::settings::within;

/// JSON. Pads or objects that are left out are placed by `seed`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MapFile {
    #[serde(default = "one")]
    pub format: u64,
    /// Shapes the ground too, unless there is an `elevation`.
    #[serde(default = "one")]
    pub seed: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub elevation: Option<Elevation>,
    /// The level of the water. By default, that of the sea.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub water_m: Option<f64>,
    /// Where objects are placed by the seed, the zone gets light towers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub blind_zone: Option<BlindZone>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pads: Option<Vec<Pad>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub objects: Option<Vec<Object>>,
}

fn one() -> u64 {
    1
}

/// A square of a real elevation file of the Earth.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Elevation {
    /// From the map file's folder.
    pub file: String,
    /// The map's centre. By default, the file's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub latitude_deg: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub longitude_deg: Option<f64>,
}

const ON_MAP: Limits = Limits(0.0, SIZE_M);

impl MapFile {
    pub const FORMAT: u64 = 1;
    pub const MAX_BYTES: usize = 4 << 20;
    pub const MAX_PADS: usize = 2000;
    pub const MAX_OBJECTS: usize = 5000;

    pub fn seeded(seed: u64) -> Self {
        Self {
            format: Self::FORMAT,
            seed,
            elevation: None,
            water_m: None,
            blind_zone: None,
            pads: None,
            objects: None,
        }
    }

    pub fn read(bytes: &[u8]) -> Result<Self, InputError> {
        if bytes.len() > Self::MAX_BYTES {
            let most_mb = Self::MAX_BYTES >> 20;
            return Err(InputError::new(format!("a map file may have at most {most_mb} MB")));
        }
        let file: Self = read_json("map file", &decode_text(bytes)?, Self::FORMAT)?;
        file.check()?;
        Ok(file)
    }

    /// JSON with one pad or object a line.
    pub fn write(&self) -> String {
        let value = serde_json::to_value(self).unwrap_or_default();
        let entries = value.as_object().into_iter().flatten().map(|(key, value)| {
            let Some(items) = value.as_array().filter(|items| !items.is_empty()) else {
                return format!("  \"{key}\": {value}");
            };
            let lines: Vec<_> = items.iter().map(|item| format!("    {item}")).collect();
            format!("  \"{key}\": [\n{}\n  ]", lines.join(",\n"))
        });
        format!("{{\n{}\n}}\n", entries.collect::<Vec<_>>().join(",\n"))
    }

    pub(super) fn check(&self) -> Result<(), InputError> {
        check_format("map file", self.format, Self::FORMAT)?;
        if let Some(Elevation { latitude_deg, longitude_deg, .. }) = self.elevation {
            within("elevation.latitude_deg", latitude_deg.unwrap_or(0.0), Limits(-89.0, 89.0))?;
            within("elevation.longitude_deg", longitude_deg.unwrap_or(0.0), Limits(-180.0, 360.0))?;
        }
        within("water_m", self.water_m.unwrap_or(0.0), Limits(-12_000.0, 9000.0))?;
        if let Some(zone) = self.blind_zone {
            within("blind_zone.x_m", zone.x_m, ON_MAP)?;
            within("blind_zone.y_m", zone.y_m, ON_MAP)?;
            within("blind_zone.radius_m", zone.radius_m, Limits(100.0, 5000.0))?;
        }
        self.pads.as_deref().map_or(Ok(()), |pads| check_pads(pads, self.blind_zone))?;
        self.objects.as_deref().map_or(Ok(()), check_objects)
    }
}

/// Reads JSON whose `format` is looked at first, since a newer one may have any other keys.
pub(crate) fn read_json<T: serde::de::DeserializeOwned>(
    what: &str,
    text: &str,
    newest: u64,
) -> Result<T, InputError> {
    #[derive(Deserialize)]
    struct Header {
        format: u64,
    }
    if !text.trim_start().starts_with('{') {
        return Err(InputError::new(format!("not a {what}: that is a JSON object, in braces")));
    }
    if let Ok(Header { format }) = serde_json::from_str(text) {
        check_format(what, format, newest)?;
    }
    serde_json::from_str(text).map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        InputError::new(format!("not a {what}: {cause}")).at_line(Some(error.line()))
    })
}

fn check_format(what: &str, format: u64, newest: u64) -> Result<(), InputError> {
    if (1..=newest).contains(&format) {
        return Ok(());
    }
    let problem = format!("this version of Downrange reads a {what} of format {newest}");
    Err(InputError::of_key("format", format, problem))
}

pub(super) fn check_pads(pads: &[Pad], zone: Option<BlindZone>) -> Result<(), InputError> {
    within("the number of pads", pads.len() as f64, Limits(2.0, MapFile::MAX_PADS as f64))?;
    let inland = Limits(PAD_SIDE_M, SIZE_M - PAD_SIDE_M);
    for (number, pad) in pads.iter().enumerate() {
        within(&format!("pads[{number}].x_m"), pad.x_m, inland)?;
        within(&format!("pads[{number}].y_m"), pad.y_m, inland)?;
        let near = |other: &Pad| other.distance_m(pad.x_m, pad.y_m) < 2.0 * PAD_SIDE_M;
        if let Some(other) = pads[..number].iter().position(near) {
            let least_m = 2.0 * PAD_SIDE_M;
            let message =
                format!("pads[{other}] and pads[{number}] must be {least_m} m apart or more");
            return Err(InputError::new(message));
        }
    }
    let open = || pads.iter().filter(|pad| !zone.is_some_and(|zone| zone.holds(pad.x_m, pad.y_m)));
    if open().count() < 2 {
        return Err(InputError::new("at least 2 pads must lie outside the blind zone"));
    }
    if !open().any(|pad| pad.fuel) {
        return Err(InputError::new(
            "at least one pad, outside any blind zone, needs \"fuel\": true",
        ));
    }
    Ok(())
}

fn check_objects(objects: &[Object]) -> Result<(), InputError> {
    let most = MapFile::MAX_OBJECTS as f64;
    within("the number of objects", objects.len() as f64, Limits(0.0, most))?;
    for (number, object) in objects.iter().enumerate() {
        let values = [
            ("x_m", object.x_m, ON_MAP),
            ("y_m", object.y_m, ON_MAP),
            ("width_m", object.width_m, Limits(1.0, 300.0)),
            ("length_m", object.length_m.unwrap_or(object.width_m), Limits(1.0, 300.0)),
            ("height_m", object.height_m, Limits(1.0, 500.0)),
            ("heading_deg", object.heading_deg, Limits(-360.0, 360.0)),
        ];
        for (key, value, limits) in values {
            within(&format!("objects[{number}].{key}"), value, limits)?;
        }
    }
    Ok(())
}
