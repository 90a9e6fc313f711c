//! The arena's stock bot against its baseline, in full-length matches.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use serde_json::Value;
use tempfile::tempdir;

use crate::binary::{Binary, number};
use crate::scorecard::Scorecard;
use crate::scorecard::Target::{AtLeast, Under};

const TEAMS: usize = 30;
const MINUTES: f64 = 60.0;

pub fn matches(card: &mut Scorecard) -> Result<()> {
    let binary = Binary::build()?;
    for seed in 1..=5 {
        let play = |option: &str| {
            let words = format!("arena match --teams {TEAMS} --minutes {MINUTES} --seed {seed}");
            binary.json(Path::new("."), &(words + option))
        };
        let (stock, simple, mixed) = (play("")?, play(" --simple")?, play(" --mixed")?);
        let name = |figure| format!("seed {seed}: {figure}");
        let deliveries = number(&stock["deliveries"]);
        card.measure(
            &name("deliveries a helicopter"),
            deliveries / (3 * TEAMS) as f64,
            AtLeast(3.0),
            "",
        );
        let crashes = 50.0 * number(&stock["crashes"]) / deliveries;
        card.measure(&name("crashes in 50 deliveries"), crashes, Under(1.0), "");
        let lead = total(&stock, "stock") / total(&simple, "simple");
        card.measure(&name("score over the simple bot's"), lead, AtLeast(1.5), "x");
        let lag = total(&mixed, "simple") / total(&mixed, "stock");
        card.measure(&name("simple bot's score over it, in a mixed match"), lag, Under(1.0), "x");
        let speed = 60.0 * MINUTES / number(&stock["seconds"]);
        card.measure(&name("speed over real time"), speed, AtLeast(30.0), "x");
        let same = |again: Value| {
            ensure!(
                again["digest"].is_string() && again["digest"] == stock["digest"],
                "they differ"
            );
            Ok(())
        };
        card.check(&name("the same digest again"), play("").and_then(same));
    }
    Ok(())
}

pub fn tuning(card: &mut Scorecard) -> Result<()> {
    let (binary, folder) = (Binary::build()?, tempdir()?);
    fs::write(folder.path().join("timid.toml"), "cruise_m_s = 45\ndescent_m_s = 6\n")?;
    let result = binary.json(folder.path(), "arena tune --gains timid.toml --generations 20")?;
    let share = number(&result["found_job_s"]) / number(&result["start_job_s"]);
    card.measure("time a job, over that of timid starting gains", share, Under(0.8), "x");
    Ok(())
}

/// Of the teams that fly one bot. NaN unless it is positive, since a ratio would then mislead.
fn total(result: &Value, bot: &str) -> f64 {
    let teams = (0..TEAMS).filter(|&team| result["bots"][team] == bot);
    let total: f64 = teams.map(|team| number(&result["scores"][team])).sum();
    if total > 0.0 { total } else { f64::NAN }
}
