//! The engine's errors as Python's exceptions.

use std::fmt::Display;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pyo3::create_exception!(
    downrange,
    InputError,
    PyValueError,
    "A scenario, pilot, file or option that cannot be used. The message says why."
);

/// For `map_err`.
pub fn bad_input(error: impl Display) -> PyErr {
    InputError::new_err(error.to_string())
}
