use std::time::Duration;

use serde_json::json;

use crate::rig::{BLUE, Line, RED, config, order, start, wait_until};
use crate::web::get;

#[test]
fn a_pause_stops_the_clock_and_everyone_is_told() {
    let server = start(&config());
    let mut pilot = Line::pilot(&server, RED, 0);
    pilot.climb(3);
    assert_eq!(order(&server, json!({ "type": "pause" }))["phase"], "paused");
    assert_eq!(pilot.expect("phase")["phase"], "paused");
    pilot.steer(json!({}));
    let snapshot = || get(server.http_address(), "arena/snapshot").json();
    wait_until("spectators to be told", || snapshot()["phase"] == "paused");
    std::thread::sleep(Duration::from_millis(300));
    assert_eq!(snapshot()["tick"], 3);
    order(&server, json!({ "type": "resume" }));
    assert_eq!(pilot.expect("phase")["phase"], "running");
    while pilot.tick() < 4 {
        pilot.expect("observation");
    }
}

#[test]
fn a_kicked_team_stays_out_until_it_is_admitted() {
    let server = start(&config());
    let (mut red, mut blue) = (Line::pilot(&server, RED, 2), Line::pilot(&server, BLUE, 0));
    assert_eq!(
        order(&server, json!({ "type": "kick", "team": "red" }))["teams"][0]["kicked"],
        true
    );
    red.is_thrown_out("kicked", "organiser");
    Line::logging_in(&server, json!({ "token": RED })).is_thrown_out("kicked", "organiser");
    blue.climb(3);
    order(&server, json!({ "type": "admit", "team": 0 }));
    assert_eq!(Line::pilot(&server, RED, 2).tick(), 3);
}

#[test]
fn a_new_token_ends_all_that_the_old_one_opened() {
    let server = start(&config());
    let mut pilot = Line::pilot(&server, RED, 0);
    let mut video = get(server.http_address(), &format!("arena/video/0?token={RED}"));
    video.frame().unwrap();
    let status = order(&server, json!({ "type": "reissue", "team": "0" }));
    pilot.is_thrown_out("wrong_token", "new token");
    assert!(std::iter::from_fn(|| video.frame()).take(30).count() < 30);
    Line::logging_in(&server, json!({ "token": RED })).is_thrown_out("wrong_token", "no longer");
    Line::pilot(&server, status["teams"][0]["token"].as_str().unwrap(), 0);
    assert_eq!(status["teams"][1]["token"], BLUE);
}

#[test]
fn the_servers_own_bot_keeps_its_token() {
    let mut config = config();
    config.teams[1].bot = true;
    let server = start(&config);
    assert_eq!(order(&server, json!({ "type": "reissue", "team": 1 }))["code"], "unavailable");
    wait_until("the bots", || server.status().teams[1].connected == 3);
}

#[test]
fn a_team_that_does_not_exist_is_named() {
    let server = start(&config());
    for (team, words) in
        [(json!("Rde"), "Allowed: Red"), (json!(2), "0 to 1"), (json!(-1), "name or number")]
    {
        let error = order(&server, json!({ "type": "kick", "team": team }));
        assert!(error["message"].as_str().unwrap().contains(words), "{error}");
    }
}
