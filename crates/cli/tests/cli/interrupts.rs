//! Ctrl-C keeps the best result so far.

use std::fs;

use crate::client::Served;
use crate::desk::{Desk, Running, assert_says, wait_until};
use crate::programs::{PYTHON, assert_ends};

#[test]
fn an_interrupted_evolution_keeps_its_best_pilot() {
    let desk = Desk::new();
    let words = "evolve mars-10km --rough --pilot classic --generations 100000 --population 4 \
                 --flights 2 --threads 1 --out best.toml --json";
    let running = Running::start(&mut desk.command(words));
    wait_until("the outputs to be opened", || desk.list("").len() == 2);
    std::thread::sleep(std::time::Duration::from_millis(500));
    let ran = running.press_ctrl_c().ended_with(1);

    assert_says(&ran.err, &["interrupted"]);
    assert_eq!(ran.json()["interrupted"], true);
    assert_eq!(ran.json()["verification"]["interrupted"], true);
    assert_eq!(desk.list(""), ["best.html", "best.toml"]);
    assert_says(&desk.read("best.toml"), &["finished = false"]);
    desk.json("fly mars-10km --rough --pilot best.toml");
}

#[test]
fn an_interrupted_trial_keeps_the_flights_that_ended() {
    let desk = Desk::new();
    let words = "trial mars-10km --rough --pilot none --runs 1e9 --threads 1 --csv t.csv --json";
    let running = Running::start(&mut desk.command(words));
    let has_rows = |name: &String| fs::metadata(desk.path(name)).is_ok_and(|file| file.len() > 0);
    wait_until("the first rows", || desk.list("").iter().any(has_rows));
    let trial = running.press_ctrl_c().ended_with(1).json();

    assert_eq!(trial["runs"], desk.read("t.csv").lines().count() - 1);
    assert_eq!(desk.list(""), ["t.csv"]);
}

#[test]
fn an_interrupt_ends_a_program_that_hangs() {
    let desk = Desk::new();
    let source = "import os, time
with open('unfinished', 'w') as file: print(os.getpid(), file=file)
os.rename('unfinished', 'pid')
time.sleep(600)";
    desk.write("pilot.py", source);
    let words = format!("fly mars-10km --timeout 600 -- {} pilot.py", *PYTHON);
    let running = Running::start(&mut desk.command(&words));
    wait_until("the program to start", || desk.path("pid").exists());
    running.press_ctrl_c().ended_with(1);
    assert_ends(desk.read("pid").trim());
}

#[test]
fn an_interrupt_is_how_the_server_stops() {
    let served = Served::start(&Desk::with_page(), "--port 0");
    let _idle = served.connect();
    served.running.press_ctrl_c().ended_with(0);
}
