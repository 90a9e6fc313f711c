//! What stands on the ground.

use downrange_math::{Real, sin_cos_degrees};
use serde::{Deserialize, Serialize};

/// A pad is a square deck, with its sides north-south and east-west, and solid down to the ground.
pub const PAD_SIDE_M: f64 = 30.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pad {
    pub x_m: f64,
    pub y_m: f64,
    /// The deck's level. It is worked out from the ground, whatever a file says.
    #[serde(default)]
    pub z_m: f64,
    /// Whether a craft that stands here is refuelled.
    #[serde(default)]
    pub fuel: bool,
}

impl Pad {
    pub fn distance_m(&self, x_m: f64, y_m: f64) -> f64 {
        level_distance_m([self.x_m, self.y_m], [x_m, y_m])
    }

    pub fn holds(&self, x_m: f64, y_m: f64) -> bool {
        (x_m - self.x_m).abs().at_least((y_m - self.y_m).abs()) <= PAD_SIDE_M / 2.0
    }
}

/// A landmark: an upright box or cylinder, solid from below the ground to `z_m + height_m`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Object {
    pub kind: ObjectKind,
    pub x_m: f64,
    pub y_m: f64,
    /// The ground or water at its centre. It is worked out, whatever a file says.
    #[serde(default)]
    pub z_m: f64,
    /// A cylinder's diameter, or a box's side across its heading.
    pub width_m: f64,
    /// A box's side along its heading. By default, its width.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub length_m: Option<f64>,
    pub height_m: f64,
    #[serde(default)]
    pub heading_deg: f64,
    /// Red, green and blue, in sRGB.
    #[serde(default = "grey")]
    pub colour: [u8; 3],
}

fn grey() -> [u8; 3] {
    [180; 3]
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ObjectKind {
    /// A box.
    Building,
    /// A cylinder.
    Tower,
    /// A cylinder that shines in its colour. Every helicopter is told where these stand.
    Light,
}

impl Object {
    /// Across and along its heading.
    pub fn sides_m(&self) -> [f64; 2] {
        let length_m = self.length_m.filter(|_| self.kind == ObjectKind::Building);
        [self.width_m, length_m.unwrap_or(self.width_m)]
    }

    pub fn top_m(&self) -> f64 {
        self.z_m + self.height_m
    }

    /// How far it reaches from its centre, east-west and north-south.
    pub fn reach_m(&self) -> [f64; 2] {
        let [across_m, along_m] = self.sides_m().map(|side_m| side_m / 2.0);
        if self.kind != ObjectKind::Building {
            return [across_m; 2];
        }
        let (sin, cos) = sin_cos_degrees(self.heading_deg);
        let (sin, cos) = (sin.abs(), cos.abs());
        [across_m * cos + along_m * sin, across_m * sin + along_m * cos]
    }

    /// Whether it leaves too little room to land on `pad`.
    pub(super) fn crowds(&self, pad: &Pad) -> bool {
        let [east_m, north_m] = self.reach_m().map(|reach_m| reach_m + PAD_SIDE_M / 2.0 + 10.0);
        (self.x_m - pad.x_m).abs() < east_m && (self.y_m - pad.y_m).abs() < north_m
    }
}

/// A circle in which, at any height, there is no radar and no position fix.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BlindZone {
    pub x_m: f64,
    pub y_m: f64,
    pub radius_m: f64,
}

impl BlindZone {
    /// For a front end's switch that asks for a zone without saying where.
    pub const USUAL: Self = Self { x_m: 11_500.0, y_m: 4500.0, radius_m: 1500.0 };

    pub fn holds(&self, x_m: f64, y_m: f64) -> bool {
        (x_m - self.x_m).squared() + (y_m - self.y_m).squared() < self.radius_m.squared()
    }
}

pub(crate) fn level_distance_m(from_m: [f64; 2], to_m: [f64; 2]) -> f64 {
    ((to_m[0] - from_m[0]).squared() + (to_m[1] - from_m[1]).squared()).sqrt()
}
