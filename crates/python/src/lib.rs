//! `downrange._engine`: the native half of the Python package.
//!
//! Internal to Downrange: the public names, and their types, are in `python/downrange/`.

mod envs;
mod errors;
mod scenario;

use pyo3::prelude::*;

#[pymodule]
fn _engine(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", downrange_lab::VERSION)?;
    module.add("InputError", module.py().get_type::<errors::InputError>())?;
    module.add_class::<scenario::NativeScenario>()?;
    envs::register(module)
}
