//! Short exercises in writing a pilot. Their files are in `lessons/`.

use downrange_flight::input::{Limits, read_document, unknown_name};
use serde::{Serialize, Serializer};

use crate::{AnyPilot, Goal, GoalScript, Grade, Host, InputError, PilotDesign, Scenario, Script};

const PREFIX: &str = "lesson-";

/// The name, and the text of `lesson.toml`, `scenario.toml` and the three scripts.
type Texts = (&'static str, [&'static str; 5]);

macro_rules! lessons {
    ($($name:literal),*) => {
        [$(($name, [
            include_str!(concat!("../lessons/", $name, "/lesson.toml")),
            include_str!(concat!("../lessons/", $name, "/scenario.toml")),
            include_str!(concat!("../lessons/", $name, "/start.rhai")),
            include_str!(concat!("../lessons/", $name, "/solution.rhai")),
            include_str!(concat!("../lessons/", $name, "/goal.rhai")),
        ])),*]
    };
}

const LESSONS: [Texts; 8] =
    lessons!["hover", "proportional", "parachute", "delay", "wind", "deorbit", "fuel", "pinpoint"];

/// A scenario, a script that fails it, and a pass mark. It serialises as the JSON of
/// `downrange lesson NAME`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Lesson {
    /// One word.
    pub name: &'static str,
    /// A few words.
    pub title: String,
    /// What to do and why, in paragraphs, with code in backticks.
    pub brief: String,
    /// For someone who is stuck.
    pub hint: String,
    /// The goal, as words that follow "A flight passes if it".
    pub mark: String,
    /// How many flights are flown.
    pub runs: u64,
    /// How many of them must pass.
    pub needed: u64,
    /// The least mean fuel known to pass, with the default seed.
    pub best_fuel_kg: f64,
    /// The pilot that uses that.
    #[serde(skip)]
    pub best: AnyPilot,
    /// What is flown.
    #[serde(skip)]
    pub scenario: Scenario,
    /// A script to begin with, which does not pass.
    #[serde(serialize_with = "script_as_text")]
    pub start: Script,
    /// One that does.
    #[serde(serialize_with = "script_as_text")]
    pub solution: Script,
    /// Says which flights pass.
    #[serde(serialize_with = "goal_as_text")]
    pub goal: GoalScript,
}

impl Lesson {
    /// In the order in which to take them.
    pub fn all() -> Vec<Self> {
        LESSONS.iter().map(|texts| Self::read(texts).expect("a test reads each lesson")).collect()
    }

    /// By its name, or by that of its scenario: `hover` or `lesson-hover`.
    pub fn named(typed: &str) -> Result<Self, InputError> {
        Self::read(texts_of(typed)?)
    }

    /// Whether this would be the name of a lesson's scenario: `lesson-NAME`.
    pub fn is_scenario_name(typed: &str) -> bool {
        typed.trim().to_lowercase().starts_with(PREFIX)
    }

    /// A lesson's scenario, or else [`Scenario::built_in`].
    pub fn scenario_or_built_in(typed: &str) -> Result<Scenario, InputError> {
        match Self::is_scenario_name(typed) {
            true => Scenario::from_toml(texts_of(typed)?.1[1]),
            false => Scenario::built_in(typed),
        }
    }

    /// Flies the lesson's flights.
    pub fn grade(
        &self,
        pilot: impl Into<AnyPilot>,
        seed: u64,
        host: &dyn Host,
    ) -> Result<Grade, InputError> {
        Grade::of(&self.scenario, pilot, &Goal::Script(self.goal.clone()), seed, self.runs, host)
    }

    /// Whether a grade over [`Lesson::runs`] flights reaches the pass mark.
    pub fn is_passed_by(&self, grade: &Grade) -> bool {
        grade.passed >= self.needed
    }

    fn read(&(name, [about, scenario, start, solution, goal]): &Texts) -> Result<Self, InputError> {
        let entries = read_document(about)?;
        let entry = |key: &str| {
            let found = entries.iter().find(|entry| entry.key == key);
            found.ok_or_else(|| InputError::new(format!("the lesson `{name}` has no {key}")))
        };
        let text = |key| Ok::<_, InputError>(entry(key)?.text()?.trim().to_owned());
        let number = |key| entry(key)?.number(Limits(0.0, 1e9));
        let solution = Script::new(solution)?;
        let best = match text("best_pilot") {
            Ok(file) => AnyPilot::BuiltIn(PilotDesign::from_toml(&file)?),
            Err(_) => AnyPilot::Script(solution.clone()),
        };
        Ok(Self {
            name,
            title: text("title")?,
            brief: text("brief")?,
            hint: text("hint")?,
            mark: text("mark")?,
            runs: number("runs")? as u64,
            needed: number("needed")? as u64,
            best_fuel_kg: number("best_fuel_kg")?,
            best,
            scenario: Scenario::from_toml(scenario)?,
            start: Script::new(start)?,
            solution,
            goal: GoalScript::new(goal)?,
        })
    }
}

fn texts_of(typed: &str) -> Result<&'static Texts, InputError> {
    let lowered = typed.trim().to_lowercase();
    let name = lowered.strip_prefix(PREFIX).unwrap_or(&lowered);
    let found = LESSONS.iter().find(|lesson| lesson.0 == name);
    found.ok_or_else(|| unknown_name("lesson", name, &LESSONS.map(|lesson| lesson.0)))
}

fn script_as_text<S: Serializer>(script: &Script, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(script.source())
}

fn goal_as_text<S: Serializer>(goal: &GoalScript, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(goal.source())
}
