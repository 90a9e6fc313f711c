//! What a pilot sees, and what it may command.

use std::borrow::Cow;

use downrange_math::{Real, Vec3};
use serde::{Deserialize, Serialize};

use crate::{Aim, Rules, ThrottleQueue};

/// Anything that can fly a lander.
pub trait Pilot {
    /// The command for the next step. A fault ends the flight.
    fn command(&mut self, seen: &Observation) -> Result<Command, PilotFault>;

    /// What the pilot was doing at its last command.
    fn status(&self) -> Status;

    /// What it is trying to do, if that is not to land on the scenario's target.
    fn aim(&self) -> Option<Aim> {
        None
    }

    /// What it wants shown beside the flight.
    fn remarks(&self) -> Option<&Remarks> {
        None
    }
}

impl<P: Pilot + ?Sized> Pilot for Box<P> {
    fn command(&mut self, seen: &Observation) -> Result<Command, PilotFault> {
        (**self).command(seen)
    }

    fn status(&self) -> Status {
        (**self).status()
    }

    fn aim(&self) -> Option<Aim> {
        (**self).aim()
    }

    fn remarks(&self) -> Option<&Remarks> {
        (**self).remarks()
    }
}

/// A pilot's own values and words.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Remarks {
    /// The same names all through a flight, each with its value at the last command.
    pub plotted: Vec<(String, Option<f64>)>,
    /// Every line so far.
    pub printed: Vec<String>,
}

impl Remarks {
    /// With nothing printed.
    pub fn new(plotted: Vec<(String, Option<f64>)>) -> Self {
        Self { plotted, printed: Vec::new() }
    }
}

/// A pilot that is plain arithmetic, and so can fly many flights at once.
pub trait Reflex<R: Real> {
    /// Must be `#[inline(always)]`, and treat each lane on its own.
    fn react(&mut self, seen: &Observation<R>) -> Command<R>;
}

/// Why a pilot could give no command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PilotFault(pub String);

/// What a pilot is doing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status {
    /// A few words, such as `landing burn`.
    pub phase: Cow<'static, str>,
    /// What keeps it from doing what it wants, such as an empty tank.
    pub hindrance: Option<&'static str>,
}

impl Status {
    /// A phase with nothing in its way.
    pub fn new(phase: impl Into<Cow<'static, str>>) -> Self {
        Self { phase: phase.into(), hindrance: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ParachuteState {
    /// The vehicle has none.
    None,
    Stowed,
    Open,
    /// It has torn.
    Lost,
}

impl ParachuteState {
    /// All that [`Self::name`] can give.
    pub const NAMES: &[&str] = &["none", "stowed", "open", "lost"];

    pub(crate) fn new(carried: bool, stowed: bool, open: bool) -> Self {
        match (carried, stowed, open) {
            (false, ..) => Self::None,
            (_, true, _) => Self::Stowed,
            (_, _, true) => Self::Open,
            _ => Self::Lost,
        }
    }

    /// As in JSON and CSV.
    pub fn name(self) -> &'static str {
        let name = match self {
            Self::None => "none",
            Self::Stowed => "stowed",
            Self::Open => "open",
            Self::Lost => "lost",
        };
        debug_assert!(Self::NAMES.contains(&name));
        name
    }
}

/// The readings at the start of a step, sensor errors included. Vectors are inertial.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Observation<'a, R: Real = f64> {
    pub time_s: R,
    /// From the planet's centre.
    pub position_m: Vec3<R>,
    pub velocity_m_s: Vec3<R>,
    /// The unit vector away from the planet's centre.
    pub up: Vec3<R>,
    /// Above the datum.
    pub altitude_m: R,
    /// Above the ground.
    pub height_m: R,
    pub descent_rate_m_s: R,
    /// The horizontal velocity over the ground.
    pub drift_m_s: Vec3<R>,
    /// What an accelerometer measured over the last step: thrust and drag, without gravity.
    pub acceleration_m_s2: Vec3<R>,
    /// The unit vector along which the engine pushes.
    pub thrust_direction: Vec3<R>,
    pub fuel_kg: R,
    pub parachute_stowed: R::Mask,
    pub parachute_open: R::Mask,
    /// Whether an open parachute would hold now.
    pub parachute_safe: R::Mask,
    #[doc(hidden)]
    pub queued: &'a ThrottleQueue<R>,
    #[doc(hidden)]
    pub rules: &'a Rules,
}

impl Observation<'_> {
    pub fn parachute(&self) -> ParachuteState {
        let carried = self.rules.nominal.vehicle.has_parachute;
        ParachuteState::new(carried, self.parachute_stowed, self.parachute_open)
    }
}

/// What the lander does for one step.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Command<R: Real = f64> {
    /// Clamped to the engine's limits. 0 or less is off.
    pub throttle: R,
    /// Where to push, inertial.
    pub direction: Vec3<R>,
    /// True opens a stowed parachute. It cannot be stowed again.
    pub parachute: R::Mask,
}

impl<R: Real> Command<R> {
    /// A command with all three parts.
    #[inline(always)]
    pub fn new(throttle: R, direction: Vec3<R>, parachute: R::Mask) -> Self {
        Self { throttle, direction, parachute }
    }
}

impl Command {
    /// The command with a unit direction, or what is wrong with it.
    #[doc(hidden)]
    pub fn checked(self) -> Result<Self, PilotFault> {
        let length = self.direction.length();
        if !self.throttle.is_finite() {
            Err(PilotFault(format!("the pilot gave a throttle of {}", self.throttle)))
        } else if !(1e-100..1e100).contains(&length) {
            let direction = <[f64; 3]>::from(self.direction);
            Err(PilotFault(format!("the pilot gave {direction:?}, which points nowhere")))
        } else if (length - 1.0).abs() > 1e-9 {
            Ok(Self { direction: self.direction.unit(), ..self })
        } else {
            // Left alone, so that a built-in pilot's bits are those of a batch.
            Ok(self)
        }
    }
}
