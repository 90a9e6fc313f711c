use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use downrange_flight::input::read_document;
use downrange_lab::{FlightId, InputError, NoPlan, Plan, PlanNode, Problem, Scenario, Vec3};
use downrange_report::plan_report;
use serde_json::{Value, json};

use crate::arguments::{CommandLine, Conditions, count};
use crate::files::{Output, read_text, refuse_clashes};
use crate::threads::fail_if_interrupted;
use crate::{console, inputs, wording};

const MAX_PROBLEM_BYTES: u64 = 1 << 20;
pub const COLUMNS: &str = "time_s east_m north_m up_m velocity_east_m_s velocity_north_m_s \
    velocity_up_m_s thrust_east_n thrust_north_n thrust_up_n thrust_n mass_kg";
/// A file with any of these at its top is a scenario.
const SCENARIO_KEYS: [&str; 5] = ["base", "planet", "vehicle", "start", "target"];

#[derive(Args)]
#[command(after_help = "Examples:
  downrange plan examples/divert.toml --report plan.html --csv plan.csv
  downrange plan mars-pinpoint --set vehicle.fuel_kg=350

A problem file's keys are in docs/guidance.md.")]
pub struct Arguments {
    /// A problem file, or a scenario: a built-in name (see `downrange scenarios`) or a file
    problem: String,
    /// Write every node as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write an HTML report with plots
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Which of a scenario's flights, as numbered by `trial`
    #[arg(long, value_name = "N", default_value = "0", allow_negative_numbers = true, value_parser = count::<0, { u64::MAX }>)]
    flight: u64,
    #[command(flatten)]
    conditions: Conditions,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let (problem, flight, command) = self.read()?;
        refuse_clashes(&[&self.problem], &[&self.csv, &self.report])?;
        let (csv, report) = (Output::optional(&self.csv)?, Output::optional(&self.report)?);
        let answer = problem.solve();

        let mut written = Vec::new();
        if let Some(csv) = csv {
            written.push(write_nodes(csv, answer.as_ref().map_or(&[], |plan| &plan.nodes))?);
        }
        if let Some(report) = report {
            let page = plan_report(
                &self.problem,
                &command.0,
                &problem,
                answer.as_ref().map_err(|why| *why),
            );
            written.push(report.finish_with(&page)?);
        }
        if self.conditions.json {
            console::show_json(&to_json(&problem, flight, &answer))?;
        } else {
            console::show(&(to_text(&problem, &answer) + &wording::written(&written)))?;
        }
        fail_if_interrupted()
    }

    /// The problem, its flight if a scenario is named, and the command line that plans it again.
    fn read(&self) -> Result<(Problem, Option<FlightId>, CommandLine), InputError> {
        let (name, conditions) = (&self.problem, &self.conditions);
        let Some(text) = problem_text(name)? else {
            let flight = FlightId::new(conditions.seed(), self.flight);
            let problem = Problem::of_flight(&inputs::scenario(name, conditions)?, flight);
            let command = conditions.command_line("plan", name).option("--flight", self.flight);
            return Ok((problem.map_err(|error| error.from_source(name))?, Some(flight), command));
        };
        if conditions.rough || !conditions.set.is_empty() {
            let problem = "--rough and --set change scenarios, and this is a problem file";
            return Err(InputError::new(problem).from_source(name));
        }
        let problem = Problem::from_toml(&text).map_err(|error| error.from_source(name))?;
        Ok((problem, None, CommandLine("downrange plan".to_owned()).word(name)))
    }
}

/// `None` if a scenario is named.
pub fn problem_text(name: &str) -> Result<Option<String>, InputError> {
    let path = Path::new(name);
    if !path.exists() || Scenario::built_in(name).is_ok() {
        return Ok(None);
    }
    let text = read_text(path, MAX_PROBLEM_BYTES)?;
    let entries = read_document(&text).map_err(|error| error.from_source(name))?;
    let has_any = |keys: &[&str]| entries.iter().any(|entry| keys.contains(&&*entry.key));
    let is_scenario = has_any(&SCENARIO_KEYS) && !has_any(&Problem::KEYS[1..]);
    Ok((!is_scenario).then_some(text))
}

/// In the order of [`COLUMNS`].
pub fn node_numbers(node: &PlanNode) -> Vec<f64> {
    let vectors = [node.position_m, node.velocity_m_s, node.thrust_n].map(<[f64; 3]>::from);
    [&[node.time_s], vectors.as_flattened(), &[node.thrust_n.length(), node.mass_kg]].concat()
}

fn write_nodes(output: Output, nodes: &[PlanNode]) -> Result<PathBuf> {
    const FAILED: &str = "cannot write the CSV file";
    let mut writer = csv::Writer::from_writer(output);
    writer.write_record(COLUMNS.split_whitespace()).context(FAILED)?;
    for node in nodes {
        writer.serialize(node_numbers(node)).context(FAILED)?;
    }
    writer.into_inner().map_err(|failed| failed.into_error()).context(FAILED)?.finish()
}

fn verdict(problem: &Problem, answer: &Result<Plan, NoPlan>) -> (&'static str, String) {
    match answer {
        Ok(_) if !problem.has_target() => ("landed", "It lands where that is cheapest".to_owned()),
        Ok(plan) if plan.on_target => ("landed", "It lands on the target".to_owned()),
        Ok(plan) => {
            let miss = wording::length(plan.miss_m);
            let reason = "The target is out of reach. The nearest landing is";
            ("out_of_reach", format!("{reason} {miss} from it"))
        }
        Err(why) => ("no_landing", format!("There is no landing: {why}")),
    }
}

fn landing_m(plan: &Plan) -> [f64; 2] {
    let end_m = plan.nodes.last().map_or(Vec3::ZERO, |end| end.position_m);
    // To the millimetre, below which it is the solver's rounding.
    [end_m.x, end_m.y].map(|metres| (metres * 1e3).round() / 1e3 + 0.0)
}

pub fn to_json(
    problem: &Problem,
    flight: Option<FlightId>,
    answer: &Result<Plan, NoPlan>,
) -> Value {
    let (plan, (outcome, reason)) = (answer.as_ref().ok(), verdict(problem, answer));
    json!({
        "feasible": plan.is_some_and(|plan| plan.on_target),
        "outcome": outcome,
        "reason": reason,
        "fuel_used_kg": plan.map(|plan| plan.fuel_used_kg),
        "fuel_left_kg": plan.map(|plan| problem.fuel_kg() - plan.fuel_used_kg),
        "delta_v_used_m_s": plan.map(|plan| plan.delta_v_used_m_s),
        "flight_time_s": plan.map(|plan| plan.flight_time_s),
        "step_s": plan.map(|plan| plan.nodes[1].time_s),
        "miss_m": plan.filter(|_| problem.has_target()).map(|plan| plan.miss_m),
        "landing_m": plan.map(landing_m),
        "seed": flight.map(|flight| flight.seed()),
        "flight": flight.map(|flight| flight.number()),
    })
}

pub fn to_text(problem: &Problem, answer: &Result<Plan, NoPlan>) -> String {
    let mut text = format!("{}.\n", verdict(problem, answer).1);
    let Ok(plan) = answer else { return text };
    text += &format!("\n  fuel used    {:.2} kg of {:.2}\n", plan.fuel_used_kg, problem.fuel_kg());
    text += &format!("  delta-v      {:.1} m/s\n", plan.delta_v_used_m_s);
    let steps = wording::counted(plan.nodes.len() as u64 - 1, "step");
    text += &format!("  flight time  {:.2} s, in {steps}\n", plan.flight_time_s);
    if !(plan.on_target && problem.has_target()) {
        let [east, north] = landing_m(plan).map(wording::length);
        text += &format!("  lands at     {east} east, {north} north\n");
    }
    text
}
