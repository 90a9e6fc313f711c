//! The planner against published figures, and the pilot `pinpoint` against the planner.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use tempfile::tempdir;

use crate::binary::{Binary, number, percent_landed};
use crate::scorecard::Scorecard;
use crate::scorecard::Target::{AtLeast, AtMost, Under};

/// The example of Acikmese and Ploen (2007), JGCD 30(5), but for its dry mass.
const MARS: &str = "gravity_m_s2 = 3.7114
wet_mass_kg = 1905
min_thrust_n = 4971.8164
max_thrust_n = 13258.1771
exhaust_speed_m_s = 1966.0727
position_m = [2000, 0, 1500]
velocity_m_s = [100, 0, -75]
step_s = 1
";
const GRAVITY_M_S2: f64 = 3.7114;
const EXHAUST_M_S: f64 = 1966.0727;

/// The name, the further keys and the published fuel of each case.
const PUBLISHED: [(&str, &str, f64); 3] = [
    ("unconstrained", "flight_time_s = 72", 387.9),
    ("above ground", "flight_time_s = 75\nglide_slope_deg = 0", 390.4),
    ("glide slope", "flight_time_s = 81\nglide_slope_deg = 4", 399.5),
];

pub fn all(card: &mut Scorecard) -> Result<()> {
    let (binary, folder) = (Binary::build()?, tempdir()?);
    let json = |words: &str| binary.json(folder.path(), words);
    let planned_kg = |keys: &str| -> Result<f64> {
        fs::write(folder.path().join("problem.toml"), format!("{MARS}{keys}\n"))?;
        Ok(number(&json("plan problem.toml --csv plan.csv")?["fuel_used_kg"]))
    };
    for (name, keys, published_kg) in PUBLISHED {
        let error = planned_kg(&format!("dry_mass_kg = 1505\n{keys}"))? / published_kg - 1.0;
        card.measure(
            &format!("{name}: fuel off the published"),
            100.0 * error.abs(),
            AtMost(0.2),
            "%",
        );
        let miss_m = integrated_miss_m(&folder.path().join("plan.csv"))?;
        card.measure(&format!("{name}: miss of the integrated thrust"), miss_m, Under(1.0), "m");
    }

    let calm = json("fly mars-pinpoint --pilot pinpoint")?;
    let miss_m = |flight: &serde_json::Value| match flight["outcome"] == "landed" {
        true => number(&flight["miss_m"]),
        false => f64::NAN,
    };
    card.measure("mars-pinpoint: miss", miss_m(&calm), Under(1.0), "m");
    for (name, least_kg) in [
        ("the glide-slope plan", planned_kg("dry_mass_kg = 1405\nglide_slope_deg = 4")?),
        ("the optimum", number(&calm["optimum_fuel_kg"])),
    ] {
        let excess = 100.0 * (number(&calm["fuel_used_kg"]) / least_kg - 1.0);
        card.measure(&format!("mars-pinpoint: fuel over {name}"), excess, AtMost(3.0), "%");
    }
    for seed in 1..=5 {
        let trial = json(&format!(
            "trial mars-pinpoint --rough --pilot pinpoint --runs 500 --seed {seed}"
        ))?;
        let name = |figure| format!("mars-pinpoint, rough, seed {seed}: {figure}");
        card.measure(&name("landed"), percent_landed(&trial), AtLeast(99.0), "%");
        card.measure(&name("99% miss"), number(&trial["p99_miss_m"]), Under(5.0), "m");
    }
    card.measure(
        "moon-pinpoint: miss",
        miss_m(&json("fly moon-pinpoint --pilot pinpoint")?),
        Under(5.0),
        "m",
    );
    Ok(())
}

/// Flies the thrust columns of a plan's table from its first row, and gives the distance left.
fn integrated_miss_m(table: &Path) -> Result<f64> {
    const STEPS: usize = 100;
    let length = |vector: [f64; 3]| vector.iter().map(|part| part * part).sum::<f64>().sqrt();
    let text = fs::read_to_string(table)?;
    let rows = text.lines().skip(1).map(|line| line.split(',').map(str::parse).collect());
    let rows: Vec<Vec<f64>> = rows.collect::<Result<_, _>>()?;
    let first = rows.first().context("the plan has no rows")?;
    let (mut position, mut velocity) = ([1, 2, 3].map(|n| first[n]), [4, 5, 6].map(|n| first[n]));
    let mut mass_kg = first[11];
    for pair in rows.windows(2) {
        let dt = (pair[1][0] - pair[0][0]) / STEPS as f64;
        for share in (0..STEPS).map(|step| (step as f64 + 0.5) / STEPS as f64) {
            let thrust = [7, 8, 9].map(|n| pair[0][n] + (pair[1][n] - pair[0][n]) * share);
            let burnt_kg = length(thrust) / EXHAUST_M_S * dt;
            for (axis, gravity) in [0.0, 0.0, GRAVITY_M_S2].into_iter().enumerate() {
                let gained = (thrust[axis] / (mass_kg - 0.5 * burnt_kg) - gravity) * dt;
                position[axis] += (velocity[axis] + 0.5 * gained) * dt;
                velocity[axis] += gained;
            }
            mass_kg -= burnt_kg;
        }
    }
    Ok(length(position))
}
