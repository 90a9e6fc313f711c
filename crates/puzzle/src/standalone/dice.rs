//! Seeded random numbers: SplitMix64, by Steele, Lea and Flood.

#[derive(Clone, Debug)]
pub struct Dice(u64);

impl Dice {
    /// Each `number` gives another sequence for the same `seed`.
    pub fn new(seed: u64, number: u64) -> Self {
        Self(Self(Self(seed).bits() ^ number).bits())
    }

    #[inline(always)]
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ (mixed >> 31)
    }

    #[inline(always)]
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * ((self.bits() >> 11) as i64 as f64 / (1u64 << 53) as f64)
    }

    /// From 0 to `count - 1`.
    #[inline(always)]
    pub fn below(&mut self, count: usize) -> usize {
        (((self.bits() >> 32) * count as u64) >> 32) as usize
    }
}
