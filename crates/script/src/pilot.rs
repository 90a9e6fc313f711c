//! A script that flies: its text, that text compiled, and the pilot of one flight.

use std::mem;
use std::rc::Rc;
use std::sync::Arc;

use downrange_flight::input::unknown_name;
use downrange_flight::{
    Command, InputError, Observation, Pilot, PilotFault, Remarks, Scenario, Status,
};
use rhai::{Dynamic, Position};

use crate::program::{Function, Program, Run};
use crate::sandbox::OPERATIONS_PER_STEP;
use crate::survey::Survey;
use crate::tunable::write_values;
use crate::words::{Lander, out_of_operations};
use crate::{ScriptFault, Tunable};

/// A pilot written in Rhai, which is known to compile.
#[derive(Clone, Debug, PartialEq)]
pub struct Script {
    source: Arc<str>,
    survey: Arc<Survey>,
}

impl Script {
    /// Reads and checks the text of a script, and runs what is outside its functions.
    pub fn new(source: &str) -> Result<Self, ScriptFault> {
        let script = Self { source: source.into(), survey: Survey::of(source)?.into() };
        script.compile()?.program.start(&script.values())?;
        Ok(script)
    }

    /// The text, with the present values written in.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// What it declares with `tune`, in order.
    pub fn tunables(&self) -> &[Tunable] {
        &self.survey.tunables
    }

    /// Changes one tuned number, and nothing else in the text.
    pub fn with(&self, name: &str, value: f64) -> Result<Self, InputError> {
        let names: Vec<&str> = self.tunables().iter().map(|each| each.name.as_str()).collect();
        let place = names.iter().position(|known| *known == name);
        let place = place.ok_or_else(|| unknown_name("tuned number", name, &names))?;
        Tunable { value, ..self.tunables()[place].clone() }.check().map_err(InputError::new)?;
        let mut values = self.values();
        values[place] = value;
        Ok(self.with_values(&values))
    }

    #[doc(hidden)]
    pub fn values(&self) -> Vec<f64> {
        self.tunables().iter().map(|tunable| tunable.value).collect()
    }

    /// One for each tunable, within its range.
    #[doc(hidden)]
    #[must_use]
    pub fn with_values(&self, values: &[f64]) -> Self {
        let mut survey = Survey::clone(&self.survey);
        let source = write_values(&self.source, &mut survey.tunables, values);
        Self { source: source.into(), survey: survey.into() }
    }

    /// A fresh pilot for one flight of `scenario`.
    pub fn pilot(&self, scenario: &Scenario) -> ScriptPilot {
        self.runner().pilot(scenario, &self.values())
    }

    #[doc(hidden)]
    pub fn runner(&self) -> ScriptRunner {
        ScriptRunner { compiled: self.compile().map(Rc::new), survey: Arc::clone(&self.survey) }
    }

    fn compile(&self) -> Result<Compiled, ScriptFault> {
        let program = Program::compile(&self.source, &self.survey)?;
        let step = program.required_function("step", "lander")?;
        Ok(Compiled { program, step, names_throttle: self.survey.names_throttle })
    }
}

struct Compiled {
    program: Program,
    step: Function,
    names_throttle: bool,
}

/// A script compiled once, for all the flights of one thread.
pub struct ScriptRunner {
    compiled: Result<Rc<Compiled>, ScriptFault>,
    survey: Arc<Survey>,
}

impl ScriptRunner {
    pub fn pilot(&self, scenario: &Scenario, values: &[f64]) -> ScriptPilot {
        let plotted = self.survey.plots.iter().map(|name| (name.clone(), None)).collect();
        let mut remarks = Remarks::new(plotted);
        let running = self.compiled.clone().and_then(|compiled| {
            let program = &compiled.program;
            let run = with_remarks(program, None, &mut remarks, || program.start(values))?;
            Ok((compiled, run))
        });
        ScriptPilot { running, lander: Lander::new(scenario), remarks }
    }
}

/// A script with its memory of one flight.
pub struct ScriptPilot {
    running: Result<(Rc<Compiled>, Run), ScriptFault>,
    lander: Lander,
    remarks: Remarks,
}

impl ScriptPilot {
    /// What ended the flight, if the script did.
    pub fn fault(&self) -> Option<&ScriptFault> {
        self.running.as_ref().err()
    }

    fn step(&mut self, seen: &Observation) -> Result<Command, ScriptFault> {
        let (compiled, run) = self.running.as_mut().map_err(|fault| fault.clone())?;
        let Compiled { program, step, names_throttle } = &**compiled;
        self.lander.begin_step(seen);
        self.remarks.plotted.iter_mut().for_each(|(_, value)| *value = None);
        let lander = Dynamic::from(self.lander.clone());
        let call = || program.call(run, step, lander);
        let result = with_remarks(program, Some(seen.rules.step_s), &mut self.remarks, call)?;
        if !names_throttle && (result.is_float() || result.is_int()) {
            let advice = "what `step` gives back is not used; write `lander.throttle = ...`";
            return Err(ScriptFault::new(advice, step.end));
        }
        match self.lander.spend(run.operations() as i64 - OPERATIONS_PER_STEP) {
            true => Ok(self.lander.command()),
            false => Err(ScriptFault::new(out_of_operations(), Position::NONE)),
        }
    }
}

/// Lends one flight's remarks to the program, which may serve other flights in between.
fn with_remarks<T>(
    program: &Program,
    step_s: Option<f64>,
    remarks: &mut Remarks,
    work: impl FnOnce() -> T,
) -> T {
    program.desk.borrow_mut().step_s = step_s;
    mem::swap(&mut program.desk.borrow_mut().remarks, remarks);
    let result = work();
    mem::swap(&mut program.desk.borrow_mut().remarks, remarks);
    result
}

impl Pilot for ScriptPilot {
    fn command(&mut self, seen: &Observation) -> Result<Command, PilotFault> {
        self.step(seen).map_err(|fault| {
            let fault = ScriptFault { time_s: Some(seen.time_s), ..fault };
            let words = PilotFault(fault.to_string());
            self.running = Err(fault);
            words
        })
    }

    fn status(&self) -> Status {
        self.lander.status()
    }

    fn remarks(&self) -> Option<&Remarks> {
        Some(&self.remarks)
    }
}
