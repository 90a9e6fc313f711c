//! Stars, planets and moons that move under their own gravity.
//!
//! ```
//! use downrange_lab::OneThread;
//! use downrange_lab::sky::Sky;
//!
//! let mut sky = Sky::built_in("solar-system")?;
//! sky.advance_to(sky.seconds_until("2001-01-01")?, &OneThread)?;
//! let moon = &sky.bodies()[4];
//! assert_eq!((&*moon.name, moon.primary.as_deref()), ("Moon", Some("Earth")));
//! assert!(sky.energy_error() < 1e-10);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use downrange_sky::{Collision, Integrator, Singularity, Warning};
use downrange_sky::{Hierarchy, Motion, Settings, System, read_date};

use crate::{Digest, Host, InputError, Vec3};

/// A system of bodies on its way through time.
#[derive(Clone)]
pub struct Sky {
    motion: Motion,
    start_s: f64,
}

/// One body at one instant, in the inertial frame of its system.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// Unique in its system.
    pub name: String,
    /// G times its mass.
    pub gm_m3_s2: f64,
    /// Bodies merge when they touch.
    pub radius_m: f64,
    /// From the origin.
    pub position_m: Vec3,
    /// Against the origin.
    pub velocity_m_s: Vec3,
    /// What it orbits: a body's name, or words such as `barycentre of A and B`.
    pub primary: Option<String>,
    /// Of that orbit, were no other body to pull.
    pub period_s: Option<f64>,
}

impl Sky {
    /// One of those that `downrange sky systems` lists.
    pub fn built_in(name: &str) -> Result<Self, InputError> {
        Self::new(&System::built_in(name)?, Settings::default())
    }

    /// From the text of a system in CSV or TOML, or of Horizons exports one after another.
    pub fn read(text: &str) -> Result<Self, InputError> {
        Self::new(&System::read(text)?, Settings::default())
    }

    fn new(system: &System, settings: Settings) -> Result<Self, InputError> {
        Ok(Self { motion: Motion::new(system, settings)?, start_s: system.epoch_s })
    }

    /// Starts afresh from the present state, with this method. Without a step, one is chosen.
    pub fn restarted(
        &self,
        integrator: Integrator,
        step_s: Option<f64>,
    ) -> Result<Self, InputError> {
        Self::new(&self.motion.system(), Settings { integrator, step_s, ..Settings::default() })
    }

    /// The time from the start to a date such as `2050-01-01`, in TDB unless it ends in `Z`.
    pub fn seconds_until(&self, date: &str) -> Result<f64, InputError> {
        Ok(read_date(date)? - self.start_s)
    }

    /// Moves forwards or backwards to this time from the start. Returns false if the host called
    /// it off on the way, or if the time is not finite.
    pub fn advance_to(&mut self, elapsed_s: f64, host: &dyn Host) -> Result<bool, Singularity> {
        if elapsed_s.is_finite() {
            self.motion.advance(elapsed_s, u64::MAX, host)
        } else {
            Ok(false)
        }
    }

    /// The time from the start.
    pub fn elapsed_s(&self) -> f64 {
        self.motion.elapsed_s()
    }

    /// Those that no collision has absorbed, in their first order.
    pub fn bodies(&self) -> Vec<Body> {
        let system = self.motion.system();
        let hierarchy = Hierarchy::of(&system);
        let bodies = system.bodies.iter().enumerate().map(|(place, body)| Body {
            name: body.name.clone(),
            gm_m3_s2: body.mu_m3_s2,
            radius_m: body.radius_m,
            position_m: body.position_m,
            velocity_m_s: body.velocity_m_s,
            primary: hierarchy.orbit(place).map(|orbit| hierarchy.centre_name(orbit, &system)),
            period_s: hierarchy.orbit(place).map(|orbit| orbit.period_s()),
        });
        bodies.collect()
    }

    /// All so far.
    pub fn collisions(&self) -> &[Collision] {
        self.motion.collisions()
    }

    /// The relative change of the total energy, apart from what mergers took.
    pub fn energy_error(&self) -> f64 {
        self.motion.energy_error()
    }

    /// Reasons not to trust the present state.
    pub fn warnings(&self) -> Vec<Warning> {
        self.motion.warnings()
    }

    /// Of the present state, as `downrange sky propagate` gives it.
    pub fn digest(&self) -> Digest {
        self.motion.system().digest()
    }

    /// The present state as a file, which [`Self::read`] reads back to the bit.
    pub fn to_toml(&self) -> String {
        self.motion.system().to_toml()
    }
}
