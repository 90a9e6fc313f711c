//! A picture of the whole planet, in the equirectangular projection.

use downrange_math::Vec3;

use super::Bounds;
use super::pyramid::Pyramid;
use crate::FileError;
use crate::sphere::latitude_longitude_deg;

#[derive(Clone, Debug)]
pub struct ColourMap {
    channels: [Pyramid; 3],
    west_deg: f64,
    step_rad: f64,
}

impl ColourMap {
    pub const MAX_PIXELS: usize = 1 << 28;

    /// Wider pictures are averaged down to this, which holds a map to about 135 MB.
    const KEPT_WIDTH: usize = 4096;

    /// From sRGB pixels, three bytes each, north first. `name` is for the error.
    pub fn new(
        name: &str,
        [width, height]: [usize; 2],
        rgb: &[u8],
        centre_longitude_deg: f64,
    ) -> Result<Self, FileError> {
        let refuse = |cause: String| Err(FileError { name: name.into(), cause });
        if width < 2 || height < 2 || width.saturating_mul(height) > Self::MAX_PIXELS {
            let most = Self::MAX_PIXELS;
            return refuse(format!("it is {width} x {height}; 2 x 2 to {most} pixels are allowed"));
        }
        if rgb.len() != 3 * width * height {
            return refuse(format!("{} bytes are not {width} x {height} RGB pixels", rgb.len()));
        }
        if width.abs_diff(2 * height) > 2 + width / 50 {
            return refuse(format!(
                "it is {width} x {height}, but a map of a whole planet is twice as wide as high"
            ));
        }
        if !(-360.0..=360.0).contains(&centre_longitude_deg) {
            return refuse(format!("its centre longitude, {centre_longitude_deg}, is beyond ±360"));
        }
        let west_deg = centre_longitude_deg - 180.0;
        let shrink = width.div_ceil(Self::KEPT_WIDTH);
        let (kept_width, kept_height) = (width / shrink, height / shrink);
        let channels = [0, 1, 2].map(|channel| {
            let mean = |index: usize| {
                let left = index % kept_width * width / kept_width;
                let top = index / kept_width * height / kept_height;
                let pixel = |i| rgb[3 * ((top + i / shrink) * width + left + i % shrink) + channel];
                (0..shrink * shrink).map(|i| f32::from(pixel(i))).sum::<f32>()
                    / (shrink * shrink) as f32
            };
            let values = (0..kept_width * kept_height).map(mean).collect();
            Pyramid::new(kept_width, values, Bounds::global(west_deg))
        });
        Ok(Self { channels, west_deg, step_rad: std::f64::consts::PI / kept_height as f64 })
    }

    pub(crate) fn step_rad(&self) -> f64 {
        self.step_rad
    }

    /// sRGB from 0 to 255.
    pub(crate) fn sample(&self, up: Vec3, scale_rad: f64) -> Vec3 {
        let (latitude_deg, longitude_deg) = latitude_longitude_deg(up);
        let longitude_deg = self.west_deg + (longitude_deg - self.west_deg).rem_euclid(360.0);
        let sample = |channel: &Pyramid| {
            channel.sample(latitude_deg, longitude_deg, scale_rad / self.step_rad)
        };
        self.channels.each_ref().map(sample).into()
    }
}
