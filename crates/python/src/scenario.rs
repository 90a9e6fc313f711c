//! Scenarios, and how they travel to another process with the files that they name.

use std::sync::Arc;

use downrange::inputs;
use downrange_lab::{Files, Scenario};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::errors::bad_input;

type Packed<'py> = (String, Vec<(String, Bound<'py, PyBytes>)>);

#[pyclass(frozen, eq, name = "Scenario", module = "downrange._engine")]
#[derive(PartialEq)]
pub struct NativeScenario(pub Scenario);

#[pymethods]
impl NativeScenario {
    /// From what `pack` gave.
    #[new]
    fn new(py: Python<'_>, text: &str, files: Vec<(String, Bound<'_, PyBytes>)>) -> PyResult<Self> {
        let files = files.into_iter().map(|(name, bytes)| (name, bytes.as_bytes().to_vec()));
        let files = Arc::new(Carried(files.collect()));
        py.detach(|| Scenario::from_toml_with_files(text, files)).map(Self).map_err(bad_input)
    }

    #[staticmethod]
    fn load(py: Python<'_>, name: &str) -> PyResult<Self> {
        py.detach(|| inputs::named_scenario(name)).map(Self).map_err(bad_input)
    }

    #[staticmethod]
    fn from_toml(py: Python<'_>, text: &str) -> PyResult<Self> {
        let read = || Scenario::from_toml_with_files(text, downrange::files_beside("."));
        py.detach(read).map(Self).map_err(bad_input)
    }

    #[staticmethod]
    fn names() -> Vec<&'static str> {
        Scenario::built_in_names()
    }

    /// Each of `assignments` reads `table.key=value`.
    fn changed(&self, py: Python<'_>, rough: bool, assignments: Vec<String>) -> PyResult<Self> {
        let change = || {
            let scenario = self.0.clone();
            if rough { scenario.rough()? } else { scenario }.with(assignments)
        };
        py.detach(change).map(Self).map_err(bad_input)
    }

    #[getter]
    fn name(&self) -> &str {
        self.0.name()
    }

    #[getter]
    fn is_random(&self) -> bool {
        self.0.is_random()
    }

    fn to_toml(&self) -> String {
        self.0.to_toml()
    }

    fn to_json(&self) -> String {
        self.0.to_json().to_string()
    }

    /// Its text, and the name and contents of each file that it needs.
    fn pack<'py>(&self, py: Python<'py>) -> Packed<'py> {
        let files = py.detach(|| self.0.ground_files()).into_iter();
        (self.to_toml(), files.map(|(name, bytes)| (name, PyBytes::new(py, &bytes))).collect())
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> Packed<'py> {
        self.pack(py)
    }
}

struct Carried(Vec<(String, Vec<u8>)>);

impl Files for Carried {
    fn read(&self, name: &str) -> Result<Vec<u8>, String> {
        match self.0.iter().find(|(carried, _)| carried.eq_ignore_ascii_case(name)) {
            Some((_, bytes)) => Ok(bytes.clone()),
            None => Err("the file did not come with the scenario".to_owned()),
        }
    }
}
