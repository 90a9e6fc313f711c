//! A table of measured figures beside their targets, printed as they come.

use std::ffi::OsString;

use anyhow::{Result, ensure};

use crate::parts;

#[derive(Clone, Copy)]
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
    Under(f64),
}

pub type Part = fn(&mut Scorecard) -> Result<()>;

#[derive(Default)]
pub struct Scorecard {
    met: usize,
    skipped: usize,
    missed: Vec<String>,
}

impl Scorecard {
    /// Runs the named parts. One that breaks down counts as a miss, and the others still run.
    pub fn run(parts: &[(&'static str, Part)], names: &[OsString]) -> Result<()> {
        let mut card = Self::default();
        for (name, part) in parts::pick(parts, names)? {
            println!("\n{}", row(&format!("== {name}"), "measured", "target", ""));
            if let Err(error) = part(&mut card) {
                card.check(name, Err(error));
            }
        }
        let Self { met, skipped, missed } = card;
        println!("\n{met} met, {} missed, {skipped} skipped", missed.len());
        ensure!(missed.is_empty(), "targets were missed:\n{}", missed.join("\n"));
        Ok(())
    }

    /// NaN, for a figure that is missing, meets no target.
    pub fn measure(&mut self, name: &str, value: f64, target: Target, unit: &str) {
        let (met, sign, limit) = match target {
            Target::AtLeast(limit) => (value >= limit, ">=", limit),
            Target::AtMost(limit) => (value <= limit, "<=", limit),
            Target::Under(limit) => (value < limit, "<", limit),
        };
        let limit = (limit * 1e3).round() / 1e3;
        self.judge(name, &format!("{value:.3} {unit}"), &format!("{sign} {limit} {unit}"), met);
    }

    /// Something that either works or does not.
    pub fn check(&mut self, name: &str, result: Result<()>) {
        self.judge(name, if result.is_ok() { "yes" } else { "no" }, "yes", result.is_ok());
        if let Err(error) = result {
            println!("    {error:#}");
        }
    }

    /// A figure without a target.
    pub fn note(&self, name: &str, value: f64, unit: &str) {
        println!("{}", row(name, &format!("{value:.3} {unit}"), "", ""));
    }

    pub fn skip(&mut self, name: &str, why: &str) {
        self.skipped += 1;
        println!("{}", row(name, "", "", &format!("skipped: {why}")));
    }

    fn judge(&mut self, name: &str, measured: &str, target: &str, met: bool) {
        let line = row(name, measured, target, if met { "ok" } else { "MISSED" });
        println!("{line}");
        if met { self.met += 1 } else { self.missed.push(line) }
    }
}

fn row(name: &str, measured: &str, target: &str, verdict: &str) -> String {
    format!("{name:<56} {measured:>17}  {target:<15} {verdict}").trim_end().to_owned()
}
