//! Displacements as wide whole numbers.

use std::ops::{Add, Sub};

use downrange_math::Vec3;

/// A displacement in units of 2⁻³² m, which is a quarter of a nanometre.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Offset(pub [i128; 3]);

impl Offset {
    pub const ZERO: Self = Self([0; 3]);
    /// A metre is 2 to this power of units.
    pub const METRE_BITS: u32 = 32;
    const UNITS_A_METRE: f64 = (1u64 << Self::METRE_BITS) as f64;
    /// Beyond the visible universe, and leaves room to add several.
    const MOST_UNITS: i128 = 1 << 123;

    /// Rounds down, so that a point just short of a cell's border stays short of it.
    pub fn of_metres(vector_m: Vec3) -> Self {
        let units = |metres: f64| (metres * Self::UNITS_A_METRE).floor() as i128;
        Self(
            <[f64; 3]>::from(vector_m).map(|x| units(x).clamp(-Self::MOST_UNITS, Self::MOST_UNITS)),
        )
    }

    /// The nearest doubles.
    pub fn metres(self) -> Vec3 {
        self.0.map(|units| units as f64 / Self::UNITS_A_METRE).into()
    }
}

impl Add for Offset {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self([0, 1, 2].map(|axis| self.0[axis] + other.0[axis]))
    }
}

impl Sub for Offset {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self([0, 1, 2].map(|axis| self.0[axis] - other.0[axis]))
    }
}
