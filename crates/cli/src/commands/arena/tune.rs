use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use downrange_arena::bots::{Gains, Tuning};
use downrange_lab::DEFAULT_SEED;
use serde_json::{Map, Value, json};

use super::inputs;
use crate::arguments::{ThreadCount, count};
use crate::console;
use crate::files::Output;
use crate::threads::{fail_if_interrupted, interrupted};
use crate::wording::written;

#[derive(Args)]
#[command(after_help = "Ctrl-C keeps the best so far, unproven.

Examples:
  downrange arena tune --out gains.toml
  downrange arena tune --simple --generations 100 --gains gains.toml --out better.toml
  downrange arena match --gains gains.toml")]
pub struct Arguments {
    /// Tune the baseline bot
    #[arg(long)]
    simple: bool,
    /// In each, every set of gains flies the same 18 jobs
    #[arg(long, value_name = "N", default_value = "30", allow_negative_numbers = true, value_parser = count::<1, 100_000>)]
    generations: u64,
    /// Sets of gains in a generation
    #[arg(long, value_name = "N", default_value = "16", allow_negative_numbers = true, value_parser = count::<4, 1000>)]
    population: u64,
    /// Courses of 9 jobs on which the result is compared with the start
    #[arg(long, value_name = "N", default_value = "16", allow_negative_numbers = true, value_parser = count::<1, 100_000>)]
    proofs: u64,
    /// The gains to start from [default: the built-in ones]
    #[arg(long, value_name = "FILE")]
    gains: Option<PathBuf>,
    /// Where to write the gains [default: stock.gains.toml or simple.gains.toml]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Fixes every random draw
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED, allow_negative_numbers = true, value_parser = count::<0, { u64::MAX }>)]
    seed: u64,
    #[command(flatten)]
    threads: ThreadCount,
    /// Print one JSON object and nothing else
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let style = inputs::style(self.simple);
        let start = inputs::gains(style, self.gains.as_deref())?;
        let out = match &self.out {
            Some(path) => Output::named(path)?,
            None => Output::unnamed(Path::new(&format!("{}.gains.toml", style.name())))?,
        };
        let mut threads = self.threads.start()?;
        let (mut tuning, mut generations) =
            (Tuning::new(style, &start, self.population as usize, self.seed), 0);
        threads.begin("Tuning", self.generations);
        while generations < self.generations
            && let Some(median_s) = tuning.advance(&threads)
        {
            generations += 1;
            threads.reach(generations);
            threads.say(format!("{median_s:.0} s a job"));
        }
        threads.say("proving".to_owned());
        let times_s = tuning
            .prove(&[start, tuning.best()], self.proofs, &threads)
            .map(|times| [times[0], times[1]]);
        threads.end();

        let improved = times_s.is_none_or(|[start_s, found_s]| found_s < start_s);
        let gains = if improved { tuning.best() } else { start };
        let path = out.finish_with(&gains.write())?;
        if self.json {
            let names = Gains::NAMES.iter().map(|name| name.to_string());
            let gains: Map<_, _> = names.zip(gains.values().into_iter().map(Value::from)).collect();
            console::show_json(&json!({
                "bot": style.name(),
                "gains": gains,
                "start_job_s": times_s.map(|[start_s, _]| start_s),
                "found_job_s": times_s.map(|[_, found_s]| found_s),
                "generations": generations,
                "seed": self.seed,
                "gains_file": path.to_string_lossy(),
                "interrupted": interrupted(),
            }))?;
        } else {
            let proof = times_s.map_or(String::new(), |[start_s, found_s]| {
                format!(
                    "On jobs that the search never flew, the gains found take {found_s:.1} s a job, \
                     and those it started from {start_s:.1} s.\n{}",
                    if improved { "" } else { "So those it started from are kept.\n" }
                )
            });
            console::show(&(proof + &written(&[path])))?;
        }
        fail_if_interrupted()
    }
}
