use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, bail};
use clap::{ArgGroup, Args};
use downrange_flight::input::{Limits, choose, show_number};
use downrange_lab::{Host, InputError, InstructionSet};
use downrange_report::sky::{Chronicle, Propagated, sky_report};
use downrange_sky::{
    Assembled, DAY_S, Integrator, JULIAN_YEAR_S, Motion, Settings, Singularity, Sources, read_date,
};

use super::results::Results;
use crate::arguments::{CommandLine, ThreadCount};
use crate::files::{Output, refuse_clashes};
use crate::threads::{fail_if_interrupted, interrupted};
use crate::{console, inputs, wording};

pub const SPAN_YEARS: Limits = Limits(-1e12, 1e12);
const PROGRESS_MARKS: f64 = 10_000.0;
/// About this many pulls are worked out between two looks at the progress bar.
const PULLS_AT_ONCE: usize = 20_000_000;

#[derive(Args)]
#[command(group(ArgGroup::new("span").required(true)))]
#[command(
    after_help = "Dates are in TDB unless they end in Z: 2050, 2050-06-30, 2050-06-30T18:00Z, JD2469807.5.

Examples:
  downrange sky propagate solar-system --until 2050-01-01 --out 2050.csv
  downrange sky propagate solar-system ceres-from-horizons.txt --years 10
  downrange sky propagate rogue-planet --years 3 --report rogue.html
  downrange sky propagate pythagorean --seconds 30 --json"
)]
pub struct Arguments {
    /// Built-in names (see `downrange sky systems`) and CSV, TOML or Horizons files, to be joined
    #[arg(required = true, value_name = "SYSTEM")]
    systems: Vec<String>,
    /// How long, in years of 365.25 days; negative goes backwards
    #[arg(long, value_name = "Y", group = "span", allow_hyphen_values = true, value_parser = years)]
    years: Option<f64>,
    /// The date to reach
    #[arg(long, value_name = "DATE", group = "span", allow_hyphen_values = true)]
    until: Option<String>,
    /// How long, in seconds
    #[arg(long, value_name = "S", group = "span", allow_hyphen_values = true, value_parser = seconds)]
    seconds: Option<f64>,
    /// The date to start at: that of a file which has none, or of a row in a Horizons table
    #[arg(long, value_name = "DATE", allow_hyphen_values = true)]
    epoch: Option<String>,
    /// auto, adaptive, quinlan-tremaine, stormer or leapfrog
    #[arg(long, value_name = "NAME", default_value = "auto")]
    integrator: String,
    /// The fixed or longest step, in seconds or as 6h, 0.25d or 2y [default: from the system]
    #[arg(long, value_name = "TIME", allow_hyphen_values = true, value_parser = step)]
    step: Option<f64>,
    /// Leave out every relativistic term
    #[arg(long)]
    no_relativity: bool,
    /// Treat every body as a sphere
    #[arg(long)]
    no_oblateness: bool,
    #[command(flatten)]
    threads: ThreadCount,
    /// Use no vector instructions: slower, with the same results
    #[arg(long)]
    scalar: bool,
    /// Write the final states as CSV, or with their date as TOML if the name ends in .toml
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Write an HTML report with plots
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Print one JSON object and nothing else
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let (settings, until_s) = (self.settings()?, date("--until", &self.until)?);
        let sources = self.sources()?;
        let names: Vec<&str> = self.systems.iter().map(String::as_str).collect();
        refuse_clashes(&names, &[&self.out, &self.report])?;
        let (out, report) = (Output::optional(&self.out)?, Output::optional(&self.report)?);
        let mut threads = self.threads.start()?;
        let Assembled { system, is_dated, mut notes } = match sources.join(&threads) {
            Err(_) if interrupted() => bail!("interrupted before the start was reached"),
            joined => joined?,
        };
        if until_s.is_some() && !is_dated {
            notes.push(
                "the system has no date, so it starts at 2000-01-01T12:00; --epoch sets another"
                    .into(),
            );
        }
        for note in &notes {
            console::tell(&format!("note: {note}"));
        }
        let span_s = (until_s.map(|until_s| until_s - system.epoch_s))
            .or(self.years.map(|years| years * JULIAN_YEAR_S))
            .or(self.seconds)
            .expect("clap requires one of the three");

        let started = Instant::now();
        let mut motion = Motion::new(&system, settings)?;
        let mut chronicle = report.is_some().then(|| Chronicle::new(&motion, span_s));
        threads.begin("Propagating", PROGRESS_MARKS as u64);
        let reach = |elapsed_s: f64| threads.reach((PROGRESS_MARKS * elapsed_s / span_s) as u64);
        let singularity = advance(&mut motion, span_s, chronicle.as_mut(), &threads, &reach).err();
        threads.end();
        let seconds = started.elapsed().as_secs_f64();

        let stopped = singularity.as_ref().map(Singularity::to_string);
        let stopped =
            stopped.or((motion.elapsed_s() != span_s).then(|| "it was interrupted".into()));
        let results = Results {
            motion: &motion,
            end: motion.system(),
            start_s: (is_dated || until_s.is_some()).then_some(system.epoch_s),
            stopped: stopped.as_deref(),
            notes: &notes,
        };
        let written = self.write(&results, out, report.zip(chronicle))?;
        if self.json {
            console::show_json(&results.to_json())?;
        } else {
            console::show(&(results.to_text() + &wording::written(&written)))?;
            console::tell(&wording::effort(motion.steps(), seconds, threads.count()));
        }
        for warning in motion.warnings() {
            console::tell(&format!("warning: {warning}"));
        }
        singularity.map_or_else(fail_if_interrupted, |singularity| Err(singularity.into()))
    }

    fn settings(&self) -> Result<Settings, InputError> {
        Ok(Settings {
            integrator: choose("integrator", &self.integrator, Integrator::ALL, Integrator::name)?,
            step_s: self.step,
            instructions: if self.scalar {
                InstructionSet::Scalar
            } else {
                InstructionSet::fastest()
            },
        })
    }

    fn sources(&self) -> Result<Sources, InputError> {
        let mut sources = Sources::default();
        sources.epoch_s = date("--epoch", &self.epoch)?;
        sources.without_relativity = self.no_relativity;
        sources.without_oblateness = self.no_oblateness;
        self.systems.iter().try_for_each(|name| inputs::add_system(&mut sources, name))?;
        Ok(sources)
    }

    fn write(
        &self,
        results: &Results,
        out: Option<Output>,
        report: Option<(Output, Chronicle)>,
    ) -> Result<Vec<PathBuf>> {
        let ending = self.out.as_ref().and_then(|path| path.extension());
        let is_toml = ending.is_some_and(|ending| ending.eq_ignore_ascii_case("toml"));
        let states = out
            .map(|out| (out, if is_toml { results.end.to_toml() } else { results.end.to_csv() }));
        let report = report.map(|(report, chronicle)| {
            let page = sky_report(Propagated {
                motion: results.motion,
                chronicle: &chronicle,
                is_dated: results.start_s.is_some(),
                stopped: results.stopped,
                notes: results.notes,
                command: &self.command_line(),
            });
            (report, page)
        });
        states.into_iter().chain(report).map(|(output, text)| output.finish_with(&text)).collect()
    }

    fn command_line(&self) -> String {
        let start = CommandLine("downrange sky propagate".into());
        let options = [
            ("--years", self.years.map(show_number)),
            ("--until", self.until.clone()),
            ("--seconds", self.seconds.map(show_number)),
            ("--epoch", self.epoch.clone()),
            ("--integrator", Some(self.integrator.clone()).filter(|name| name != "auto")),
            ("--step", self.step.map(show_number)),
        ];
        let options =
            options.into_iter().filter_map(|(name, value)| Some([name.to_owned(), value?]));
        let switches =
            [("--no-relativity", self.no_relativity), ("--no-oblateness", self.no_oblateness)];
        let switches = switches.into_iter().filter(|(_, on)| *on).map(|(name, _)| name.to_owned());
        self.systems
            .iter()
            .cloned()
            .chain(options.flatten())
            .chain(switches)
            .fold(start, CommandLine::word)
            .0
    }
}

/// To `until_s` from the start, or until the host cancels. `reach` is told the time so far.
pub fn advance(
    motion: &mut Motion,
    until_s: f64,
    mut chronicle: Option<&mut Chronicle>,
    host: &dyn Host,
    reach: &dyn Fn(f64),
) -> Result<(), Singularity> {
    let bodies = motion.system().bodies;
    let with_mass = bodies.iter().filter(|body| body.has_mass()).count();
    let pulls = bodies.len().saturating_mul(with_mass);
    // A swarm of particles goes faster for many steps at once.
    let fewest_steps = if bodies.len() > 10 * with_mass { 64 } else { 4 };
    let steps_at_once = (PULLS_AT_ONCE / pulls.max(100)).max(fewest_steps) as u64;
    while motion.elapsed_s() != until_s && !host.cancelled() {
        let next_s = chronicle.as_deref().map(Chronicle::next_s);
        let goal_s = next_s.filter(|next_s| next_s.abs() < until_s.abs()).unwrap_or(until_s);
        let outcome = motion.advance(goal_s, steps_at_once, host);
        if let Some(chronicle) = &mut chronicle {
            chronicle.note(motion);
        }
        outcome?;
        reach(motion.elapsed_s());
    }
    Ok(())
}

pub fn date(option: &str, typed: &Option<String>) -> Result<Option<f64>, InputError> {
    typed.as_deref().map(read_date).transpose().map_err(|error| error.from_source(option))
}

fn number(typed: &str, limits: Limits) -> Result<f64, String> {
    let number = typed.trim().replace('_', "").parse().ok().filter(|&number| limits.hold(number));
    number.ok_or_else(|| format!("must be a number {limits}"))
}

fn years(typed: &str) -> Result<f64, String> {
    number(typed, SPAN_YEARS)
}

fn seconds(typed: &str) -> Result<f64, String> {
    number(typed, Limits(SPAN_YEARS.0 * JULIAN_YEAR_S, SPAN_YEARS.1 * JULIAN_YEAR_S))
}

fn step(typed: &str) -> Result<f64, String> {
    let units = [('s', 1.0), ('h', 3600.0), ('d', DAY_S), ('y', JULIAN_YEAR_S)];
    let with_unit =
        units.into_iter().find_map(|(unit, size)| Some((typed.strip_suffix(unit)?, size)));
    let (digits, unit_s) = with_unit.unwrap_or((typed, 1.0));
    let count = number(digits, Limits(f64::MIN_POSITIVE, 1e30));
    count
        .map(|count| count * unit_s)
        .map_err(|_| "must be a positive time, such as 600, 6h or 0.25d".into())
}
