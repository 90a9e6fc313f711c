//! Vectors in space.

use std::ops::{Add, Mul, Neg, Sub};

use crate::{Real, per_lane};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vec3<R = f64> {
    pub x: R,
    pub y: R,
    pub z: R,
}

per_lane!(Vec3 { x, y, z });

impl<R: Real> Vec3<R> {
    #[inline(always)]
    pub const fn new(x: R, y: R, z: R) -> Self {
        Self { x, y, z }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> R {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    #[inline(always)]
    pub fn length_squared(self) -> R {
        self.dot(self)
    }

    #[inline(always)]
    pub fn length(self) -> R {
        self.length_squared().sqrt()
    }

    /// The same direction at length 1. Zero stays zero.
    #[inline(always)]
    pub fn unit(self) -> Self {
        self * self.length().at_least(1e-150).inverse()
    }

    /// The part at right angles to the unit vector `axis`.
    #[inline(always)]
    pub fn across(self, axis: Self) -> Self {
        self - axis * self.dot(axis)
    }

    /// `if mask { yes } else { no }`, lane by lane.
    #[doc(hidden)]
    #[inline(always)]
    pub fn select(mask: R::Mask, yes: Self, no: Self) -> Self {
        Self::new(
            R::blend(mask, yes.x, no.x),
            R::blend(mask, yes.y, no.y),
            R::blend(mask, yes.z, no.z),
        )
    }
}

impl Vec3 {
    pub const ZERO: Self = Self::new(0.0, 0.0, 0.0);
}

impl From<[f64; 3]> for Vec3 {
    fn from([x, y, z]: [f64; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<Vec3> for [f64; 3] {
    fn from(vector: Vec3) -> Self {
        [vector.x, vector.y, vector.z]
    }
}

impl<R: Real> Add for Vec3<R> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl<R: Real> Sub for Vec3<R> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl<R: Real> Neg for Vec3<R> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y, -self.z)
    }
}

/// Scaling, by a value for each lane or by a constant.
impl<R: Real + Mul<T, Output = R>, T: Copy> Mul<T> for Vec3<R> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: T) -> Self {
        Self::new(self.x * factor, self.y * factor, self.z * factor)
    }
}
