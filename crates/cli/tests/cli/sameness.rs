//! Threads and lanes never change a result.

use serde_json::Value;

use crate::desk::{BRIEF_EVOLVE, Desk};

const TRIAL: &str = "trial mars-10km --rough --pilot classic --seed 9 --runs 150";

#[test]
fn a_trial_writes_the_same_files_on_any_threads_and_lanes() {
    let results = |options| {
        let desk = Desk::new();
        let summary = desk.json(&format!("{TRIAL} --csv t.csv --report t.html {options}"));
        (summary, desk.read("t.csv"), desk.read("t.html"))
    };
    let first = results("--threads 1");
    for options in ["--threads 2", "--threads 7", "--scalar", "--instructions baseline"] {
        assert!(results(options) == first, "{options} differs");
    }
}

#[test]
fn an_evolution_writes_the_same_files_on_any_threads() {
    let results = [1, 2, 7].map(|threads| {
        let desk = Desk::new();
        let result = desk.json(&format!("{BRIEF_EVOLVE} --out p.toml --threads {threads}"));
        (result, desk.read("p.toml"), desk.read("p.html"))
    });
    assert!(results.iter().all(|result| *result == results[0]));
}

#[test]
fn a_flight_alone_has_the_digest_of_its_row_in_a_trial() {
    let desk = Desk::new();
    desk.json(&format!("{TRIAL} --csv t.csv"));
    let table = desk.read("t.csv");
    let rows: Vec<Vec<&str>> = table.lines().map(|line| line.split(',').collect()).collect();
    let digest = rows[0].iter().position(|column| *column == "digest").unwrap();
    assert_eq!(rows.len(), 151);
    for flight in [0, 17, 149] {
        let words = format!("fly mars-10km --rough --pilot classic --seed 9 --flight {flight}");
        assert_eq!(desk.json(&words)["digest"], rows[flight + 1][digest]);
    }
}

#[test]
fn another_seed_gives_other_flights() {
    let digest = |seed| Desk::new().json(&format!("fly mars-10km --rough {seed}"))["digest"].take();
    assert_eq!(digest(""), digest("--seed 1"));
    assert_ne!(digest(""), digest("--seed 2"));
}

#[test]
fn a_printed_command_flies_its_flight_again_when_pasted_into_a_shell() {
    let desk = Desk::new();
    desk.write("Ada's pilot.toml", "kind = \"classic\"\n[parameters]\nkh = 0.05\n");
    let mut trial = desk.command("trial mars-10km --rough --seed 4 --runs 40 --json");
    trial.args(["--pilot", "Ada's pilot.toml"]);
    trial.args(["--set", "dispersions.vehicle.fuel_kg={ uniform = [5, 40] }"]);
    let summary: Value = serde_json::from_slice(&trial.output().unwrap().stdout).unwrap();

    let worst = summary["worst"].as_array().unwrap();
    assert!(!worst.is_empty());
    for flight in worst {
        let again = paste(&desk, &format!("{} --json", flight["command"].as_str().unwrap()));
        assert_eq!((&again["digest"], &again["reason"]), (&flight["digest"], &flight["reason"]));
    }
}

fn paste(desk: &Desk, line: &str) -> Value {
    #[cfg(unix)]
    let mut shell = std::process::Command::new("sh");
    #[cfg(unix)]
    shell.args(["-c", line]);
    #[cfg(windows)]
    let mut shell = std::process::Command::new("cmd");
    #[cfg(windows)]
    std::os::windows::process::CommandExt::raw_arg(shell.arg("/C"), line);

    let programs = std::path::Path::new(env!("CARGO_BIN_EXE_downrange")).parent().unwrap();
    let path = std::env::var_os("PATH").unwrap();
    let path = std::iter::once(programs.to_owned()).chain(std::env::split_paths(&path));
    shell.current_dir(desk.path("")).env("PATH", std::env::join_paths(path).unwrap());
    crate::desk::Ran::from(shell.output().unwrap()).ended_with(0).json()
}
