//! The pilots' control laws. Those that can fly in lanes are written once, for any width.

pub mod approach;
pub mod burn;
pub mod classic;
pub mod first_burn;
pub mod idle;
pub mod navigator;
pub mod orbit;
pub mod pid;
pub mod pinpoint;
pub mod predictive;
pub mod push;
pub mod steering;
pub mod transfer;
