//! One flight, with every step kept.

use std::borrow::Cow;
use std::sync::Arc;

use downrange::commands::fly::to_json;
use downrange::tables::{STEP_COLUMNS, plotted, step_numbers};
use downrange::wording;
use downrange_lab::{
    AnyPilot, Controls, Flight, FlightId, Host, OneThread, Outcome, Pilot, Recording, Scenario,
    Taping, Trace, Tracer, optimum_fuel_kg,
};
use downrange_report::{Flown, Subject, flight_report};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::bad_input;
use crate::function_pilot::FunctionPilot;
use crate::host::watch;
use crate::pilot::NativePilot;
use crate::results::{Found, Numbers, put_words};
use crate::scenario::NativeScenario;

/// Their table takes about a gigabyte.
const MAX_STEPS: u64 = 5_000_000;

#[derive(Default)]
struct Steps {
    numbers: Numbers,
    parachutes: Vec<&'static str>,
    phases: Vec<Cow<'static, str>>,
    plotted: Numbers,
    plotted_names: Vec<String>,
}

impl Steps {
    /// Flies to the end, unless the host cancels or the table is full.
    fn of(flight: &mut Flight, pilot: &mut dyn Pilot, host: &dyn Host) -> (Self, Trace) {
        let plotted_names = plotted(pilot).map(|(name, _)| format!("pilot.{name}")).collect();
        let (mut steps, mut tracer) =
            (Self { plotted_names, ..Self::default() }, Tracer::new(flight));
        loop {
            // A pilot's fault ends a flight without a step.
            if steps.phases.len() as u64 <= flight.steps() {
                steps.numbers.add(step_numbers(tracer.latest()));
                steps.parachutes.push(tracer.latest().parachute.name());
                steps.phases.push(pilot.status().phase);
                steps.plotted.add(plotted(pilot).map(|(_, value)| value.unwrap_or(f64::NAN)));
            }
            if flight.outcome().is_some() || host.cancelled() || flight.steps() == MAX_STEPS {
                return (steps, tracer.trace());
            }
            tracer.step(flight, pilot);
        }
    }

    fn into_table(self, py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
        let table = PyDict::new(py);
        self.numbers
            .put(&table, STEP_COLUMNS.split_whitespace().take_while(|n| *n != "parachute"))?;
        put_words(&table, "parachute", self.parachutes)?;
        put_words(&table, "phase", self.phases.iter().map(|phase| &**phase))?;
        self.plotted.put(&table, self.plotted_names)?;
        Ok(table)
    }
}

struct Story {
    scenario: Scenario,
    id: FlightId,
    pilot: Option<AnyPilot>,
    controls: Controls,
    trace: Trace,
    outcome: Outcome,
    optimum_kg: Option<f64>,
}

impl Story {
    fn flown(&self) -> Flown<'_> {
        let Self { id, trace, outcome, optimum_kg, .. } = self;
        Flown { number: id.number(), trace, outcome, optimum_kg: *optimum_kg }
    }
}

#[pyclass(frozen, name = "Flight", module = "downrange._engine")]
pub struct FlownFlight {
    story: Arc<Story>,
    #[pyo3(get)]
    steps: Py<PyDict>,
}

#[pymethods]
impl FlownFlight {
    /// `crew` is a stored pilot, or a Python one.
    #[new]
    fn new(
        scenario: &NativeScenario,
        crew: &Bound<'_, PyAny>,
        seed: u64,
        number: u64,
    ) -> PyResult<Self> {
        let (py, scenario, id) = (crew.py(), &scenario.0, FlightId::new(seed, number));
        let pilot = crew.cast::<NativePilot>().ok().map(|pilot| pilot.get().0.clone());
        let mut flight = Flight::new(scenario, id);
        let ((steps, trace), controls) = match &pilot {
            Some(pilot) => watch(py, 1, None, |host| match pilot {
                AnyPilot::BuiltIn(design) => {
                    let flown = Steps::of(&mut flight, &mut *pilot.start(scenario), host);
                    (flown, Controls::Pilot(design.clone()))
                }
                script => fly_on_tape(&mut flight, script.start(scenario), host),
            })?,
            None => {
                let mut function = FunctionPilot::start(crew)?;
                let flown = fly_on_tape(&mut flight, &mut function, &OneThread);
                function.finish(id, &flight)?;
                flown
            }
        };
        let outcome = flight.outcome().cloned().ok_or_else(|| {
            bad_input(format!(
                "the flight is longer than the limit of {} steps; lower run.time_limit_s, or use \
                 trial, which keeps no steps",
                wording::grouped(MAX_STEPS)
            ))
        })?;
        let optimum_kg =
            py.detach(|| outcome.landed().then(|| optimum_fuel_kg(scenario, id))).flatten();
        let story =
            Story { scenario: scenario.clone(), id, pilot, controls, trace, outcome, optimum_kg };
        Ok(Self { story: Arc::new(story), steps: steps.into_table(py)?.unbind() })
    }

    fn found(&self, pilot_name: String, command: String) -> Found {
        let Story { scenario, id, trace, outcome, optimum_kg, .. } = &*self.story;
        let text = wording::flight(outcome, &trace.phases, scenario, *optimum_kg);
        let (json, story) = (to_json(scenario, id.seed(), self.story.flown()), self.story.clone());
        Found::new(&json, text + &wording::printed(&trace.printed), move || {
            let (scenario, pilot) = (&story.scenario, story.pilot.as_ref());
            let subject = Subject { scenario, pilot_name: &pilot_name, pilot, command: &command };
            flight_report(subject, story.flown())
        })
    }

    fn recording(&self) -> String {
        let Story { scenario, id, controls, trace, outcome, .. } = &*self.story;
        Recording::new(scenario, controls.clone(), *id, outcome, trace.clone()).to_json()
    }
}

fn fly_on_tape(
    flight: &mut Flight,
    pilot: impl Pilot,
    host: &dyn Host,
) -> ((Steps, Trace), Controls) {
    let mut pilot = Taping::new(pilot);
    (Steps::of(flight, &mut pilot, host), Controls::Tape(pilot.into_tape()))
}
