//! Reading what users write, with errors that say where the fault is and what is allowed.
//!
//! Internal to Downrange: programs should depend on `downrange-lab`.

mod document;
mod text;

use std::fmt;

pub use document::{Entry, Value, check_format, read_assignment, read_document, sealed};
pub use text::{
    as_spreadsheet_text, choose, decode_text, from_spreadsheet_text, nearest_name, quoted,
    show_number, unknown_name,
};

/// Input that cannot be used, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct InputError {
    /// The file or option that the input came from.
    pub source: Option<String>,
    /// Counted from 1.
    pub line: Option<usize>,
    /// The key at fault, such as `vehicle.fuel_kg`.
    pub key: Option<String>,
    /// The cause and what is allowed, in full.
    pub message: String,
}

impl InputError {
    /// An error that belongs to no one key.
    pub fn new(message: impl Into<String>) -> Self {
        Self { source: None, line: None, key: None, message: message.into() }
    }

    /// An error that reads `key = value: problem`.
    pub fn of_key(key: &str, value: impl fmt::Display, problem: impl fmt::Display) -> Self {
        Self { key: Some(key.to_owned()), ..Self::new(format!("{key} = {value}: {problem}")) }
    }

    /// Adds the line, unless one is known already.
    #[must_use]
    pub fn at_line(self, line: Option<usize>) -> Self {
        Self { line: self.line.or(line), ..self }
    }

    /// Adds the file or option, unless one is known already.
    #[must_use]
    pub fn from_source(self, source: impl fmt::Display) -> Self {
        Self { source: self.source.or_else(|| Some(source.to_string())), ..self }
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (&self.source, self.line) {
            (Some(source), Some(line)) => write!(f, "{source}, line {line}: ")?,
            (Some(source), None) => write!(f, "{source}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for InputError {}

/// The values that a number may take, both ends included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits(pub f64, pub f64);

impl Limits {
    /// False for NaN.
    pub fn hold(self, value: f64) -> bool {
        (self.0..=self.1).contains(&value)
    }
}

impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "from {} to {}", show_number(self.0), show_number(self.1))
    }
}
