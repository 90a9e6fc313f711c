//! One episode.

use std::io::Write;
use std::path::PathBuf;

use downrange::files::Output;
use downrange_arena_server::store_game;
use downrange_gym::{Episode, Record, Step};
use numpy::{PyArray1, PyArray3, PyArrayDyn, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::task::NativeTask;
use super::{frame, refused, shape_text};
use crate::errors::bad_input;

type Numbers<'py> = Bound<'py, PyArray1<f32>>;

#[pyclass(name = "Episode", module = "downrange._engine")]
pub struct NativeEpisode {
    pub task: Py<NativeTask>,
    pub episode: Episode,
}

#[pymethods]
impl NativeEpisode {
    /// From a pickle.
    #[new]
    fn new(py: Python<'_>, task: Py<NativeTask>, saved: &[u8]) -> PyResult<Self> {
        let episode = py.detach(|| Episode::resume(task.get().task.clone(), saved));
        Ok(Self { task, episode: episode.map_err(refused)? })
    }

    fn observe<'py>(&self, py: Python<'py>) -> Numbers<'py> {
        let mut observation = vec![0.0; self.task.get().task.terms().features.len()];
        self.episode.observe(&mut observation);
        PyArray1::from_slice(py, &observation)
    }

    /// `action` must be contiguous.
    fn step<'py>(
        &mut self,
        action: &Bound<'py, PyArrayDyn<f32>>,
    ) -> PyResult<(Numbers<'py>, f64, bool, bool)> {
        if action.ndim() != 1 {
            let wanted = shape_text(&[self.task.get().task.terms().actions.size()]);
            let found = shape_text(action.shape());
            return Err(bad_input(format!(
                "bad action: its shape is {found}, and must be {wanted}"
            )));
        }
        let Step { reward, terminated, truncated } =
            self.episode.step(&action.to_vec()?).map_err(refused)?;
        Ok((self.observe(action.py()), reward, terminated, truncated))
    }

    fn advise<'py>(&mut self, py: Python<'py>) -> PyResult<Numbers<'py>> {
        let advice = py.detach(|| self.episode.advise()).map_err(refused)?;
        Ok(PyArray1::from_slice(py, advice))
    }

    /// JSON.
    fn report(&self) -> String {
        self.episode.report().to_string()
    }

    fn optimum(&self, py: Python<'_>) -> Option<f64> {
        py.detach(|| self.episode.optimum())
    }

    fn draw<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<u8>>> {
        frame(py, py.detach(|| self.episode.draw()))
    }

    fn record(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        let mut output = Output::named(&path).map_err(bad_input)?;
        let written = py.detach(|| {
            output.write_all(&contents(self.episode.record())?)?;
            output.finish().map(drop)
        });
        written.map_err(|error| PyOSError::new_err(format!("{error:#}")))
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> (&Py<NativeTask>, Bound<'py, PyBytes>) {
        (&self.task, PyBytes::new(py, &self.episode.save()))
    }

    fn __deepcopy__(&self, memo: &Bound<'_, PyAny>) -> Self {
        Self { task: self.task.clone_ref(memo.py()), episode: self.episode.clone() }
    }
}

fn contents(record: Record) -> anyhow::Result<Vec<u8>> {
    match record {
        Record::Json(text) => Ok(text.into_bytes()),
        Record::Arena { title, start, inputs } => {
            // SQLite keeps other files beside a store while it writes.
            let folder = tempfile::tempdir()?;
            let path = folder.path().join("episode.db");
            store_game(&path, &title, *start, inputs)?;
            Ok(std::fs::read(path)?)
        }
    }
}
