//! The helicopter delivery game: its map, flight, rules, messages and bots.
//!
//! x is east, y is north and z is up, in metres from the map's south-west corner.
//!
//! Internal to Downrange: contestants use the protocol, which [`messages`] defines.
//!
//! ```
//! use std::sync::Arc;
//! use downrange_arena::messages::{Assist, Command, Status};
//! use downrange_arena::{Game, Input, Map, Settings};
//!
//! let mut game = Game::new(Arc::new(Map::seeded(1)), Settings::default())?;
//! for _ in 0..50 {
//!     let climb = Command::assist(game.tick(), Assist { climb_m_s: 3.0, ..Assist::default() });
//!     game.step(&[Input::of(0, &[climb])?]);
//! }
//! assert_eq!(game.observe(0).status, Status::Flying);
//! # Ok::<(), downrange_input::InputError>(())
//! ```

pub mod bots;
pub mod camera;
pub mod flight;
mod game;
mod input;
mod input_log;
pub mod map;
pub mod messages;
mod settings;

pub use game::{Checkpoint, Game, Placement};
pub use input::Input;
pub use input_log::{decode_inputs, encode_inputs};
pub use map::{Map, MapFile};
pub use settings::Settings;

pub const TICKS_PER_S: u64 = 10;
pub const TICK_S: f64 = 1.0 / TICKS_PER_S as f64;
/// Craft are numbered from 0, and craft `n` belongs to team `n / CRAFT_PER_TEAM`.
pub const CRAFT_PER_TEAM: usize = 3;
