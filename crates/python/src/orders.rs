//! Flights to be flown and their outcomes, which cross between processes as bytes.

use downrange_lab::{Flight, FlightId, InstructionSet, Order, Outcome};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::errors::bad_input;
use crate::function_pilot::FunctionPilot;
use crate::host::watch;
use crate::pilot::NativePilot;
use crate::scenario::NativeScenario;

#[pyclass(frozen, name = "Order", module = "downrange._engine")]
pub struct NativeOrder(pub Order);

#[pymethods]
impl NativeOrder {
    #[new]
    fn new(bytes: &[u8]) -> PyResult<Self> {
        Order::from_bytes(bytes).map(Self).map_err(bad_input)
    }

    /// Flights `start..stop` of `seed`, for each of some pilots of one kind or script in turn.
    #[staticmethod]
    fn of_pilots(
        scenario: &NativeScenario,
        pilots: Vec<PyRef<'_, NativePilot>>,
        seed: u64,
        start: u64,
        stop: u64,
    ) -> Self {
        let mut order = Order::default();
        for pilot in pilots {
            let values = pilot.0.parameters(&scenario.0).iter().map(|each| each.value).collect();
            order.add(values, (start..stop).map(|number| FlightId::new(seed, number)));
        }
        Self(order)
    }

    fn split(&self, parts: usize) -> Vec<Self> {
        self.0.split(parts).into_iter().map(Self).collect()
    }

    fn fly(
        &self,
        py: Python<'_>,
        scenario: &NativeScenario,
        pilot: &NativePilot,
        threads: usize,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Outcomes> {
        let (threads, instructions) = (threads.min(self.0.flights()), InstructionSet::fastest());
        watch(py, threads, progress.as_ref(), |host| {
            host.begin(self.0.flights() as u64);
            Outcomes(self.0.fly(&scenario.0, &pilot.0, instructions, host))
        })
    }

    fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &self.0.to_bytes())
    }
}

#[pyclass(frozen, module = "downrange._engine")]
pub struct Outcomes(pub Vec<Outcome>);

#[pymethods]
impl Outcomes {
    #[new]
    fn new(bytes: &[u8]) -> PyResult<Self> {
        Order::read_answer(bytes).map(Self).map_err(bad_input)
    }

    #[staticmethod]
    fn joined(parts: Vec<PyRef<'_, Self>>) -> Self {
        Self(parts.iter().flat_map(|part| part.0.iter().cloned()).collect())
    }

    /// Flies flights `start..stop` of `seed` with a Python pilot, on this thread.
    #[staticmethod]
    fn of_function(
        scenario: &NativeScenario,
        crew: &Bound<'_, PyAny>,
        seed: u64,
        start: u64,
        stop: u64,
    ) -> PyResult<Self> {
        let fly = |number| {
            let id = FlightId::new(seed, number);
            let (mut flight, mut pilot) =
                (Flight::new(&scenario.0, id), FunctionPilot::start(crew)?);
            let outcome = flight.finish(&mut &mut pilot);
            pilot.finish(id, &flight).map(|()| outcome)
        };
        (start..stop).map(fly).collect::<PyResult<_>>().map(Self)
    }

    fn first(&self, count: usize) -> Self {
        Self(self.0.iter().take(count).cloned().collect())
    }

    fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &Order::write_answer(self.0.clone()))
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }
}
