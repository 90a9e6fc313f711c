//! What the page hands to each of its WebAssembly modules: files, and the conditions of a flight.
//!
//! Internal to Downrange: programs should depend on `downrange-lab`.

mod conditions;
pub mod files;

pub use conditions::Conditions;
