//! A script that judges how a flight ended.

use std::sync::Arc;

use downrange_flight::Outcome;
use rhai::{Dynamic, Position};

use crate::ScriptFault;
use crate::fault::kind_of;
use crate::program::{Function, Program};
use crate::survey::Survey;
use crate::words::{flight_record, number};

/// A goal written in Rhai, which is known to compile.
#[derive(Clone, Debug, PartialEq)]
pub struct GoalScript {
    source: Arc<str>,
    survey: Arc<Survey>,
}

impl GoalScript {
    /// Reads and checks the text of a script, and runs what is outside its functions.
    pub fn new(source: &str) -> Result<Self, ScriptFault> {
        let goal = Self { source: source.into(), survey: Survey::of(source)?.into() };
        if !goal.survey.tunables.is_empty() {
            return Err(ScriptFault::new("only a pilot can `tune`", Position::NONE));
        }
        goal.judge()?.program.start(&[])?;
        // A misspelt `passed` would quietly change every mark.
        let is_stray = |(name, _): &&(String, _)| name != "cost" && name != "passed";
        if let Some((name, at)) = goal.survey.uncalled.iter().find(is_stray) {
            let problem =
                format!("`{name}` is never called. A goal has `cost`, and may have `passed`");
            return Err(ScriptFault::new(problem, *at));
        }
        Ok(goal)
    }

    /// The text.
    pub fn source(&self) -> &str {
        &self.source
    }

    #[doc(hidden)]
    pub fn judge(&self) -> Result<Judge, ScriptFault> {
        let program = Program::compile(&self.source, &self.survey)?;
        let cost = program.required_function("cost", "flight")?;
        Ok(Judge { cost, passed: program.function("passed", "flight")?, program })
    }
}

/// A goal script, compiled.
pub struct Judge {
    program: Program,
    cost: Function,
    passed: Option<Function>,
}

impl Judge {
    /// `None` if the script leaves that to the verdict.
    pub fn passed(&self, outcome: &Outcome) -> Result<Option<bool>, ScriptFault> {
        let Some(passed) = &self.passed else { return Ok(None) };
        let answer = self.ask(passed, outcome)?.as_bool();
        answer.map(Some).map_err(|found| wrong_answer("passed", "true or false", &kind_of(found)))
    }

    pub fn cost(&self, outcome: &Outcome) -> Result<f64, ScriptFault> {
        let answer = self.ask(&self.cost, outcome)?;
        match number(&answer) {
            Ok(cost) if cost.abs() < 1e100 => Ok(cost),
            Ok(cost) => Err(wrong_answer("cost", "a finite number", &format!("{cost:e}"))),
            Err(_) => Err(wrong_answer("cost", "a number", &kind_of(answer.type_name()))),
        }
    }

    /// Each from a fresh start, so that the order of flights cannot matter.
    fn ask(&self, function: &Function, outcome: &Outcome) -> Result<Dynamic, ScriptFault> {
        self.program.call(&mut self.program.start(&[])?, function, flight_record(outcome))
    }
}

fn wrong_answer(function: &str, wanted: &str, found: &str) -> ScriptFault {
    ScriptFault::new(format!("`{function}` must give {wanted}, but gave {found}"), Position::NONE)
}
