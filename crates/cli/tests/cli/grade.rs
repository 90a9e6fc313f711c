use serde_json::{Value, json};

use crate::desk::{Desk, assert_says};
use crate::scripts::CLASSIC;

const LOW: &str = "mars-10km --rough --set start.altitude_m=400";

fn class() -> Desk {
    let desk = Desk::new();
    let step = |body: &str| format!("// A lander\nfn step(lander) {{\n{body}\n}}\n");
    desk.write("class/slow.rhai", CLASSIC);
    desk.write("class/group 2/QUICK.RHAI", CLASSIC.replace("tune(0.03,", "tune(0.06,"));
    desk.write("class/copy.rhai.txt", CLASSIC.replace('\n', "\r\n"));
    desk.write("class/idle.toml", "kind = \"none\"");
    desk.write("class/loop.rhai", step("loop {}"));
    desk.write("class/memory.rhai", step("let s = \"x\"; loop { s += s; }"));
    desk.write("class/=nan<b>.rhai", step("if lander.time_s > 1.95 { lander.throttle = 0 / 0; }"));
    desk.write("class/syntax.rhai", step("lander.throttle = ;"));
    desk.write("class/empty.rhai", "");
    desk.write("class/binary.rhai", [0x80, 0, 0xff, 1]);
    desk.write("class/essay.docx", "PK");
    desk.write("class/__MACOSX/._slow.rhai", [0, 5, 22, 7]);
    desk
}

fn entry<'a>(result: &'a Value, name: &str) -> &'a Value {
    let pilots = result["pilots"].as_array().unwrap();
    pilots.iter().find(|pilot| pilot["name"].as_str().unwrap().ends_with(name)).expect(name)
}

#[test]
#[cfg_attr(windows, ignore = "a file name has a `<`")]
fn a_class_is_ranked_on_the_same_flights_and_no_broken_entry_stops_it() {
    let desk = class();
    let result = desk.json(&format!(
        "grade {LOW} class lost.rhai --runs 12 --seed 3 --csv a.csv --report a.html"
    ));
    assert_eq!(
        (result["pilots"].as_array().unwrap().len(), &result["skipped"]),
        (11, &json!(["essay.docx"]))
    );
    let ranks = ["QUICK.RHAI", "slow.rhai", "copy.rhai.txt", "idle.toml", "loop.rhai"];
    assert_eq!(ranks.map(|name| entry(&result, name)["rank"].as_u64().unwrap()), [1, 2, 2, 4, 5]);
    assert_eq!(result["pilots"][0], *entry(&result, "QUICK.RHAI"));

    let trial = desk.json(&format!("trial {LOW} --pilot class/slow.rhai --runs 12 --seed 3"));
    let slow = entry(&result, "slow.rhai");
    assert_eq!((&slow["landed"], &slow["error"]), (&trial["landed"], &Value::Null));
    let [ours, theirs] = [slow, &trial].map(|it| it["mean_fuel_used_kg"].as_f64().unwrap());
    assert!((ours - theirs).abs() < 1e-9);

    for (name, parts) in [
        ("loop.rhai", &["line 3, at 0 s", "endless loop"][..]),
        ("memory.rhai", &["line 3, at 0 s", "too much memory"]),
        ("nan<b>.rhai", &["line 3, at 2 s", "the throttle is NaN"]),
        ("syntax.rhai", &["line 3", "syntax error"]),
        ("empty.rhai", &["fn step(lander)"]),
        ("binary.rhai", &["text"]),
        ("lost.rhai", &["no such file"]),
    ] {
        let broken = entry(&result, name);
        assert_says(broken["error"].as_str().expect(name), parts);
        assert_eq!((&broken["landed"], &broken["mean_fuel_used_kg"]), (&json!(0), &Value::Null));
    }
    let (csv, html) = (desk.read("a.csv"), desk.read("a.html"));
    assert!(csv.lines().count() == 12 && csv.contains(",'=nan<b>.rhai,"), "{csv}");
    assert!(html.contains("=nan&lt;b&gt;.rhai") && html.contains("endless loop"));
    let text = desk.run(&format!("grade {LOW} class --runs 12")).ended_with(0);
    assert_says(&text.out, &["   1  group 2", "Errors:", "syntax.rhai: line 3"]);
    assert_says(&text.err, &["essay.docx"]);
}

#[test]
fn what_is_wrong_for_every_entry_is_bad_input() {
    let desk = Desk::new();
    desk.write("class/a.rhai", CLASSIC);
    desk.write("notes/notes.txt", "notes");
    desk.write("goal.rhai", "fn cost(flight) {\n flight.fule }");
    desk.refuses("grade mars-10km notes", &["notes", "no script"]);
    desk.refuses("grade class mars-10km", &["class", "folder"]);
    desk.refuses("grade mars-10km class --csv class/a.rhai", &["already reads"]);
    desk.refuses("grade mars-10km predictive --goal goal.rhai", &["line 2", "`fule`"]);
    assert_eq!(desk.read("class/a.rhai"), CLASSIC);
}

#[test]
fn a_lesson_goes_from_its_worksheet_to_a_pass_and_grades_a_class_by_its_own_goal() {
    let desk = Desk::new();
    assert_eq!(desk.json("lesson")["lessons"].as_array().unwrap().len(), 8);
    desk.write("class/start.rhai", desk.run("lesson hover").ended_with(0).out);
    desk.write("class/solved.rhai", desk.run("lesson Hover --solution").ended_with(0).out);
    let failed = desk.run("lesson hover class/start.rhai").ended_with(0).out;
    assert_says(&failed, &["Not yet", "downrange fly lesson-hover --pilot class/start.rhai"]);
    let passed = desk.run("lesson hover class/solved.rhai").ended_with(0).out;
    assert_says(&passed, &["Passed: 50 of 50", "your mean fuel", "the best known"]);
    let first = &desk.json("grade lesson-hover class --runs 9")["pilots"][0];
    assert_eq!(
        (&first["name"], &first["passed"], &first["landed"]),
        (&json!("solved.rhai"), &json!(9), &json!(0))
    );
    desk.refuses("lesson hovre", &["Did you mean `hover`?"]);
    desk.refuses("fly lesson-wnid", &["Did you mean `wind`?"]);
}

#[test]
fn no_students_files_or_figures_cost_the_others_their_marks() {
    let desk = Desk::new();
    desk.write("class/a/a.rhai", CLASSIC);
    desk.write("class/b/b.rhai", CLASSIC.replace("tune(0.03,", "tune(0.06,"));
    desk.write("class/b/pyproject.toml", "[project]");
    (0..1001).for_each(|number| desk.write(&format!("class/b/venv/{number}.py"), ""));
    desk.write("goal.rhai", "fn cost(flight) { sqrt(flight.time_s - 90) }");
    let result =
        desk.json("grade mars-10km --set start.altitude_m=400 class --runs 1 --goal goal.rhai");
    assert_eq!(result["skipped"].as_array().unwrap().len(), 2);
    assert_eq!(entry(&result, "a.rhai")["passed"], 1);
    assert_says(entry(&result, "b.rhai")["error"].as_str().unwrap(), &["the goal", "NaN"]);
}

#[test]
fn a_name_that_is_no_pilot_folder_or_scenario_is_refused() {
    let desk = Desk::new();
    desk.refuses("grade lesson-hover predictive clas", &["unknown pilot", "clas"]);
    desk.refuses("grade lesson-hover class/", &["class/"]);
    desk.refuses("grade hover predictive", &["`lesson-hover`"]);
}
