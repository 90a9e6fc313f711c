//! What can happen on the way.

use std::fmt;

use downrange_input::show_number;

/// Two bodies touched, and became one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Collision {
    /// From the start.
    pub elapsed_s: f64,
    /// The heavier, which keeps its name.
    pub survivor: String,
    /// The lighter.
    pub absorbed: String,
    /// Of one against the other.
    pub speed_m_s: f64,
}

/// The motion cannot be followed any further.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Singularity {
    /// From the start.
    pub elapsed_s: f64,
    /// The pair that was changing fastest.
    pub bodies: [String; 2],
}

impl fmt::Display for Singularity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let ([first, second], time) = (&self.bodies, rounded(self.elapsed_s));
        write!(
            f,
            "`{first}` and `{second}` meet {time} s from the start, too closely to follow. Give \
             them radii, so that they merge"
        )
    }
}

impl std::error::Error for Singularity {}

/// A reason not to trust the result.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Warning {
    /// A fixed step was too long for the motion.
    #[non_exhaustive]
    StepTooLong {
        /// When it first was, from the start.
        elapsed_s: f64,
        /// The step.
        step_s: f64,
        /// The pair that was changing fastest.
        bodies: [String; 2],
    },
    /// The energy has changed by this share.
    EnergyLost(f64),
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::StepTooLong { elapsed_s, step_s, bodies: [first, second] } => write!(
                f,
                "the fixed step of {} s is too long for `{first}` and `{second}` from {} s on, so \
                 the orbits may be wrong. Use the default integrator, or a shorter step",
                rounded(*step_s),
                rounded(*elapsed_s)
            ),
            Self::EnergyLost(share) => write!(
                f,
                "the energy has changed by {share:.1e} of itself, so the orbits are no more \
                 accurate than that"
            ),
        }
    }
}

/// To six digits.
fn rounded(value: f64) -> String {
    show_number(format!("{value:.5e}").parse().unwrap_or(value))
}
