//! What a terrain is made from.

use std::ops::RangeInclusive;
use std::sync::Arc;

use downrange_math::Vec3;

use crate::{ColourMap, ElevationGrid};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Mars,
    Moon,
}

impl Style {
    /// The real body's mean radius.
    pub const fn natural_radius_m(self) -> f64 {
        match self {
            Self::Mars => 3_389_500.0,
            Self::Moon => 1_737_400.0,
        }
    }
}

/// A place that is nearly level out to `radius_m`, and natural again 2.5 times as far out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Site {
    pub direction: Vec3,
    pub radius_m: f64,
}

#[derive(Clone, Debug)]
pub struct Recipe {
    pub style: Style,
    /// Picks the detail. Named places stay where they are.
    pub seed: u64,
    pub radius_m: f64,
    /// Scales relief that is less than a few kilometres wide. 1 is natural.
    pub roughness: f64,
    pub grid: Option<Arc<ElevationGrid>>,
    pub colours: Option<Arc<ColourMap>>,
    pub site: Option<Site>,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("the terrain's {name} is {value}, but must be from {} to {}", allowed.start(), allowed.end())]
pub struct RecipeError {
    pub name: &'static str,
    pub value: f64,
    pub allowed: RangeInclusive<f64>,
}

impl Recipe {
    pub const RADIUS_M: RangeInclusive<f64> = 100.0..=1e9;
    pub const ROUGHNESS: RangeInclusive<f64> = 0.0..=4.0;

    /// The body at its real size and natural roughness.
    pub fn new(style: Style, seed: u64) -> Self {
        let radius_m = style.natural_radius_m();
        Self { style, seed, radius_m, roughness: 1.0, grid: None, colours: None, site: None }
    }

    pub(crate) fn check(&self) -> Result<(), RecipeError> {
        let within = |name, value, allowed: RangeInclusive<f64>| {
            if allowed.contains(&value) {
                Ok(())
            } else {
                Err(RecipeError { name, value, allowed })
            }
        };
        within("radius_m", self.radius_m, Self::RADIUS_M)?;
        within("roughness", self.roughness, Self::ROUGHNESS)?;
        self.site.map_or(Ok(()), |site| {
            within("site radius_m", site.radius_m, 1.0..=self.radius_m)?;
            within("site direction's length", site.direction.length(), 1e-6..=1e12)
        })
    }
}
