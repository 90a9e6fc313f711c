//! The arena's sockets, store and video.
//!
//! One thread ticks the game ([`contest`]), and waits for nothing but its clock. Connections
//! (`net`) leave their commands for it and read the newest tick; the web side (`watch`) reads the
//! newest tick too; another thread writes the store.
//!
//! Internal to Downrange: contestants use the protocol of `docs/arena-protocol.md`.

pub mod bot;
pub mod client;
mod config;
mod contest;
mod editor;
mod log;
mod net;
mod packed_map;
pub mod protocol;
mod relay;
mod rerun;
mod roster;
mod server;
mod store;
mod tokens;
mod watch;

pub use config::{Config, Entrant, Limits, MapChoice, PRACTICE_TOKEN, example_config};
pub use editor::Editor;
pub use relay::Relay;
pub use rerun::Rerun;
pub use roster::{Roster, Team, Token};
pub use server::{Server, from_here};
pub use store::{Delivery, Playback, store_game};
pub use watch::Venue;

use downrange_http::Port;

pub const GAME_PORT: Port = Port { usual: 7400, option: "--port" };
pub const HTTP_PORT: Port = Port { usual: 7600, option: "--http-port" };
