//! One picture's buffers, and the order in which it is drawn.

use crate::camera::{Lens, Rectangle};
use crate::lanes::{RUN, Run, larger, mean_bytes, run, vectorised};
use crate::lights::Glow;
use crate::{Camera, Landscape, RANGE_M, Scene, ground, jpeg, pads, shading, shadows, solids};

/// The most pixels that a picture may have either way.
pub const MAX_SIDE: usize = 4096;

/// Row by row from the top, each padded to whole runs.
pub(crate) struct Canvas {
    pub stride: usize,
    /// Red is the low byte.
    pub pixels: Vec<u32>,
    /// 1 over the depth, which varies linearly across a triangle. The sky's is 0.
    pub nearness: Vec<f32>,
}

/// A picture that is drawn again and again.
pub struct Frame {
    size: [usize; 2],
    canvas: Canvas,
    rgb: Vec<u8>,
}

impl Frame {
    /// Each side is held to between 1 and [`MAX_SIDE`].
    pub fn new(width: usize, height: usize) -> Self {
        let [width, height] = [width, height].map(|side| side.clamp(1, MAX_SIDE));
        let stride = width.next_multiple_of(RUN);
        let (pixels, nearness) = (vec![0; stride * height], vec![0.0; stride * height]);
        let canvas = Canvas { stride, pixels, nearness };
        Self { size: [width, height], canvas, rgb: vec![0; 3 * width * height] }
    }

    /// Width and height.
    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    /// The picture is black if the camera's place or direction is not a number.
    pub fn draw(&mut self, land: &Landscape, camera: &Camera, scene: &Scene) {
        let canvas = &mut self.canvas;
        let Some(lens) = &Lens::new(camera, self.size) else {
            canvas.nearness.fill(0.0);
            canvas.pixels.fill(0);
            return self.rgb.fill(0);
        };
        ground::draw(canvas, land, lens);
        shading::draw(canvas, land, lens);
        let find = |light| Glow::find(canvas, &land.field, lens, light);
        let glows: Vec<_> = scene.lights.iter().filter_map(find).collect();
        scene.pads.iter().for_each(|pad| pads::draw(canvas, land, lens, pad));
        for pose in scene.helicopters.iter().map(|craft| &craft.pose).chain(&scene.carrier) {
            shadows::draw(canvas, land, lens, scene.pads, pose);
        }
        solids::draw(canvas, &land.models, lens, scene);
        canvas.soften_skylines();
        glows.iter().for_each(|glow| glow.draw(canvas, lens));

        let rows = self.rgb.chunks_mut(3 * self.size[0]).zip(canvas.pixels.chunks(canvas.stride));
        vectorised(
            #[inline(always)]
            || {
                for (bytes, pixels) in rows {
                    for (bytes, pixel) in bytes.as_chunks_mut().0.iter_mut().zip(pixels) {
                        *bytes = [*pixel as u8, (pixel >> 8) as u8, (pixel >> 16) as u8];
                    }
                }
            },
        );
    }

    /// Three bytes a pixel, row by row from the top.
    pub fn rgb(&self) -> &[u8] {
        &self.rgb
    }

    pub fn jpeg(&self) -> Vec<u8> {
        jpeg::video(&self.canvas, self.size)
    }

    /// How far along the camera's axis the thing in a pixel is. `None` for the sky.
    pub fn depth_m(&self, column: usize, row: usize) -> Option<f64> {
        let nearness = self.canvas.nearness.chunks(self.canvas.stride).nth(row)?.get(column)?;
        Some(1.0 / f64::from(*nearness)).filter(|depth_m| *depth_m < RANGE_M)
    }
}

/// The first column and the row of each run that a rectangle touches.
#[inline(always)]
pub(crate) fn runs_in([columns, rows]: Rectangle) -> impl Iterator<Item = (usize, usize)> {
    let runs = columns.start / RUN..if columns.is_empty() { 0 } else { columns.end.div_ceil(RUN) };
    rows.flat_map(move |row| runs.clone().map(move |run| (run * RUN, row)))
}

impl Canvas {
    #[inline(always)]
    pub fn run_at(&mut self, column: usize, row: usize) -> (&mut Run<u32>, &mut Run) {
        let index = (row * self.stride + column) / RUN;
        (&mut self.pixels.as_chunks_mut().0[index], &mut self.nearness.as_chunks_mut().0[index])
    }

    /// Blends each pixel with those above and below it where the depth jumps, to hide the steps.
    fn soften_skylines(&mut self) {
        let (runs, nearness) = (self.stride / RUN, self.nearness.as_chunks::<RUN>().0);
        let pixels = self.pixels.as_chunks_mut::<RUN>().0;
        let mut row_above = pixels[..runs].to_vec();
        vectorised(
            #[inline(always)]
            || {
                for index in runs..pixels.len() - runs {
                    let (here, below) = (pixels[index], pixels[index + runs]);
                    let above = std::mem::replace(&mut row_above[index % runs], here);
                    let (a, b, c) =
                        (nearness[index - runs], nearness[index], nearness[index + runs]);
                    pixels[index] = run!(|i| {
                        let jumps = (a[i] + c[i] - 2.0 * b[i]).abs() > 0.1 * larger(a[i], c[i]);
                        if jumps {
                            mean_bytes(here[i], mean_bytes(above[i], below[i]))
                        } else {
                            here[i]
                        }
                    });
                }
            },
        );
    }
}
