//! Standard output and standard error, without the panics of `println!` on a closed pipe.

use std::io::{self, ErrorKind, Write};

use anyhow::{Context, Result};
use serde::Serialize;

/// Prints a result. A reader that has gone, such as `head`, is no error.
pub fn show(text: &str) -> Result<()> {
    let mut out = io::stdout().lock();
    match writeln!(out, "{}", text.trim_end()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

pub fn show_json(value: &impl Serialize) -> Result<()> {
    show(&serde_json::to_string_pretty(value)?)
}

/// Prints a note or an error.
pub fn tell(text: &str) {
    _ = writeln!(io::stderr(), "{text}");
}
