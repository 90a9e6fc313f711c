use std::io::{BufRead, BufReader};

use serde_json::json;

use super::{ANYWHERE, Arena};
use crate::desk::{Desk, Running, assert_says, wait_until};

#[test]
fn a_practice_game_has_stock_bots_and_prints_all_that_is_needed_to_join() {
    let desk = Desk::new();
    let mut running = Running::start(&mut desk.command(&format!("arena serve {ANYWHERE}")));
    let lines =
        BufReader::new(running.child().stdout.as_mut().unwrap()).lines().map(Result::unwrap);
    let lines: Vec<String> = lines.take_while(|line| !line.ends_with("a relay")).collect();
    assert_says(&lines.join("\n"), &["http://127.0.0.1:", "arena_bot.py practice", "nc 127.0.0.1"]);
    let line = |label: &str| lines.iter().find(|line| line.contains(label)).unwrap();
    let bot = line("Stock bot").split_once("downrange ").unwrap().1;
    let _bot = Running::start(&mut desk.command(bot));

    let server = line("Bots join").split_whitespace().last().unwrap();
    let token = line("the organiser").split_whitespace().next().unwrap();
    wait_until("four teams in the air", || {
        let status = desk.json(&format!("arena admin status --server {server} --token {token}"));
        (0..4).all(|team| status["teams"][team]["connected"] == 3)
    });
    assert!(desk.list("").is_empty());
}

#[test]
fn an_organiser_runs_a_contest_from_the_printed_config_and_replays_it() {
    let desk = Desk::new();
    let config = desk.run("arena serve --print-config --teams 2").ended_with(0).out;
    desk.write("day/contest.toml", config.replace("hours = 24", "hours = 0.01"));
    let arena = Arena::start(&desk, "day/contest.toml --lockstep");
    let port = arena.port();
    let admin = |words: &str| {
        desk.run(&format!("arena admin {words} --config day/contest.toml --server {port}"))
    };
    assert_says(&admin("status").ended_with(0).out, &["Paused at 0:00:00 of 0:00:36", "Team 1"]);
    let answer = admin("reissue 1").ended_with(0).out;
    let token = answer.split_once("The new token of Team 1 is ").unwrap().1.trim();
    assert_says(&admin("kick Taem").ended_with(2).err, &["unknown team `Taem`"]);
    admin("resume").ended_with(0);

    desk.refuses(&format!("arena bot --server {port} --token guess"), &["token"]);
    desk.refuses(&format!("arena admin pause --server {port} --token {token}"), &["a team's"]);
    let relay = desk.run(&format!("arena relay --server {port} --token {token} --http-port 0"));
    assert_says(&relay.ended_with(2).err, &["not the relay's"]);
    let second = desk.run(&format!("arena serve day/contest.toml {ANYWHERE}")).ended_with(1);
    assert_says(&second.err, &["another server is using"]);

    let tally = desk.json(&format!("arena bot --server {port} --token {token}"));
    assert_eq!(tally["logins"], 3);
    let mut status = json!({});
    wait_until("the store", || {
        status = arena.admin(&desk, "status");
        status["saved_tick"] == 360
    });
    let replay = desk.json("arena replay day/contest.db");
    assert_eq!((&replay["ticks"], &replay["verified"]), (&json!(360), &json!(true)));
    assert_eq!(replay["scores"], json!([0, status["teams"][1]["score"]]));
    assert!(replay["scores"][1].as_i64().unwrap() > 0);
    desk.refuses("arena replay day/contest.db --from-minute 5", &["ends at 0:00:36"]);
}

#[test]
fn bad_input_is_named() {
    let desk = Desk::new();
    desk.write("a.toml", "[[team]]\n[limits]\ntimeout = 5");
    desk.refuses("arena serve a.toml", &["a.toml, line 3", "`limits.timeout_s`"]);
    desk.refuses("arena serve a.toml --teams 3", &["--teams"]);
    desk.refuses("arena serve --print-config --blind-zone", &["--blind-zone"]);
    desk.refuses("arena serve --teams 2 --bots 3", &["only 2 teams"]);
    desk.refuses(&format!("arena serve {ANYWHERE} --store a.toml"), &["not the store"]);
    desk.refuses(&format!("arena serve {ANYWHERE} --store nowhere/a.db"), &["nowhere"]);
    desk.refuses("arena replay missing.db", &["missing.db", "no such file"]);
    desk.refuses("arena edit a.toml", &["not a map file"]);
    desk.refuses("arena bot --server http://127.0.0.1:0/", &["HOST:PORT"]);
    desk.refuses("arena admin status", &["--token"]);
    assert_eq!(desk.list(""), ["a.toml"]);
}
