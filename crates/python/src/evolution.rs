//! A search whose flights Python has flown, here or by workers.

use downrange::commands::evolve;
use downrange_lab::{Evolution, EvolutionSettings, Generation};
use downrange_report::{Evolved, evolution_report};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::bad_input;
use crate::orders::{NativeOrder, Outcomes};
use crate::pilot::{NativeGoal, NativePilot};
use crate::results::{Found, Numbers};
use crate::scenario::NativeScenario;
use crate::trial::{Captions, NativeTrial};

/// `None` leaves a count to its default.
#[derive(FromPyObject)]
pub struct Choices {
    search: String,
    seed: u64,
    generations: Option<usize>,
    population: Option<usize>,
    flights: Option<usize>,
}

#[pyclass(frozen, module = "downrange._engine")]
pub struct Searched {
    settings: EvolutionSettings,
    history: Vec<Generation>,
    finished: bool,
    steps: u64,
    headline: String,
    #[pyo3(get)]
    best: Py<NativePilot>,
    /// The exception that ended it early, so that the best pilot so far is not lost with it.
    #[pyo3(get)]
    raised: Option<Py<PyAny>>,
}

#[pymethods]
impl Searched {
    /// `fly` is given each order, the share of the search that is done and the best cost so far.
    #[new]
    fn new(
        scenario: &NativeScenario,
        start: &NativePilot,
        goal: &NativeGoal,
        choices: Choices,
        fly: &Bound<'_, PyAny>,
    ) -> PyResult<Self> {
        let (py, search) = (fly.py(), choices.search.parse().map_err(bad_input)?);
        let mut settings = EvolutionSettings::for_pilot(&scenario.0, &start.0, search);
        (settings.goal, settings.seed) = (goal.0.clone(), choices.seed);
        settings.generations = choices.generations.unwrap_or(settings.generations);
        settings.population = choices.population.unwrap_or(settings.population);
        settings.flights = choices.flights.unwrap_or(settings.flights);
        let mut evolution = Evolution::new(&scenario.0, &start.0, settings).map_err(bad_input)?;

        let raised = run(&mut evolution, fly).err().map(|error| error.into_value(py).into_any());
        Ok(Self {
            settings: evolution.settings().clone(),
            history: evolution.history().to_vec(),
            finished: evolution.is_finished(),
            steps: evolution.steps(),
            headline: evolve::headline(&evolution.best(), &evolution),
            best: Py::new(py, NativePilot(evolution.best()))?,
            raised,
        })
    }

    fn history<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (table, mut numbers) = (PyDict::new(py), Numbers::default());
        for each in &self.history {
            let best_cost = each.best_cost.unwrap_or(f64::NAN);
            numbers.add([each.best_fitness, each.median_fitness, best_cost, each.landed_share]);
        }
        numbers.put(&table, ["best_fitness", "median_fitness", "best_cost", "landed_share"])?;
        Ok(table)
    }

    /// `proof` is a trial of the best pilot, against the goal.
    fn found(&self, proof: &mut NativeTrial, captions: Captions) -> Found {
        let (settings, history, finished) =
            (self.settings.clone(), self.history.clone(), self.finished);
        let (findings, report) = proof.conclude(captions, move |subject, trial| {
            evolution_report(
                subject,
                Evolved { settings: &settings, history: &history, finished },
                trial,
            )
        });
        let Self { settings, best, .. } = self;
        let (generations, steps) = (self.history.len(), self.steps + findings.summary.steps);
        let json =
            evolve::to_json(&best.get().0, settings, generations, steps, &findings, &proof.grade);
        let text = evolve::proof(proof.scenario(), &settings.goal, &findings, &proof.grade);
        Found::new(&json, self.headline.clone() + &text, report)
    }
}

fn run(evolution: &mut Evolution, fly: &Bound<'_, PyAny>) -> PyResult<()> {
    let mut flown = 0;
    while let Some(order) = evolution.order() {
        let share_done = flown as f64 / evolution.planned_flights() as f64;
        let best_cost = evolution.history().last().and_then(|generation| generation.best_cost);
        flown += order.flights();
        let outcomes = fly.call1((NativeOrder(order), share_done, best_cost))?;
        if !evolution.accept(&outcomes.cast::<Outcomes>()?.get().0) {
            break;
        }
    }
    evolution.fault().map_or(Ok(()), |fault| Err(bad_input(fault)))
}
