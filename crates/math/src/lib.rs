//! Arithmetic that gives the same bits on every platform and at every vector width.
//!
//! Internal to Downrange: programs should depend on `downrange-lab`.

mod digest;
mod elementary;
mod host;
mod lanes;
mod noise;
mod per_lane;
mod pid;
mod real;
mod stream;
mod vector;

pub use digest::Digest;
pub use elementary::{exp, exp_m1_over, ln, sin_cos_degrees, sin_cos_turns};
pub use host::{Host, OneThread};
pub use lanes::{InstructionSet, Kernel};
/// One-number functions in portable Rust, for code that never runs in lanes.
pub use libm::{acos, asin, asinh, atan2, cbrt, cos, erfc, log10, pow, sin, tan};
pub use noise::Noise;
pub use per_lane::{PerLane, Words};
pub use pid::{Pid, PidGains};
pub use real::{Lift, Mask, Real, select};
pub use stream::{Stream, normal_pair};
pub use vector::Vec3;
