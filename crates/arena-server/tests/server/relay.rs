use std::io::{Read, Write};

use downrange_arena_server::{Config, Limits, Relay, Server};
use serde_json::json;

use crate::rig::{BLUE, Line, RED, RELAY, config, connect, order, start, venue, wait_until};
use crate::watching::{fly_blind, snapshot_at};
use crate::web::get;

fn relay(server: &Server, token: &str) -> Relay {
    Relay::start(server.address().to_string(), token.to_owned(), &Limits::default(), venue())
        .unwrap()
}

#[test]
fn a_relay_started_at_any_time_shows_what_the_server_does() {
    let server = start(&config());
    let early = relay(&server, RELAY);
    snapshot_at(early.http_address(), 0);
    let pilot = fly_blind(&server);
    for relay in [early, relay(&server, RELAY)] {
        let addresses = [relay.http_address(), server.http_address()];
        let [ours, theirs] = addresses.map(|address| snapshot_at(address, pilot.tick()));
        assert!(ours == theirs && ours["craft"][0].get("position_m").is_none());
        let paths = ["", "arena/map", "arena/map.jpg", "arena/mesh/0/0/0", "arena/history"];
        let cameras = [RED, BLUE, "guess"].map(|token| format!("arena/frame/0?token={token}"));
        for path in paths.into_iter().chain(cameras.iter().map(String::as_str)) {
            let [ours, theirs] = addresses.map(|address| get(address, path));
            assert!(ours.status == theirs.status && ours.bytes() == theirs.bytes(), "{path}");
        }
        assert_eq!(get(addresses[0], "arena/contest").json()["role"], "relay");
    }
}

#[test]
fn a_relay_outlasts_its_server_and_follows_new_tokens() {
    let folder = tempfile::tempdir().unwrap();
    let mut config = Config { store: Some(folder.path().join("a.db")), ..config() };
    let server = start(&config);
    config.port = Some(server.address().port());
    let relay = relay(&server, RELAY);
    snapshot_at(relay.http_address(), 0);
    let mut live = get(relay.http_address(), "arena/live");
    drop(server);
    wait_until("the notice", || live.event("snapshot")["notice"].is_string());

    let server = start(&config);
    Line::pilot(&server, RED, 0).climb(5);
    wait_until("the same stream to go on", || live.event("snapshot")["tick"] == 5);
    let token =
        order(&server, json!({ "type": "reissue", "team": 0 }))["teams"][0]["token"].clone();
    let status =
        |token: &str| get(relay.http_address(), &format!("arena/frame/0?token={token}")).status;
    wait_until("the new token", || status(token.as_str().unwrap()) == 200);
    assert_eq!(status(RED), 401);
}

#[test]
fn the_feed_needs_its_own_token_and_holds_no_other() {
    let server = start(&config());
    let impostor = relay(&server, RED);
    wait_until("the refusal", || impostor.refusal().is_some());
    assert_eq!(get(impostor.http_address(), "arena/snapshot").status, 503);

    let mut feed = connect(server.address());
    writeln!(feed, "{}", json!({ "type": "login", "token": RELAY })).unwrap();
    let mut bytes = Vec::new();
    while !String::from_utf8_lossy(&bytes).contains("\"news\"") {
        assert!((&feed).take(500).read_to_end(&mut bytes).unwrap() > 0);
    }
    assert!(!String::from_utf8_lossy(&bytes).contains("-token"));
}
