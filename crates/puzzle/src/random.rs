//! The search `random`.
