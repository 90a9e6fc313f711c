//! How a system is to be integrated.

use downrange_math::InstructionSet;

/// The method that moves the bodies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Integrator {
    /// Quinlan-Tremaine while the motion is smooth, and the adaptive method while it is not.
    #[default]
    Auto,
    /// Gauss-Radau of order 15, with steps that follow the closest pair.
    Adaptive,
    /// Symmetric multistep of order 12, with a fixed step.
    QuinlanTremaine,
    /// Multistep of order 9, with a fixed step.
    Stormer,
    /// Order 2, with a fixed step.
    Leapfrog,
}

impl Integrator {
    /// Every integrator.
    pub const ALL: &[Self] =
        &[Self::Auto, Self::Adaptive, Self::QuinlanTremaine, Self::Stormer, Self::Leapfrog];

    /// As on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Adaptive => "adaptive",
            Self::QuinlanTremaine => "quinlan-tremaine",
            Self::Stormer => "stormer",
            Self::Leapfrog => "leapfrog",
        }
    }
}

/// The choices for a [`Motion`](crate::Motion).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// `Auto` by default.
    pub integrator: Integrator,
    /// The step of a fixed-step method, or the longest of `Auto` and `Adaptive`. By default it is
    /// chosen from the system.
    pub step_s: Option<f64>,
    /// They change the speed, and never the result.
    pub instructions: InstructionSet,
}

impl Default for Settings {
    fn default() -> Self {
        Self { integrator: Integrator::Auto, step_s: None, instructions: InstructionSet::fastest() }
    }
}
