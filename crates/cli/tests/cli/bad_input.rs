//! Bad input ends with status 2, and a message with the key and what is allowed.

use crate::desk::Desk;

const COMMANDS: [&str; 5] = ["scenarios", "fly", "trial", "evolve", "play --export site"];

/// A table, a line of it, and what the message must say.
const FAULTS: [(&str, &str, &[&str]); 7] = [
    ("vehicle", "dry_mass_kg=-100", &["vehicle.dry_mass_kg", "-100", "from", " to "]),
    ("vehicle", "fuel_kg=nan", &["vehicle.fuel_kg", "from", " to "]),
    ("run", "step_s=0", &["run.step_s", "from", " to "]),
    ("vehicle", "feul_kg=10", &["feul_kg", "Did you mean", "fuel_kg"]),
    ("start", "altitude_m=-500", &["start.altitude_m", "ground"]),
    ("run", "time_limit_s=1e30", &["run.time_limit_s", "from", " to "]),
    ("dispersions", "vehicle.feul_kg={uniform=[1,2]}", &["feul_kg", "Did you mean"]),
];

#[test]
fn every_command_refuses_a_fault_in_a_file_or_an_option_and_writes_nothing() {
    let desk = Desk::new();
    for (table, line, parts) in FAULTS {
        desk.write("bad.toml", format!("base = \"mars-10km\"\n[{table}]\n{line}\n"));
        for command in COMMANDS {
            desk.refuses(
                &format!("{command} bad.toml"),
                &[parts, &["bad.toml", "line 3"]].concat(),
            );
            let words = format!("{command} mars-10km --json --set {table}.{line}");
            desk.refuses(&words, &[parts, &["--set"]].concat());
        }
    }
    assert_eq!(desk.list(""), ["bad.toml"]);
}

#[test]
fn a_truncated_empty_or_binary_file_is_refused_by_name() {
    let desk = Desk::new();
    let whole = desk.run("scenarios mars-10km").out;
    desk.write("cut.toml", &whole[..whole.find("max_thrust_n").unwrap() + 7]);
    desk.refuses("fly cut.toml", &["cut.toml", "line"]);
    desk.write("empty.toml", "");
    desk.refuses("fly empty.toml", &["empty.toml", "sets nothing"]);
    desk.write("picture.toml", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\xff\xff");
    desk.refuses("fly picture.toml", &["picture.toml"]);
    desk.write("huge.toml", "#".repeat(2 << 20));
    desk.refuses("fly huge.toml", &["huge.toml", "limit"]);
}

#[test]
fn an_unknown_name_gets_the_nearest_known_one() {
    let desk = Desk::new();
    desk.refuses("fly mars-10k", &["mars-10k", "mars-10km"]);
    desk.refuses("play mars-orbt", &["mars-orbt", "mars-orbit"]);
    desk.refuses("fly mars-10km --pilot clasic", &["clasic", "classic"]);
    desk.refuses("evolve mars-10km --goal fule", &["fule", "fuel"]);
    desk.refuses("evolv mars-10km", &["evolve"]);
    desk.refuses("fly missing.toml", &["missing.toml", "no such file"]);
}

#[test]
fn a_number_out_of_range_gets_its_range() {
    let desk = Desk::new();
    for runs in ["0", "-5", "1e18", "many", "2.5"] {
        desk.refuses(&format!("trial mars-10km --runs {runs}"), &["--runs", "from 1 to"]);
    }
    desk.refuses("trial mars-10km --threads 0", &["--threads", "from 1 to"]);
    desk.refuses("fly mars-10km --seed -1", &["--seed", "from 0 to"]);
    desk.refuses("play --port 70000", &["--port", "65535"]);
    desk.refuses("trial mars-10km --instructions abacus", &["scalar, baseline"]);
}

#[test]
fn a_bad_pilot_file_is_refused_with_its_line() {
    let desk = Desk::new();
    desk.write("pilot.toml", "kind = \"classic\"\n[parameters]\ngian = 1\n");
    desk.refuses("fly mars-10km --pilot pilot.toml", &["pilot.toml", "line 3", "gian", "gain"]);
}

#[test]
fn a_file_of_another_kind_is_named_as_such() {
    let desk = Desk::new();
    desk.json("fly mars-10km --record flight.json");
    desk.write("pilot.toml", "kind = \"classic\"\n");
    desk.refuses("fly flight.json", &["flight.json", "downrange replay"]);
    desk.refuses("fly pilot.toml", &["pilot.toml", "--pilot"]);
    desk.write("pilot.py", "import sys");
    desk.refuses("fly mars-10km --pilot pilot.py", &["pilot.py", "-- python3"]);
    desk.write("mine.toml", "base = \"mars-10km\"");
    desk.refuses("replay mine.toml", &["mine.toml", "downrange fly"]);
}

#[test]
fn a_file_as_windows_saves_it_means_the_same() {
    let desk = Desk::new();
    let text = "\u{feff}base = \"Mars-10km\"\r\n\r\n[vehicle]\r\nfuel_kg = 50\r\n";
    desk.write("marked.toml", text);
    desk.write("wide.toml", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let expected = desk.json("fly mars-10km --set vehicle.fuel_kg=50");
    assert_eq!(desk.json("fly marked.toml"), expected);
    assert_eq!(desk.json("fly wide.toml"), expected);
}
