//! The values that one gene may take.

use downrange_math::{Real, exp, ln};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    Linear,
    /// Equal ratios count as equal distances. Needs `low > 0`.
    Logarithmic,
}

/// Finite bounds, both included, with `low <= high`. Equal bounds fix the gene.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub low: f64,
    pub high: f64,
    pub scale: Scale,
}

impl Range {
    pub const fn linear(low: f64, high: f64) -> Self {
        Self { low, high, scale: Scale::Linear }
    }

    pub const fn logarithmic(low: f64, high: f64) -> Self {
        Self { low, high, scale: Scale::Logarithmic }
    }

    /// The nearest value in the range; `low` for NaN.
    pub fn clamp(&self, value: f64) -> f64 {
        value.at_least(self.low).at_most(self.high)
    }

    /// Where `value` lies, from 0 at `low` to 1 at `high`. Always 0 for a fixed gene.
    pub fn to_unit(&self, value: f64) -> f64 {
        let [low, value, high] = [self.low, self.clamp(value), self.high].map(|v| self.scaled(v));
        // A fixed gene's 0 / 0 falls to the floor.
        ((value - low) / (high - low)).at_least(0.0).at_most(1.0)
    }

    /// The inverse of [`Self::to_unit`]. It gives the bounds exactly, at 0 and 1 and beyond.
    pub fn from_unit(&self, unit: f64) -> f64 {
        if unit >= 1.0 {
            return self.high;
        }
        let offset = unit.at_least(0.0) * (self.scaled(self.high) - self.scaled(self.low));
        self.clamp(match self.scale {
            Scale::Linear => self.low + offset,
            Scale::Logarithmic => self.low * exp(offset),
        })
    }

    pub(crate) fn is_free(&self) -> bool {
        self.low < self.high
    }

    fn scaled(&self, value: f64) -> f64 {
        match self.scale {
            Scale::Linear => value,
            Scale::Logarithmic => ln(value),
        }
    }
}
