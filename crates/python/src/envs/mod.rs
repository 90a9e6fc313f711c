//! The native half of the Gymnasium environments.

mod episode;
mod fleet;
mod task;

use downrange_gym::{Picture, Refusal};
use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::prelude::*;

use crate::errors::bad_input;

pyo3::import_exception!(gymnasium.error, ResetNeeded);

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<task::NativeTask>()?;
    module.add_class::<episode::NativeEpisode>()?;
    module.add_class::<fleet::NativeFleet>()?;
    module.add_function(wrap_pyfunction!(task::puzzle_level, module)?)
}

fn refused(refusal: Refusal) -> PyErr {
    match refusal {
        Refusal::Input(message) => bad_input(message),
        Refusal::NeedsReset(message) => ResetNeeded::new_err(message),
    }
}

fn frame(py: Python<'_>, picture: Picture) -> PyResult<Bound<'_, PyArray3<u8>>> {
    PyArray1::from_vec(py, picture.into_rgb()).reshape([Picture::HEIGHT, Picture::WIDTH, 3])
}

/// A shape as NumPy writes it.
fn shape_text(shape: &[usize]) -> String {
    let sides: Vec<String> = shape.iter().map(usize::to_string).collect();
    format!("({}{})", sides.join(", "), if sides.len() == 1 { "," } else { "" })
}
