//! Pictures as JPEG files.

use jpeg_encoder::{ColorType, Encoder, ImageBuffer, JpegColorType, SamplingFactor};

use crate::frame::Canvas;
use crate::lanes::{RUN, Run, mean_bytes, nearest, run, unpack, vectorised};

/// With colour at full resolution. `None` if a side is too long for the format.
pub fn fine(rgb: &[u8], [width, height]: [usize; 2]) -> Option<Vec<u8>> {
    let (width, height, mut bytes) = (width.try_into().ok()?, height.try_into().ok()?, Vec::new());
    let mut encoder = Encoder::new(&mut bytes, 92);
    encoder.set_sampling_factor(SamplingFactor::F_1_1);
    encoder.encode(rgb, width, height, ColorType::Rgb).ok()?;
    Some(bytes)
}

/// With one colour for each 2 x 2 pixels.
pub fn video(canvas: &Canvas, size: [usize; 2]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(size[0] * size[1] / 5);
    let mut encoder = Encoder::new(&mut bytes, 75);
    encoder.set_sampling_factor(SamplingFactor::F_2_2);
    encoder.encode_image(Rows { canvas, size }).expect("a frame has a size that JPEG allows");
    bytes
}

/// The encoder takes the colour of four pixels from the top left one, which would move a light by
/// half a pixel, and its own averaging is slow. So that pixel is given the mean colour here.
struct Rows<'a> {
    canvas: &'a Canvas,
    size: [usize; 2],
}

/// One of JPEG's three components, from weights of red, green and blue (ITU-T T.871).
#[inline(always)]
fn component(pixels: &Run<u32>, [r, g, b]: [f32; 3], offset: f32) -> Run<u8> {
    run!(|i| {
        let [red, green, blue] = unpack(pixels[i]);
        nearest(r * red + g * green + b * blue + offset).min(255) as u8
    })
}

impl ImageBuffer for Rows<'_> {
    fn get_jpeg_color_type(&self) -> JpegColorType {
        JpegColorType::Ycbcr
    }

    fn width(&self) -> u16 {
        self.size[0] as u16
    }

    fn height(&self) -> u16 {
        self.size[1] as u16
    }

    fn fill_buffers(&self, row: u16, [luma, blue, red, _]: &mut [Vec<u8>; 4]) {
        let (Canvas { stride, pixels, .. }, [width, height]) = (self.canvas, self.size);
        let runs = |row: usize| pixels[row.min(height - 1) * stride..][..*stride].as_chunks().0;
        let (row, end) = (usize::from(row), luma.len() + width);
        vectorised(
            #[inline(always)]
            || {
                for (here, below) in runs(row).iter().zip(runs(row + 1)) {
                    luma.extend_from_slice(&component(here, [0.299, 0.587, 0.114], 0.0));
                    // The last row is repeated to fill its block.
                    if row % 2 == 0 || row + 1 == height {
                        let tall: Run<u32> = run!(|i| mean_bytes(here[i], below[i]));
                        let means = run!(|i| mean_bytes(tall[i], tall[(i ^ 1) % RUN]));
                        blue.extend_from_slice(&component(&means, [-0.1687, -0.3313, 0.5], 128.0));
                        red.extend_from_slice(&component(&means, [0.5, -0.4187, -0.0813], 128.0));
                    }
                }
            },
        );
        for buffer in [luma, blue, red] {
            buffer.resize(end, 128);
        }
    }
}
