//! How well scripts evolve, and whether the lessons hold for any seed.

use std::fs;

use anyhow::{Context, Result};
use tempfile::tempdir;

use crate::binary::{Binary, number};
use crate::scorecard::Scorecard;
use crate::scorecard::Target::{AtLeast, AtMost};
use crate::workspace;

const SEEDS: u64 = 5;

pub fn classic(card: &mut Scorecard) -> Result<()> {
    let (binary, folder) = (Binary::build()?, tempdir()?);
    fs::copy(workspace::root().join("examples/classic.rhai"), folder.path().join("a.rhai"))?;
    for seed in 1..=SEEDS {
        let words = format!("evolve mars-10km --pilot a.rhai --runs 1 --seed {seed}");
        let fuel_kg =
            number(&binary.json(folder.path(), &words)?["verification"]["mean_fuel_used_kg"]);
        card.measure(&format!("the classic script, calm, seed {seed}"), fuel_kg, AtMost(7.8), "kg");
    }
    Ok(())
}

pub fn lessons(card: &mut Scorecard) -> Result<()> {
    let (binary, folder) = (Binary::build()?, tempdir()?);
    let listing = binary.json(folder.path(), "lesson")?;
    for lesson in listing["lessons"].as_array().context("no lessons were listed")? {
        let name = lesson["name"].as_str().unwrap_or_default();
        for (script, target) in [("start", AtMost(0.0)), ("solution", AtLeast(SEEDS as f64))] {
            fs::write(folder.path().join("a.rhai"), lesson[script].as_str().unwrap_or_default())?;
            let mut passes = 0.0;
            for seed in 2..2 + SEEDS {
                let check =
                    binary.json(folder.path(), &format!("lesson {name} a.rhai --seed {seed}"))?;
                passes += f64::from(check["lesson_passed"] == true);
            }
            card.measure(&format!("{name}: seeds that the {script} passes"), passes, target, "");
        }
    }
    Ok(())
}
