//! A Python function as a pilot.

use downrange_lab::{Command, Flight, FlightId, Observation, Pilot, PilotFault, Status, Vec3};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyFloat;

/// The throttle, the direction, the parachute and the phase.
type Answer = (f64, Option<[f64; 3]>, bool, Option<String>);

/// What a pilot sees at the start of a step, sensor errors included. Vectors are inertial.
#[pyclass(frozen, name = "Observation", module = "downrange")]
pub struct Readings {
    /// Since the start of the flight.
    #[pyo3(get)]
    time_s: f64,
    /// Above the ground.
    #[pyo3(get)]
    height_m: f64,
    /// Above the datum.
    #[pyo3(get)]
    altitude_m: f64,
    /// Positive downwards.
    #[pyo3(get)]
    descent_rate_m_s: f64,
    /// What is left.
    #[pyo3(get)]
    fuel_kg: f64,
    /// "stowed", "open", "lost" or "none".
    #[pyo3(get)]
    parachute: &'static str,
    /// Whether an open parachute would hold now.
    #[pyo3(get)]
    parachute_safe: bool,
    position_m: Vec3,
    velocity_m_s: Vec3,
    up: Vec3,
    drift_m_s: Vec3,
    acceleration_m_s2: Vec3,
    thrust_direction: Vec3,
}

type Vector<'py> = Bound<'py, PyArray1<f64>>;

fn vector(py: Python<'_>, vector: Vec3) -> Vector<'_> {
    PyArray1::from_slice(py, &<[f64; 3]>::from(vector))
}

#[pymethods]
impl Readings {
    /// The length of `drift_m_s`.
    #[getter]
    fn ground_speed_m_s(&self) -> f64 {
        self.drift_m_s.length()
    }

    /// From the planet's centre.
    #[getter]
    fn position_m<'py>(&self, py: Python<'py>) -> Vector<'py> {
        vector(py, self.position_m)
    }

    /// Inertial, so it includes the planet's rotation.
    #[getter]
    fn velocity_m_s<'py>(&self, py: Python<'py>) -> Vector<'py> {
        vector(py, self.velocity_m_s)
    }

    /// The unit vector away from the planet's centre.
    #[getter]
    fn up<'py>(&self, py: Python<'py>) -> Vector<'py> {
        vector(py, self.up)
    }

    /// Horizontal velocity over the ground.
    #[getter]
    fn drift_m_s<'py>(&self, py: Python<'py>) -> Vector<'py> {
        vector(py, self.drift_m_s)
    }

    /// From thrust and drag, over the last step.
    #[getter]
    fn acceleration_m_s2<'py>(&self, py: Python<'py>) -> Vector<'py> {
        vector(py, self.acceleration_m_s2)
    }

    /// The unit vector along which the engine pushes.
    #[getter]
    fn thrust_direction<'py>(&self, py: Python<'py>) -> Vector<'py> {
        vector(py, self.thrust_direction)
    }

    fn __repr__(&self) -> String {
        let Self { time_s, height_m, descent_rate_m_s, fuel_kg, .. } = self;
        format!(
            "<Observation at {time_s:.1} s: {height_m:.1} m up, descending at \
             {descent_rate_m_s:.2} m/s, with {fuel_kg:.2} kg of fuel>"
        )
    }
}

impl Readings {
    fn of(seen: &Observation) -> Self {
        Self {
            time_s: seen.time_s,
            height_m: seen.height_m,
            altitude_m: seen.altitude_m,
            descent_rate_m_s: seen.descent_rate_m_s + 0.0,
            fuel_kg: seen.fuel_kg,
            parachute: seen.parachute().name(),
            parachute_safe: seen.parachute_safe,
            position_m: seen.position_m,
            velocity_m_s: seen.velocity_m_s,
            up: seen.up,
            drift_m_s: seen.drift_m_s,
            acceleration_m_s2: seen.acceleration_m_s2,
            thrust_direction: seen.thrust_direction,
        }
    }
}

/// For one flight, which an exception ends. [`FunctionPilot::finish`] then raises it.
pub struct FunctionPilot<'py> {
    function: Bound<'py, PyAny>,
    /// Turns whatever else the function returns into an [`Answer`].
    read_answer: Bound<'py, PyAny>,
    phase: Option<String>,
    is_burning: bool,
    raised: Option<PyErr>,
}

impl<'py> FunctionPilot<'py> {
    /// `crew` is a `FunctionCrew` of `_pilot.py`.
    pub fn start(crew: &Bound<'py, PyAny>) -> PyResult<Self> {
        Ok(Self {
            function: crew.call_method0("start")?,
            read_answer: crew.getattr("read_answer")?,
            phase: None,
            is_burning: false,
            raised: None,
        })
    }

    fn ask(&self, seen: &Observation) -> PyResult<Answer> {
        self.function.py().check_signals()?;
        let answer = self.function.call1((Readings::of(seen),))?;
        match answer.cast::<PyFloat>() {
            Ok(throttle) => Ok((throttle.value(), None, false, None)),
            Err(_) => self.read_answer.call1((answer,))?.extract(),
        }
    }

    pub fn finish(self, id: FlightId, flight: &Flight) -> PyResult<()> {
        let Some(raised) = self.raised else { return Ok(()) };
        let (number, seed, time_s) = (id.number(), id.seed(), flight.sample().time_s);
        let note = format!("in flight {number} of seed {seed}, after {time_s:.1} s");
        // Python 3.10 has no notes.
        _ = raised.value(self.function.py()).call_method1("add_note", (note,));
        Err(raised)
    }
}

impl Pilot for &mut FunctionPilot<'_> {
    fn command(&mut self, seen: &Observation) -> Result<Command, PilotFault> {
        let (throttle, direction, parachute, phase) = self.ask(seen).map_err(|raised| {
            self.raised = Some(raised);
            PilotFault("the pilot raised an exception".to_owned())
        })?;
        (self.phase, self.is_burning) = (phase, throttle > 0.0);
        Ok(Command::new(throttle, direction.map_or(seen.up, Vec3::from), parachute))
    }

    fn status(&self) -> Status {
        match &self.phase {
            Some(phase) => Status::new(phase.clone()),
            None => Status::new(if self.is_burning { "burning" } else { "coasting" }),
        }
    }
}
