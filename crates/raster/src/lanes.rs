//! Arithmetic on runs of pixels, in forms that the compiler turns into vector instructions.

use std::sync::LazyLock;

use downrange_math::{InstructionSet, Kernel, Real};

/// How many neighbours in a row are shaded together.
pub const RUN: usize = 32;

pub type Run<T = f32> = [T; RUN];

/// Red, green and blue from 0 to 255.
pub type Tint = [f32; 3];

/// 1.5 x 2^23. Adding it rounds to a whole number, and leaves that in the mantissa's low bits.
const ROUNDER: f32 = 12_582_912.0;

/// Runs `work` with the widest vectors there are. It and all it calls must be `#[inline(always)]`.
pub fn vectorised(work: impl FnOnce()) {
    struct Work<F>(F);
    impl<F: FnOnce()> Kernel for Work<F> {
        type Output = ();

        fn run<R: Real>(self, like: R) {
            like.accelerated(self.0);
        }
    }
    static WIDEST: LazyLock<InstructionSet> = LazyLock::new(InstructionSet::fastest);
    WIDEST.run(Work(work));
}

/// A [`Run`] of the value of an expression for each index.
macro_rules! run {
    (|$i:ident| $value:expr) => {{
        let mut values = [Default::default(); $crate::lanes::RUN];
        for ($i, value) in values.iter_mut().enumerate() {
            *value = $value;
        }
        values
    }};
}
pub(crate) use run;

/// `b` if `a` is not a number.
#[inline(always)]
pub fn smaller(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// `b` if `a` is not a number.
#[inline(always)]
pub fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// The larger of two, of which one is not negative. Written back over one of them, [`larger`]
/// becomes a masked store, which is very slow on some processors.
#[inline(always)]
pub fn nearer(a: f32, b: f32) -> f32 {
    f32::from_bits((a.to_bits() as i32).max(b.to_bits() as i32) as u32)
}

#[inline(always)]
pub fn saturate(x: f32) -> f32 {
    smaller(larger(x, 0.0), 1.0)
}

#[inline(always)]
pub fn lerp(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// For values within four million of zero. Unlike `as`, it has a vector form.
#[inline(always)]
pub fn nearest(x: f32) -> i32 {
    (x + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i32
}

/// Whether a value is negative, for any index. Sign bits are the quickest flags to gather.
macro_rules! any_negative {
    (|$i:ident| $value:expr) => {{
        let values: $crate::lanes::Run = $crate::lanes::run!(|$i| $value);
        values.iter().fold(0, |signs, value| signs | value.to_bits()) >> 31 == 1
    }};
}
pub(crate) use any_negative;

#[inline(always)]
pub fn mix(from: Tint, to: Tint, share: f32) -> Tint {
    [lerp(from[0], to[0], share), lerp(from[1], to[1], share), lerp(from[2], to[2], share)]
}

#[inline(always)]
pub fn scaled([red, green, blue]: Tint, factor: f32) -> Tint {
    [red * factor, green * factor, blue * factor]
}

#[inline(always)]
pub fn pack([red, green, blue]: Tint) -> u32 {
    let byte = |value: f32| nearest(smaller(larger(value, 0.0), 255.0)) as u32;
    byte(red) | byte(green) << 8 | byte(blue) << 16
}

#[inline(always)]
pub fn mean_bytes(a: u32, b: u32) -> u32 {
    (a & b) + (((a ^ b) & 0xfefe_fefe) >> 1)
}

#[inline(always)]
pub fn byte(word: u32, index: usize) -> f32 {
    (word >> (8 * index) & 255) as i32 as f32
}

#[inline(always)]
pub fn unpack(word: u32) -> Tint {
    [byte(word, 0), byte(word, 1), byte(word, 2)]
}
