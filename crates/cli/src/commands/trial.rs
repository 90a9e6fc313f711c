use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use downrange_lab::{
    AnyPilot, FlightId, InstructionSet, Outcome, Scenario, Summary, Trace, Trial, optimum_fuel_kg,
};
use downrange_report::{Flown, Subject, Trialled, trial_report};
use serde_json::{Value, json};

use crate::arguments::{Conditions, MAX_RUNS, PilotChoice, ThreadCount, count};
use crate::files::{Output, refuse_clashes};
use crate::tables::Table;
use crate::threads::{fail_if_interrupted, interrupted};
use crate::{console, inputs, wording};

/// How many flights a report draws whole, beside the worst.
const EXAMPLES: u64 = 7;

#[derive(Args)]
#[command(after_help = "Examples:
  downrange trial mars-10km --rough --pilot classic --runs 100000 --report trial.html
  downrange trial mars-10km --rough --set 'dispersions.vehicle.fuel_kg={uniform=[8,12]}'
  downrange trial mars-10km --rough --runs 100 -- python3 examples/pilot.py")]
pub struct Arguments {
    /// A built-in name (see `downrange scenarios`) or a file
    scenario: String,
    #[command(flatten)]
    pilot: PilotChoice,
    /// How many flights
    #[arg(long, value_name = "N", default_value = "10000", allow_negative_numbers = true, value_parser = count::<1, MAX_RUNS>)]
    runs: u64,
    #[command(flatten)]
    threads: ThreadCount,
    /// Use no vector instructions: slower, with the same results
    #[arg(long)]
    scalar: bool,
    /// Use this instruction set, for benchmarks
    #[arg(long, value_name = "NAME", hide = true, conflicts_with = "scalar", value_parser = instruction_set)]
    instructions: Option<InstructionSet>,
    /// Write a row for each flight, with its draws
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write an HTML report with plots
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    #[command(flatten)]
    conditions: Conditions,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let scenario = inputs::scenario(&self.scenario, &self.conditions)?;
        let design = inputs::pilot(self.pilot.pilot.as_deref())?;
        let pilot_name = self.pilot.name();
        refuse_clashes(&[&self.scenario, &pilot_name], &[&self.csv, &self.report])?;
        let mut table = Output::optional(&self.csv)?
            .map(|csv| Table::of_flights(csv, &scenario))
            .transpose()?;
        let report = Output::optional(&self.report)?;
        let mut trial = self.trial(&scenario, &design)?;

        let mut threads = self.threads.start()?;
        threads.begin("Flying", self.runs);
        let started = Instant::now();
        while let flights @ [_, ..] = &trial.advance(&threads)[..] {
            if let Some(table) = &mut table {
                flights
                    .iter()
                    .try_for_each(|(id, outcome)| table.add_flight(&scenario, *id, outcome))?;
            }
        }
        threads.end();
        let seconds = started.elapsed().as_secs_f64();

        let line = |command| self.conditions.command_line(command, &self.scenario);
        let findings = Findings::new(trial.summary(), |flight| {
            self.pilot.conclude(line("fly").option("--flight", flight))
        });
        let mut written: Vec<PathBuf> = table.map(Table::finish).transpose()?.into_iter().collect();
        if let Some(report) = report {
            let subject = Subject {
                scenario: &scenario,
                pilot_name: &pilot_name,
                pilot: self.pilot.program.is_empty().then_some(&design),
                command: &self.pilot.conclude(line("trial").option("--runs", self.runs)),
            };
            written.push(report.finish_with(&findings.report(subject, trial_report))?);
        }
        if self.conditions.json {
            console::show_json(&findings.to_json())?;
        } else {
            console::show(&(findings.to_text(&scenario) + &wording::written(&written)))?;
            console::tell(&wording::effort(findings.summary.steps, seconds, threads.count()));
        }
        fail_if_interrupted()
    }

    fn trial(&self, scenario: &Scenario, design: &AnyPilot) -> Result<Trial> {
        let trial = match self.pilot.program() {
            None => Trial::new(scenario, design, self.runs),
            Some(program) => {
                // A program that cannot start is bad input, and not ten thousand failed flights.
                let trial_run = std::sync::Mutex::new(Some(program.start(scenario)?));
                let flown = scenario.clone();
                let start = move || {
                    let started = trial_run.lock().ok().and_then(|mut started| started.take());
                    started.unwrap_or_else(|| program.start_or_fail_flight(&flown))
                };
                Trial::of_custom(scenario, start, self.runs)
            }
        };
        let chosen = self.instructions.or(self.scalar.then_some(InstructionSet::Scalar));
        let instructions = chosen.unwrap_or_else(InstructionSet::fastest);
        Ok(trial.seed(self.conditions.seed()).instructions(instructions))
    }
}

fn instruction_set(typed: &str) -> Result<InstructionSet, String> {
    let available = InstructionSet::available();
    let names: Vec<_> = available.iter().map(|set| set.name()).collect();
    let found = available.into_iter().find(|set| set.name().eq_ignore_ascii_case(typed));
    found.ok_or_else(|| format!("this processor has {}", names.join(", ")))
}

/// A trial's summary, with the commands that fly its worst flights again.
pub struct Findings {
    pub summary: Summary,
    replay_commands: Vec<String>,
}

impl Findings {
    pub fn new(summary: Summary, replay_command: impl Fn(u64) -> String) -> Self {
        let replay_commands =
            summary.worst.iter().map(|worst| replay_command(worst.flight)).collect();
        Self { summary, replay_commands }
    }

    pub fn to_text(&self, scenario: &Scenario) -> String {
        wording::trial(&self.summary, scenario.is_random(), &self.replay_commands)
    }

    pub fn to_json(&self) -> Value {
        let mut result = json!(self.summary);
        for (place, command) in self.replay_commands.iter().enumerate() {
            result["worst"][place]["command"] = json!(command);
        }
        result["interrupted"] = json!(interrupted());
        result
    }

    /// Flies a few examples again, step by step, for `write` to plot.
    pub fn report(
        &self,
        subject: Subject,
        write: impl FnOnce(Subject, Trialled) -> String,
    ) -> String {
        let summary = &self.summary;
        let first = if subject.scenario.is_random() { EXAMPLES } else { 1 }.min(summary.runs);
        let worst = summary.worst.first().map(|worst| worst.flight).filter(|&worst| worst >= first);
        let fly = |number| {
            let (trace, outcome) =
                Trace::of(subject.scenario, subject.pilot?, FlightId::new(summary.seed, number));
            Some((number, trace, outcome))
        };
        let flights: Vec<(u64, Trace, Outcome)> = (0..first).chain(worst).filter_map(fly).collect();
        let examples: Vec<Flown> = flights
            .iter()
            .map(|(number, trace, outcome)| {
                let optimum =
                    || optimum_fuel_kg(subject.scenario, FlightId::new(summary.seed, *number));
                Flown {
                    number: *number,
                    trace,
                    outcome,
                    optimum_kg: outcome.landed().then(optimum).flatten(),
                }
            })
            .collect();
        write(
            subject,
            Trialled { summary, replay_commands: &self.replay_commands, examples: &examples },
        )
    }
}
