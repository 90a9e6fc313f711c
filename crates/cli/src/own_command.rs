//! How this command starts another copy of itself.

use std::ffi::OsString;
use std::sync::OnceLock;

use anyhow::{Context, Result};

static OWN_COMMAND: OnceLock<(OsString, Vec<OsString>)> = OnceLock::new();

/// For a process whose own file is not this command, such as Python.
pub fn set_own_command(program: OsString, arguments: Vec<OsString>) {
    _ = OWN_COMMAND.set((program, arguments));
}

/// The program, and its first arguments.
pub fn own_command() -> Result<(OsString, Vec<OsString>)> {
    if let Some(command) = OWN_COMMAND.get() {
        return Ok(command.clone());
    }
    let program = std::env::current_exe().context("cannot find this program's own file")?;
    Ok((program.into(), Vec::new()))
}
