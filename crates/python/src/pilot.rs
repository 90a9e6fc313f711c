//! Built-in pilots, scripts and goals.

use downrange::commands::evolve::chosen;
use downrange::inputs;
use downrange_flight::input::{Limits, show_number, unknown_name};
use downrange_lab::{AnyPilot, Goal, InputError, PilotDesign, Script, fitness};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::bad_input;
use crate::orders::Outcomes;
use crate::results::{Numbers, put_words};
use crate::scenario::NativeScenario;

#[pyclass(frozen, eq, name = "Pilot", module = "downrange._engine")]
#[derive(PartialEq)]
pub struct NativePilot(pub AnyPilot);

#[pymethods]
impl NativePilot {
    /// From the text of its file.
    #[new]
    fn new(is_script: bool, text: &str) -> PyResult<Self> {
        let pilot = match is_script {
            true => Script::new(text).map(AnyPilot::Script).map_err(InputError::from),
            false => PilotDesign::from_toml(text).map(AnyPilot::BuiltIn),
        };
        pilot.map(Self).map_err(bad_input)
    }

    #[staticmethod]
    fn load(name: &str) -> PyResult<Self> {
        inputs::pilot(Some(name)).map(Self).map_err(bad_input)
    }

    fn changed(&self, values: Vec<(String, f64)>) -> PyResult<Self> {
        let change = |pilot, (name, value): (String, f64)| with(pilot, &name, value);
        values.into_iter().try_fold(self.0.clone(), change).map(Self).map_err(bad_input)
    }

    /// With this scenario's defaults written out.
    fn completed(&self, scenario: &NativeScenario) -> Self {
        Self(match &self.0 {
            AnyPilot::BuiltIn(design) => AnyPilot::BuiltIn(design.completed(&scenario.0)),
            script => script.clone(),
        })
    }

    #[getter]
    fn kind(&self) -> &'static str {
        self.0.kind_name()
    }

    fn chosen(&self) -> Vec<(&str, f64)> {
        chosen(&self.0)
    }

    fn parameters<'py>(
        &self,
        py: Python<'py>,
        scenario: &NativeScenario,
    ) -> PyResult<Bound<'py, PyDict>> {
        let (table, parameters) = (PyDict::new(py), self.0.parameters(&scenario.0));
        let mut numbers = Numbers::default();
        for parameter in &parameters {
            let [low, high] = parameter.search_range().unwrap_or([parameter.value; 2]);
            numbers.add([parameter.value, low, high]);
        }
        put_words(&table, "name", parameters.iter().map(|parameter| &*parameter.name))?;
        numbers.put(&table, ["value", "low", "high"])?;
        put_words(&table, "about", parameters.iter().map(|parameter| &*parameter.about))?;
        Ok(table)
    }

    /// Whether it is a script, and the text of its file.
    fn pack(&self) -> (bool, String) {
        (matches!(self.0, AnyPilot::Script(_)), self.0.to_text())
    }

    fn __getnewargs__(&self) -> (bool, String) {
        self.pack()
    }
}

fn with(pilot: AnyPilot, name: &str, value: f64) -> Result<AnyPilot, InputError> {
    let script = match pilot {
        AnyPilot::BuiltIn(design) => return design.with(name, value).map(AnyPilot::BuiltIn),
        AnyPilot::Script(script) => script,
        _ => return Err(InputError::new("this pilot has no parameters")),
    };
    let tunables = script.tunables();
    let names: Vec<&str> = tunables.iter().map(|tunable| &*tunable.name).collect();
    let place = names.iter().position(|known| *known == name);
    let place = place.ok_or_else(|| unknown_name("tuned number of the script", name, &names))?;
    let limits = Limits(tunables[place].low, tunables[place].high);
    if !limits.hold(value) {
        return Err(InputError::of_key(name, show_number(value), format!("must be {limits}")));
    }
    let mut values: Vec<f64> = tunables.iter().map(|tunable| tunable.value).collect();
    values[place] = value;
    Ok(AnyPilot::Script(script.with_values(&values)))
}

#[pyclass(frozen, name = "Goal", module = "downrange._engine")]
pub struct NativeGoal(pub Goal);

#[pymethods]
impl NativeGoal {
    /// The default is that of the lesson, if `scenario_source` names one.
    #[new]
    fn new(name: Option<&str>, scenario_source: &str) -> PyResult<Self> {
        inputs::goal(name, scenario_source).map(Self).map_err(bad_input)
    }

    #[getter]
    fn unit(&self) -> &'static str {
        self.0.unit()
    }

    /// Fitness, the share that passed and their mean cost, for each `runs` outcomes.
    fn judge(
        &self,
        py: Python<'_>,
        scenario: &NativeScenario,
        outcomes: &Outcomes,
        runs: usize,
    ) -> PyResult<Vec<[f64; 3]>> {
        let marks = py.detach(|| self.0.judge(&outcomes.0)).map_err(bad_input)?;
        let rows = outcomes.0.chunks(runs).zip(marks.chunks(runs)).map(|(outcomes, marks)| {
            let costs = marks.iter().filter(|mark| mark.passed).filter_map(|mark| mark.cost);
            let passed = costs.clone().count() as f64;
            let fitness = fitness(&scenario.0, outcomes, marks);
            [fitness, passed / runs as f64, costs.sum::<f64>() / passed]
        });
        Ok(rows.collect())
    }
}
