//! What `play` tells the page.

use serde_json::{Value, json};

use crate::desk::Desk;

fn launch(desk: &Desk, words: &str) -> Value {
    desk.json(&format!("play --page page --export site {words}"));
    desk.read_json("site/launch.json")
}

#[test]
fn a_plain_play_asks_for_nothing() {
    let nothing = json!({ "start": null, "autopilot": null, "recording": null, "files": [] });
    assert_eq!(launch(&Desk::with_page(), ""), nothing);
}

#[test]
fn a_built_in_flight_goes_by_name_with_every_digit_of_its_seed() {
    let words = "Mars-Orbit --rough --set wind.speed_m_s=0 --seed 18446744073709551615 --pilot PID";
    let launch = launch(&Desk::with_page(), words);
    let start = json!({
        "scenario": { "name": "mars-orbit" },
        "rough": true,
        "set": ["wind.speed_m_s=0"],
        "seed": "18446744073709551615",
        "pilot_toml": null,
    });
    assert_eq!((&launch["start"], &launch["autopilot"]), (&start, &json!("pid")));
}

#[test]
fn files_go_as_text() {
    let desk = Desk::with_page();
    desk.write("s.toml", "\u{feff}base = \"moon-10km\"\n");
    desk.write("p.toml", "kind = \"classic\"\n[parameters]\nkh = 0.0625\n");
    let launch = launch(&desk, "s.toml --pilot p.toml");
    assert_eq!(launch["start"]["scenario"], json!({ "toml": "base = \"moon-10km\"\n" }));
    assert!(launch["start"]["pilot_toml"].as_str().unwrap().contains("0.0625"));
    assert_eq!(launch["autopilot"], "classic");
}

#[test]
fn a_recording_goes_with_the_page_and_takes_no_other_conditions() {
    let desk = Desk::with_page();
    desk.json("fly mars-10km --record flight");
    let launch = launch(&desk, "flight");
    assert_eq!(launch["start"], Value::Null);
    let address = launch["recording"].as_str().unwrap();
    assert!(desk.read(&format!("site/{address}")) == desk.read("flight"));

    desk.refuses("play flight --rough --export site", &["recording", "--rough"]);
    desk.write("cut", &desk.read("flight")[..500]);
    desk.refuses("play cut --export site", &["cut short"]);
}

#[test]
fn ground_files_go_with_the_page_under_the_names_that_the_scenario_uses() {
    let desk = Desk::with_page();
    crate::terrain::write_grid(&desk, "mine/data/hills.img", "mine/data/hills.lbl");
    desk.write(
        "mine/s.toml",
        "base = \"moon-10km\"\n[terrain]\nelevation_file = \"data/hills.img\"",
    );
    let launch = launch(&desk, "mine/s.toml");
    let files = launch["files"].as_array().unwrap();
    assert_eq!((files.len(), &files[0]["name"]), (2, &json!("data/hills.img")));
    let bytes = |name: &str| std::fs::read(desk.path(name)).unwrap();
    let exported = format!("site/{}", files[0]["url"].as_str().unwrap());
    assert_eq!(bytes(&exported), bytes("mine/data/hills.img"));
}

#[test]
fn a_colour_map_must_be_a_picture() {
    let desk = Desk::with_page();
    desk.write("map.jpg", b"\xff\xd8\xff\xe0");
    desk.write("notes.txt", "not for publishing");
    assert_eq!(launch(&desk, "--set terrain.colour_file=map.jpg")["files"][0]["name"], "map.jpg");
    for name in ["notes.txt", "absent.jpg"] {
        let words = format!("play --export site --set terrain.colour_file={name}");
        desk.refuses(&words, &["terrain.colour_file", name]);
    }
}

#[test]
fn systems_go_by_name_or_as_text_and_faulty_ones_are_refused() {
    let desk = Desk::with_page();
    let text = "[[body]]\nname = \"Comet\"\nmass_kg = 0\nprimary = \"Sun\"\nperiod_years = 9\n";
    desk.write("mine/comet.toml", text);
    assert_eq!(launch(&desk, "--sky")["sky"], json!([{ "name": "galaxy", "text": null }]));
    assert_eq!(
        launch(&desk, "--sky Solar-System mine/comet.toml")["sky"],
        json!([{ "name": "solar-system", "text": null }, { "name": "comet.toml", "text": text }])
    );
    desk.refuses("play --export site --sky binry", &["binry", "binary"]);
    desk.refuses("play --export site --sky binary mine/comet.toml", &["comet.toml", "Sun"]);
    desk.refuses("play --export site --sky --rough", &["--sky", "--rough"]);
}
