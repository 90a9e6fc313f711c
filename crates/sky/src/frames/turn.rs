//! Rotations in extended precision.

use downrange_math::{Vec3, sin_cos_degrees};

use super::Offset;

/// The binary places of a matrix entry.
const PLACES: u32 = 126;
const ONE: i128 = 1 << PLACES;

/// A rotation, which takes a frame's own axes to those of its parent.
///
/// Any quaternion of whole numbers gives an exact rotation with rational entries. Those are kept
/// to 2⁻¹²⁶, so lengths survive however roughly the angle itself was known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    rows: [[i128; 3]; 3],
}

impl Turn {
    pub const NONE: Self = Self { rows: [[ONE, 0, 0], [0, ONE, 0], [0, 0, ONE]] };
    /// Of each part of a quaternion.
    pub const LARGEST_PART: i64 = 1 << 61;

    /// From w, x, y and z, of any length. `None` if all are 0, or one is over the limit.
    pub fn of_quaternion(parts: [i64; 4]) -> Option<Self> {
        let fits = parts.iter().all(|part| part.unsigned_abs() <= Self::LARGEST_PART as u64);
        if !fits || parts == [0; 4] {
            return None;
        }
        let [w, x, y, z] = parts.map(i128::from);
        let norm = w * w + x * x + y * y + z * z;
        let rows = [
            [norm - 2 * (y * y + z * z), 2 * (x * y - w * z), 2 * (x * z + w * y)],
            [2 * (x * y + w * z), norm - 2 * (x * x + z * z), 2 * (y * z - w * x)],
            [2 * (x * z - w * y), 2 * (y * z + w * x), norm - 2 * (x * x + y * y)],
        ];
        Some(Self { rows: rows.map(|row| row.map(|entry| fraction(entry, norm))) })
    }

    /// Euler's angles: about z, then about the new x, then about the new z.
    pub fn of_angles(node_deg: f64, tilt_deg: f64, spin_deg: f64) -> Self {
        let (tilt_sin, tilt_cos) = sin_cos_degrees(tilt_deg / 2.0);
        let (sum_sin, sum_cos) = sin_cos_degrees((node_deg + spin_deg) / 2.0);
        let (gap_sin, gap_cos) = sin_cos_degrees((node_deg - spin_deg) / 2.0);
        let parts =
            [tilt_cos * sum_cos, tilt_sin * gap_cos, tilt_sin * gap_sin, tilt_cos * sum_sin];
        Self::of_quaternion(parts.map(|part| (part * (1u64 << 60) as f64) as i64))
            .unwrap_or(Self::NONE)
    }

    pub fn inverse(self) -> Self {
        Self { rows: [0, 1, 2].map(|column| self.rows.map(|row| row[column])) }
    }

    pub fn apply(&self, offset: Offset) -> Offset {
        if *self == Self::NONE {
            return offset;
        }
        Offset(self.rows.map(|row| (0..3).map(|axis| scaled(offset.0[axis], row[axis])).sum()))
    }

    /// In doubles, which are enough for a direction or a velocity.
    pub fn direct(&self, vector: Vec3) -> Vec3 {
        let row_of = |row: [i128; 3]| Vec3::from(row.map(|entry| entry as f64 / ONE as f64));
        self.rows.map(|row| row_of(row).dot(vector)).into()
    }
}

/// `above / below` to `PLACES` places, by long division. It must lie within ±1.
fn fraction(above: i128, below: i128) -> i128 {
    let (mut quotient, mut rest) = (0, above.abs());
    for _ in 0..=PLACES {
        let digit = i128::from(rest >= below);
        quotient = 2 * quotient + digit;
        rest = 2 * (rest - digit * below);
    }
    quotient * above.signum()
}

/// `value` times a matrix entry, to the nearest whole number.
fn scaled(value: i128, entry: i128) -> i128 {
    const LOW: u128 = u64::MAX as u128;
    let (a, b) = (value.unsigned_abs(), entry.unsigned_abs());
    let (a_high, a_low, b_high, b_low) = (a >> 64, a & LOW, b >> 64, b & LOW);
    // The product is high 2¹²⁸ + middle 2⁶⁴, and 64 bits that cannot change the rounding.
    let middle = a_high * b_low + a_low * b_high + ((a_low * b_low) >> 64);
    let rounded = (middle + (1 << (PLACES - 65))) >> (PLACES - 64);
    let size = ((a_high * b_high) << (128 - PLACES)) + rounded;
    size as i128 * value.signum() * entry.signum()
}
