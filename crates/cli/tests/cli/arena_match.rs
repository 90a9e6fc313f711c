//! `arena match` and `arena tune`.

use serde_json::json;

use crate::desk::{Desk, assert_says};

#[test]
fn a_match_gives_its_figures_and_the_same_digest_for_the_same_seed() {
    let desk = Desk::new();
    let play = |options: &str| desk.json(&format!("arena match --teams 2 --minutes 6 {options}"));
    let (first, again, mixed) = (play("--seed 3"), play("--seed 3"), play("--seed 3 --mixed"));
    assert!(first["deliveries"].as_u64() > Some(0) && first["scores"][1].as_i64() > Some(0));
    assert_eq!(json!([first["crashes"], first["ticks"]]), json!([0, 3600]));
    assert_eq!(first["digest"], again["digest"]);
    assert_ne!(first["digest"], mixed["digest"]);
    assert_eq!(mixed["bots"], json!(["stock", "simple"]));
    let text = desk.run("arena match --teams 1 --minutes 0.5 --simple").ended_with(0).out;
    assert_says(&text, &["deliveries", "simple", "Digest"]);
}

#[test]
fn a_map_file_finds_its_elevation_file_beside_it() {
    let desk = Desk::new();
    let heights =
        (0..1201 * 1201).flat_map(|index: i32| (500 + (index % 1201) as i16).to_be_bytes());
    desk.write("maps/N45E007.hgt", heights.collect::<Vec<u8>>());
    desk.write("maps/alps.json", r#"{"elevation": {"file": "N45E007.hgt"}}"#);
    let result = desk.json("arena match --teams 1 --minutes 1 --map maps/alps.json");
    assert!(result["scores"][0].as_i64() > Some(0));
    desk.write("lost.json", r#"{"elevation": {"file": "N45E007.hgt"}}"#);
    desk.refuses("arena match --map lost.json", &["N45E007.hgt"]);
}

#[test]
fn bad_options_and_files_are_refused() {
    let desk = Desk::new();
    desk.write("map.json", "{\n\"pads\": [{\"x_m\": 1}]}");
    desk.write("gains.toml", "cruise = 50");
    desk.refuses("arena match --teams 0", &["from 1 to 400"]);
    desk.refuses("arena match --minutes NaN", &["from 0.01"]);
    desk.refuses("arena match --teams 1 --mixed", &["at least 2 teams"]);
    desk.refuses("arena match --map map.json", &["map.json, line 2", "y_m"]);
    desk.refuses("arena tune --gains gains.toml", &["gains.toml, line 1", "cruise_m_s"]);
}

#[test]
fn tuning_writes_gains_that_a_match_reads() {
    let desk = Desk::new();
    desk.write("slow.toml", "cruise_m_s = 40\n");
    let result =
        desk.json("arena tune --gains slow.toml --generations 1 --population 4 --proofs 1");
    let cruise_m_s = result["gains"]["cruise_m_s"].as_f64().unwrap();
    assert!((30.0..60.0).contains(&cruise_m_s) && result["found_job_s"].is_f64(), "{result}");
    assert_says(&desk.read("stock.gains.toml"), &[&format!("cruise_m_s = {cruise_m_s}")]);
    let digest = |options: &str| {
        desk.json(&format!("arena match --teams 1 --minutes 1 {options}"))["digest"].clone()
    };
    assert_ne!(digest("--gains stock.gains.toml"), digest(""));
}
