//! Bots that misbehave.

use serde_json::Value;

use super::{PATIENT, PRELUDE, desk, python};
use crate::desk::assert_says;

/// For bots that say something in their first turn and then fall silent.
const HASTY: &str = "--first-turn-ms 60000 --turn-ms 50";

#[track_caller]
fn assert_verdict(limits: &str, source: &str, outcome: &str, reason: &[&str]) -> Value {
    let desk = desk();
    let bot = python(&desk, &format!("{PRELUDE}{source}"));
    let game = desk.json(&format!("puzzle referee drop.txt {limits} --record g --report r {bot}"));
    assert_eq!(game["outcome"], outcome, "{}", game["reason"]);
    assert_says(game["reason"].as_str().unwrap(), reason);
    assert_eq!(desk.read_json("g")["outcome"], outcome);
    game
}

#[test]
fn a_bot_that_hangs_times_out() {
    let source = "input(); print(0, 0); input(); time.sleep(600)";
    let game = assert_verdict(HASTY, source, "timeout", &["turn 2", "50 ms"]);
    assert!(game["turns"] == 1 && game["late_turns"] != 0);
}

#[test]
fn an_answer_after_the_limit_is_not_played() {
    let source = "input(); print(0, 0); input(); time.sleep(0.06); print(0, 0); input()";
    assert_eq!(assert_verdict(HASTY, source, "timeout", &["turn 2", "50 ms"])["turns"], 1);
}

#[test]
fn half_a_line_is_quoted() {
    let source = "input(); os.write(1, b'0 0\\n0 4'); time.sleep(600)";
    assert_verdict(HASTY, source, "timeout", &["`0 4`", "did not end the line"]);
}

#[cfg(unix)]
#[test]
fn a_bot_that_never_reads_is_told_so() {
    let game = desk().json("puzzle referee drop.txt --first-turn-ms 50 -- sleep 600");
    assert_says(game["reason"].as_str().unwrap(), &["no answer", "not read its input"]);
}

#[test]
fn a_bot_that_dies_leaves_its_status_and_last_words() {
    let source = "input(); print(0, 0); input(); print('oh no', file=sys.stderr); sys.exit(7)";
    let game = assert_verdict(PATIENT, source, "exited", &["turn 2", "7"]);
    assert_eq!(game["messages"][1], "oh no\n");
}

#[test]
fn nonsense_is_quoted_with_what_is_allowed() {
    for (bytes, reason) in [
        ("thinking", ["`thinking`", "standard error"]),
        ("0.5 4", ["`0.5 4`", "whole numbers"]),
        ("0 5", ["power 5", "0 to 4"]),
        ("91 0", ["rotate 91", "-90 to 90"]),
        ("", ["empty line", "rotate power"]),
        (r"0 \xff", [r"\xff", "UTF-8"]),
    ] {
        let source = format!("input(); os.write(1, b'{bytes}\\n'); input()");
        assert_verdict(PATIENT, &source, "bad_output", &reason);
    }
}

#[test]
fn a_flood_of_either_stream_loses() {
    for (source, stream) in [
        ("while True: os.write(1, b'0 0\\n' * 20000)", "its output"),
        ("while True: os.write(1, b'0' * 4096)", "its output"),
        ("while True: os.write(2, b'x' * 4096)", "standard error"),
        ("input(); sys.stderr.write('x' * 2000000); print(0, 0); input()", "standard error"),
    ] {
        let game = assert_verdict(PATIENT, source, "flooded", &[stream]);
        assert!(game.to_string().len() < 20_000);
    }
}

#[test]
fn long_messages_keep_their_two_ends() {
    let source =
        "while input(): print('first', 'x' * 100000, 'last', file=sys.stderr); print(0, 0)";
    let game = assert_verdict(PATIENT, source, "landed", &[]);
    let message = game["messages"][2].as_str().unwrap();
    assert!(message.starts_with("first") && message.ends_with("last\n") && message.len() < 17_000);
    assert_says(message, &["bytes left out"]);
}

#[cfg(unix)]
mod processes {
    use super::*;
    use crate::desk::{Running, wait_until};
    use crate::programs::assert_ends;

    const WITH_A_CHILD: &str = "child = subprocess.Popen(['sleep', '600'])
stray = subprocess.Popen(['sleep', '600'], start_new_session=sys.platform == 'linux')
with open('unfinished', 'w') as file: print(os.getpid(), child.pid, stray.pid, file=file)
os.rename('unfinished', 'pids')
";

    #[test]
    fn a_bot_that_loops_at_the_end_of_its_input_is_ended_with_its_children() {
        let desk = desk();
        let source =
            format!("{PRELUDE}{WITH_A_CHILD}while True: sys.stdin.readline(); print(0, 0)");
        let game =
            desk.json(&format!("puzzle referee drop.txt {PATIENT} {}", python(&desk, &source)));
        assert_eq!(game["outcome"], "landed");
        desk.read("pids").split_whitespace().for_each(assert_ends);
    }

    #[test]
    fn children_are_ended_when_their_parent_has_left_at_the_end_of_its_input() {
        let desk = desk();
        let bot = python(&desk, &format!("{PRELUDE}{WITH_A_CHILD}for _ in sys.stdin: print(0, 0)"));
        desk.json(&format!("puzzle referee drop.txt {PATIENT} {bot}"));
        desk.read("pids").split_whitespace().for_each(assert_ends);
    }

    #[test]
    fn an_interrupt_ends_them_too_and_keeps_the_game() {
        let desk = desk();
        let source =
            format!("{PRELUDE}input(); print(0, 0); input()\n{WITH_A_CHILD}time.sleep(600)");
        let words =
            format!("puzzle referee drop.txt {PATIENT} --record g {}", python(&desk, &source));
        let running = Running::start(&mut desk.command(&words));
        wait_until("the second turn", || desk.path("pids").exists());
        running.press_ctrl_c().ended_with(1);
        desk.read("pids").split_whitespace().for_each(assert_ends);
        let recording = desk.read_json("g");
        assert_eq!(recording["outcome"], "flying");
        assert_eq!(recording["states"].as_array().unwrap().len(), 2);
    }
}
