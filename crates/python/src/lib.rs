//! `downrange._engine`: the native half of the Python package.
//!
//! Internal to Downrange: the public names, and their types, are in `python/downrange/`. Counts
//! arrive here already checked.

mod envs;
mod errors;
mod evolution;
mod flight;
mod function_pilot;
mod host;
mod orders;
mod pilot;
mod plan;
mod results;
mod scenario;
mod sky;
mod trial;

use std::ffi::OsString;
use std::path::PathBuf;

use downrange::files::Output;
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

/// Runs the command line. `program` with `first_arguments` starts another copy of it.
#[pyfunction]
fn run_command(
    py: Python<'_>,
    words: Vec<OsString>,
    program: OsString,
    first_arguments: Vec<OsString>,
) -> u8 {
    downrange::set_own_command(program, first_arguments);
    py.detach(|| downrange::run(words))
}

/// Whole or not at all.
#[pyfunction]
fn write_file(path: PathBuf, text: &str) -> PyResult<()> {
    let output = Output::named(&path).map_err(errors::bad_input)?;
    output.finish_with(text).map(drop).map_err(|error| PyOSError::new_err(format!("{error:#}")))
}

#[pymodule]
fn _engine(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", downrange_lab::VERSION)?;
    module.add("MAX_RUNS", downrange::MAX_RUNS)?;
    module.add("MAX_THREADS", downrange::MAX_THREADS)?;
    module.add("InputError", module.py().get_type::<errors::InputError>())?;
    module.add_class::<scenario::NativeScenario>()?;
    module.add_class::<pilot::NativePilot>()?;
    module.add_class::<pilot::NativeGoal>()?;
    module.add_class::<function_pilot::Readings>()?;
    module.add_class::<orders::NativeOrder>()?;
    module.add_class::<orders::Outcomes>()?;
    module.add_class::<results::Found>()?;
    module.add_class::<flight::FlownFlight>()?;
    module.add_class::<trial::NativeTrial>()?;
    module.add_class::<evolution::Searched>()?;
    module.add_function(wrap_pyfunction!(plan::plan_flight, module)?)?;
    module.add_function(wrap_pyfunction!(plan::plan_problem, module)?)?;
    module.add_function(wrap_pyfunction!(plan::problem_text, module)?)?;
    module.add_function(wrap_pyfunction!(sky::propagate, module)?)?;
    module.add_function(wrap_pyfunction!(run_command, module)?)?;
    module.add_function(wrap_pyfunction!(write_file, module)?)?;
    envs::register(module)
}
