//! The fuel-optimal landing, by convex optimisation.
