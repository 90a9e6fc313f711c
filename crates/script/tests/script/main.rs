//! Scripts, through what the crate exports.

mod arithmetic;
mod faults;
mod flying;
mod limits;
mod manual;
mod rig;
mod shortcuts;
mod tuning;
