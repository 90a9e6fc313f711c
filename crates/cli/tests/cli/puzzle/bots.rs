//! Our own bots, built in and exported.

use std::fs::File;
use std::process::Command;

use super::{DROP, PATIENT, desk, with_own_bot};
use crate::desk::{Ran, assert_says};

#[test]
fn best_lands_a_cave_and_a_budget_makes_it_repeat() {
    let desk = desk();
    let [first, again, other] = [1, 1, 2].map(|seed| {
        with_own_bot(
            &desk,
            "referee cave-1 --strict",
            &format!("--strict --rollouts 2000 --seed {seed}"),
        )
    });
    assert_eq!(first["outcome"], "landed", "{}", first["reason"]);
    assert!(first["commands"] == again["commands"] && first["commands"] != other["commands"]);
}

#[test]
fn each_search_plays_a_whole_game_in_its_own_way() {
    let desk = desk();
    desk.write("high.txt", DROP.replace("125 0 0 100", "900 0 0 400"));
    let [best, genetic, random] = ["best", "genetic", "Random"].map(|search| {
        let game =
            with_own_bot(&desk, "referee high.txt", &format!("--search {search} --rollouts 2000"));
        assert_eq!(game["outcome"], "landed", "{search}: {}", game["reason"]);
        game["commands"].clone()
    });
    assert!(best != genetic && genetic != random && random != best);
}

#[test]
fn a_bot_thinks_for_the_time_that_it_is_given() {
    let game = with_own_bot(&desk(), "referee drop.txt", "--first-turn-ms 0 --turn-ms 120");
    assert!(game["turn_ms"][1].as_f64() >= Some(120.0), "{game}");
}

#[test]
fn a_bot_recovers_from_a_mismatch_and_refuses_nonsense() {
    let desk = desk();
    let feed = |text: &str| {
        desk.write("input", text);
        let input = File::open(desk.path("input")).unwrap();
        Ran::from(desk.command("puzzle bot --rollouts 100").stdin(input).output().unwrap())
    };
    let ran = feed(&format!("{DROP}2500 900 3 0 90 0 0\n")).ended_with(0);
    assert_eq!(ran.out.lines().count(), 2);
    assert_says(&ran.err, &["expected"]);
    assert_says(&feed("2\n0 zero\n").ended_with(2).err, &["standard input", "`0 zero`"]);
}

#[test]
fn the_export_compiles_alone_and_lands_under_both_readings() {
    let desk = desk();
    let source = desk.run("puzzle export").ended_with(0).out;
    assert!(source.chars().count() < 100_000);
    assert_ne!(desk.run("puzzle export --rounded").ended_with(0).out, source);
    assert_eq!(desk.json("puzzle export")["source"].as_str().unwrap().trim(), source.trim());

    desk.write("bot.rs", source);
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["-O", "--edition", "2021", "bot.rs"]).current_dir(desk.path(""));
    assert_eq!(Ran::from(rustc.output().unwrap()).ended_with(0).err, "");

    desk.write("level.txt", DROP.replace("2000 125 0 0 100", "3600 1200 0 0 500"));
    let mut referee = desk.command(&format!("puzzle referee level.txt {PATIENT} --json --"));
    let game = Ran::from(referee.arg(desk.path("bot")).output().unwrap()).ended_with(0).json();
    assert_eq!(game["outcome"], "landed", "{}", game["reason"]);
    let commands = game["commands"].as_array().unwrap().iter();
    desk.write(
        "plan.txt",
        commands.map(|pair| format!("{} {}\n", pair[0], pair[1])).collect::<String>(),
    );
    assert_eq!(
        desk.json("puzzle referee level.txt --strict --commands plan.txt")["outcome"],
        "landed"
    );
}
