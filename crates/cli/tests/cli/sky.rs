//! `downrange sky`.

use std::path::PathBuf;

use serde_json::Value;

use crate::desk::{Desk, assert_says};

const PEBBLE: &str = include_str!("../../../sky/tests/fixtures/horizons-labelled.txt");
const HEADER: &str = "name,gm_km3_s2,radius_km,x_km,y_km,z_km,vx_km_s,vy_km_s,vz_km_s\n";

/// A desk with these files of other people's data, if that is at hand.
fn desk_with(names: &[&str]) -> Option<Desk> {
    let Some(folder) = std::env::var_os("DOWNRANGE_REFERENCE_DIR") else {
        eprintln!("skipped: DOWNRANGE_REFERENCE_DIR is not set");
        return None;
    };
    let desk = Desk::new();
    for name in names {
        desk.write(name, std::fs::read(PathBuf::from(&folder).join("sky").join(name)).unwrap());
    }
    Some(desk)
}

fn rows(csv: &str) -> Vec<(String, Vec<f64>)> {
    let row = |line: &str| {
        let (name, numbers) = line.split_once(',').unwrap();
        (name.to_owned(), numbers.split(',').map(|cell| cell.parse().unwrap()).collect())
    };
    csv.strip_prefix(HEADER).unwrap().lines().map(row).collect()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn after_fifty_years_the_planets_are_where_jpl_has_them() {
    let Some(desk) = desk_with(&["solar_system_2000.csv", "solar_system_2050.csv"]) else { return };
    desk.json("sky propagate solar_system_2000.csv --years 50 --out end.csv");
    let [ours, jpls] = ["end.csv", "solar_system_2050.csv"].map(|name| rows(&desk.read(name)));
    assert_eq!(ours.len(), 11);
    for ((name, ours), (jpls_name, jpls)) in ours.iter().zip(&jpls) {
        let miss_km =
            (2..5).map(|at| (ours[at] - jpls[at]) * (ours[at] - jpls[at])).sum::<f64>().sqrt();
        let limit_km = if name == "Moon" { 300.0 } else { 50.0 };
        assert!(name == jpls_name && miss_km < limit_km, "{name}: {miss_km} km");
    }
}

#[test]
fn real_horizons_exports_are_read_or_refused_with_the_cause() {
    let names = [
        "horizons/ceres_au_csv_api.txt",
        "horizons/earth_au_labelled_barycentric.txt",
        "horizons/mercury_km_labelled.txt",
        "horizons/artemis_km_csv_position_only.csv",
        "horizons/mercury_observer_not_vectors.txt",
    ];
    let Some(desk) = desk_with(&names) else { return };
    let [ceres, earth, mercury, artemis, observer] = names;
    desk.refuses(&format!("sky propagate {artemis} --years 1"), &[artemis, "no velocities"]);
    desk.refuses(&format!("sky propagate {observer} --years 1"), &[observer, "observer table"]);
    desk.refuses(&format!("sky propagate {ceres} {mercury} --years 1"), &["no epoch in common"]);

    // Each is carried from its first row to a later one, which it must then match.
    for (file, place, date) in
        [(ceres, 11, "2022-07-10"), (earth, 3, "2023-05-01"), (mercury, 1, "2025-04-25")]
    {
        let carried = desk.json(&format!("sky propagate solar-system {file} --until {date}"));
        let listed =
            desk.json(&format!("sky propagate solar-system {file} --epoch {date} --years 0"));
        for key in ["x_km", "y_km", "z_km"] {
            let miss_km =
                number(&carried["states"][place][key]) - number(&listed["states"][place][key]);
            // The Earth's export is about DE441's barycentre, which is 120 km from DE421's.
            let limit_km = if file == earth { 120.0 } else { 0.1 };
            assert!(miss_km != 0.0 && miss_km.abs() < limit_km, "{file}: {miss_km} km");
        }
    }
}

#[test]
fn an_export_of_the_earth_takes_the_moon_along() {
    let desk = Desk::new();
    desk.write("earth.txt", PEBBLE.replace("900001 Pebble (2020 AB)", "Earth (399)"));
    let [own, exported] = ["", "earth.txt"].map(|file| {
        let result =
            desk.json(&format!("sky propagate solar-system {file} --until 2000-01-02T12:00"));
        [3, 4].map(|place| number(&result["states"][place]["x_km"]))
    });
    assert!((exported[0] - own[0]).abs() > 1e8);
    assert!(((exported[1] - exported[0]) - (own[1] - own[0])).abs() < 1e-6);
}

#[test]
fn the_json_has_the_bodies_of_the_csv_with_their_orbits() {
    let desk = Desk::new();
    let result = desk.json("sky propagate solar-system --until 2001-01-01 --out end.csv");
    assert_eq!(result["date"], "2001-01-01T00:00:00");
    assert_eq!(result["elapsed_s"], 365.5 * 86_400.0);
    assert!(number(&result["energy_error"]) < 1e-10 && number(&result["steps"]) > 100.0);
    assert_eq!([&result["bodies"], &result["collisions"]], [11, 0]);
    for (body, (name, numbers)) in
        result["states"].as_array().unwrap().iter().zip(rows(&desk.read("end.csv")))
    {
        let listed: Vec<f64> =
            HEADER.trim().split(',').skip(1).map(|key| number(&body[key])).collect();
        assert_eq!((&body["name"], listed), (&name.into(), numbers));
    }
    let (earth, moon) = (&result["states"][3], &result["states"][4]);
    assert_eq!((&earth["primary"], &moon["primary"]), (&"Sun".into(), &"Earth".into()));
    assert!((number(&earth["orbit"]["period_s"]) / 86_400.0 - 365.256).abs() < 0.05);
    assert!((number(&earth["orbit"]["inclination_deg"]) - 23.44).abs() < 0.01);
}

#[test]
fn the_pythagorean_problem_gives_the_published_position() {
    let result = Desk::new().json("sky propagate pythagorean --seconds 30");
    let lightest = &result["states"][0];
    assert!((number(&lightest["x_km"]) - 0.856_340_50).abs() < 1e-5, "{lightest}");
    assert!((number(&lightest["y_km"]) - 2.287_093_66).abs() < 1e-5, "{lightest}");
    assert_eq!(result["date"], Value::Null);
}

#[test]
fn only_the_system_and_its_physics_change_the_digest() {
    let desk = Desk::new();
    desk.write("mine.toml", desk.run("sky systems rogue-planet").ended_with(0).out);
    let digest =
        |words: &str| desk.json(&format!("sky propagate {words} --years -0.5"))["digest"].clone();
    let plain = digest("rogue-planet");
    for same in ["mine.toml", "Rogue-Planet --threads 3", "rogue-planet --scalar --report r.html"] {
        assert_eq!(digest(same), plain, "{same}");
    }
    for other in ["--no-relativity", "--no-oblateness", "--integrator stormer", "--step 1h"] {
        assert_ne!(digest(&format!("rogue-planet {other}")), plain, "{other}");
    }
}

#[test]
fn written_states_read_back_to_the_bit_and_toml_keeps_the_date() {
    let desk = Desk::new();
    for (file, date) in [("end.csv", Value::Null), ("end.toml", "2000-03-01T00:00:00".into())] {
        let end = desk.json(&format!("sky propagate solar-system --until 2000-03-01 --out {file}"));
        let again = desk.json(&format!("sky propagate {file} --seconds 0"));
        assert_eq!((&again["digest"], &again["date"]), (&end["digest"], &date));
    }
    assert_says(
        &desk.run("sky propagate end.csv --until 2001").ended_with(0).err,
        &["no date", "--epoch"],
    );
}

#[test]
fn text_and_report_say_what_happened() {
    let desk = Desk::new();
    let source = desk.run("sky systems collision").out.replace("\"Theia\"", "\"<i>Theia\"");
    desk.write("mine.toml", source);
    let ran = desk.run("sky propagate mine.toml --years 1 --report a.html").ended_with(0);
    assert_says(
        &ran.out,
        &["Young Earth  Sun", "<i>Theia hit Young Earth after 1", "Wrote a.html"],
    );
    let page = desk.read("a.html");
    assert_says(
        &page,
        &["1 collision", "&lt;i&gt;Theia", "downrange sky propagate mine.toml --years 1<"],
    );
    assert!(!page.contains("<i>Theia") && !page.contains("NaN"));

    desk.json("sky propagate rogue-planet --years 1 --report b.html");
    assert_says(&desk.read("b.html"), &["Captures and escapes", "The inner paths"]);
    desk.write("lone.csv", format!("{HEADER}Dust,0,0,0,0,0,0,0,0"));
    for words in ["lone.csv --years 1", "binary --years 0", "pythagorean --seconds -1e-320"] {
        desk.json(&format!("sky propagate {words} --report c.html"));
        assert!(!desk.read("c.html").contains("NaN"), "{words}");
    }
}

#[test]
fn a_result_that_cannot_be_trusted_says_so() {
    let desk = Desk::new();
    let ran =
        desk.run("sky propagate pythagorean --seconds 30 --integrator leapfrog --step 0.01 --json");
    assert_says(&ran.err, &["warning:", "too long"]);
    assert_says(ran.ended_with(0).json()["warnings"][0].as_str().unwrap(), &["too long"]);

    desk.write("fall.csv", format!("{HEADER}A,1,0,-1,0,0,0,0,0\nB,1,0,1,0,0,0,0,0"));
    let ran = desk.run("sky propagate fall.csv --seconds 10 --report r.html --json").ended_with(1);
    assert_says(&ran.err, &["`A`", "`B`", "radii"]);
    assert!(ran.json()["stopped"].is_string() && number(&ran.json()["elapsed_s"]) < 2.3);
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let desk = Desk::new();
    desk.write("twins.csv", format!("{HEADER}A,1,0,1,2,3,0,0,0\nB,1,0,1,2,3,1,0,0"));
    desk.write("pebble.txt", PEBBLE);
    desk.write("lander.toml", "base = \"mars-10km\"\n[vehicle]\nfuel_kg = 5");
    desk.write("mine.toml", desk.run("sky systems rogue-planet").out);
    for (words, parts) in [
        ("sky propagate binary", &["--years", "--until", "--seconds"][..]),
        ("sky propagate binary --years 1 --seconds 1", &["cannot be used with"]),
        ("sky propagate binary --years nan", &["must be a number"]),
        ("sky propagate binary --until 2050-02-30", &["--until", "not a date"]),
        ("sky propagate binary --years 1 --step 0", &["positive"]),
        ("sky propagate binary --years 1 --integrator leapfog", &["`leapfrog`"]),
        ("sky propagate solar-sytem --years 1", &["`solar-system`"]),
        ("sky propagate gone.csv --years 1", &["gone.csv", "no such file"]),
        ("sky propagate twins.csv --years 1 --out end.csv", &["twins.csv", "same position"]),
        ("sky propagate pebble.txt --years 1 --out pebble.txt", &["already reads"]),
        ("sky propagate lander.toml --years 1", &["it is a scenario"]),
        ("sky propagate mars-10km --years 1", &["it is a scenario"]),
        ("sky systems tripel", &["`triple`"]),
        ("fly twins.csv", &["downrange sky propagate"]),
        ("fly mine.toml", &["downrange sky propagate"]),
        ("replay pebble.txt", &["downrange sky propagate"]),
        ("trial pythagorean", &["downrange sky propagate"]),
    ] {
        desk.refuses(words, parts);
    }
    assert_eq!(desk.list(""), ["lander.toml", "mine.toml", "pebble.txt", "twins.csv"]);
}

#[cfg(unix)]
#[test]
fn an_interrupt_keeps_the_state_that_was_reached() {
    use crate::desk::{Running, wait_until};

    let desk = Desk::new();
    let running =
        Running::start(&mut desk.command("sky propagate binary --years 1e11 --out end.csv --json"));
    wait_until("the output to be opened", || !desk.list("").is_empty());
    std::thread::sleep(std::time::Duration::from_millis(500));
    let kept = running.press_ctrl_c().ended_with(1).json();

    assert_eq!(kept["interrupted"], true);
    let direct = desk.json(&format!("sky propagate binary --seconds {}", kept["elapsed_s"]));
    assert_eq!(direct["digest"], kept["digest"]);
    assert_eq!(desk.json("sky propagate end.csv --seconds 0")["digest"], kept["digest"]);
}
