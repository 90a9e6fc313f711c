//! What the Mars Lander commands share: their inputs, other people's bots, and results.

pub mod bench;
pub mod contestant;
pub mod inputs;
pub mod referee;
pub mod wording;
