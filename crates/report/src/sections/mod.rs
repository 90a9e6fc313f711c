//! What the reports say, a module for each part of a page.

pub mod examples;
pub mod flight;
pub mod inputs;
pub mod optimum;
pub mod plan;
pub mod search;
pub mod spreads;
pub mod timeline;
pub mod touchdowns;
pub mod trial;

mod curves;
