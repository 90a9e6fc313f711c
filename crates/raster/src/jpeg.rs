//! Pictures as JPEG files.

use jpeg_encoder::{ColorType, Encoder};

/// `None` if a side is too long for the format.
pub fn encode(rgb: &[u8], [width, height]: [usize; 2], quality: u8) -> Option<Vec<u8>> {
    let (width, height) = (width.try_into().ok()?, height.try_into().ok()?);
    let mut bytes = Vec::with_capacity(rgb.len() / 16);
    Encoder::new(&mut bytes, quality).encode(rgb, width, height, ColorType::Rgb).ok()?;
    Some(bytes)
}
