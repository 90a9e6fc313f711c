use serde_json::json;

use crate::desk::{Desk, assert_says};

pub const CLASSIC: &str = include_str!("../../../../examples/classic.rhai");
const BRIEFLY: &str = "--generations 3 --population 6 --runs 2";

#[test]
fn a_scripts_flight_is_recorded_with_its_plots_and_replays_without_it() {
    let desk = Desk::new();
    let more =
        "plot(\"<excess>\", excess); if lander.time_s == 1 { print(\"one\"); }\n    lander.lean";
    desk.write("a.rhai", CLASSIC.replace("lander.lean", more));
    let flown = desk
        .json("fly mars-10km --rough --pilot a.rhai --record a.json --csv a.csv --report a.html");
    assert_eq!(
        (&flown["outcome"], &flown["printed"]),
        (&json!("landed"), &json!([{"time_s": 1.0, "text": "one"}]))
    );
    let csv = desk.read("a.csv");
    let lasts: Vec<&str> = csv.lines().take(3).map(|row| row.rsplit(',').next().unwrap()).collect();
    assert_eq!(lasts[..2], ["pilot.<excess>", ""]);
    assert!(lasts[2].parse::<f64>().unwrap() < -100.0);
    assert_says(&desk.read("a.html"), &["own values", "&lt;excess&gt;", "fn step(lander)"]);

    std::fs::remove_file(desk.path("a.rhai")).unwrap();
    assert_eq!(desk.json("replay a.json --report b.html")["digest"], flown["digest"]);
    assert_says(&desk.read("b.html"), &["&lt;excess&gt;"]);
}

#[test]
fn evolving_a_script_changes_only_its_numbers_and_leaves_the_first_file_alone() {
    let desk = Desk::new();
    desk.write("mine.rhai", CLASSIC);
    let evolved = desk.json(&format!("evolve mars-10km --pilot mine.rhai {BRIEFLY}"));
    assert_eq!(desk.list("."), ["mars-10km-mine.html", "mars-10km-mine.rhai", "mine.rhai"]);
    let mut expected = CLASSIC.to_owned();
    for (name, old) in [("gain", "0.4"), ("kh", "0.03"), ("delta", "0.55"), ("parachute_m", "5000")]
    {
        let new = evolved["pilot"]["parameters"][name].as_f64().unwrap();
        expected =
            expected.replace(&format!("{name} = tune({old},"), &format!("{name} = tune({new},"));
    }
    assert_eq!(
        (desk.read("mars-10km-mine.rhai"), desk.read("mine.rhai")),
        (expected, CLASSIC.to_owned())
    );
    let [before, after] = ["mine", "mars-10km-mine"]
        .map(|name| desk.json(&format!("trial mars-10km --pilot {name}.rhai --runs 2")));
    assert_eq!(after["digest"], evolved["verification"]["digest"]);
    assert!(
        after["mean_fuel_used_kg"].as_f64().unwrap()
            < before["mean_fuel_used_kg"].as_f64().unwrap()
    );
}

#[test]
fn a_goal_script_of_the_time_evolves_what_the_built_in_goal_does() {
    let desk = Desk::new();
    desk.write("time.rhai", "fn cost(flight) { flight.time_s }");
    let [built_in, scripted] = ["time", "time.rhai"].map(|goal| {
        desk.json(&format!("evolve mars-10km --pilot classic --goal {goal} {BRIEFLY}"))
    });
    assert_eq!(built_in["pilot"], scripted["pilot"]);
    assert_eq!(scripted["mean_cost"], scripted["verification"]["mean_time_s"]);
}

#[test]
fn a_script_in_the_wrong_place_or_shape_is_refused_by_name() {
    let desk = Desk::new();
    desk.write("mine.rhai", CLASSIC);
    desk.write("fixed.rhai", "fn step(lander) {}");
    desk.write("slip.rhai", "fn step(lander) {\n  lander.throttle = (1;\n}");
    desk.write("goal.rhai", "fn cost(flight) { 1 }");
    desk.write("bad-goal.rhai", "fn cost(flight) {\n 1 + }");
    desk.refuses("fly mars-10km --pilot slip.rhai", &["slip.rhai, line 2: syntax error"]);
    desk.write("typo.rhai", CLASSIC.replace("height_m", "heigth_m"));
    desk.refuses("evolve mars-10km --pilot typo.rhai --out mine.rhai", &["every flight", "line 8"]);
    assert_eq!(desk.read("mine.rhai"), CLASSIC);
    desk.refuses("fly mine.rhai", &["`--pilot FILE`"]);
    desk.refuses("fly mars-10km --pilot goal.rhai", &["`--goal FILE`"]);
    desk.refuses("evolve mars-10km --goal mine.rhai", &["a pilot's script"]);
    desk.refuses("evolve mars-10km --goal bad-goal.rhai", &["bad-goal.rhai, line 2"]);
    desk.refuses("evolve mars-10km --goal feul", &["Did you mean `fuel`?"]);
    desk.refuses("evolve mars-10km --pilot fixed.rhai", &["nothing to evolve", "tune("]);
}

#[test]
fn play_hands_a_script_to_the_workshop_even_a_broken_one() {
    let desk = Desk::with_page();
    desk.write("work/mine.rhai", "fn step(");
    for (words, scenario, script) in [
        ("work/mine.rhai", json!(null), json!("fn step(")),
        ("moon-10km --pilot work/mine.rhai", json!("moon-10km"), json!("fn step(")),
        ("lesson-wind", json!("lesson-wind"), json!(null)),
        ("--workshop", json!(null), json!(null)),
    ] {
        desk.json(&format!("play {words} --page page --export site"));
        let launch = desk.read_json("site/launch.json");
        assert!(launch["workshop"].is_object());
        assert_eq!(
            (&launch["start"]["scenario"]["name"], &launch["workshop"]["script"]),
            (&scenario, &script)
        );
    }
}
