//! Levels as people save them, and files in the wrong place.

use serde_json::json;

use super::{DROP, desk};

#[test]
fn a_level_reads_the_same_however_it_was_saved() {
    let desk = desk();
    let utf16 = format!("\u{feff}{DROP}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        DROP.replace('\n', "\r\n"),
        format!("\u{feff}{DROP}"),
        DROP.replace(' ', "\t"),
        format!("\n{}", DROP.replace('\n', "\n\n")),
        DROP.trim_end().to_owned(),
    ];
    desk.write("plan.txt", "\u{feff}0\t0\r\n\r\n15 1");
    let expected = desk.json("puzzle referee drop.txt --commands plan.txt");
    assert_eq!(expected["commands"], json!([[0, 0], [15, 1]]));
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        desk.write("saved.txt", bytes);
        assert_eq!(desk.json("puzzle referee saved.txt --commands plan.txt"), expected);
        desk.json("play saved.txt --page page --export site");
        let puzzle = json!({ "name": "saved.txt", "level": DROP, "recording": null });
        assert_eq!(desk.read_json("site/launch.json")["puzzle"], puzzle);
    }
}

#[test]
fn a_faulty_level_is_refused_with_its_line_and_cause() {
    let desk = desk();
    for (right, wrong, parts) in [
        ("3000 100", "3000 101", ["bad.txt, line 1", "no flat ground"]),
        ("4\n", "5\n", ["bad.txt, line 1", "given as 5, but 4 follow"]),
        ("2000 125", "2000 50", ["bad.txt, line 6", "under the ground"]),
    ] {
        desk.write("bad.txt", DROP.replacen(right, wrong, 1));
        for command in ["puzzle bound", "puzzle bench", "play --export site"] {
            desk.refuses(&format!("{command} bad.txt"), &parts);
        }
    }
    desk.refuses("puzzle bound opne-1", &["open-1"]);
}

#[test]
fn a_built_in_level_opens_in_the_debugger_and_takes_no_conditions() {
    let desk = desk();
    desk.json("play cave-9 --page page --export site");
    let level = desk.run("puzzle generate --seed 9 --cave").out;
    assert_eq!(desk.read_json("site/launch.json")["puzzle"]["level"], level);
    desk.refuses("play cave-9 --rough --export site", &["puzzle", "--rough"]);
}

#[test]
fn a_file_in_the_wrong_place_is_named_for_what_it_is() {
    let desk = desk();
    desk.write("plan.txt", "0 0\n");
    desk.write("mine.toml", "base = \"mars-10km\"\n");
    desk.write("bot.py", "print(0, 0)\n");
    desk.json("puzzle referee drop.txt --commands plan.txt --record game.json");
    desk.write("cut.json", &desk.read("game.json")[..90]);
    for (words, advice) in [
        ("replay game.json", "recording of the Mars Lander puzzle"),
        ("fly game.json", "downrange play FILE"),
        ("fly drop.txt", "level of the Mars Lander puzzle"),
        ("trial open-3", "downrange puzzle referee"),
        ("play plan.txt --export site", "--commands FILE"),
        ("play cut.json --export site", "cut short"),
        ("puzzle bound mine.toml", "downrange fly"),
        ("puzzle bound mars-10km", "a scenario"),
        ("puzzle bound plan.txt", "--commands FILE"),
        ("puzzle bound bot.py", "-- python3 bot.py"),
        ("puzzle referee drop.txt --commands drop.txt", "it is a level"),
        ("puzzle bench drop.txt --compare game.json", "it is a recording"),
    ] {
        desk.refuses(words, &[advice]);
    }
}

#[test]
fn a_game_that_cannot_be_played_is_refused_before_it_starts() {
    let desk = desk();
    desk.write("plan.txt", "0 0\n\n0 7\n");
    desk.refuses("puzzle referee drop.txt --commands plan.txt", &["plan.txt, line 3", "0 to 4"]);
    desk.refuses("puzzle referee drop.txt", &["--commands", "BOT"]);
    desk.refuses("puzzle referee drop.txt --record drop.txt -- bot", &["already reads"]);
    desk.refuses("puzzle solve drop.txt --out drop.txt", &["already reads"]);
    for command in ["referee", "bench"] {
        desk.refuses(&format!("puzzle {command} drop.txt -- no-such-bot"), &["cannot start"]);
    }
    assert_eq!(desk.list(""), ["drop.txt", "page", "plan.txt"]);
}
