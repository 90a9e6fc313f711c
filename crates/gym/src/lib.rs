//! The learning environments: what a learner sees, may do and is paid, and a picture of it.
//!
//! A [`Task`] is an environment's fixed part, an [`Episode`] one go at it, and a [`Fleet`] many at
//! once. The numbers are frozen: a change to any of them makes a new version of the environment.
//!
//! Internal to Downrange: learners use Gymnasium, as `docs/gymnasium.md` describes.

mod descent;
mod episode;
mod fleet;
mod helicopter;
mod picture;
mod puzzle;
mod score;
mod spaces;
mod task;

pub use descent::Descent;
pub use episode::{Episode, Step};
pub use fleet::{Fleet, Steps};
pub use helicopter::{Heliport, Hop};
pub use picture::Picture;
pub use puzzle::{Levels, Puzzle};
pub use spaces::{Actions, Feature};
pub use task::{Manner, Record, Refusal, Task, Terms};
