//! A body's state while it is being integrated.

use downrange_math::Vec3;

/// The position is `base + offset`, never added up. So rounding does not pile up over millions of
/// steps, and a close pair far from the origin keeps all the digits of its separation.
#[derive(Clone, Copy, Debug, Default)]
pub struct Point {
    pub base: Vec3,
    pub offset: Vec3,
    pub velocity: Vec3,
}

impl Point {
    pub fn new(position: Vec3, velocity: Vec3) -> Self {
        Self { base: position, offset: Vec3::ZERO, velocity }
    }

    pub fn position(&self) -> Vec3 {
        self.base + self.offset
    }

    /// The separation from here to there.
    #[inline(always)]
    pub fn to(&self, other: &Self) -> Vec3 {
        (other.base - self.base) + (other.offset - self.offset)
    }

    /// Moves by `large + small`, and leaves in `offset` only what `base` cannot hold.
    #[inline(always)]
    pub fn shift(&mut self, large: Vec3, small: Vec3) {
        let (base, lost) = two_sum(self.base, large);
        (self.base, self.offset) = two_sum(base, lost + (self.offset + small));
    }
}

/// Knuth's exact addition: the rounded sum, and what the rounding lost.
#[inline(always)]
pub fn two_sum<T>(a: T, b: T) -> (T, T)
where
    T: Copy + std::ops::Add<Output = T> + std::ops::Sub<Output = T>,
{
    let sum = a + b;
    let from_b = sum - a;
    (sum, (a - (sum - from_b)) + (b - from_b))
}
