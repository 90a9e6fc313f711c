//! Samples of the stored formats that only the command line reads whole. They never change: a new
//! format adds new ones.

use std::fs;
use std::path::Path;

use crate::desk::{Desk, assert_says};

fn desk_with(names: &[&str]) -> Desk {
    let (desk, folder) =
        (Desk::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures"));
    names.iter().for_each(|name| desk.write(name, fs::read(folder.join(name)).unwrap()));
    desk
}

#[test]
fn a_format_1_script_flies_as_its_recording_which_keeps_plots_and_prints() {
    let desk = desk_with(&["script-1.rhai", "recording-1-script.json"]);
    let replayed = desk.json("replay recording-1-script.json --report a.html");
    assert_eq!(replayed["printed"][0]["text"], "burn");
    assert_says(&desk.read("a.html"), &["stop_height_m"]);
    assert_eq!(
        desk.json("fly moon-10km --set start.altitude_m=15 --pilot script-1.rhai"),
        replayed
    );
}

#[test]
fn a_format_1_goal_gives_its_cost() {
    let desk = desk_with(&["goal-1.rhai"]);
    let flight = desk.json("fly mars-10km");
    let [fuel_kg, rate_m_s] = ["fuel_used_kg", "descent_rate_m_s"].map(|key| &flight[key]);
    let graded = desk.json("grade mars-10km predictive --runs 1 --goal goal-1.rhai");
    let cost = fuel_kg.as_f64().unwrap() + 5.0 * rate_m_s.as_f64().unwrap();
    assert_eq!(graded["pilots"][0]["mean_cost"], cost);
}

#[test]
fn a_format_1_drawn_world_keeps_every_value() {
    let desk = desk_with(&["world-1.toml"]);
    let written = desk.run("scenarios world-1.toml").ended_with(0).out;
    for line in desk.read("world-1.toml").lines() {
        assert_says(&written, &[line.split('#').next().unwrap().trim()]);
    }
}

#[test]
fn a_format_1_problem_has_its_plan() {
    let plan = desk_with(&["problem-1.toml"]).json("plan problem-1.toml");
    assert!((plan["fuel_used_kg"].as_f64().unwrap() - 57.28).abs() < 0.05, "{plan}");
}

#[test]
fn format_1_gains_fly_a_match() {
    let desk = desk_with(&["gains-1.toml"]);
    let played = desk.json("arena match --teams 1 --minutes 2 --gains gains-1.toml");
    assert_eq!(played["crashes"], 0);
    assert_ne!(played["digest"], desk.json("arena match --teams 1 --minutes 2")["digest"]);
}
