//! N-body motion against REBOUND, from the same files in the same run.
//!
//! Ours is timed as a whole process, and REBOUND for its integration alone. Timings take turns, and
//! the best of each counts.

use std::f64::consts::TAU;
use std::fs;
use std::time::Instant;

use anyhow::Result;
use downrange_page_build::programs;
use serde_json::Value;
use tempfile::TempDir;

use crate::binary::{Binary, number};
use crate::scorecard::Scorecard;
use crate::scorecard::Target::{AtLeast, AtMost};
use crate::setup::python::Python;
use crate::workspace;

const PACKAGES: [&str; 2] = ["rebound==5.2.5", "reboundx==5.1.0"];
const ROUNDS: usize = 5;
const HEADER: &str = "name,gm_km3_s2,radius_km,x_km,y_km,z_km,vx_km_s,vy_km_s,vz_km_s\n";
const SUN_KM3_S2: f64 = 132_712_440_041.0;
const AU_KM: f64 = 149_597_870.7;
const YEAR_S: f64 = 31_557_600.0;

struct Bench {
    binary: Binary,
    python: Python,
    folder: TempDir,
}

/// The words after `downrange sky propagate`, or after the script that times REBOUND.
enum Run {
    Ours(String),
    Rebound(String),
}

#[derive(Clone, Copy)]
struct Timing {
    seconds: f64,
    steps: f64,
    energy_error: f64,
}

impl Timing {
    /// Of each step beyond those of a shorter run, which leaves out reading and starting.
    fn step_ms(self, shorter: Self) -> f64 {
        1e3 * (self.seconds - shorter.seconds) / (self.steps - shorter.steps)
    }
}

pub fn all(card: &mut Scorecard) -> Result<()> {
    let python = Python::with_packages("rebound", &PACKAGES)?;
    let bench = Bench { binary: Binary::build()?, python, folder: TempDir::new()? };
    bench.solar_system(card)?;
    bench.eccentric_binary(card)?;
    bench.cluster(card)?;
    bench.particles(card)
}

impl Bench {
    fn solar_system(&self, card: &mut Scorecard) -> Result<()> {
        self.once(&Run::Ours("solar-system --seconds 0 --out solar.csv".into()))?;
        let [ours, theirs] = self.best_of([
            Run::Ours("solar.csv --years 50 --threads 1".into()),
            Run::Rebound(format!("solar.csv --seconds {} --relativity", 50.0 * YEAR_S)),
        ])?;
        card.note("solar system, 50 years", 1e3 * ours.seconds, "ms");
        card.note("  IAS15 with the relativistic term", 1e3 * theirs.seconds, "ms");
        card.measure("  against IAS15", theirs.seconds / ours.seconds, AtLeast(10.0), "x");
        Ok(())
    }

    fn eccentric_binary(&self, card: &mut Scorecard) -> Result<()> {
        // From the apoapsis, with a semi-major axis of 1 au.
        let (x, vy) = (1.99 * AU_KM / 2.0, (2.0 * SUN_KM3_S2 / AU_KM * 0.01 / 1.99).sqrt() / 2.0);
        let star = |n, sign: f64| row(n, SUN_KM3_S2, [sign * x, 0.0, 0.0, 0.0, sign * vy, 0.0]);
        self.write("binary.csv", [HEADER.into(), star(0, 1.0), star(1, -1.0)])?;
        let span_s = 1000.0 * TAU * AU_KM * (AU_KM / (2.0 * SUN_KM3_S2)).sqrt();
        let [ours, theirs] = self.best_of([
            Run::Ours(format!("binary.csv --seconds {span_s} --threads 1")),
            Run::Rebound(format!("binary.csv --seconds {span_s}")),
        ])?;
        card.note("binary at e = 0.99, 1000 orbits", 1e3 * ours.seconds, "ms");
        card.note("  IAS15", 1e3 * theirs.seconds, "ms");
        card.measure("  against IAS15", theirs.seconds / ours.seconds, AtLeast(1.0), "x");
        card.measure("  energy error", 1e12 * ours.energy_error, AtMost(10.0), "e-12");
        card.note("  energy error of IAS15", 1e12 * theirs.energy_error, "e-12");
        Ok(())
    }

    /// A thousand suns in a cube 2000 au wide, at speeds that about hold it up.
    fn cluster(&self, card: &mut Scorecard) -> Result<()> {
        let star = |n| {
            let [x, y, z, vx, vy, vz] = scattered(n);
            let [x, y, z] = [x, y, z].map(|share| share * 1000.0 * AU_KM);
            row(n, SUN_KM3_S2, [x, y, z, 20.0 * vx, 20.0 * vy, 20.0 * vz])
        };
        self.write("cluster.csv", [HEADER.into()].into_iter().chain((1..=1000).map(star)))?;
        let leapfrog = |steps: u32, options: &str| {
            Run::Ours(format!(
                "cluster.csv --integrator leapfrog --step 1e5 --seconds {steps}e5 {options}"
            ))
        };
        let [start, one, two, scalar, theirs] = self.best_of([
            leapfrog(1, "--threads 1"),
            leapfrog(1000, "--threads 1"),
            leapfrog(1000, "--threads 2"),
            leapfrog(300, "--threads 1 --scalar"),
            Run::Rebound("cluster.csv --leapfrog-step 1e5 --seconds 300e5".into()),
        ])?;
        let [one, two, scalar] = [one, two, scalar].map(|timing| timing.step_ms(start));
        let theirs = 1e3 * theirs.seconds / theirs.steps;
        card.note("1000 bodies, a leapfrog step on one thread", one, "ms");
        card.note("  REBOUND's leapfrog with the direct sum", theirs, "ms");
        card.note("  one thread against REBOUND", theirs / one, "x");
        card.measure("  two threads against REBOUND", theirs / two, AtLeast(2.0), "x");
        card.note("  vectors against --scalar", scalar / one, "x");
        card.note("  two threads against one", one / two, "x");

        let [ours, theirs] = self.best_of([
            Run::Ours(format!("cluster.csv --seconds {} --threads 1", 20.0 * YEAR_S)),
            Run::Rebound(format!("cluster.csv --seconds {}", 20.0 * YEAR_S)),
        ])?;
        card.note("1000 bodies for 20 years, default on one thread", ours.seconds, "s");
        card.note("  against IAS15", theirs.seconds / ours.seconds, "x");
        card.note("  energy error", 1e12 * ours.energy_error, "e-12");
        card.note("  energy error of IAS15", 1e12 * theirs.energy_error, "e-12");
        Ok(())
    }

    /// The solar system with an asteroid belt, by the default integrator.
    fn particles(&self, card: &mut Scorecard) -> Result<()> {
        let asteroid = |n| {
            let [x, y, z, distance, ..] = scattered(n);
            let (length, r) = ((x * x + y * y).sqrt(), (2.7 + 0.5 * distance) * AU_KM);
            let (x, y, v) = (x / length, y / length, (SUN_KM3_S2 / r).sqrt());
            row(n, 0.0, [r * x, r * y, 0.1 * r * z, -v * y, v * x, 0.0])
        };
        for count in [2000, 20_000] {
            let rows = [HEADER.into()].into_iter().chain((1..=count).map(asteroid));
            self.write(&format!("belt-{count}.csv"), rows)?;
        }
        let run = |count, years| {
            Run::Ours(format!("solar-system belt-{count}.csv --years {years} --threads 1"))
        };
        // Both take the same steps, and the dearer adaptive ones at the start are left out.
        let [few_start, few, many_start, many] =
            self.best_of([run(2000, 0.5), run(2000, 4.0), run(20_000, 0.5), run(20_000, 4.0)])?;
        let (few, many) = (few.step_ms(few_start), many.step_ms(many_start));
        card.note("a step with 2000 massless particles", few, "ms");
        card.note("  with 20,000", many, "ms");
        card.measure("  growth (10, and 30% for caches and noise)", many / few, AtMost(13.0), "x");
        Ok(())
    }

    fn write(&self, name: &str, lines: impl IntoIterator<Item = String>) -> Result<()> {
        Ok(fs::write(self.folder.path().join(name), String::from_iter(lines))?)
    }

    fn best_of<const N: usize>(&self, runs: [Run; N]) -> Result<[Timing; N]> {
        let mut best = [Timing { seconds: f64::INFINITY, steps: 0.0, energy_error: 0.0 }; N];
        for _ in 0..ROUNDS {
            for (run, best) in runs.iter().zip(&mut best) {
                let timing = self.once(run)?;
                *best = if timing.seconds < best.seconds { timing } else { *best };
            }
        }
        Ok(best)
    }

    fn once(&self, run: &Run) -> Result<Timing> {
        let (mut command, words) = match run {
            Run::Ours(words) => (self.binary.command(), format!("sky propagate {words} --json")),
            Run::Rebound(words) => {
                let script = workspace::root().join("xtask").join("python").join("time_rebound.py");
                (self.python.script(&script), words.clone())
            }
        };
        command.current_dir(self.folder.path()).args(words.split_whitespace());
        let started = Instant::now();
        let printed = programs::read(&mut command)?;
        let whole_s = started.elapsed().as_secs_f64();
        let result: Value = serde_json::from_str(&printed)?;
        Ok(Timing {
            seconds: result["seconds"].as_f64().unwrap_or(whole_s),
            steps: number(&result["steps"]),
            energy_error: number(&result["energy_error"]),
        })
    }
}

fn row(number: u32, gm_km3_s2: f64, state: [f64; 6]) -> String {
    format!("body {number},{gm_km3_s2},0,{}\n", state.map(|value| value.to_string()).join(","))
}

/// Six numbers from -1 to 1, which the multiples of irrational roots spread evenly.
fn scattered(number: u32) -> [f64; 6] {
    [2.0, 3.0, 5.0, 7.0, 11.0, 13.0_f64]
        .map(|prime| 2.0 * (f64::from(number) * prime.sqrt()).fract() - 1.0)
}
