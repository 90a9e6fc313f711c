//! Ground and cameras for the tests, with geometry that shares nothing with the renderer's.

use std::sync::Arc;

use downrange_math::{Vec3, cos, sin, tan};
use downrange_raster::{Camera, Frame, Landscape, Pose, Scene};
use downrange_terrain::flat::Heightfield;

pub const SIZE: [usize; 2] = [320, 240];
const FIELD_OF_VIEW_DEG: f64 = 80.0;

pub fn landscape(field: &Heightfield, water_m: f64) -> Landscape {
    Landscape::new(Arc::new(field.clone()), water_m)
}

#[derive(Clone, Copy, Debug)]
pub struct Sight {
    pub eye_m: Vec3,
    /// Heading, pitch and roll.
    pub angles_deg: [f64; 3],
}

pub fn focal_px() -> f64 {
    160.0 / tan((FIELD_OF_VIEW_DEG / 2.0).to_radians())
}

impl Sight {
    pub fn draw(&self, land: &Landscape, scene: &Scene) -> Frame {
        let (mut frame, [heading, pitch, roll]) = (Frame::new(SIZE[0], SIZE[1]), self.angles_deg);
        let pose = Pose::from_angles(self.eye_m, heading, pitch, roll);
        frame.draw(land, &Camera { pose, field_of_view_deg: FIELD_OF_VIEW_DEG }, scene);
        frame
    }

    /// Through a place in the picture to a depth of 1, by the textbook's three turns of an
    /// aircraft's axes (forward, right, down) into north, east and down.
    pub fn ray(&self, x_px: f64, y_px: f64) -> Vec3 {
        let turn = |a: f64, b: f64, deg: f64| {
            let (sin, cos) = (sin(deg.to_radians()), cos(deg.to_radians()));
            (a * cos - b * sin, a * sin + b * cos)
        };
        let [heading, pitch, roll] = self.angles_deg;
        let (right, down) = turn((x_px - 160.0) / focal_px(), (y_px - 120.0) / focal_px(), roll);
        let (down, forward) = turn(down, 1.0, pitch);
        let (north, east) = turn(forward, right, heading);
        Vec3::new(east, north, -down)
    }
}

/// The columns and rows of the pixels that pass a test.
pub fn find(rgb: &[u8], test: impl Fn([u8; 3]) -> bool) -> Vec<[usize; 2]> {
    let found = rgb.as_chunks().0.iter().enumerate().filter(|(_, pixel)| test(**pixel));
    found.map(|(index, _)| [index % SIZE[0], index / SIZE[0]]).collect()
}
