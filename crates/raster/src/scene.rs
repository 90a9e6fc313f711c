//! What there is to see besides the ground.

use downrange_math::Vec3;

use crate::Pose;

/// sRGB.
pub type Rgb = [u8; 3];

#[derive(Clone, Copy, Debug, Default)]
pub struct Scene<'a> {
    pub pads: &'a [Pad],
    pub solids: &'a [Solid],
    pub lights: &'a [Light],
    pub helicopters: &'a [Helicopter],
    /// The helicopter that carries the camera: only its shadow is drawn.
    pub carrier: Option<Pose>,
}

/// A square deck on a plinth, with a coloured ring, and an H and a number that read with north up.
#[derive(Clone, Copy, Debug)]
pub struct Pad {
    /// Of the deck.
    pub centre_m: Vec3,
    pub side_m: f64,
    /// How far down the plinth reaches.
    pub plinth_m: f64,
    pub colour: Rgb,
    pub number: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Box,
    Cylinder,
}

#[derive(Clone, Copy, Debug)]
pub struct Solid {
    pub shape: Shape,
    /// Of the middle of its base.
    pub pose: Pose,
    /// Forwards, across and up.
    pub size_m: [f64; 3],
    pub colour: Rgb,
}

/// A lamp that haze does not dim. Out to the range of sight it is at least 4 pixels wide.
#[derive(Clone, Copy, Debug)]
pub struct Light {
    pub position_m: Vec3,
    pub radius_m: f64,
    pub colour: Rgb,
}

/// About 12 m long and 3.4 m high, with `pose` at its middle.
#[derive(Clone, Copy, Debug)]
pub struct Helicopter {
    pub pose: Pose,
    pub colour: Rgb,
    /// How far the rotor has turned.
    pub rotor_turns: f64,
}
