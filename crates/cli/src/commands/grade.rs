use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use downrange_lab::{Goal, Grade};
use downrange_report::{Graded, grade_report};
use serde_json::json;

use crate::arguments::{Conditions, MAX_RUNS, ThreadCount, count};
use crate::files::{Output, refuse_clashes};
use crate::roster::Roster;
use crate::tables::Table;
use crate::threads::{fail_if_interrupted, interrupted};
use crate::{console, inputs, wording};

#[derive(Args)]
#[command(after_help = "Every pilot flies the same flights. They are ranked by the flights that \
pass, then by the goal.
One that cannot be read, or fails in flight, is listed with its error.

Examples:
  downrange grade mars-10km --rough class/ --csv marks.csv --report marks.html
  downrange grade lesson-wind class/ predictive
  downrange grade moon-10km a.rhai b.rhai --goal time")]
pub struct Arguments {
    /// A built-in name (see `downrange scenarios`), a file, or `lesson-NAME`
    scenario: String,
    /// Scripts, pilot files, built-in kinds, or folders of scripts and pilot files
    #[arg(required = true, value_name = "PILOT")]
    pilots: Vec<String>,
    /// Flights for each pilot
    #[arg(long, value_name = "N", default_value = "200", allow_negative_numbers = true, value_parser = count::<1, MAX_RUNS>)]
    runs: u64,
    /// fuel, time, acceleration, or a goal script [default: fuel, or the lesson's]
    #[arg(long, value_name = "GOAL|FILE")]
    goal: Option<String>,
    /// Write a row for each pilot
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write an HTML report
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    #[command(flatten)]
    threads: ThreadCount,
    #[command(flatten)]
    conditions: Conditions,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let scenario = inputs::scenario(&self.scenario, &self.conditions)?;
        let goal = inputs::goal(self.goal.as_deref(), &self.scenario)?;
        let mut read = vec![self.scenario.as_str(), self.goal.as_deref().unwrap_or_default()];
        let roster = Roster::of(&self.pilots, &read)?;
        read.extend(
            roster.entries.iter().map(|entry| entry.source.to_str()).map(Option::unwrap_or_default),
        );
        refuse_clashes(&read, &[&self.csv, &self.report])?;
        let (csv, report) = (Output::optional(&self.csv)?, Output::optional(&self.report)?);
        for name in &roster.skipped {
            console::tell(&format!("Skipped {name:?}, which is not a script or a pilot file."));
        }

        let mut threads = self.threads.start()?;
        threads.begin("Grading", self.runs * roster.entries.len() as u64);
        let (mut grades, mut goal_fault, seed) = (Vec::new(), None, self.conditions.seed());
        for entry in &roster.entries {
            threads.reach(self.runs * grades.len() as u64);
            let grade = match entry.read() {
                Ok(pilot) => Grade::of(&scenario, pilot, &goal, seed, self.runs, &threads)
                    .unwrap_or_else(|error| Grade::of_error(goal_fault.insert(error))),
                Err(mut error) => {
                    error.source = None;
                    Grade::of_error(error)
                }
            };
            if interrupted() {
                break;
            }
            grades.push((entry.name.as_str(), grade));
        }
        threads.end();
        // One entry may bring a goal to divide by 0. If it works for none, the goal is at fault.
        if let Some(fault) = goal_fault.filter(|_| grades.iter().all(|(_, it)| it.passed == 0)) {
            return Err(fault.into());
        }
        let ranked = Graded::ranked(grades);

        let mut written = Vec::new();
        if let Some(csv) = csv {
            written.push(Table::of_grades(csv, &ranked)?.finish()?);
        }
        if let Some(report) = report {
            let html = grade_report(&scenario, &goal, self.runs, &ranked, &self.command_line());
            written.push(report.finish_with(&html)?);
        }
        if self.conditions.json {
            console::show_json(&json!({
                "pilots": ranked,
                "runs": self.runs,
                "seed": self.conditions.seed(),
                "goal": goal.name(),
                "skipped": roster.skipped,
                "interrupted": interrupted(),
            }))?;
        } else {
            let mut text = table(&ranked, &goal, self.runs);
            if !scenario.is_random() {
                text +=
                    "\nThe scenario has no disturbances, so all flights are alike. Try --rough.\n";
            }
            console::show(&(text + &wording::written(&written)))?;
        }
        fail_if_interrupted()
    }

    fn command_line(&self) -> String {
        let line = self.conditions.command_line("grade", &self.scenario);
        let line = self.pilots.iter().fold(line, |line, pilot| line.word(pilot));
        let line = self.goal.iter().fold(line, |line, goal| line.option("--goal", goal));
        line.option("--runs", self.runs).0
    }
}

fn table(ranked: &[Graded], goal: &Goal, runs: u64) -> String {
    let shown = |graded: &Graded| graded.name.replace(char::is_control, " ");
    let width = ranked.iter().map(|graded| shown(graded).chars().count()).fold(5, usize::max);
    let row = |rank: &str, name: &str, cells: [String; 4]| {
        let cells = &cells[..if matches!(goal, Goal::Fuel | Goal::Time) { 3 } else { 4 }];
        let cells: String = cells.iter().map(|cell| format!("  {cell:>9}")).collect();
        format!("{rank:>4}  {name:<width$}{cells}\n")
    };
    let (passed, cost) = match goal {
        Goal::Script(_) => ("passed", "cost"),
        _ => ("landed", "peak m/s²"),
    };
    let mut text = format!("{} each:\n\n", wording::counted(runs, "flight"));
    text += &row("rank", "pilot", [passed, "fuel kg", "time s", cost].map(str::to_owned));
    for graded @ Graded { grade, .. } in ranked {
        let [fuel, time, cost] = [grade.mean_fuel_used_kg, grade.mean_time_s, grade.mean_cost]
            .map(|mean| mean.map_or("-".to_owned(), |mean| format!("{mean:.2}")));
        let cells = [wording::grouped(grade.passed), fuel, time, cost];
        text += &row(&graded.rank.to_string(), &shown(graded), cells);
    }
    let error =
        |graded: &Graded| Some(format!("  {}: {}\n", shown(graded), graded.grade.error.as_ref()?));
    let errors: String = ranked.iter().filter_map(error).collect();
    if errors.is_empty() { text } else { format!("{text}\nErrors:\n{errors}") }
}
