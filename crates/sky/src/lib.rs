//! Motion under gravity alone.
//!
//! Internal to Downrange: programs should depend on `downrange-lab`.

mod apsides;
mod built_in;
mod conic;
mod date;
mod elements;
mod ephemeris;
mod files;
mod frames;
mod galaxy;
mod gravity;
mod hierarchy;
mod integrators;
mod known;
mod motion;
mod orbit_line;
mod point;
mod spin;
mod system;
mod timeline;
mod universal;

pub use apsides::Apsides;
pub use built_in::BuiltIn;
pub use conic::{Conic, ConicKind, Passage};
pub use date::{DAY_S, julian_date, read_date, show_date};
pub use elements::Elements;
pub use ephemeris::{Ephemeris, Influence, Neighbour};
pub use files::{Assembled, COLUMNS, Sources};
pub use frames::{Cell, Cells, FrameId, Offset, Place, Placement, Space, Turn};
pub use galaxy::{Disc, FieldStar, Galaxy, LIGHT_YEAR_M, Patch, StarSystem};
pub use hierarchy::{Hierarchy, Orbit};
pub use known::{AU_M, SUN_MU_M3_S2, barycentre, from_ecliptic};
pub use motion::{Collision, Integrator, Motion, Settings, Singularity, Warning};
pub use orbit_line::{Course, OrbitLine};
pub use spin::Spin;
pub use system::{Body, GRAVITATIONAL_CONSTANT, JULIAN_YEAR_S, Oblateness, System};
pub use timeline::Timeline;
