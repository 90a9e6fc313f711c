//! Finding what the tasks need, and installing it where it is missing.

pub mod browser;
pub mod page;
pub mod python;
pub mod wheel;
