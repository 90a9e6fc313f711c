//! Bodies under their own gravity, with their states at even times.

use downrange::commands::sky::propagate::{SPAN_YEARS, advance, date};
use downrange::commands::sky::results::Results;
use downrange::inputs;
use downrange_flight::input::{Limits, choose, show_number};
use downrange_lab::InputError;
use downrange_report::sky::{Chronicle, Propagated, sky_report};
use downrange_sky::{Assembled, Integrator, JULIAN_YEAR_S, Motion, Settings, Singularity, Sources};
use numpy::{IntoPyArray, PyArray1};
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;

use crate::errors::bad_input;
use crate::host::{Threads, watch_until_raised};
use crate::results::Found;

/// Samples times bodies. Their states take about a gigabyte.
const MAX_STATES: usize = 20_000_000;
const PROGRESS_MARKS: f64 = 1e6;

/// Exactly one of `years`, `seconds` and `until` is given.
#[derive(FromPyObject)]
pub struct Request {
    systems: Vec<String>,
    years: Option<f64>,
    seconds: Option<f64>,
    until: Option<String>,
    epoch: Option<String>,
    integrator: String,
    step_s: Option<f64>,
    relativity: bool,
    oblateness: bool,
    /// At least 2.
    samples: usize,
}

type Column<'py> = Bound<'py, PyArray1<f64>>;
/// With the bodies' names, the times, and six numbers for each time and body.
type Sampled<'py> = (Found, Vec<String>, Column<'py>, Column<'py>);

/// Also says whether Ctrl-C stopped it.
#[pyfunction]
pub fn propagate<'py>(
    py: Python<'py>,
    request: Request,
    command: String,
    threads: usize,
    progress: Py<PyAny>,
) -> PyResult<(Sampled<'py>, bool)> {
    let (run, raised) = watch_until_raised(py, threads, Some(&progress), |host| {
        Run::new(&request, host).map(|mut run| (run.advance(host).err(), run))
    })?;
    let interrupted = match raised {
        None => false,
        Some(raised) if run.is_ok() && raised.is_instance_of::<PyKeyboardInterrupt>(py) => true,
        Some(raised) => return Err(raised),
    };
    let (singularity, Run { motion, chronicle, start_s, notes, names, times_s, states }) =
        run.map_err(bad_input)?;
    let stopped = singularity.as_ref().map(Singularity::to_string);
    let stopped = stopped.or(interrupted.then(|| "it was interrupted".into()));
    let results = Results {
        motion: &motion,
        end: motion.system(),
        start_s,
        stopped: stopped.as_deref(),
        notes: &notes,
    };
    let (json, text, is_dated) = (results.to_json(), results.to_text(), start_s.is_some());
    let found = Found::new(&json, text, move || {
        let (motion, chronicle, notes, command) = (&motion, &chronicle, &notes, &command);
        let stopped = stopped.as_deref();
        sky_report(Propagated { motion, chronicle, is_dated, stopped, notes, command })
    });
    Ok(((found, names, times_s.into_pyarray(py), states.into_pyarray(py)), interrupted))
}

struct Run {
    motion: Motion,
    chronicle: Chronicle,
    /// `None` if the system has no date.
    start_s: Option<f64>,
    notes: Vec<String>,
    names: Vec<String>,
    times_s: Vec<f64>,
    /// NaN for a body that has been absorbed.
    states: Vec<f64>,
}

impl Run {
    fn new(request: &Request, host: &Threads) -> Result<Self, InputError> {
        let (settings, until_s) = (request.settings()?, date("until", &request.until)?);
        let Assembled { system, is_dated, mut notes } = request.sources()?.join(host)?;
        if until_s.is_some() && !is_dated {
            let note =
                "the system has no date, so it starts at 2000-01-01T12:00; epoch sets another";
            notes.push(note.into());
        }
        let span_s =
            until_s.map_or_else(|| request.span_s(), |until_s| Ok(until_s - system.epoch_s))?;
        let (samples, bodies) = (request.samples, system.bodies.len());
        if samples.saturating_mul(bodies) > MAX_STATES {
            let most = format!("must be at most {} for {bodies} bodies", MAX_STATES / bodies);
            return Err(InputError::of_key("samples", samples, most));
        }
        let motion = Motion::new(&system, settings)?;
        Ok(Self {
            chronicle: Chronicle::new(&motion, span_s),
            motion,
            start_s: (is_dated || until_s.is_some()).then_some(system.epoch_s),
            notes,
            names: system.bodies.into_iter().map(|body| body.name).collect(),
            times_s: (0..samples).map(|n| span_s * (n as f64 / (samples - 1) as f64)).collect(),
            states: vec![f64::NAN; samples * bodies * 6],
        })
    }

    /// If it stops early, only the samples that were reached are kept.
    fn advance(&mut self, host: &Threads) -> Result<(), Singularity> {
        let (span_s, width) = (self.times_s[self.times_s.len() - 1], self.names.len() * 6);
        host.begin(PROGRESS_MARKS as u64);
        let reach = |elapsed_s: f64| host.reach((PROGRESS_MARKS * elapsed_s / span_s) as u64);
        for sample in 0..self.times_s.len() {
            let time_s = self.times_s[sample];
            let outcome =
                advance(&mut self.motion, time_s, Some(&mut self.chronicle), host, &reach);
            if outcome.is_err() || self.motion.elapsed_s() != time_s {
                self.times_s.truncate(sample);
                self.states.truncate(sample * width);
                return outcome;
            }
            for (id, body) in self.motion.ids().iter().zip(self.motion.system().bodies) {
                let state = [body.position_m, body.velocity_m_s].map(<[f64; 3]>::from);
                self.states[sample * width + id * 6..][..6].copy_from_slice(state.as_flattened());
            }
        }
        Ok(())
    }
}

impl Request {
    fn settings(&self) -> Result<Settings, InputError> {
        let step_s = self.step_s.map(|step_s| within("step_s", step_s, Limits(1e-30, 1e30)));
        Ok(Settings {
            integrator: choose("integrator", &self.integrator, Integrator::ALL, Integrator::name)?,
            step_s: step_s.transpose()?,
            ..Settings::default()
        })
    }

    fn sources(&self) -> Result<Sources, InputError> {
        let mut sources = Sources::default();
        sources.epoch_s = date("epoch", &self.epoch)?;
        sources.without_relativity = !self.relativity;
        sources.without_oblateness = !self.oblateness;
        self.systems.iter().try_for_each(|name| inputs::add_system(&mut sources, name))?;
        Ok(sources)
    }

    fn span_s(&self) -> Result<f64, InputError> {
        let limits_s = Limits(SPAN_YEARS.0 * JULIAN_YEAR_S, SPAN_YEARS.1 * JULIAN_YEAR_S);
        match self.years {
            Some(years) => Ok(within("years", years, SPAN_YEARS)? * JULIAN_YEAR_S),
            None => within("seconds", self.seconds.unwrap_or(f64::NAN), limits_s),
        }
    }
}

fn within(name: &str, value: f64, limits: Limits) -> Result<f64, InputError> {
    let refusal = || InputError::of_key(name, show_number(value), format!("must be {limits}"));
    limits.hold(value).then_some(value).ok_or_else(refusal)
}
