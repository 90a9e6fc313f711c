//! Builds Downrange's page: the engine as WebAssembly, then the web project around it.
//!
//! Internal. The build script of the command line and the xtask share it, so it must never depend
//! on the engine.

pub mod engine;
pub mod programs;
pub mod toolchain;
pub mod web;
