//! How well pilots fly, evolved and as they come.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, anyhow};
use tempfile::tempdir;

use crate::binary::{Binary, number, percent_landed};
use crate::scorecard::Scorecard;
use crate::scorecard::Target::{AtLeast, AtMost, Under};

const SEEDS: RangeInclusive<u64> = 1..=5;

/// Each goal, with the key that measures it, its limit in calm air and its unit.
const GOALS: [(&str, &str, f64, &str); 3] = [
    ("fuel", "mean_fuel_used_kg", 7.70, "kg"),
    ("time", "mean_time_s", 102.0, "s"),
    ("acceleration", "mean_peak_acceleration_m_s2", 4.5, "m/s²"),
];

/// An evolution in rough air, and what its pilot must do on flights that it never saw.
struct Case {
    name: &'static str,
    words: &'static str,
    landed_percent: f64,
    fuel_kg: Option<f64>,
    million_steps: Option<f64>,
}

const fn case(name: &'static str, words: &'static str, landed_percent: f64, fuel_kg: f64) -> Case {
    Case { name, words, landed_percent, fuel_kg: Some(fuel_kg), million_steps: None }
}

const SLOW_ENGINE: &str =
    "mars-10km --set vehicle.engine_delay_s=0.5 --set vehicle.engine_lag_s=0.5";
const NOISY_SENSORS: &str =
    "mars-10km --set sensors.height_noise_m=0.5 --set sensors.velocity_noise_m_s=0.1";

const CASES: [Case; 7] = [
    Case { million_steps: Some(300.0), ..case("mars-10km", "mars-10km", 99.9, 8.5) },
    case("mars-200km", "mars-200km", 99.9, 25.5),
    case("mars-10km, slow engine", SLOW_ENGINE, 99.5, 9.2),
    case("mars-10km, noisy sensors", NOISY_SENSORS, 99.0, 10.0),
    case("moon-orbit", "moon-orbit", 99.0, 1200.0),
    case("mars-10km, classic", "mars-10km --pilot classic", 99.0, 15.0),
    Case {
        name: "mars-10km, classic, genetic",
        words: "mars-10km --pilot classic --search genetic",
        landed_percent: 97.0,
        fuel_kg: None,
        million_steps: None,
    },
];

/// In calm air, the pilot evolved for a goal meets its limit and beats the other two at it.
pub fn goals(card: &mut Scorecard) -> Result<()> {
    let (binary, folder) = (Binary::build()?, tempdir()?);
    let mut trials = Vec::new();
    for (goal, ..) in GOALS {
        let words = format!("evolve mars-10km --pilot classic --goal {goal}");
        trials.push((goal, binary.json(folder.path(), &words)?["verification"].take()));
    }
    for ((goal, key, limit, unit), (_, own)) in GOALS.into_iter().zip(&trials) {
        let own = number(&own[key]);
        card.measure(&format!("calm classic, least {goal}"), own, AtMost(limit), unit);
        for (rival, trial) in trials.iter().filter(|(rival, _)| *rival != goal) {
            let name = format!("calm classic, least {goal}, against the {rival} pilot");
            card.measure(&name, own, Under(number(&trial[key])), unit);
        }
    }
    Ok(())
}

pub fn evolve(card: &mut Scorecard) -> Result<()> {
    let (binary, folder) = (Binary::build()?, tempdir()?);
    for Case { name, words, landed_percent, fuel_kg, million_steps } in CASES {
        for seed in SEEDS {
            let words = format!("evolve {words} --rough --seed {seed}");
            let result = binary.json(folder.path(), &words)?;
            let trial = &result["verification"];
            let name = |figure| format!("{name}, seed {seed}: {figure}");
            card.measure(&name("landed"), percent_landed(trial), AtLeast(landed_percent), "%");
            if let Some(limit) = fuel_kg {
                card.measure(
                    &name("fuel"),
                    number(&trial["mean_fuel_used_kg"]),
                    AtMost(limit),
                    "kg",
                );
            }
            if let Some(limit) = million_steps {
                card.measure(&name("steps"), number(&result["steps"]) / 1e6, AtMost(limit), "M");
            }
        }
    }
    Ok(())
}

/// The default pilot, not evolved, lands every built-in scenario.
pub fn defaults(card: &mut Scorecard) -> Result<()> {
    let (binary, folder) = (Binary::build()?, tempdir()?);
    let listing = binary.json(folder.path(), "scenarios")?;
    for entry in listing["scenarios"].as_array().context("no scenarios are listed")? {
        let name = entry["name"].as_str().context("a scenario has no name")?;
        let flight = binary.json(folder.path(), &format!("fly {name}"))?;
        let result = match flight["outcome"] == "landed" {
            true => Ok(()),
            false => Err(anyhow!("{}: {}", flight["outcome"], flight["reason"])),
        };
        card.check(&format!("the default pilot lands {name}"), result);
    }
    Ok(())
}
