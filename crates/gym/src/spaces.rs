//! The numbers that go to a learner, and those that come back.

use downrange_math::{Real, select};

use crate::Refusal;
use crate::score::decades;

/// One number of an observation.
#[derive(Clone, Debug)]
pub struct Feature {
    /// With the unit that it has before it is scaled.
    pub name: String,
    limits: [f64; 2],
    scale: Scale,
}

#[derive(Clone, Copy, Debug)]
enum Scale {
    /// sign(x) log10(1 + |x|), for what matters from kilometres down to centimetres.
    Decades,
    Times(f64),
}

impl Feature {
    pub(crate) fn wide(name: impl Into<String>, limit: f64) -> Self {
        Self { name: name.into(), limits: [-limit, limit], scale: Scale::Decades }
    }

    /// Scaled so that `unit` comes to 1.
    pub(crate) fn even(name: impl Into<String>, limits: [f64; 2], unit: f64) -> Self {
        Self { name: name.into(), limits, scale: Scale::Times(1.0 / unit) }
    }

    pub(crate) fn share(name: &str) -> Self {
        Self::even(name, [0.0, 1.0], 1.0)
    }

    pub(crate) fn signed_share(name: &str) -> Self {
        Self::even(name, [-1.0, 1.0], 1.0)
    }

    pub(crate) fn unscaled(self) -> Self {
        Self { scale: Scale::Times(1.0), ..self }
    }

    /// No observation is outside these.
    pub fn bounds(&self) -> [f32; 2] {
        self.limits.map(|limit| self.shown(limit) as f32)
    }

    /// Within the bounds for any value, NaN included.
    #[inline(always)]
    pub(crate) fn shown<R: Real>(&self, value: R) -> R {
        let value = value.at_least(self.limits[0]).at_most(self.limits[1]);
        match self.scale {
            Scale::Times(factor) => value * factor,
            Scale::Decades => {
                let size = decades(value.abs() + 1.0);
                select(value.below(0.0), -size, size)
            }
        }
    }
}

/// The parts of an action, by name.
#[derive(Clone, Debug)]
pub enum Actions {
    /// Each from -1 to 1. Anything beyond counts as the limit.
    Levers(Vec<&'static str>),
    /// Each a whole number below its count.
    Choices(Vec<(&'static str, u32)>),
}

impl Actions {
    pub fn names(&self) -> Vec<&'static str> {
        match self {
            Self::Levers(names) => names.clone(),
            Self::Choices(choices) => choices.iter().map(|choice| choice.0).collect(),
        }
    }

    pub fn size(&self) -> usize {
        match self {
            Self::Levers(names) => names.len(),
            Self::Choices(choices) => choices.len(),
        }
    }

    /// A quick look at many actions, with no early exit so that it vectorises.
    pub(crate) fn surely_allows(&self, actions: &[f32]) -> bool {
        matches!(self, Self::Levers(_))
            && actions.iter().fold(true, |so_far, value| so_far & value.is_finite())
    }

    pub(crate) fn check(&self, action: &[f32]) -> Result<(), Refusal> {
        let problem = match self {
            _ if action.len() != self.size() => Some(format!(
                "it has {} numbers, and must have {}: {}",
                action.len(),
                self.size(),
                self.names().join(", ")
            )),
            Self::Levers(names) => (names.iter().zip(action))
                .find(|(_, value)| !value.is_finite())
                .map(|(name, value)| format!("{name} is {value}, and must be a finite number")),
            Self::Choices(choices) => (choices.iter().zip(action))
                .find(|((_, count), value)| {
                    value.fract() != 0.0 || !(0.0..*count as f32).contains(value)
                })
                .map(|((name, count), value)| {
                    format!("{name} is {value}, and must be a whole number from 0 to {}", count - 1)
                }),
        };
        problem.map_or(Ok(()), |problem| Err(Refusal::Input(format!("bad action: {problem}"))))
    }
}

#[inline(always)]
pub(crate) fn lever(value: f32) -> f64 {
    value.clamp(-1.0, 1.0).into()
}
