use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use downrange_flight::input::quoted;
use downrange_lab::{
    AnyPilot, Evolution, EvolutionSettings, Goal, Grade, Scenario, Search, Trial, VERSION,
};
use downrange_report::{Evolved, Subject, evolution_report};
use serde_json::{Map, Value, json};

use super::trial::Findings;
use crate::arguments::{Conditions, MAX_RUNS, ThreadCount, count};
use crate::files::{Output, is_stream, numbered, refuse_clashes};
use crate::threads::{Threads, fail_if_interrupted, interrupted};
use crate::{console, inputs, wording};

#[derive(Args)]
#[command(
    after_help = "Ctrl-C keeps the best pilot so far. Default file names never replace a file.

Examples:
  downrange evolve mars-10km --rough
  downrange evolve moon-orbit --rough --out moon.toml --report moon.html
  downrange evolve mars-10km --pilot classic --goal time --search genetic
  downrange evolve mars-10km --pilot examples/classic.rhai --goal examples/gentle_goal.rhai"
)]
pub struct Arguments {
    /// A built-in name (see `downrange scenarios`) or a file
    scenario: String,
    /// classic, pid, predictive, or a pilot file or .rhai script to start from
    #[arg(long, value_name = "KIND|FILE", default_value = "predictive")]
    pilot: String,
    /// What to make least, once the lander lands: fuel, time, acceleration, or a .rhai script [default: fuel, or the lesson's]
    #[arg(long, value_name = "GOAL|FILE")]
    goal: Option<String>,
    /// cma (CMA-ES) or genetic
    #[arg(long, default_value = "cma")]
    search: Search,
    /// Where to write the pilot [default: SCENARIO-KIND.pilot.toml, or SCENARIO-SCRIPT.rhai]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Where to write the HTML report [default: beside the pilot]
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Flights to prove the pilot on [default: 10000; 1000 for a script]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = count::<1, MAX_RUNS>)]
    runs: Option<u64>,
    /// Generations to search for [default: 80, or 160 for many parameters; 320 in calm air; fewer for a script]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = count::<1, 100_000>)]
    generations: Option<u64>,
    /// Candidates in a generation [default: 24; 48 for genetic; 64 in calm air; fewer for a script]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = count::<4, 1000>)]
    population: Option<u64>,
    /// Flights for each candidate [default: 40; 20 for genetic; 1 in calm air; fewer for a script]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = count::<1, 1000>)]
    flights: Option<u64>,
    #[command(flatten)]
    threads: ThreadCount,
    #[command(flatten)]
    conditions: Conditions,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let scenario = inputs::scenario(&self.scenario, &self.conditions)?;
        let start = inputs::pilot(Some(&self.pilot))?;
        let settings = self.settings(&scenario, &start)?;
        let mut evolution = Evolution::new(&scenario, &start, settings.clone())?;
        let (pilot_file, report_file) = self.outputs(&start)?;
        let mut threads = self.threads.start()?;
        let started = Instant::now();

        search(&mut evolution, &mut threads);
        if let (Some(fault), []) = (evolution.fault(), evolution.history()) {
            return Err(fault.clone().into());
        }
        let (pilot, command) = (evolution.best(), self.command_line(&settings));
        // Written before it is proved, so that nothing that happens later can lose it.
        let pilot_path = pilot_file.finish_with(&pilot_text(&pilot, &evolution, &command))?;
        let pilot_name = pilot_path.display().to_string();

        if let Some(fault) = evolution.fault() {
            console::tell(&format!("The best pilot so far is in {pilot_name}."));
            return Err(fault.clone().into());
        }

        let runs = self.runs.unwrap_or(if is_script(&pilot) { 1000 } else { 10_000 });
        threads.begin("Proving ", runs);
        let (mut trial, mut grade) =
            (Trial::new(&scenario, &pilot, runs).seed(settings.seed), Grade::default());
        while let flights @ [_, ..] = &trial.advance(&threads)[..] {
            grade.add(flights, &settings.goal)?;
        }
        let summary = trial.summary();
        threads.end();
        let seconds = started.elapsed().as_secs_f64();
        let steps = evolution.steps() + summary.steps;
        let fly = self.conditions.command_line("fly", &self.scenario);
        let findings = Findings::new(summary, |flight| {
            fly.clone().option("--flight", flight).option("--pilot", &pilot_name).0
        });

        let subject = Subject {
            scenario: &scenario,
            pilot_name: &pilot_name,
            pilot: Some(&pilot),
            command: &command,
        };
        let evolved = Evolved {
            settings: &settings,
            history: evolution.history(),
            finished: evolution.is_finished(),
        };
        let report =
            findings.report(subject, |subject, trial| evolution_report(subject, evolved, trial));
        let report_path = report_file.finish_with(&report)?;

        if self.conditions.json {
            let generations = evolution.history().len();
            let mut result = to_json(&pilot, &settings, generations, steps, &findings, &grade);
            result["pilot_file"] = json!(pilot_name);
            result["report_file"] = json!(report_path.display().to_string());
            console::show_json(&result)?;
        } else {
            let text =
                headline(&pilot, &evolution) + &proof(&scenario, &settings.goal, &findings, &grade);
            console::show(
                &(text.trim_end().to_owned()
                    + "\n"
                    + &wording::written(&[pilot_path, report_path])),
            )?;
            console::tell(&wording::effort(steps, seconds, threads.count()));
        }
        fail_if_interrupted()
    }

    fn settings(&self, scenario: &Scenario, start: &AnyPilot) -> Result<EvolutionSettings> {
        let mut settings = EvolutionSettings::for_pilot(scenario, start, self.search);
        let chosen = |option: Option<u64>, default| option.map_or(default, |count| count as usize);
        settings.goal = inputs::goal(self.goal.as_deref(), &self.scenario)?;
        settings.seed = self.conditions.seed();
        settings.generations = chosen(self.generations, settings.generations);
        settings.population = chosen(self.population, settings.population);
        settings.flights = chosen(self.flights, settings.flights);
        Ok(settings)
    }

    /// The pilot file and the report. Default names get the first number that is free for both.
    fn outputs(&self, start: &AnyPilot) -> Result<(Output, Output)> {
        let goal = self.goal.as_deref().unwrap_or_default();
        refuse_clashes(&[&self.scenario, goal], &[&self.out, &self.report])?;
        refuse_clashes(&[&self.pilot], &[&self.report])?;
        let stem = |path: &Path| path.file_prefix().unwrap_or_default().display().to_string();
        let (kind, ending) = match is_script(start) {
            true => (stem(self.pilot.as_ref()), "rhai"),
            false => (start.kind_name().to_owned(), "pilot.toml"),
        };
        let base = match &self.out {
            Some(out) if !is_stream(out) => out.with_file_name(stem(out)),
            _ => format!("{}-{kind}", stem(self.scenario.as_ref()).to_lowercase()).into(),
        };
        let wanted = [(&self.out, ending), (&self.report, "html")];
        let default = |number, ending| numbered(&base, number).with_extension(ending);
        let is_free = |&number: &u64| {
            wanted
                .iter()
                .all(|(named, ending)| named.is_some() || !default(number, *ending).exists())
        };
        let number = (1..).find(is_free).unwrap_or(1);
        let [pilot, report] = wanted.map(|(named, ending)| match named {
            Some(path) => Output::named(path),
            None => Output::unnamed(&default(number, ending)),
        });
        Ok((pilot?, report?))
    }

    fn command_line(&self, settings: &EvolutionSettings) -> String {
        let line =
            self.conditions.command_line("evolve", &self.scenario).option("--pilot", &self.pilot);
        let goal = match &settings.goal {
            Goal::Script(_) => self.goal.as_deref(),
            built_in => Some(built_in.name()),
        };
        goal.into_iter()
            .fold(line, |line, goal| line.option("--goal", goal))
            .option("--search", settings.search.name())
            .option("--generations", settings.generations)
            .option("--population", settings.population)
            .option("--flights", settings.flights)
            .0
    }
}

fn search(evolution: &mut Evolution, threads: &mut Threads) {
    threads.begin("Evolving", evolution.planned_flights());
    let unit = evolution.settings().goal.unit();
    while evolution.advance(threads) {
        let best = evolution.history().last().and_then(|generation| generation.best_cost);
        threads.say(
            best.map_or("nothing has landed yet".to_owned(), |cost| {
                format!("best {cost:.2} {unit}")
            }),
        );
    }
}

fn is_script(pilot: &AnyPilot) -> bool {
    matches!(pilot, AnyPilot::Script(_))
}

pub fn chosen(pilot: &AnyPilot) -> Vec<(&str, f64)> {
    match pilot {
        AnyPilot::BuiltIn(design) => design.chosen(),
        AnyPilot::Script(script) => {
            script.tunables().iter().map(|each| (each.name.as_str(), each.value)).collect()
        }
        _ => Vec::new(),
    }
}

/// A script is its writer's text, and only its numbers change.
fn pilot_text(pilot: &AnyPilot, evolution: &Evolution, command: &str) -> String {
    if is_script(pilot) {
        return pilot.to_text();
    }
    format!(
        "{}\n[provenance]\ncommand = {}\nengine = {}\ngenerations_flown = {}\nfinished = {}\n",
        pilot.to_text(),
        quoted(command),
        quoted(VERSION),
        evolution.history().len(),
        evolution.is_finished(),
    )
}

pub fn headline(pilot: &AnyPilot, evolution: &Evolution) -> String {
    format!(
        "Evolved the {} for least {} in {}.",
        if is_script(pilot) { "script".to_owned() } else { format!("{} pilot", pilot.kind_name()) },
        match &evolution.settings().goal {
            Goal::Script(_) => "cost",
            built_in => built_in.name(),
        },
        wording::counted(evolution.history().len() as u64, "generation"),
    )
}

/// What follows the headline.
pub fn proof(scenario: &Scenario, goal: &Goal, findings: &Findings, grade: &Grade) -> String {
    if findings.summary.runs == 0 {
        return String::new();
    }
    let unseen = if scenario.is_random() { " On flights that the search never saw:" } else { "" };
    let mut text = format!("{unseen}\n\n");
    if let Goal::Script(_) = goal {
        let cost = grade.mean_cost.map(|cost| format!(", at a mean cost of {cost:.4}"));
        let (passed, cost) = (wording::grouped(grade.passed), cost.unwrap_or_default());
        text += &format!("Met the goal in {passed}{cost}.\n");
    }
    text + &findings.to_text(scenario)
}

pub fn to_json(
    pilot: &AnyPilot,
    settings: &EvolutionSettings,
    generations: usize,
    steps: u64,
    findings: &Findings,
    grade: &Grade,
) -> Value {
    let parameters: Map<String, Value> =
        chosen(pilot).into_iter().map(|(name, value)| (name.into(), json!(value))).collect();
    json!({
        "pilot": { "kind": pilot.kind_name(), "parameters": parameters },
        "goal": settings.goal.name(),
        "search": settings.search.name(),
        "seed": settings.seed,
        "generations": generations,
        "steps": steps,
        "verification": findings.to_json(),
        "passed": grade.passed,
        "mean_cost": grade.mean_cost,
        "interrupted": interrupted(),
    })
}
