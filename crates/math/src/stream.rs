//! Seeded random streams.

use crate::digest::mix;
use crate::{Digest, Real, Words, ln, sin_cos_turns};

/// A SplitMix64 generator (Steele, Lea and Flood, 2014), keyed by what its draws are for.
///
/// Nothing is shared between streams, so adding or removing one never shifts another's draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stream {
    counter: u64,
}

impl Stream {
    /// The stream for one `purpose` in item `number` (a flight, a generation) under `seed`.
    pub fn new(seed: u64, number: u64, purpose: &str) -> Self {
        Self { counter: Digest::new().word(seed).word(number).text(purpose).value() }
    }

    #[inline(always)]
    pub fn word(&mut self) -> u64 {
        self.counter = self.counter.wrapping_add(0x9e37_79b9_7f4a_7c15);
        mix(self.counter)
    }

    /// Uniform in [0, 1).
    #[inline(always)]
    pub fn uniform(&mut self) -> f64 {
        (self.word() >> 11) as i64 as f64 / (1u64 << 53) as f64
    }

    /// Uniform from `low` to `high`.
    #[inline]
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.uniform()
    }

    /// Uniform in `0..count`.
    pub fn index(&mut self, count: usize) -> usize {
        ((u128::from(self.word()) * count as u128) >> 64) as usize
    }

    /// True with this probability.
    pub fn chance(&mut self, probability: f64) -> bool {
        self.uniform() < probability
    }

    /// Standard normal.
    pub fn normal(&mut self) -> f64 {
        normal_pair(0.0, self).0
    }
}

impl Words for Stream {
    fn swap_words(&mut self, swap: &mut dyn FnMut(u64) -> u64) {
        self.counter = swap(self.counter);
    }
}

/// Two independent standard normal draws in each lane (Box and Muller, 1958).
#[inline(always)]
pub fn normal_pair<R: Real>(like: R, streams: &mut R::Streams) -> (R, R) {
    let radius = (ln(like.uniform(streams).complement()) * -2.0).sqrt();
    let (sin, cos) = sin_cos_turns(like.uniform(streams));
    (radius * cos, radius * sin)
}
