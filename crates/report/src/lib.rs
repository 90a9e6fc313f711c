//! Results as one HTML file each, with plots in inline SVG and no scripts or other requests.
//!
//! Internal to Downrange: programs should depend on `downrange-lab`.

use downrange_lab::{EvolutionSettings, Generation, Outcome, PilotDesign, Scenario, Summary, Trace};

/// What a report is about.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub scenario: &'a Scenario,
    /// As the user named it: a kind, a file or a program.
    pub pilot_name: &'a str,
    /// `None` for another program.
    pub pilot: Option<&'a PilotDesign>,
    /// The command line that gives this result again.
    pub command: &'a str,
}

/// One flight, from start to end.
#[derive(Clone, Copy)]
pub struct Flown<'a> {
    pub number: u64,
    pub trace: &'a Trace,
    pub outcome: &'a Outcome,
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
    pub settings: EvolutionSettings,
    pub history: &'a [Generation],
    /// False if it was interrupted.
    pub finished: bool,
}

pub fn flight_report(_subject: Subject, _flown: Flown) -> String {
    String::new()
}

pub fn trial_report(_subject: Subject, _trial: Trialled) -> String {
    String::new()
}

/// `verification` has no runs if the search was interrupted.
pub fn evolution_report(_subject: Subject, _evolved: Evolved, _verification: Trialled) -> String {
    String::new()
}
