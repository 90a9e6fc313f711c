//! The engine's speed, as ratios within one run, so that targets hold on any computer.
//!
//! Timings take turns, and the best of each counts: other work can only ever slow one down.

use std::io::Read;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use downrange_page_build::programs;
use serde_json::Value;
use wait4::Wait4;

use crate::binary::{Binary, number};
use crate::scorecard::Scorecard;
use crate::scorecard::Target::{AtLeast, AtMost, Under};
use crate::workspace::{self, REFERENCE_DIR};

const ROUNDS: usize = 5;
const RUNS: u64 = 100_000;
/// For the slower instruction sets, which then take about as long.
const FEWER_RUNS: u64 = RUNS / 4;
const VECTOR_SETS: [&str; 3] = ["baseline", "avx2", "avx512"];
const TRIAL: [&str; 6] = ["trial", "mars-10km", "--rough", "--pilot", "classic", "--json"];

/// One way to run the trial, with its best time and its worst memory so far.
struct Timing {
    options: String,
    runs: u64,
    steps: f64,
    seconds: f64,
    peak_bytes: u64,
}

impl Timing {
    fn new(runs: u64, options: &str) -> Self {
        Self { options: options.into(), runs, steps: 0.0, seconds: f64::INFINITY, peak_bytes: 0 }
    }

    /// Times the whole process, as a user would.
    fn repeat(&mut self, binary: &Binary) -> Result<()> {
        let mut command = binary.command();
        command.args(TRIAL).args(["--runs", &self.runs.to_string()]);
        command.args(self.options.split_whitespace()).stdout(Stdio::piped());
        // A pipe, so that no progress bar is drawn.
        command.stderr(Stdio::piped());
        let (started, mut child) = (Instant::now(), command.spawn()?);
        let (mut printed, mut complaint) = (String::new(), String::new());
        child.stdout.take().context("no output")?.read_to_string(&mut printed)?;
        child.stderr.take().context("no output")?.read_to_string(&mut complaint)?;
        let used = child.wait4()?;
        let seconds = started.elapsed().as_secs_f64();
        ensure!(used.status.success(), "`{}` failed: {complaint}", programs::describe(&command));

        self.steps = number(&serde_json::from_str::<Value>(&printed)?["steps"]);
        self.seconds = if seconds < self.seconds { seconds } else { self.seconds };
        self.peak_bytes = self.peak_bytes.max(used.rusage.maxrss);
        Ok(())
    }

    /// Steps a second.
    fn rate(&self) -> f64 {
        self.steps / self.seconds
    }
}

pub fn all(card: &mut Scorecard) -> Result<()> {
    let (binary, kernel) = (Binary::build()?, bare_kernel()?);
    let mut one = Timing::new(RUNS, "--threads 1");
    let mut two = Timing::new(RUNS, "--threads 2");
    let mut million = Timing::new(10 * RUNS, "--threads 2");
    let mut scalar = Timing::new(FEWER_RUNS, "--threads 1 --scalar");
    let on = |runs, set| Timing::new(runs, &format!("--threads 1 --instructions {set}"));
    let available = VECTOR_SETS.into_iter().filter(|set| on(1, *set).repeat(&binary).is_ok());
    let mut sets: Vec<_> = available.map(|set| (set, on(FEWER_RUNS, set))).collect();

    let mut wide_rates = Vec::new();
    for round in 1..=ROUNDS {
        eprintln!("round {round} of {ROUNDS}");
        if let Some(kernel) = &kernel {
            let rates: Value = serde_json::from_str(&programs::read(&mut Command::new(kernel))?)?;
            wide_rates.push(number(&rates["wide_steps_per_s"]));
        }
        let main = [&mut one, &mut two, &mut million, &mut scalar].into_iter();
        for timing in main.chain(sets.iter_mut().map(|(_, timing)| timing)) {
            timing.repeat(&binary)?;
        }
    }

    let note_rate = |name: &str, rate: f64| card.note(name, rate / 1e6, "M steps/s");
    note_rate("one thread, scalar", scalar.rate());
    for (set, timing) in &sets {
        note_rate(&format!("one thread, {set}"), timing.rate());
    }
    note_rate("one thread, default", one.rate());
    note_rate("two threads, default", two.rate());
    let against_kernel = "one thread against the bare kernel";
    match wide_rates.into_iter().max_by(f64::total_cmp) {
        Some(wide) => {
            note_rate("bare kernel, wide", wide);
            card.measure(against_kernel, one.rate() / wide, AtLeast(0.30), "x");
        }
        None => card.skip(against_kernel, &format!("{REFERENCE_DIR} is unset")),
    }
    card.measure("one thread against --scalar", one.rate() / scalar.rate(), AtLeast(3.0), "x");
    let against_one = "two threads against one";
    if thread::available_parallelism()?.get() >= 2 {
        card.measure(against_one, two.rate() / one.rate(), AtLeast(1.8), "x");
    } else {
        card.skip(against_one, "there is one core");
    }
    card.note("100,000 runs, time", two.seconds, "s");
    card.note("100,000 runs, peak memory", two.peak_bytes as f64 / 1e6, "MB");
    card.measure(
        "a million runs, peak memory",
        million.peak_bytes as f64 / 1e6,
        Under(100.0),
        "MB",
    );
    let growth = million.seconds / two.seconds;
    card.measure(
        "a million runs against 100,000 (10, and 10% for noise)",
        growth,
        AtMost(11.0),
        "x",
    );
    Ok(())
}

/// The least arithmetic that a step needs, built as its header says.
pub fn bare_kernel() -> Result<Option<PathBuf>> {
    let Some(reference) = workspace::reference_dir() else { return Ok(None) };
    let folder = workspace::tool("bare-kernel");
    fs::create_dir_all(&folder)?;
    let program = folder.join(format!("bare_kernel{}", std::env::consts::EXE_SUFFIX));
    programs::run(
        workspace::rustc()
            .args(["--edition", "2024", "-C", "opt-level=3"])
            .arg(reference.join("descent").join("bare_kernel.rs"))
            .arg("-o")
            .arg(&program),
    )?;
    Ok(Some(program))
}
