use serde_json::Value;

use crate::desk::{Desk, assert_says};

fn recorded() -> (Desk, Value) {
    let desk = Desk::new();
    let flight = desk.json("fly mars-10km --rough --seed 5 --flight 3 --record a.json --csv a.csv");
    (desk, flight)
}

#[test]
fn a_replay_gives_the_same_result_and_the_same_steps() {
    let (desk, flight) = recorded();
    assert_eq!(desk.json("replay a.json --csv b.csv"), flight);
    assert!(desk.read("a.csv") == desk.read("b.csv"));
}

#[test]
fn a_recording_needs_neither_its_scenario_file_nor_its_pilot_file() {
    let desk = Desk::new();
    desk.write("inputs/s.toml", "base = \"moon-10km\"\n[vehicle]\nfuel_kg = 900\n");
    desk.write("inputs/p.toml", "kind = \"pid\"\n");
    let flight = desk.json("fly inputs/s.toml --pilot inputs/p.toml --record a.json");
    std::fs::remove_dir_all(desk.path("inputs")).unwrap();
    assert_eq!(desk.json("replay a.json"), flight);
}

#[test]
fn a_changed_digest_or_seed_fails_the_check() {
    let (desk, flight) = recorded();
    for (key, value) in [("digest", Value::from("0123456789abcdef")), ("seed", 6.into())] {
        let mut recording = desk.read_json("a.json");
        recording[key] = value;
        desk.write("changed.json", recording.to_string());
        let ran = desk.run("replay changed.json --json").ended_with(1);
        assert_says(
            &ran.err,
            &["changed.json", "does not match", flight["digest"].as_str().unwrap()],
        );
    }
}

#[test]
fn changed_conditions_fly_another_flight_and_say_so() {
    let (desk, flight) = recorded();
    let ran = desk.run("replay a.json --set vehicle.fuel_kg=60 --json").ended_with(0);
    assert_ne!(ran.json()["digest"], flight["digest"]);
    assert_says(&ran.err, &["not checked"]);
}

#[test]
fn a_truncated_recording_or_a_later_format_is_refused() {
    let (desk, _) = recorded();
    desk.write("cut.json", &desk.read("a.json")[..3000]);
    desk.refuses("replay cut.json", &["cut.json", "cut short"]);
    desk.write("later.json", r#"{"format": 99}"#);
    desk.refuses("replay later.json", &["later.json", "format", "99"]);
}

#[test]
fn a_store_of_the_helicopter_game_is_sent_to_its_own_command() {
    let desk = Desk::with_page();
    desk.write("hop.db", include_bytes!("../../../arena-server/tests/fixtures/store-1.db"));
    for command in ["play --page page --export site", "replay", "fly"] {
        desk.refuses(&format!("{command} hop.db"), &["hop.db", "arena replay FILE --watch"]);
    }
}
