//! Moving one flight's values into and out of a lane.

use crate::Stream;

/// A value that holds one [`PerLane::One`] for each lane of `R`.
pub trait PerLane<R>: Sized {
    type One;

    /// `one` in every lane. `like` gives only the vector type.
    fn spread(one: &Self::One, like: R) -> Self;
    fn lane(&self, lane: usize) -> Self::One;
    fn set_lane(&mut self, lane: usize, one: &Self::One);
}

macro_rules! single_lane {
    ($($type:ty),*) => {$(
        impl PerLane<f64> for $type {
            type One = $type;

            #[inline(always)]
            fn spread(one: &$type, _: f64) -> $type {
                *one
            }

            #[inline(always)]
            fn lane(&self, _: usize) -> $type {
                *self
            }

            #[inline(always)]
            fn set_lane(&mut self, _: usize, one: &$type) {
                *self = *one;
            }
        }
    )*};
}

single_lane!(f64, bool, Stream);

/// One lane's value as a fixed number of words, to be saved and put back to the bit.
pub trait Words {
    /// Replaces each word, in order, with what `swap` gives for it.
    fn swap_words(&mut self, swap: &mut dyn FnMut(u64) -> u64);
}

impl Words for f64 {
    fn swap_words(&mut self, swap: &mut dyn FnMut(u64) -> u64) {
        *self = f64::from_bits(swap(self.to_bits()));
    }
}

impl Words for bool {
    fn swap_words(&mut self, swap: &mut dyn FnMut(u64) -> u64) {
        *self = swap(u64::from(*self)) != 0;
    }
}

/// Implements [`PerLane`] and [`Words`] for a struct `Name<R: Real>`, field by field. A field that
/// is left out fails to compile, so nothing can leak from one flight to the next in a refilled lane.
#[macro_export]
macro_rules! per_lane {
    ($name:ident { $($field:ident),* $(,)? }) => {
        impl<R: $crate::Real> $crate::PerLane<R> for $name<R> {
            type One = $name<f64>;

            #[inline(always)]
            fn spread(one: &$name<f64>, like: R) -> Self {
                Self { $($field: $crate::PerLane::<R>::spread(&one.$field, like)),* }
            }

            #[inline]
            fn lane(&self, lane: usize) -> $name<f64> {
                $name { $($field: $crate::PerLane::<R>::lane(&self.$field, lane)),* }
            }

            #[inline]
            fn set_lane(&mut self, lane: usize, one: &$name<f64>) {
                $($crate::PerLane::<R>::set_lane(&mut self.$field, lane, &one.$field);)*
            }
        }

        impl $crate::Words for $name<f64> {
            #[inline]
            fn swap_words(&mut self, swap: &mut dyn FnMut(u64) -> u64) {
                $($crate::Words::swap_words(&mut self.$field, swap);)*
            }
        }
    };
}
