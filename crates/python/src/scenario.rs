//! Scenarios, and how they travel to another process with the files that they name.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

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
        let files = Arc::new(Carried { files: Mutex::new(files.collect()), disk: None });
        py.detach(|| Scenario::from_toml_with_files(text, files)).map(Self).map_err(bad_input)
    }

    #[staticmethod]
    fn load(py: Python<'_>, name: &str) -> PyResult<Self> {
        let carry =
            |scenario: Scenario| with_files_read(scenario.with_files(Carried::beside(name)));
        py.detach(|| inputs::named_scenario(name).map(carry)).map_err(bad_input)
    }

    #[staticmethod]
    fn from_toml(py: Python<'_>, text: &str) -> PyResult<Self> {
        let read = || Scenario::from_toml_with_files(text, Carried::beside("."));
        py.detach(|| read().map(with_files_read)).map_err(bad_input)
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
        py.detach(|| change().map(with_files_read)).map_err(bad_input)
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

/// Files as they first were, so that workers and checkpoints get what is flown here, whatever
/// happens to the disk or the current folder.
struct Carried {
    files: Mutex<HashMap<String, Vec<u8>>>,
    /// Where to look for others.
    disk: Option<Arc<dyn Files>>,
}

impl Carried {
    fn beside(path: &str) -> Arc<Self> {
        Arc::new(Self { files: Mutex::default(), disk: Some(downrange::files_beside(path)) })
    }
}

impl Files for Carried {
    fn read(&self, name: &str) -> Result<Vec<u8>, String> {
        let mut files = self.files.lock().unwrap_or_else(PoisonError::into_inner);
        if !files.contains_key(name) {
            let disk = self.disk.as_ref().ok_or("the file did not come with the scenario")?;
            files.insert(name.to_owned(), disk.read(name)?);
        }
        Ok(files[name].clone())
    }
}

/// Reads each file now, even one that only the page needs.
fn with_files_read(scenario: Scenario) -> NativeScenario {
    scenario.ground_files();
    NativeScenario(scenario)
}
