//! The command line, through the built binary. One test binary, because each costs a link.

mod arena_match;
mod arena_server;
mod bad_input;
mod client;
mod desk;
mod export;
mod grade;
#[cfg(unix)]
mod interrupts;
mod json;
mod launch;
mod manual;
mod outputs;
mod plan;
mod predict;
mod programs;
mod puzzle;
mod recordings;
mod released;
mod sameness;
mod scripts;
mod server;
mod sky;
mod stored;
mod terrain;
