//! The keys that scripts rely on.

use serde_json::Value;

use crate::desk::{BRIEF_EVOLVE, Desk, assert_says};

const FLIGHT_NUMBERS: &str = "time_s height_m descent_rate_m_s ground_speed_m_s fuel_used_kg \
                              peak_acceleration_m_s2 steps";
const TRIAL_NUMBERS: &str =
    "runs landed mean_fuel_used_kg mean_time_s mean_peak_acceleration_m_s2 steps";

#[track_caller]
fn assert_keys(result: &Value, numbers: &str, texts: &str) {
    for key in numbers.split_whitespace() {
        assert!(result[key].is_number(), "{key} in {result}");
    }
    for key in texts.split_whitespace() {
        assert!(result[key].is_string(), "{key} in {result}");
    }
}

#[test]
fn fly_gives_the_outcome_and_succeeds_whatever_it_is() {
    for (options, outcome) in
        [("", "landed"), ("--pilot none", "crashed"), ("--set run.time_limit_s=5", "time_limit")]
    {
        let flight = Desk::new().json(&format!("fly mars-10km {options}"));
        assert_keys(&flight, FLIGHT_NUMBERS, "reason digest");
        assert_eq!(flight["outcome"], outcome);
    }
}

#[test]
fn trial_gives_counts_and_means_over_landed_flights() {
    let desk = Desk::new();
    let trial = desk.json("trial mars-10km --rough --runs 30");
    assert_keys(&trial, TRIAL_NUMBERS, "digest");
    assert_eq!(trial["runs"], 30);

    let hopeless = desk.json("trial mars-10km --rough --runs 30 --pilot none");
    assert_eq!((&hopeless["landed"], &hopeless["mean_fuel_used_kg"]), (&0.into(), &Value::Null));
}

#[test]
fn evolve_gives_a_verification_that_trial_repeats_from_the_pilot_file() {
    let desk = Desk::new();
    let result = desk.json(&format!("{BRIEF_EVOLVE} --out best.toml"));
    assert_eq!(result["pilot"]["kind"], "classic");
    assert!(result["steps"].as_u64() > result["verification"]["steps"].as_u64());
    assert_eq!(
        result["verification"],
        desk.json("trial mars-10km --rough --runs 20 --pilot best.toml")
    );
}

#[test]
fn json_is_all_that_is_printed_even_when_files_are_written() {
    let desk = Desk::with_page();
    for words in [
        "scenarios",
        "scenarios mars-10km --rough",
        "fly mars-10km --csv a.csv --report a.html --record a.json",
        "replay a.json --csv b.csv",
        "trial mars-10km --rough --runs 5 --csv c.csv --report c.html",
        BRIEF_EVOLVE,
        "play --page page --export site",
    ] {
        let ran = desk.run(&format!("{words} --json")).ended_with(0);
        ran.json();
        assert_eq!(ran.err, "", "{words}");
    }
}

#[test]
fn every_listed_scenario_prints_as_a_file_that_means_the_same() {
    let desk = Desk::new();
    for entry in desk.json("scenarios")["scenarios"].as_array().unwrap() {
        let name = entry["name"].as_str().unwrap();
        desk.write("mine.toml", desk.run(&format!("scenarios {name} --rough")).ended_with(0).out);
        let digest = |scenario: &str| {
            desk.json(&format!("fly {scenario} --set run.time_limit_s=20"))["digest"].take()
        };
        assert_eq!(digest("mine.toml"), digest(&format!("{name} --rough")), "{name}");
    }
}

#[test]
fn every_command_has_examples_in_its_help() {
    for command in ["", "scenarios", "fly", "replay", "trial", "evolve", "play", "terrain info"] {
        let help = Desk::new().run(&format!("{command} --help")).ended_with(0).out;
        assert_says(&help, &["Examples:", &format!("  downrange {command}")]);
    }
}
