//! The statistics and the table of a trial, whoever flies it.

use std::sync::Arc;

use downrange::commands::trial::Findings;
use downrange_lab::{AnyPilot, Digest, FlightId, Grade, Outcome, PilotDesign, Scenario, Trial};
use downrange_report::{Subject, Trialled, trial_report};
use numpy::IntoPyArray;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::errors::bad_input;
use crate::orders::Outcomes;
use crate::pilot::{NativeGoal, NativePilot};
use crate::results::{Found, Numbers, put_words};
use crate::scenario::NativeScenario;

const MEASURES: &str = "time_s height_m descent_rate_m_s ground_speed_m_s fuel_used_kg \
    peak_acceleration_m_s2 latitude_deg longitude_deg miss_m";

/// The columns of `downrange trial --csv`.
#[derive(Default)]
struct Flights {
    verdicts: Vec<&'static str>,
    measures: Numbers,
    parachutes: Vec<&'static str>,
    steps: Vec<i64>,
    digests: Vec<Digest>,
    draws: Numbers,
}

impl Flights {
    fn add(&mut self, scenario: &Scenario, id: FlightId, o: &Outcome) {
        let (latitude_deg, longitude_deg) = o.latitude_longitude_deg();
        let motion = [o.time_s, o.height_m, o.descent_rate_m_s, o.ground_speed_m_s];
        let effort = [o.fuel_used_kg, o.peak_acceleration_m_s2];
        let place = [latitude_deg, longitude_deg, o.miss_m.unwrap_or(f64::NAN)];
        self.measures.add(motion.into_iter().chain(effort).chain(place));
        self.verdicts.push(o.verdict.name());
        self.parachutes.push(o.parachute.name());
        self.steps.push(o.steps as i64);
        self.digests.push(o.digest);
        self.draws.add(scenario.draws(id).into_iter().map(|(_, value)| value));
    }

    fn into_table<'py>(self, py: Python<'py>, scenario: &Scenario) -> PyResult<Bound<'py, PyDict>> {
        let table = PyDict::new(py);
        table.set_item("flight", Vec::from_iter(0..self.steps.len() as i64).into_pyarray(py))?;
        put_words(&table, "outcome", self.verdicts)?;
        self.measures.put(&table, MEASURES.split_whitespace())?;
        put_words(&table, "parachute", self.parachutes)?;
        table.set_item("steps", self.steps.into_pyarray(py))?;
        let digests = self.digests.iter().map(|digest| PyString::new(py, &digest.to_string()));
        let digests: Vec<Py<PyAny>> = digests.map(|text| text.into_any().unbind()).collect();
        table.set_item("digest", digests.into_pyarray(py))?;
        self.draws.put(&table, scenario.draws(FlightId::new(0, 0)).iter().map(|draw| draw.0))?;
        Ok(table)
    }
}

/// How a report names the pilot, and the Python that repeats the work.
#[derive(FromPyObject)]
pub struct Captions {
    pilot_name: String,
    command: String,
    /// Up to the flight's number.
    replay: String,
}

#[pyclass(name = "Trial", module = "downrange._engine")]
pub struct NativeTrial {
    scenario: Scenario,
    /// `None` for a Python pilot.
    pilot: Option<AnyPilot>,
    trial: Trial,
    flights: Option<Flights>,
    goal: Option<Py<NativeGoal>>,
    pub grade: Grade,
    #[pyo3(get)]
    flown: u64,
}

#[pymethods]
impl NativeTrial {
    #[new]
    fn new(
        scenario: &NativeScenario,
        pilot: Option<&NativePilot>,
        seed: u64,
        runs: u64,
        keep_flights: bool,
        goal: Option<Py<NativeGoal>>,
    ) -> Self {
        Self {
            scenario: scenario.0.clone(),
            pilot: pilot.map(|pilot| pilot.0.clone()),
            // It only counts, so its pilot does not matter.
            trial: Trial::new(&scenario.0, &PilotDesign::default(), runs).seed(seed),
            flights: keep_flights.then(Flights::default),
            goal,
            grade: Grade::default(),
            flown: 0,
        }
    }

    /// Takes the outcomes of the next flights, and leaves out any beyond the last.
    fn accept(&mut self, py: Python<'_>, outcomes: &Outcomes) -> PyResult<()> {
        py.detach(|| {
            let accepted = self.trial.accept(outcomes.0.clone());
            self.flown += accepted.len() as u64;
            if let Some(flights) = &mut self.flights {
                accepted.iter().for_each(|(id, outcome)| flights.add(&self.scenario, *id, outcome));
            }
            let marks = self.goal.as_ref().map(|goal| self.grade.add(&accepted, &goal.get().0));
            marks.transpose().map(drop).map_err(bad_input)
        })
    }

    /// It has no columns if none were kept.
    fn take_flights<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        match self.flights.take() {
            Some(flights) => flights.into_table(py, &self.scenario),
            None => Ok(PyDict::new(py)),
        }
    }

    fn found(&mut self, py: Python<'_>, captions: Captions) -> Found {
        py.detach(|| {
            let (findings, report) = self.conclude(captions, trial_report);
            Found::new(&findings.to_json(), findings.to_text(&self.scenario), report)
        })
    }
}

impl NativeTrial {
    /// The findings so far, and what draws their report with `write`.
    pub fn conclude<W: Fn(Subject, Trialled) -> String + Send + Sync + 'static>(
        &mut self,
        Captions { pilot_name, command, replay }: Captions,
        write: W,
    ) -> (Arc<Findings>, impl Fn() -> String + Send + Sync + use<W>) {
        let findings = Findings::new(self.trial.summary(), |flight| format!("{replay}{flight})"));
        let findings = Arc::new(findings);
        let (scenario, pilot, kept) = (self.scenario.clone(), self.pilot.clone(), findings.clone());
        (findings, move || {
            let (scenario, pilot) = (&scenario, pilot.as_ref());
            kept.report(
                Subject { scenario, pilot_name: &pilot_name, pilot, command: &command },
                &write,
            )
        })
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }
}
