//! Users' pilots and goals in Rhai, in a sandbox, with the same bits everywhere.
//!
//! Internal to Downrange: programs should depend on `downrange-lab`.

mod fault;
mod goal;
mod pilot;
mod program;
mod sandbox;
mod shortcut;
mod survey;
mod traps;
mod tunable;
mod words;

pub use fault::ScriptFault;
pub use goal::{GoalScript, Judge};
pub use pilot::{Script, ScriptPilot, ScriptRunner};
pub use tunable::Tunable;
pub use words::{Word, vocabulary};
