//! One module for each command: its options, and what it does with them.

pub mod arena;
pub mod evolve;
pub mod fly;
pub mod grade;
pub mod lesson;
pub mod plan;
pub mod play;
pub mod predict;
pub mod puzzle;
pub mod replay;
pub mod scenarios;
pub mod sky;
pub mod terrain;
pub mod trial;
