//! The workshop's engine. It is a module of its own, so that no other view loads Rhai. Values cross
//! as JSON, in the shapes of `web/src/workshop/engine/types.ts`.
//!
//! Internal to Downrange: programs should depend on `downrange-lab`.

mod editor;
mod flights;
mod requests;
mod search;
mod trial;
mod workers;
