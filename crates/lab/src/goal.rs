//! What is wanted of a flight.

use std::str::FromStr;

use downrange_flight::input::choose;
use downrange_script::Judge;

use crate::{GoalScript, InputError, Outcome, ScriptFault, Verdict};

/// What to make as small as possible, once the lander lands safely.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Goal {
    /// Fuel used.
    #[default]
    Fuel,
    /// Time to touchdown.
    Time,
    /// Peak sensed acceleration.
    Acceleration,
    /// What a script makes of the outcome. It may also say which flights pass.
    Script(GoalScript),
}

/// What a goal makes of one flight.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mark {
    /// Whether it landed or reached its orbit, or else did what a goal script asks.
    pub passed: bool,
    /// For a pass, and for a flight that is safe but falls short of a goal script.
    pub cost: Option<f64>,
    pub(crate) severity: f64,
}

impl Goal {
    /// Every goal that is built in.
    pub const ALL: &[Self] = &[Self::Fuel, Self::Time, Self::Acceleration];

    /// As on the command line, or `script`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Fuel => "fuel",
            Self::Time => "time",
            Self::Acceleration => "acceleration",
            Self::Script(_) => "script",
        }
    }

    /// The unit of its cost. A script's has none.
    pub fn unit(&self) -> &'static str {
        match self {
            Self::Fuel => "kg",
            Self::Time => "s",
            Self::Acceleration => "m/s²",
            Self::Script(_) => "",
        }
    }

    /// A mark for each outcome. Only a script can fail.
    pub fn judge<'a>(
        &self,
        outcomes: impl IntoIterator<Item = &'a Outcome>,
    ) -> Result<Vec<Mark>, InputError> {
        let outcomes = outcomes.into_iter();
        let cost: fn(&Outcome) -> f64 = match self {
            Self::Fuel => |outcome| outcome.fuel_used_kg,
            Self::Time => |outcome| outcome.time_s,
            Self::Acceleration => |outcome| outcome.peak_acceleration_m_s2,
            Self::Script(script) => {
                let marks = script.judge().and_then(|judge| {
                    outcomes.map(|outcome| Mark::by_script(&judge, outcome)).collect()
                });
                return marks.map_err(|fault| InputError::from(fault).from_source("the goal"));
            }
        };
        let mark = |outcome: &Outcome| Mark {
            passed: outcome.succeeded(),
            cost: outcome.succeeded().then(|| cost(outcome)),
            severity: outcome.severity(),
        };
        Ok(outcomes.map(mark).collect())
    }
}

impl Mark {
    /// A crash or a failure never passes, so a script is not asked about those.
    fn by_script(judge: &Judge, outcome: &Outcome) -> Result<Self, ScriptFault> {
        let is_safe = outcome.succeeded() || outcome.verdict == Verdict::TimeLimit;
        let ruling = if is_safe { judge.passed(outcome)? } else { None };
        let has_cost = ruling.is_some() || outcome.succeeded();
        Ok(Self {
            passed: ruling.unwrap_or(outcome.succeeded()),
            cost: has_cost.then(|| judge.cost(outcome)).transpose()?,
            severity: outcome.severity(),
        })
    }

    /// For a flight that did not pass.
    pub fn why_not_passed(outcome: &Outcome) -> String {
        if outcome.verdict == Verdict::TimeLimit {
            let (reason, rate_m_s) = (outcome.reason(), outcome.descent_rate_m_s);
            return format!("{reason}, with a descent rate of {rate_m_s:.2} m/s");
        } else if !outcome.succeeded() {
            return outcome.reason();
        }
        let (deed, fuel_kg) = (outcome.verdict.name().replace('_', " "), outcome.fuel_used_kg);
        let miss =
            outcome.miss_m.map(|m| format!(", {m:.1} m from the target")).unwrap_or_default();
        format!("{deed} after {:.1} s on {fuel_kg:.2} kg{miss}, short of the goal", outcome.time_s)
    }
}

impl FromStr for Goal {
    type Err = InputError;

    fn from_str(typed: &str) -> Result<Self, InputError> {
        let all: Vec<&Self> = Self::ALL.iter().collect();
        choose("goal", typed, &all, Self::name).cloned()
    }
}
