//! Files and streams: nothing is lost, and nothing is left half written.

use crate::desk::{BRIEF_EVOLVE, Desk, Ran};

#[test]
fn default_names_never_overwrite() {
    let desk = Desk::new();
    desk.write("mars-10km-classic.html", "mine");
    desk.json(BRIEF_EVOLVE);
    let first = desk.read("mars-10km-classic-2.pilot.toml");
    let second = desk.json(&format!("{BRIEF_EVOLVE} --seed 2"));

    assert_eq!(second["pilot_file"], "mars-10km-classic-3.pilot.toml");
    assert_eq!(second["report_file"], "mars-10km-classic-3.html");
    assert_eq!(desk.read("mars-10km-classic.html"), "mine");
    assert_eq!(desk.read("mars-10km-classic-2.pilot.toml"), first);
    assert_eq!(desk.list("").len(), 5);
}

#[test]
fn a_chosen_name_replaces_its_file() {
    let desk = Desk::new();
    desk.write("steps.csv", "old");
    let flight = desk.json("fly mars-10km --csv steps.csv");
    let table = desk.read("steps.csv");
    assert!(table.starts_with("time_s,height_m,"));
    // A header, the start, and the state after each step.
    assert_eq!(flight["steps"], table.lines().count() - 2);
    assert_eq!(desk.list(""), ["steps.csv"]);
}

#[test]
fn an_output_may_replace_neither_an_input_nor_another_output() {
    let desk = Desk::new();
    desk.write("s.toml", "base = \"mars-10km\"");
    desk.refuses("fly s.toml --csv ./s.toml", &["s.toml", "another name"]);
    desk.refuses("trial s.toml --csv out --report out", &["out", "another name"]);
    assert_eq!(desk.read("s.toml"), "base = \"mars-10km\"");
}

#[test]
fn a_path_that_cannot_be_written_is_refused_before_the_work() {
    let desk = Desk::new();
    let endless = "trial mars-10km --rough --runs 1e9 --csv t.csv";
    desk.refuses(&format!("{endless} --report nowhere/t.html"), &["t.html", "no folder"]);
    desk.refuses(&format!("{endless} --report ."), &["folder"]);
    assert!(desk.list("").is_empty());
}

#[test]
fn a_closed_pipe_changes_no_exit_status() {
    let closed = || std::io::pipe().unwrap().1;
    let csv_to_pipe = if cfg!(unix) { "fly mars-10km --csv /dev/stdout" } else { "scenarios" };
    for (words, status) in [
        ("--help", 0),
        ("scenarios mars-10km", 0),
        ("fly mars-10km --json", 0),
        (csv_to_pipe, 0),
        ("trial mars-10km --rough --runs 10", 0),
        (BRIEF_EVOLVE, 0),
        ("fly nowhere", 2),
        ("fly --nonsense", 2),
    ] {
        let output = Desk::new().command(words).stdout(closed()).stderr(closed()).output();
        assert_eq!(Ran::from(output.unwrap()).status, Some(status), "{words}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_a_failure_with_a_message() {
    let ran = Desk::new().run("fly mars-10km --csv /dev/full").ended_with(1);
    crate::desk::assert_says(&ran.err, &["cannot write", "space"]);
}
