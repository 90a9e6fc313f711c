//! Scenarios, the flight step, and the ways to run it: one flight at a time, or a batch in lanes.
//!
//! Internal to Downrange: programs should depend on `downrange-lab`.

mod aim;
mod attitude;
mod batch;
mod belief;
mod contact;
mod engine;
mod flight;
mod forecast;
mod formation;
pub mod frames;
mod ground;
mod lander;
mod liftoff;
mod neighbours;
mod outcome;
mod parachute;
mod pilot;
mod place;
mod rules;
mod sample;
pub mod scenario;
mod sensors;
mod touchdown;
mod wind;
pub mod wire;
mod world;

pub use aim::Aim;
pub use batch::{Job, Jobs, Vectorised, fly_batch, fly_singly};
pub use belief::Belief;
pub use downrange_input as input;
pub use engine::ThrottleQueue;
pub use flight::Flight;
pub use forecast::Forecast;
pub use formation::Formation;
pub use input::InputError;
pub use outcome::{Outcome, Tear, Verdict};
pub use pilot::{Command, Observation, ParachuteState, Pilot, PilotFault, Reflex, Remarks, Status};
pub use rules::Rules;
pub use sample::Sample;
pub use scenario::{Files, FlightId, Scenario, Setup};
pub use world::World;
