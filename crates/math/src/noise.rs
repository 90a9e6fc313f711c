//! Seeded simplex noise in three dimensions (Perlin, 2001).

use crate::digest::mix;
use crate::{Digest, Real, Vec3};

const CHANNELS: usize = 4;

/// 1.5 x 2^52. Adding it rounds to a whole number, and leaves that in the mantissa's low bits.
const ROUNDER: f64 = 6_755_399_441_055_744.0;

/// Odd multipliers that spread each lattice coordinate over the whole word.
const SPREAD: [u64; 3] = [0x9e37_79b9_7f4a_7c15, 0xc2b2_ae3d_27d4_eb4f, 0x1656_67b1_9e37_79f9];

/// Unit vectors by entry, axis and channel. They come in opposite pairs, so the mean is zero.
static GRADIENTS: [[[f64; CHANNELS]; 3]; 64] = gradients();

const fn gradients() -> [[[f64; CHANNELS]; 3]; 64] {
    let mut table = [[[0.0; CHANNELS]; 3]; 64];
    let (mut filled, mut draw) = (0, 0);
    while filled < 32 * CHANNELS {
        draw += 1;
        let word = mix(draw);
        let v = [word as i16 as f64, (word >> 16) as i16 as f64, (word >> 32) as i16 as f64];
        let squared = v[0] * v[0] + v[1] * v[1] + v[2] * v[2];
        if squared > 1e9 || squared < 1e8 {
            continue;
        }
        // Newton's method, because `sqrt` is not available in constants.
        let (mut length, mut step) = (2e4, 0);
        while step < 8 {
            length = 0.5 * (length + squared / length);
            step += 1;
        }
        let mut axis = 0;
        while axis < 3 {
            table[filled / CHANNELS][axis][filled % CHANNELS] = v[axis] / length;
            table[filled / CHANNELS + 32][axis][filled % CHANNELS] = -v[axis] / length;
            axis += 1;
        }
        filled += 1;
    }
    table
}

/// Smooth random fields with features about one unit wide, within ±1, with a deviation near 0.4.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Noise {
    key: u64,
}

impl Noise {
    pub fn new(seed: u64, purpose: &str) -> Self {
        Self { key: Digest::new().word(seed).text(purpose).value() }
    }

    /// The first of [`Noise::channels`].
    #[inline]
    pub fn at(self, point: Vec3) -> f64 {
        self.channels(point)[0]
    }

    /// Four independent fields, for little more than the cost of one.
    #[inline(always)]
    pub fn channels(self, point: Vec3) -> [f64; CHANNELS] {
        let skew = (point.x + point.y + point.z) * (1.0 / 3.0) - 0.5;
        let shifted = [point.x, point.y, point.z].map(|p| (p + skew) + ROUNDER);
        let [i, j, k] = shifted.map(|s| s - ROUNDER);
        let unskew = (i + j + k) * (1.0 / 6.0);
        let [x, y, z] = [point.x - i + unskew, point.y - j + unskew, point.z - k + unskew];
        let cell = (0..3).fold(self.key, |sum, axis| {
            sum.wrapping_add(shifted[axis].to_bits().wrapping_mul(SPREAD[axis]))
        });

        let mut sum = [0.0; CHANNELS];
        let mut add_corner = |step: [bool; 3], unskew: f64| {
            let hash = (0..3)
                .fold(cell, |sum, axis| sum.wrapping_add(u64::from(step[axis]) * SPREAD[axis]));
            let hash = (hash ^ (hash >> 32)).wrapping_mul(0xd6e8_feb8_6659_fd93);
            let [gx, gy, gz] = &GRADIENTS[(hash >> 58) as usize];
            let [sx, sy, sz] = step.map(|step| [unskew, unskew - 1.0][usize::from(step)]);
            let (x, y, z) = (x + sx, y + sy, z + sz);
            let weight = (0.5 - x * x - y * y - z * z).at_least(0.0).squared().squared();
            for channel in 0..CHANNELS {
                sum[channel] += weight * (gx[channel] * x + gy[channel] * y + gz[channel] * z);
            }
        };
        // The order of the offsets picks one of the cell's six tetrahedra.
        let (xy, yz, xz) = (x >= y, y >= z, x >= z);
        add_corner([false; 3], 0.0);
        add_corner([xy & xz, !xy & yz, !xz & !yz], 1.0 / 6.0);
        add_corner([xy | xz, !xy | yz, !xz | !yz], 1.0 / 3.0);
        add_corner([true; 3], 0.5);
        sum.map(|value| value * 107.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Stream;

    #[test]
    fn channels_are_bounded_centred_continuous_and_unrelated() {
        let (noise, mut stream) = (Noise::new(1, "test"), Stream::new(1, 0, "points"));
        let (count, mut sum, mut squares, mut products) = (100_000, 0.0, 0.0, 0.0);
        for _ in 0..count {
            let point = Vec3::from([(); 3].map(|()| stream.between(-500.0, 500.0)));
            let here = noise.channels(point);
            assert!(here.iter().all(|value| value.abs() <= 1.0));
            assert!((noise.at(point + Vec3::new(1e-3, 0.0, 0.0)) - here[0]).abs() < 8e-3);
            sum += here[0];
            squares += here[0] * here[0];
            products += here[0] * here[1];
        }
        assert!((sum / f64::from(count)).abs() < 0.01);
        assert!(((squares / f64::from(count)).sqrt() - 0.4).abs() < 0.05);
        assert!((products / squares).abs() < 0.2);
    }
}
