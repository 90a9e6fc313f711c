//! Many episodes, stepped in one call. When to start each again is Python's affair.

use downrange_gym::{Fleet, Steps};
use downrange_lab::FlightId;
use numpy::{
    PyArray1, PyArray2, PyArray3, PyArrayMethods, PyReadonlyArrayDyn, PyUntypedArrayMethods,
};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::task::NativeTask;
use super::{frame, refused, shape_text};
use crate::errors::bad_input;

type Column<'py, T> = Bound<'py, PyArray1<T>>;
type Results<'py> =
    (Bound<'py, PyArray2<f32>>, Column<'py, f64>, Column<'py, bool>, Column<'py, bool>);

#[pyclass(name = "Fleet", module = "downrange._engine")]
pub struct NativeFleet {
    task: Py<NativeTask>,
    fleet: Fleet,
}

#[pymethods]
impl NativeFleet {
    #[new]
    #[pyo3(signature = (task, count, saved = None))]
    fn new(task: Py<NativeTask>, count: usize, saved: Option<&[u8]>) -> PyResult<Self> {
        let mut fleet = Fleet::new(task.get().task.clone(), count);
        saved.map_or(Ok(()), |saved| fleet.resume(saved)).map_err(refused)?;
        Ok(Self { task, fleet })
    }

    /// Returns the first observation.
    fn start<'py>(
        &mut self,
        py: Python<'py>,
        index: usize,
        seed: u64,
        flight: u64,
    ) -> PyResult<Column<'py, f32>> {
        self.fleet.start(self.checked(index)?, FlightId::new(seed, flight));
        self.observe(py, index)
    }

    fn observe<'py>(&self, py: Python<'py>, index: usize) -> PyResult<Column<'py, f32>> {
        let mut observation = vec![0.0; self.task.get().task.terms().features.len()];
        self.fleet.observe(self.checked(index)?, &mut observation);
        Ok(PyArray1::from_slice(py, &observation))
    }

    /// `actions` must be in C's order. The rows of episodes that had ended are zero.
    fn step<'py>(&mut self, actions: PyReadonlyArrayDyn<'py, f32>) -> PyResult<Results<'py>> {
        let (py, terms, count) = (actions.py(), self.task.get().task.terms(), self.fleet.count());
        let wanted = [count, terms.actions.size()];
        if actions.shape() != wanted {
            let [found, wanted] = [actions.shape(), &wanted].map(shape_text);
            return Err(bad_input(format!(
                "bad actions: their shape is {found}, and must be {wanted}"
            )));
        }
        // A copy, since another thread could change them once the interpreter is let go.
        let actions = actions.as_slice()?.to_vec();
        let (mut observations, mut rewards) =
            (vec![0.0; count * terms.features.len()], vec![0.0; count]);
        let (mut terminated, mut truncated) = (vec![false; count], vec![false; count]);
        let mut steps = Steps {
            observations: &mut observations,
            rewards: &mut rewards,
            terminated: &mut terminated,
            truncated: &mut truncated,
        };
        py.detach(|| self.fleet.step(&actions, &mut steps)).map_err(refused)?;
        Ok((
            PyArray1::from_vec(py, observations).reshape([count, terms.features.len()])?,
            PyArray1::from_vec(py, rewards),
            PyArray1::from_vec(py, terminated),
            PyArray1::from_vec(py, truncated),
        ))
    }

    /// JSON.
    fn report(&self, index: usize) -> PyResult<String> {
        Ok(self.fleet.report(self.checked(index)?).to_string())
    }

    fn draw<'py>(&self, py: Python<'py>, index: usize) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let index = self.checked(index)?;
        frame(py, py.detach(|| self.fleet.draw(index)))
    }

    fn __getnewargs__<'py>(
        &self,
        py: Python<'py>,
    ) -> (&Py<NativeTask>, usize, Bound<'py, PyBytes>) {
        (&self.task, self.fleet.count(), PyBytes::new(py, &self.fleet.save()))
    }
}

impl NativeFleet {
    fn checked(&self, index: usize) -> PyResult<usize> {
        let missing = || PyIndexError::new_err(format!("there is no environment {index}"));
        (index < self.fleet.count()).then_some(index).ok_or_else(missing)
    }
}
