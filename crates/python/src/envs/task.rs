//! An environment's fixed part, which pickles as the arguments that made it.

use std::sync::{Arc, Mutex, PoisonError};

use downrange_gym::{Actions, Descent, Episode, Heliport, Hop, Levels, Manner, Puzzle, Task};
use downrange_lab::FlightId;
use downrange_puzzle::Level;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::episode::NativeEpisode;
use super::refused;
use crate::errors::bad_input;
use crate::pilot::NativePilot;
use crate::scenario::NativeScenario;

/// `hold_steps`, `scaled` and `shaping`.
type Habits = (u32, bool, bool);

#[pyclass(frozen, name = "Task", module = "downrange._engine")]
pub struct NativeTask {
    pub task: Arc<dyn Task>,
    recipe: (String, Py<PyTuple>, Habits),
}

#[pymethods]
impl NativeTask {
    #[new]
    fn new(kind: String, options: Bound<'_, PyTuple>, habits: Habits) -> PyResult<Self> {
        let (hold_steps, scaled, shaping) = habits;
        let manner = Manner { hold_steps, scaled, shaping };
        let task: Arc<dyn Task> = match &*kind {
            "descent" | "pinpoint" => {
                let (scenario, pilot): (Bound<NativeScenario>, Bound<NativePilot>) =
                    options.extract()?;
                let (scenario, pilot) = (scenario.get().0.clone(), &pilot.get().0);
                Arc::new(
                    Descent::new(scenario, kind == "pinpoint", pilot, manner).map_err(refused)?,
                )
            }
            "puzzle" => {
                let levels = match options.extract::<(String, Option<String>)>()? {
                    (name, None) => Levels::Generated { cave: name == "cave" },
                    (name, Some(text)) => {
                        Levels::One { name, level: Level::from_text(&text).map_err(bad_input)? }
                    }
                };
                Arc::new(Puzzle::new(levels, manner))
            }
            "helicopter" => {
                let (map_seed, distance_m, wind_m_s, assist) = options.extract()?;
                let heliport = options.py().detach(|| heliport(map_seed));
                Arc::new(Hop::new(heliport, distance_m, wind_m_s, assist, manner).map_err(refused)?)
            }
            _ => return Err(bad_input(format!("this version of Downrange has no task `{kind}`"))),
        };
        Ok(Self { task, recipe: (kind, options.unbind(), habits) })
    }

    /// The name and bounds of each number of an observation.
    fn features(&self) -> Vec<(String, [f32; 2])> {
        self.task.terms().features.iter().map(|it| (it.name.clone(), it.bounds())).collect()
    }

    fn action_names(&self) -> Vec<&'static str> {
        self.task.terms().actions.names()
    }

    /// How many values each part of an action has, unless they are continuous.
    fn choices(&self) -> Option<Vec<u32>> {
        match &self.task.terms().actions {
            Actions::Levers(_) => None,
            Actions::Choices(choices) => Some(choices.iter().map(|choice| choice.1).collect()),
        }
    }

    #[getter]
    fn step_s(&self) -> f64 {
        self.task.terms().step_s
    }

    fn start(this: Py<Self>, seed: u64, flight: u64) -> NativeEpisode {
        let episode = Episode::new(this.get().task.clone(), FlightId::new(seed, flight));
        NativeEpisode { task: this, episode }
    }

    fn __getnewargs__(&self) -> (&str, &Py<PyTuple>, Habits) {
        (&self.recipe.0, &self.recipe.1, self.recipe.2)
    }

    fn __deepcopy__(this: Py<Self>, _memo: &Bound<'_, PyAny>) -> Py<Self> {
        this
    }
}

/// The text of a built-in level or a file.
#[pyfunction]
pub fn puzzle_level(name: &str) -> PyResult<String> {
    downrange::puzzle_level(name).map(|level| level.to_string()).map_err(bad_input)
}

/// The last one is kept, since environments tend to come by the dozen.
fn heliport(seed: u64) -> Arc<Heliport> {
    static LAST: Mutex<Option<(u64, Arc<Heliport>)>> = Mutex::new(None);
    let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
    last.take_if(|(kept, _)| *kept != seed);
    last.get_or_insert_with(|| (seed, Arc::new(Heliport::seeded(seed)))).1.clone()
}
