//! The engine for the page. Values cross as JSON, in the shapes of `web/src/engine/types.ts`.
//!
//! Internal to Downrange: programs should depend on `downrange-lab`.

mod aids;
mod bindings;
mod ground;
mod heavens;
mod outline;
mod puzzle;
mod replay;
mod run;
mod session;
mod universe;
mod views;

pub use session::{Session, StartRequest};
