//! A pinhole camera with square pixels.

use std::ops::Range;

use downrange_math::{Real, Vec3, sin_cos_degrees};

use crate::lanes::{larger, nearest, smaller};

/// Nothing nearer than this is certain to be drawn.
pub(crate) const NEAR_M: f32 = 0.1;

/// A place, and three unit vectors at right angles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub position_m: Vec3,
    pub forward: Vec3,
    pub left: Vec3,
    pub up: Vec3,
}

impl Pose {
    /// Heading is clockwise from north, pitch raises the nose, and roll lowers the right side.
    pub fn from_angles(position_m: Vec3, heading_deg: f64, pitch_deg: f64, roll_deg: f64) -> Self {
        let ((east, north), (sin, cos)) = (sin_cos_degrees(heading_deg), sin_cos_degrees(roll_deg));
        let (forward, left) = (Vec3::new(east, north, 0.0), Vec3::new(-north, east, 0.0));
        let pose = Self { position_m, forward, left, up: forward.cross(left) }.pitched(pitch_deg);
        Self { left: left * cos + pose.up * sin, up: pose.up * cos - left * sin, ..pose }
    }

    /// With the nose raised about its own left axis.
    pub fn pitched(self, pitch_deg: f64) -> Self {
        let ((sin, cos), Self { forward, up, .. }) = (sin_cos_degrees(pitch_deg), self);
        Self { forward: forward * cos + up * sin, up: up * cos - forward * sin, ..self }
    }

    /// The place that lies this far forward, left and up.
    pub fn place_m(&self, local_m: Vec3) -> Vec3 {
        self.position_m + self.forward * local_m.x + self.left * local_m.y + self.up * local_m.z
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub pose: Pose,
    /// From the left edge to the right, and held to between 1 and 160.
    pub field_of_view_deg: f64,
}

/// A point as the camera has it: pixels right of and below the middle of the picture, each
/// multiplied by the third value, its depth in metres. Unlike pixels, these add and scale.
pub(crate) type Seen = [f32; 3];

/// Columns and rows.
pub(crate) type Rectangle = [Range<usize>; 2];

/// A camera with the size of its picture.
pub(crate) struct Lens {
    pub eye_m: Vec3,
    pub focal_px: f32,
    pub size: [usize; 2],
    pub middle_px: [f32; 2],
    /// What a metre east, north and up each add to a [`Seen`].
    pub axes: [Seen; 3],
    /// The ray through the middle, and what a pixel right and a pixel down add to it.
    rays: [[f32; 3]; 3],
}

pub(crate) fn single(vector: Vec3) -> [f32; 3] {
    [vector.x as f32, vector.y as f32, vector.z as f32]
}

impl Lens {
    /// `None` for a camera that is nowhere, or so far out that single precision is useless.
    pub fn new(&Camera { pose, field_of_view_deg }: &Camera, size: [usize; 2]) -> Option<Self> {
        let Pose { position_m, forward, left, up } = pose;
        let is_sound = position_m.length() < 1e7
            && (forward.cross(left).dot(up) - 1.0).abs() < 0.01
            && field_of_view_deg.is_finite();
        let (sin, cos) = sin_cos_degrees(0.5 * field_of_view_deg.at_least(1.0).at_most(160.0));
        let focal_px = 0.5 * size[0] as f64 * cos / sin;
        let rows = [left * -focal_px, up * -focal_px, forward].map(single);
        is_sound.then(|| Self {
            eye_m: position_m,
            focal_px: focal_px as f32,
            size,
            middle_px: size.map(|pixels| 0.5 * pixels as f32),
            axes: [0, 1, 2].map(|axis| rows.map(|row| row[axis])),
            rays: [forward, left * (-1.0 / focal_px), up * (-1.0 / focal_px)].map(single),
        })
    }

    #[inline(always)]
    pub fn see(&self, place_m: Vec3) -> Seen {
        self.see_offset(place_m - self.eye_m)
    }

    #[inline(always)]
    pub fn see_offset(&self, offset_m: Vec3) -> Seen {
        let ([x, y, z], [east, north, up]) = (single(offset_m), self.axes);
        let part = |k: usize| x * east[k] + y * north[k] + z * up[k];
        [part(0), part(1), part(2)]
    }

    /// From the eye through the centre of a pixel, to a depth of one metre.
    #[inline(always)]
    pub fn ray(&self, column: f32, row: f32) -> [f32; 3] {
        let (x, y) = (column + (0.5 - self.middle_px[0]), row + (0.5 - self.middle_px[1]));
        let [ahead, right, down] = self.rays;
        let part = |k: usize| (ahead[k] + y * down[k]) + x * right[k];
        [part(0), part(1), part(2)]
    }

    /// The first column and row whose centres are past a point in front, within the picture.
    #[inline(always)]
    pub fn pixel(&self, [x, y, depth_m]: Seen) -> [i32; 2] {
        let nearness = 1.0 / depth_m;
        let along = |value: f32, middle: f32| {
            nearest(smaller(larger(value * nearness + middle, 0.0), 2.0 * middle))
        };
        [along(x, self.middle_px[0]), along(y, self.middle_px[1])]
    }

    /// The pixels that the hull of some points may cover.
    pub fn cover(&self, points: &[Seen]) -> Rectangle {
        let (mut low, mut high) = ([i32::MAX; 2], [0; 2]);
        let mut include = |point: Seen| {
            let [x, y] = self.pixel(point);
            (low, high) = ([low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]);
        };
        let is_ahead = |point: &&Seen| point[2] >= NEAR_M;
        points.iter().filter(is_ahead).for_each(|&point| include(point));
        for behind in points.iter().filter(|point| !is_ahead(point)) {
            for ahead in points.iter().filter(is_ahead) {
                let share = (NEAR_M - behind[2]) / (ahead[2] - behind[2]);
                let cut = |k: usize| behind[k] + share * (ahead[k] - behind[k]);
                include([cut(0), cut(1), NEAR_M]);
            }
        }
        [0, 1].map(|axis| low[axis].min(high[axis]) as usize..high[axis] as usize)
    }

    /// The corners of a box that is square to the compass.
    pub fn see_box(&self, low_m: Vec3, high_m: Vec3) -> [Seen; 8] {
        let (mut corners, size_m) = ([self.see(low_m); 8], single(high_m - low_m));
        for (axis, count) in [1, 2, 4].into_iter().enumerate() {
            for i in 0..count {
                corners[count + i] = moved(corners[i], self.axes[axis], size_m[axis]);
            }
        }
        corners
    }

    /// The pixels that a box may cover, which reaches this far each way from its middle.
    pub fn cover_around(&self, middle_m: Vec3, reach_m: Vec3) -> Rectangle {
        self.cover(&self.see_box(middle_m - reach_m, middle_m + reach_m))
    }

    /// False only if no part of a ball is in the picture, or it is too far or too small to show.
    pub fn may_show(&self, centre_m: Vec3, radius_m: f64) -> bool {
        let ([x, y, depth_m], radius_m) = (self.see(centre_m), radius_m as f32);
        let within = |value: f32, middle: f32| {
            value.abs() - middle * depth_m < radius_m * (self.focal_px + middle)
        };
        within(x, self.middle_px[0])
            && within(y, self.middle_px[1])
            && radius_m * self.focal_px > 0.2 * depth_m
            && (centre_m - self.eye_m).length() < crate::RANGE_M
    }
}

#[inline(always)]
pub(crate) fn moved(from: Seen, along: Seen, by: f32) -> Seen {
    [from[0] + by * along[0], from[1] + by * along[1], from[2] + by * along[2]]
}
