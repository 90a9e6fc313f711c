//! Fly a lander, evolve an autopilot for it, and prove that autopilot on many disturbed flights.
//!
//! This is Downrange's one public Rust API. It touches no files, clocks or threads: long work comes
//! in steps, and a [`Host`] lends it threads. Results never depend on the host.
//!
//! ```
//! use downrange_lab::{OneThread, PilotDesign, Scenario, Trial};
//!
//! let scenario = Scenario::built_in("mars-10km")?.rough()?.with(["vehicle.fuel_kg=40"])?;
//! let summary = Trial::new(&scenario, &PilotDesign::default(), 200).run(&OneThread);
//! assert_eq!(summary.landed, 200);
//! # Ok::<(), downrange_lab::InputError>(())
//! ```
//!
//! Items that are hidden from these pages are internal, and may change.

#![warn(missing_docs)]

mod any_pilot;
mod cockpit;
mod evolution;
mod fleet;
mod genome;
mod goal;
mod grade;
mod lessons;
mod optimum;
mod order;
mod recording;
mod scoring;
mod settings;
pub mod sky;
mod spread;
mod summary;
mod syllabus;
mod tape;
mod trace;
mod trial;

pub use any_pilot::{AnyPilot, Parameter};
pub use cockpit::{Cockpit, Hold, Input, InputLog};
pub use downrange_flight::{
    Aim, Command, Files, Flight, FlightId, InputError, Observation, Outcome, ParachuteState, Pilot,
    PilotFault, Remarks, Sample, Scenario, Status, Tear, Verdict,
};
pub use downrange_guidance::{Autopilot, PilotDesign, PilotKind};
pub use downrange_math::{Digest, Host, InstructionSet, OneThread, Vec3};
pub use downrange_script::{GoalScript, Script, ScriptFault, ScriptPilot, Tunable};
pub use evolution::{Evolution, Generation};
pub use goal::{Goal, Mark};
pub use grade::Grade;
pub use lessons::Lesson;
pub use optimum::*;
pub use order::Order;
pub use recording::{Controls, Recording};
pub use scoring::fitness;
pub use settings::{EvolutionSettings, Search};
pub use spread::{Ellipse, Histogram, Spread};
pub use summary::{NotableFlight, Summary, Touchdown};
pub use tape::{Tape, TapePlayer, Taping};
pub use trace::{PhaseChange, Plotted, Printed, Trace, Tracer};
pub use trial::Trial;

/// Where a flight will come down, and when it must brake.
pub mod aids {
    pub use downrange_guidance::aids::{
        Braking, Ending, Landing, LastBurn, NearestLanding, NoBurn, NoLanding, Orbit, Path,
        Prediction, Waypoint, predict,
    };
}

/// The version of the engine, which recordings and pilot files note.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The seed that is used when none is given.
pub const DEFAULT_SEED: u64 = 1;

/// Flies one flight with a built-in pilot or a script.
pub fn fly(scenario: &Scenario, pilot: impl Into<AnyPilot>, flight: FlightId) -> Outcome {
    Flight::new(scenario, flight).finish(&mut *pilot.into().start(scenario))
}
