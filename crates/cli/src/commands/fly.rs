use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use downrange_lab::{
    AnyPilot, Autopilot, Controls, Flight, FlightId, Outcome, Pilot, Recording, Scenario, Taping,
    Trace, Tracer, optimum_fuel_kg,
};
use downrange_report::{Flown, Subject, flight_report};
use serde_json::{Value, json};

use crate::arguments::{Conditions, PilotChoice, count};
use crate::files::{Output, refuse_clashes};
use crate::tables::Table;
use crate::threads::{fail_if_interrupted, interrupted};
use crate::{console, inputs, wording};

#[derive(Args)]
#[command(after_help = "Examples:
  downrange fly mars-orbit --report flight.html
  downrange fly mars-10km --rough --pilot classic --set wind.gust_m_s=8 --csv flight.csv
  downrange fly mars-10km --pilot examples/classic.rhai
  downrange fly mars-10km -- python3 examples/pilot.py")]
pub struct Arguments {
    /// A built-in name (see `downrange scenarios`) or a file
    scenario: String,
    #[command(flatten)]
    pilot: PilotChoice,
    /// Which of the seed's flights, as numbered by `trial`
    #[arg(long, value_name = "N", default_value = "0", allow_negative_numbers = true, value_parser = count::<0, { u64::MAX }>)]
    flight: u64,
    /// Write a recording, for `replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    files: FlightFiles,
    #[command(flatten)]
    conditions: Conditions,
}

#[derive(Args)]
pub struct FlightFiles {
    /// Write every step as CSV
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Write an HTML report with plots
    #[arg(long, value_name = "FILE")]
    pub report: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let scenario = inputs::scenario(&self.scenario, &self.conditions)?;
        let design = inputs::pilot(self.pilot.pilot.as_deref())?;
        let pilot_name = self.pilot.name();
        refuse_clashes(
            &[&self.scenario, &pilot_name],
            &[&self.files.csv, &self.files.report, &self.record],
        )?;
        let record = Output::optional(&self.record)?;
        let id = FlightId::new(self.conditions.seed(), self.flight);
        let mut sortie = Sortie::new(&scenario, id, &self.files)?;

        let controls = match (self.pilot.program(), &design) {
            (Some(program), _) => sortie.fly_on_tape(program.start(&scenario)?)?,
            (None, AnyPilot::BuiltIn(design)) => {
                sortie.fly(&mut Autopilot::new(design, &scenario), None)?;
                Controls::Pilot(design.clone())
            }
            (None, script) => sortie.fly_on_tape(script.start(&scenario))?,
        };

        if let Some(record) = record {
            let recording =
                Recording::new(&scenario, controls, id, &sortie.outcome(), sortie.trace.clone());
            sortie.written.push(record.finish_with(&recording.to_json())?);
        }
        let line =
            self.conditions.command_line("fly", &self.scenario).option("--flight", self.flight);
        let subject = Subject {
            scenario: &scenario,
            pilot_name: &pilot_name,
            pilot: self.pilot.program.is_empty().then_some(&design),
            command: &self.pilot.conclude(line),
        };
        sortie.conclude(subject, self.conditions.json)
    }
}

/// One flight, with the files and the printed result that `fly` and `replay` both give.
pub struct Sortie {
    id: FlightId,
    flight: Flight,
    pub trace: Trace,
    csv: Option<Output>,
    report: Option<Output>,
    written: Vec<PathBuf>,
}

impl Sortie {
    pub fn new(scenario: &Scenario, id: FlightId, files: &FlightFiles) -> Result<Self> {
        Ok(Self {
            id,
            flight: Flight::new(scenario, id),
            trace: Trace::default(),
            csv: Output::optional(&files.csv)?,
            report: Output::optional(&files.report)?,
            written: Vec::new(),
        })
    }

    fn fly_on_tape(&mut self, pilot: impl Pilot) -> Result<Controls> {
        let mut pilot = Taping::new(pilot);
        self.fly(&mut pilot, None)?;
        Ok(Controls::Tape(pilot.into_tape()))
    }

    /// Flies to the end, to Ctrl-C, or for `max_steps`.
    pub fn fly(&mut self, pilot: &mut dyn Pilot, max_steps: Option<u64>) -> Result<()> {
        let mut tracer = Tracer::new(&self.flight);
        let table = self.csv.take().map(|csv| Table::of_steps(csv, pilot));
        let (mut table, mut steps_written) = (table.transpose()?, None);
        loop {
            let steps = Some(self.flight.steps());
            if let Some(table) = table.as_mut().filter(|_| steps != steps_written) {
                table.add_step(tracer.latest(), pilot)?;
                steps_written = steps;
            }
            if self.flight.outcome().is_some() || interrupted() || steps == max_steps {
                break;
            }
            tracer.step(&mut self.flight, pilot);
        }
        self.trace = tracer.trace();
        self.written.extend(table.map(Table::finish).transpose()?);
        Ok(())
    }

    pub fn outcome(&mut self) -> Outcome {
        self.flight.stop().clone()
    }

    pub fn conclude(mut self, subject: Subject, as_json: bool) -> Result<()> {
        let outcome = self.outcome();
        let optimum_kg =
            outcome.landed().then(|| optimum_fuel_kg(subject.scenario, self.id)).flatten();
        let flown =
            Flown { number: self.id.number(), trace: &self.trace, outcome: &outcome, optimum_kg };
        if let Some(report) = self.report {
            self.written.push(report.finish_with(&flight_report(subject, flown))?);
        }
        if as_json {
            console::show_json(&to_json(subject.scenario, self.id.seed(), flown))?;
        } else {
            let text = wording::flight(&outcome, &self.trace.phases, subject.scenario, optimum_kg);
            let text = text + &wording::printed(&self.trace.printed);
            console::show(&(text + &wording::written(&self.written)))?;
        }
        fail_if_interrupted()
    }
}

pub fn to_json(scenario: &Scenario, seed: u64, flown: Flown) -> Value {
    let mut result = json!(flown.outcome);
    result["optimum_fuel_kg"] = json!(flown.optimum_kg);
    result["sun_elevation_deg"] = json!(scenario.sun_elevation_deg(flown.outcome));
    result["seed"] = json!(seed);
    result["flight"] = json!(flown.number);
    result["phases"] = json!(flown.trace.phases);
    result["printed"] = json!(flown.trace.printed);
    result
}
