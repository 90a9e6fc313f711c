//! Elevation files, from their bytes and names.

mod bare;
#[cfg(feature = "images")]
mod geotiff;
mod hgt;
mod label;
mod pds;
#[cfg(feature = "images")]
mod png16;

use crate::{Bounds, ElevationGrid};
use label::Label;

/// Enough for a global grid of 32 samples a degree.
pub const MAX_SAMPLES: usize = 1 << 26;
pub const MAX_FILE_BYTES: usize = 300 << 20;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot read {name}: {cause}")]
pub struct FileError {
    pub name: String,
    pub cause: String,
}

/// A file's contents. Its name may include folders.
#[derive(Clone, Copy, Debug)]
pub struct NamedBytes<'a> {
    pub name: &'a str,
    pub bytes: &'a [u8],
}

/// What the user says about a file. Each overrides what the file says or implies.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ReadOptions {
    /// Metres for each stored unit.
    pub scale_m: Option<f64>,
    /// The elevation of a stored zero.
    pub offset_m: Option<f64>,
    pub bounds: Option<Bounds>,
}

/// Another file to look for in the same folder, in any letter case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Companion {
    /// Without folders.
    pub name: String,
    /// A label needs its image; an image can do without its label.
    pub required: bool,
}

impl Companion {
    pub fn matches(&self, name: &str) -> bool {
        base_name(name).eq_ignore_ascii_case(&self.name)
    }
}

/// What a reader finds: stored values, with NaN for voids, and what they mean.
struct Raster {
    width: usize,
    values: Vec<f32>,
    scale_m: f64,
    offset_m: f64,
    /// Or why the file gives none.
    bounds: Result<Bounds, String>,
}

fn base_name(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name)
}

fn has_extension(name: &str, wanted: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case(wanted))
}

fn check_size(width: usize, height: usize) -> Result<(), String> {
    if width < 2 || height < 2 || width.saturating_mul(height) > MAX_SAMPLES {
        return Err(format!(
            "it is {width} x {height}; 2 x 2 to {MAX_SAMPLES} samples are allowed"
        ));
    }
    Ok(())
}

/// The image that a detached label names, or the label that a bare image may have.
pub fn companion(file: NamedBytes) -> Option<Companion> {
    if let Some(label) = Label::find(file.bytes) {
        let name = base_name(&label.ok()?.image_file()?).to_owned();
        let companion = Companion { name, required: true };
        return (!companion.matches(file.name)).then_some(companion);
    }
    let (stem, _) = base_name(file.name).rsplit_once('.')?;
    has_extension(file.name, "img")
        .then(|| Companion { name: format!("{stem}.lbl"), required: false })
}

/// Reads a grid. `other` is the file that [`companion`] asked for, if it was found.
pub fn read_elevation(
    file: NamedBytes,
    other: Option<NamedBytes>,
    options: &ReadOptions,
) -> Result<ElevationGrid, FileError> {
    let grid = read_raster(file, other).and_then(|mut raster| {
        let scale_m = options.scale_m.unwrap_or(raster.scale_m);
        let offset_m = options.offset_m.unwrap_or(raster.offset_m);
        if !scale_m.is_normal() || !offset_m.is_finite() {
            return Err(format!(
                "a scale of {scale_m} m and an offset of {offset_m} m give no heights"
            ));
        }
        for value in &mut raster.values {
            *value = (f64::from(*value) * scale_m + offset_m) as f32;
        }
        ElevationGrid::new(raster.width, raster.values, options.bounds.map_or(raster.bounds, Ok)?)
    });
    grid.map_err(|cause| FileError { name: file.name.into(), cause })
}

fn read_raster(file: NamedBytes, other: Option<NamedBytes>) -> Result<Raster, String> {
    let NamedBytes { name, bytes } = file;
    if bytes.is_empty() {
        return Err("it is empty".into());
    }
    if bytes.len() > MAX_FILE_BYTES {
        return Err(format!("it is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20));
    }
    if let Some(label) = Label::find(bytes) {
        let image = match companion(file) {
            None => file,
            Some(wanted) => other.ok_or_else(|| {
                format!("it is a label, and its image {} was not found beside it", wanted.name)
            })?,
        };
        return pds::read(&label?, image);
    }
    match bytes {
        #[cfg(feature = "images")]
        [0x89, b'P', b'N', b'G', ..] => png16::read(bytes),
        #[cfg(feature = "images")]
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => geotiff::read(bytes),
        #[cfg(not(feature = "images"))]
        [0x89, b'P', b'N', b'G', ..]
        | [b'I', b'I', 42 | 43, 0, ..]
        | [b'M', b'M', 0, 42 | 43, ..] => Err("this build reads no PNG or GeoTIFF".into()),
        [b'P', b'K', 3, 4, ..] | [0x1f, 0x8b, 8, ..] => {
            Err("it is an archive; unpack it first".into())
        }
        _ if has_extension(name, "hgt") => hgt::read(base_name(name), bytes),
        _ if has_extension(name, "img") => match other {
            None => bare::read(base_name(name), bytes),
            Some(label) => Label::find(label.bytes)
                .unwrap_or(Err("it is not a PDS3 label".into()))
                .and_then(|parsed| pds::read(&parsed, file))
                .map_err(|cause| format!("with the label {}: {cause}", label.name)),
        },
        _ => Err("it is not an elevation file of a known kind: MOLA or LOLA .img, PDS3 label, \
                  SRTM .hgt, 16-bit PNG or GeoTIFF"
            .into()),
    }
}
