//! Other programs as pilots.

use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

use crate::desk::{Desk, assert_says};

pub static PYTHON: LazyLock<&str> = LazyLock::new(|| {
    let works = |name: &&str| {
        Command::new(name).arg("--version").output().is_ok_and(|ran| ran.status.success())
    };
    ["python3", "python", "py"].into_iter().find(works).expect("these tests need Python")
});

const EXAMPLE: &str = include_str!("../../../../examples/pilot.py");

fn run(desk: &Desk, words: &str, source: &str) -> Value {
    desk.write("pilot.py", source);
    desk.json(&format!("{words} -- {} pilot.py", *PYTHON))
}

/// Why a flight with this program failed.
fn fault(source: &str) -> String {
    let flight = run(&Desk::new(), "fly mars-10km --timeout 60", source);
    assert_eq!(flight["outcome"], "pilot_failed", "{flight}");
    flight["reason"].as_str().unwrap().to_owned()
}

#[test]
fn the_example_lands_and_its_recording_replays_without_it() {
    let desk = Desk::new();
    let flight = run(&desk, "fly mars-10km --rough --record a.json --timeout 60", EXAMPLE);
    assert_eq!(flight["outcome"], "landed", "{flight}");
    desk.write("pilot.py", "");
    assert_eq!(desk.json("replay a.json"), flight);
}

#[test]
fn a_trial_of_a_program_is_the_same_on_any_threads() {
    let [one, two] = [1, 2].map(|threads| {
        let words = format!("trial mars-10km --rough --runs 3 --timeout 60 --threads {threads}");
        run(&Desk::new(), &words, EXAMPLE)
    });
    assert_eq!(one["landed"], 3);
    assert_eq!(one, two);
}

#[test]
fn a_program_is_told_the_scenario_and_then_each_step() {
    let desk = Desk::new();
    let source = "import sys
log = open('heard.txt', 'w', buffering=1)
log.write(sys.stdin.readline())
for line in sys.stdin:
    log.write(line)
    print('{\"throttle\":0}', flush=True)";
    let flight = run(&desk, "fly mars-10km --set run.time_limit_s=1 --timeout 60", source);
    let heard = desk.read("heard.txt");
    let lines: Vec<Value> = heard.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(flight["steps"], lines.len() - 1);
    assert_eq!(lines[0]["type"], "start");
    assert_eq!(lines[0]["scenario"]["vehicle"]["fuel_kg"], 100.0);
    let keys = "type time_s height_m descent_rate_m_s position_m velocity_m_s fuel_kg parachute \
                parachute_safe";
    for key in keys.split_whitespace() {
        assert!(!lines[1][key].is_null(), "{key}");
    }
}

#[test]
fn a_hang_ends_the_flight_and_says_so() {
    let flight = run(&Desk::new(), "fly mars-10km --timeout 0.1", "import time; time.sleep(600)");
    assert_eq!(flight["outcome"], "pilot_failed");
    assert_says(flight["reason"].as_str().unwrap(), &["timed out", "flush"]);
}

#[test]
fn an_exit_ends_the_flight_with_its_status() {
    assert_says(&fault("import os; os._exit(7)"), &["exited", "7"]);
}

#[test]
fn a_bad_line_ends_the_flight_and_is_quoted() {
    for (line, advice) in [
        ("hello", "one JSON object"),
        (r#"{"throttle": NaN}"#, "one JSON object"),
        (r#"{"throtle": 1}"#, "did you mean \"throttle\""),
        (r#"{"throttle": "full"}"#, "from 0 to 1"),
        (r#"{"throttle": 1, "direction": [0, 0, 0]}"#, "three numbers"),
    ] {
        assert_says(&fault(&format!("print('{line}')")), &["bad line", line, advice]);
    }
}

#[test]
fn a_line_without_end_is_cut_off() {
    let source = "import sys\nwhile True: sys.stdout.write('x' * 4096)";
    assert_says(&fault(source), &["bad line", "limit"]);
}

#[test]
fn a_program_that_talks_and_never_listens_cannot_block_the_flight() {
    let source = "while True: print('{\"throttle\":0}')";
    let flight = run(&Desk::new(), "fly mars-10km --timeout 1", source);
    assert_eq!(flight["outcome"], "pilot_failed");
    assert_says(flight["reason"].as_str().unwrap(), &["timed out"]);
}

#[test]
fn a_program_that_cannot_start_is_bad_input() {
    for command in ["fly", "trial"] {
        let words = format!("{command} mars-10km -- no-such-pilot");
        Desk::new().refuses(&words, &["cannot start", "no-such-pilot"]);
    }
}

#[cfg(unix)]
#[test]
fn neither_a_program_nor_its_children_outlive_the_flight() {
    let desk = Desk::new();
    let source = "import os, subprocess, time
child = subprocess.Popen(['sleep', '600'], stderr=subprocess.DEVNULL)
with open('pids', 'w') as file: print(os.getpid(), child.pid, file=file)
print('not an answer', flush=True)
time.sleep(600)";
    run(&desk, "fly mars-10km --timeout 60", source);
    desk.read("pids").split_whitespace().for_each(assert_ends);
}

#[cfg(unix)]
pub fn assert_ends(pid: &str) {
    crate::desk::wait_until("the program to end", || {
        // Linux may have no `ps`, and others have no /proc.
        let state = if cfg!(target_os = "linux") {
            let stat = std::fs::read_to_string(format!("/proc/{pid}/stat")).unwrap_or_default();
            stat.rsplit(") ").next().unwrap().to_owned()
        } else {
            let ps = Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap();
            String::from_utf8(ps.stdout).unwrap()
        };
        // An orphan stays a zombie where nothing reaps it, as in many containers.
        state.trim().is_empty() || state.trim().starts_with('Z')
    });
}

#[test]
fn a_trial_gives_up_on_a_program_that_never_answers() {
    let desk = Desk::new();
    let silent = "open('starts', 'a').write('x')";
    let trial = run(&desk, "trial mars-10km --runs 500 --threads 1 --timeout 60", silent);
    assert_eq!(trial["outcomes"]["pilot_failed"], 500);
    assert_eq!(desk.read("starts"), "xxxx");
}
