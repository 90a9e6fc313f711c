//! A 64-bit fingerprint of exact values. It shows that two runs agree; it is not cryptographic.

use std::fmt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Digest(u64);

/// The SplitMix64 finaliser: a bijection in which each input bit flips half of the output.
#[inline(always)]
pub(crate) const fn mix(word: u64) -> u64 {
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

impl Digest {
    pub const fn new() -> Self {
        Self(0)
    }

    #[must_use]
    #[inline]
    pub const fn word(self, word: u64) -> Self {
        Self(mix(self.0.wrapping_add(0x2545_f491_4f6c_dd1d) ^ word))
    }

    /// All NaNs count as one, since platforms differ in their bits.
    #[must_use]
    #[inline]
    pub fn real(self, value: f64) -> Self {
        self.word(if value.is_nan() { u64::MAX } else { value.to_bits() })
    }

    #[must_use]
    pub fn text(self, text: &str) -> Self {
        text.as_bytes().chunks(8).fold(self.word(text.len() as u64), |digest, chunk| {
            digest.word(chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)))
        })
    }

    /// Joins the digests of parts in a way that their order and grouping cannot affect.
    #[must_use]
    pub const fn merged(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }

    pub const fn of_value(value: u64) -> Self {
        Self(value)
    }

    pub const fn value(self) -> u64 {
        self.0
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}
