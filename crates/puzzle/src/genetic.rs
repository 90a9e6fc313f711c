//! The search `genetic`.
