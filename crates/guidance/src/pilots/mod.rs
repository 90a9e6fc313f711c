//! The pilots' control laws. Each is written once, for one flight and for a batch alike.

pub mod approach;
pub mod burn;
pub mod classic;
pub mod first_burn;
pub mod idle;
pub mod navigator;
pub mod pid;
pub mod predictive;
pub mod steering;
