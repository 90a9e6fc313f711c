//! What every result has, and tables as NumPy columns.

use std::collections::HashMap;
use std::sync::Arc;

use numpy::IntoPyArray;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use serde_json::Value;

use crate::host::await_or_abandon;

type Report = Arc<dyn Fn() -> String + Send + Sync>;

/// What the command line would print, and the report, which is drawn only if it is wanted.
#[pyclass(frozen, module = "downrange._engine")]
pub struct Found {
    #[pyo3(get)]
    json: String,
    #[pyo3(get)]
    text: String,
    report: Report,
}

impl Found {
    pub fn new(
        json: &Value,
        text: String,
        report: impl Fn() -> String + Send + Sync + 'static,
    ) -> Self {
        Self { json: json.to_string(), text, report: Arc::new(report) }
    }
}

#[pymethods]
impl Found {
    fn report(&self, py: Python<'_>) -> PyResult<String> {
        let report = self.report.clone();
        await_or_abandon(py, move || report())
    }
}

/// Columns of numbers, filled a row at a time.
#[derive(Default)]
pub struct Numbers(Vec<Vec<f64>>);

impl Numbers {
    pub fn add(&mut self, row: impl IntoIterator<Item = f64>) {
        for (place, number) in row.into_iter().enumerate() {
            if place == self.0.len() {
                self.0.push(Vec::new());
            }
            self.0[place].push(number);
        }
    }

    pub fn put(
        self,
        table: &Bound<'_, PyDict>,
        names: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> PyResult<()> {
        let mut columns = self.0.into_iter();
        names.into_iter().try_for_each(|name| {
            table.set_item(
                name.as_ref(),
                columns.next().unwrap_or_default().into_pyarray(table.py()),
            )
        })
    }
}

/// A column with few different words, each of which Python then holds once.
pub fn put_words<'a>(
    table: &Bound<'_, PyDict>,
    name: &str,
    words: impl IntoIterator<Item = &'a str>,
) -> PyResult<()> {
    let (py, mut made) = (table.py(), HashMap::new());
    let object = |word| {
        made.entry(word).or_insert_with(|| PyString::new(py, word)).clone().into_any().unbind()
    };
    let column: Vec<Py<PyAny>> = words.into_iter().map(object).collect();
    table.set_item(name, column.into_pyarray(py))
}
