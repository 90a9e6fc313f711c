//! Games that go by the protocol.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::{DROP, PATIENT, PRELUDE, desk, python};
use crate::desk::assert_says;

#[test]
fn a_free_fall_matches_its_closed_form_and_commands_may_run_out() {
    let desk = desk();
    desk.write("two.txt", "0 0\n0 0\n");
    let game = desk.json("puzzle referee drop.txt --commands two.txt");
    assert_eq!(
        (&game["outcome"], &game["turns"], &game["score"]),
        (&json!("flying"), &json!(2), &json!(0))
    );
    // y = 125 - 3.711 t² / 2
    let states = [[125, 0], [123, -4], [118, -7]].map(|[y, speed]| [2000, y, 0, speed, 100, 0, 0]);
    assert_eq!(game["states"], json!(states));

    desk.write("six.txt", "0 0\n".repeat(6));
    let ran = desk.run("puzzle referee drop.txt --commands six.txt").ended_with(0);
    assert_says(&ran.out, &["Landed after 4 turns with 100 l"]);
    assert_says(&ran.err, &["2 commands", "unused"]);
}

#[test]
fn strict_judges_the_unrounded_speed() {
    let desk = desk();
    // 29 + 3 * 3.711 = 40.133
    desk.write("edge.txt", DROP.replace("125 0 0", "190 0 -29"));
    desk.write("fall.txt", "0 0\n".repeat(3));
    assert_eq!(desk.json("puzzle referee edge.txt --commands fall.txt")["outcome"], "landed");
    let strict = desk.json("puzzle referee edge.txt --commands fall.txt --strict");
    assert_eq!(strict["outcome"], "crashed_on_pad");
    assert_says(strict["reason"].as_str().unwrap(), &["40.133"]);
}

#[test]
fn every_recorded_game_matches_value_for_value() {
    let Some(root) = std::env::var_os("DOWNRANGE_REFERENCE_DIR") else {
        return eprintln!("skipped: DOWNRANGE_REFERENCE_DIR is unset");
    };
    let files = |folder: &str| -> Vec<(String, String)> {
        let entries =
            PathBuf::from(&root).join("puzzle").join(folder).read_dir().unwrap().flatten();
        let read = |entry: std::fs::DirEntry| {
            (
                entry.file_name().display().to_string(),
                std::fs::read_to_string(entry.path()).unwrap(),
            )
        };
        entries.map(read).collect()
    };
    let (desk, levels, traces) = (desk(), files("levels"), files("traces"));
    assert!(!traces.is_empty());
    for (name, trace) in traces {
        let prefix = name.split("__").next().unwrap();
        desk.write(
            "level.txt",
            &levels.iter().find(|level| level.0.starts_with(prefix)).unwrap().1,
        );
        let rows: Vec<Vec<&str>> =
            trace.lines().skip(1).map(|row| row.split(',').collect()).collect();
        desk.write(
            "plan.txt",
            rows[1..].iter().map(|row| row[1..3].join(" ") + "\n").collect::<String>(),
        );
        let game = desk.json("puzzle referee level.txt --commands plan.txt");
        assert_eq!(game["outcome"], rows[rows.len() - 1][10], "{name}");
        for (turn, row) in rows.iter().enumerate() {
            for (column, theirs) in row[3..10].iter().enumerate().filter(|cell| !cell.1.is_empty())
            {
                assert_eq!(
                    game["states"][turn][column].to_string(),
                    *theirs,
                    "{name}, turn {turn}"
                );
            }
        }
    }
}

#[test]
fn a_bot_reads_the_level_and_each_message_stays_with_its_turn() {
    let desk = desk();
    let source = format!(
        "{PRELUDE}print(surface, file=sys.stderr)
while True:
    os.write(2, (input() + '.' * 9000).encode())
    print(0, 4)"
    );
    let game = desk.json(&format!("puzzle referee drop.txt {PATIENT} {}", python(&desk, &source)));
    let messages = game["messages"].as_array().unwrap();
    assert!(messages.len() == 7 && game["turns"] == 7, "{}", game["reason"]);
    for (turn, message) in messages.iter().enumerate() {
        let state: Vec<_> =
            game["states"][turn].as_array().unwrap().iter().map(Value::to_string).collect();
        let surface =
            if turn == 0 { "['0 500', '1000 100', '3000 100', '6999 800']\n" } else { "" };
        assert!(
            *message == format!("{surface}{}{}", state.join(" "), ".".repeat(9000)),
            "turn {turn}"
        );
    }
    assert_eq!(game["early_answers"], 0);
}

#[test]
fn a_turn_over_the_sites_limit_counts_as_late_when_the_limit_is_raised() {
    let desk = desk();
    let bot = python(&desk, &format!("{PRELUDE}while input(): time.sleep(0.11); print(0, 0)"));
    let game = desk.json(&format!("puzzle referee drop.txt {PATIENT} {bot}"));
    assert_eq!(game["outcome"], "landed");
    assert!(
        game["slowest_turn_ms"].as_f64() >= Some(110.0) && game["late_turns"].as_u64() >= Some(3)
    );
}

#[test]
fn a_bot_may_answer_ahead_of_its_input_and_is_told_so() {
    let desk = desk();
    let bot = python(&desk, "import os; os.write(1, b'0 0\\r\\n0 0\\n0 0\\n0 0')");
    let ran = desk.run(&format!("puzzle referee drop.txt {PATIENT} --json {bot}")).ended_with(0);
    assert_eq!(ran.json()["outcome"], "landed");
    assert_says(&ran.err, &["before it had read"]);
}

#[test]
fn the_example_lands_and_its_recording_opens_in_the_debugger() {
    let desk = desk();
    let bot = python(&desk, include_str!("../../../../../examples/puzzle_bot.py"));
    let game = desk.json(&format!("puzzle referee open-1 {PATIENT} --record game.json {bot}"));
    assert_eq!(game["outcome"], "landed", "{}", game["reason"]);
    let recording = desk.read_json("game.json");
    assert_eq!(recording["states"], game["states"]);
    assert_eq!(recording["turns"][3]["messages"], game["messages"][3]);

    desk.json("play ./game.json --page page --export site");
    let puzzle = &desk.read_json("site/launch.json")["puzzle"];
    assert_eq!((&puzzle["name"], &puzzle["level"]), (&json!("game.json"), &Value::Null));
    assert_eq!(
        desk.read_json(&format!("site/{}", puzzle["recording"].as_str().unwrap())),
        recording
    );
}

#[test]
fn messages_stay_text_in_the_report_and_in_the_terminal() {
    let desk = desk();
    let source = format!("{PRELUDE}while input(): os.write(2, b'<script>\\x1b[2J'); print(0, 0)");
    let bot = python(&desk, &source);
    let ran = desk.run(&format!("puzzle referee drop.txt {PATIENT} --turns --report r.html {bot}"));
    assert_eq!(ran.ended_with(0).out.matches("| <script>\u{fffd}[2J").count(), 4);
    let page = desk.read("r.html");
    assert_says(&page, &["Landed with 100 litres", "<svg", "--turn-ms 60000"]);
    assert_eq!(page.matches("&lt;script&gt;").count(), 4);
    assert!(!page.contains("<script") && !page.contains("http") && !page.contains("NaN"));
}
