//! Servers in this process, on loopback ports that the system chooses.

mod cliffs;
mod config;
mod editor;
mod flying;
mod organiser;
mod refusals;
mod relay;
mod rig;
mod store;
mod watching;
mod web;
