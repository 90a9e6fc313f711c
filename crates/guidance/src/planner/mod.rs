//! The fuel-optimal landing, by convex optimisation.
//!
//! [`Problem::solve`] answers for flat ground in a vacuum. The pilot `pinpoint` poses the same
//! convex program again and again, for a round planet with air.

pub(crate) mod descent;
mod flat;
mod plan;
mod problem;
pub(crate) mod program;
pub(crate) mod solution;
mod solve;
mod tighten;
pub(crate) mod valley;

pub use plan::{NoPlan, Plan, PlanNode};
pub use problem::Problem;
