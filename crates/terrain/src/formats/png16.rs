//! 16-bit grey PNG. It says nothing of units or place, so the defaults are metres and the globe.

use std::io::Cursor;

use png::{BitDepth, ColorType, Decoder};

use super::{Raster, check_size};
use crate::Bounds;

pub(super) fn read(bytes: &[u8]) -> Result<Raster, String> {
    let damaged = |error| format!("it is a truncated or damaged PNG ({error})");
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let mut reader = decoder.read_info().map_err(damaged)?;
    let (width, height) = (reader.info().width as usize, reader.info().height as usize);
    check_size(width, height)?;
    if reader.output_color_type() != (ColorType::Grayscale, BitDepth::Sixteen) {
        return Err("it is a PNG, but not 16-bit grey; is it a colour map?".into());
    }
    let mut pixels = vec![0; 2 * width * height];
    reader.next_frame(&mut pixels).map_err(damaged)?;
    reader.finish().map_err(damaged)?;
    let values = pixels.as_chunks().0.iter().map(|&pair| u16::from_be_bytes(pair).into()).collect();
    let bounds = (width.abs_diff(2 * height) <= 1).then_some(Bounds::global(-180.0)).ok_or(format!(
        "at {width} x {height} it is not twice as wide as high, like a whole planet; give its bounds"
    ));
    Ok(Raster { width, values, scale_m: 1.0, offset_m: 0.0, bounds })
}
