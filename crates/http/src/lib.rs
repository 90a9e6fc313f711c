//! Serves a set of files from memory, for `play` and for the arena.
//!
//! Internal to Downrange.

mod files;
mod server;

use std::collections::BTreeMap;

pub use files::{Responder, response};
pub use hyper::body::Bytes;
pub use server::{Port, accept, converse, serve};

/// Contents by address, such as `assets/index.js`.
pub type Site = BTreeMap<String, Bytes>;
