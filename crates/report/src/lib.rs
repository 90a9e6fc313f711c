//! Results as one HTML file each, with plots in inline SVG and no scripts or other requests.
//!
//! Internal to Downrange: programs should depend on `downrange-lab`.

mod grades;
mod markup;
mod number;
mod page;
mod plot;
mod puzzle;
mod sections;
pub mod sky;

use downrange_lab::{
    AnyPilot, EvolutionSettings, Generation, NoPlan, Outcome, Plan, Problem, Scenario, Summary,
    Trace,
};

pub use grades::{Graded, grade_report};
use markup::{Markup, html};
use page::{flight_page, page};
pub use puzzle::puzzle_report;
use sections::{flight, inputs, optimum, plan, search, timeline, trial};

/// What a report is about.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub scenario: &'a Scenario,
    /// As the user named it: a kind, a file or a program.
    pub pilot_name: &'a str,
    /// `None` for another program.
    pub pilot: Option<&'a AnyPilot>,
    /// The command line that gives this result again.
    pub command: &'a str,
}

/// One flight, from start to end.
#[derive(Clone, Copy)]
pub struct Flown<'a> {
    pub number: u64,
    pub trace: &'a Trace,
    pub outcome: &'a Outcome,
    /// The least fuel that could have landed it, where that is known.
    pub optimum_kg: Option<f64>,
}

#[derive(Clone, Copy)]
pub struct Trialled<'a> {
    pub summary: &'a Summary,
    /// The command line that flies each of `summary.worst` again.
    pub replay_commands: &'a [String],
    /// The first few flights, and the worst. Empty for another program.
    pub examples: &'a [Flown<'a>],
}

#[derive(Clone, Copy)]
pub struct Evolved<'a> {
    pub settings: &'a EvolutionSettings,
    pub history: &'a [Generation],
    /// False if it was interrupted.
    pub finished: bool,
}

pub fn flight_report(subject: Subject, flown: Flown) -> String {
    let body = Markup::from_iter([
        timeline::sections(subject.scenario, flown),
        flight::phases(flown),
        flight::printed(flown),
        optimum::comparison(subject.scenario, &[flown]),
        inputs::pilot("The pilot", subject),
        inputs::reproduction(subject, Some(&flown.outcome.digest.to_string())),
    ]);
    let headline = flight::headline(subject.scenario, flown);
    flight_page(&format!("Flight {}", flown.number), subject, headline, body)
}

pub fn trial_report(subject: Subject, trial: Trialled) -> String {
    let body = Markup::from_iter([
        trial::sections(subject.scenario, trial),
        inputs::pilot("The pilot", subject),
        inputs::reproduction(subject, trial.digest()),
    ]);
    flight_page("Trial", subject, trial::headline(subject.scenario, trial), body)
}

/// `verification` has no runs if the search was interrupted.
pub fn evolution_report(subject: Subject, evolved: Evolved, verification: Trialled) -> String {
    let pilot_title = if evolved.finished { "The evolved pilot" } else { "The best pilot so far" };
    let body = Markup::from_iter([
        search::progress(evolved),
        trial::sections(subject.scenario, verification),
        inputs::pilot(pilot_title, subject),
        search::settings(evolved),
        inputs::goal(&evolved.settings.goal),
        inputs::reproduction(subject, verification.digest()),
    ]);
    let headline = search::headline(subject.scenario, evolved, verification);
    flight_page("Evolution", subject, headline, body)
}

/// `name` is that of the problem's file or scenario, and `command` plans it again.
pub fn plan_report(
    name: &str,
    command: &str,
    problem: &Problem,
    answer: Result<&Plan, NoPlan>,
) -> String {
    let plots = answer.map(|found| plan::sections(problem, found)).unwrap_or_default();
    let body = Markup::from_iter([plots, plan::reproduction(problem, command)]);
    let about = html!("<b>{}</b>, planned by convex optimisation", name);
    page("Plan", name, about, plan::headline(problem, answer), body)
}

impl Trialled<'_> {
    fn digest(&self) -> Option<&str> {
        (self.summary.runs > 0).then_some(&self.summary.digest)
    }
}
