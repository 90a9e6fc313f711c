//! The landing that takes the least fuel.

use downrange::commands::plan::{self, COLUMNS, node_numbers, to_json, to_text};
use downrange_lab::{FlightId, Problem};
use downrange_report::plan_report;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::bad_input;
use crate::host::await_or_abandon;
use crate::results::{Found, Numbers};
use crate::scenario::NativeScenario;

/// With the table of its nodes.
type Planned<'py> = (Found, Bound<'py, PyDict>);

/// `None` if `name` is that of a scenario.
#[pyfunction]
pub fn problem_text(name: &str) -> PyResult<Option<String>> {
    plan::problem_text(name).map_err(bad_input)
}

#[pyfunction]
pub fn plan_flight<'py>(
    py: Python<'py>,
    scenario: &NativeScenario,
    seed: u64,
    number: u64,
    command: String,
) -> PyResult<Planned<'py>> {
    let flight = FlightId::new(seed, number);
    let problem = Problem::of_flight(&scenario.0, flight).map_err(bad_input)?;
    solve(py, problem, Some(flight), scenario.0.name().to_owned(), command)
}

#[pyfunction]
pub fn plan_problem<'py>(
    py: Python<'py>,
    text: &str,
    name: String,
    command: String,
) -> PyResult<Planned<'py>> {
    let problem = Problem::from_toml(text).map_err(|error| bad_input(error.from_source(&name)))?;
    solve(py, problem, None, name, command)
}

fn solve(
    py: Python<'_>,
    problem: Problem,
    flight: Option<FlightId>,
    name: String,
    command: String,
) -> PyResult<Planned<'_>> {
    let (answer, problem) = await_or_abandon(py, || (problem.solve(), problem))?;
    let (table, mut numbers) = (PyDict::new(py), Numbers::default());
    answer.iter().flat_map(|plan| &plan.nodes).for_each(|node| numbers.add(node_numbers(node)));
    numbers.put(&table, COLUMNS.split_whitespace())?;
    let (json, text) = (to_json(&problem, flight, &answer), to_text(&problem, &answer));
    let report =
        move || plan_report(&name, &command, &problem, answer.as_ref().map_err(|why| *why));
    Ok((Found::new(&json, text, report), table))
}
