use downrange_arena_server::{Config, Server};
use serde_json::{Value, json};

use crate::rig::{BLUE, BLUE_NAME, Line, RED, config, map, start, wait_until};
use crate::web::get;

pub fn snapshot_at(address: std::net::SocketAddr, tick: u64) -> Value {
    let mut snapshot = Value::Null;
    wait_until("the tick to be shown", || {
        snapshot = get(address, "arena/snapshot").json();
        snapshot["tick"] == tick
    });
    snapshot
}

/// Flies craft 0 north until it has lost its fix, and a little further.
pub fn fly_blind(server: &Server) -> Line {
    let mut pilot = Line::pilot(server, RED, 0);
    pilot.climb(100);
    let mut blind_ticks = 0;
    while blind_ticks < 60 {
        let off_deg = (pilot.seen["heading_deg"].as_f64().unwrap() + 180.0) % 360.0 - 180.0;
        let pitch_deg = if off_deg.abs() < 10.0 { -10 } else { 0 };
        pilot.steer(json!({ "turn_deg_s": -off_deg, "pitch_deg": pitch_deg, "climb_m_s": 1 }));
        blind_ticks += u64::from(pilot.expect("observation").get("position_m").is_none());
        assert!(pilot.tick() < 900);
    }
    pilot
}

#[test]
fn spectators_get_the_page_the_map_and_the_game_as_it_goes() {
    let server = start(&config());
    let address = server.http_address();
    assert_eq!(get(address, "").header("content-type"), Some("text/html; charset=utf-8"));
    assert_eq!(get(address, "arena/map").json(), json!(map().file()));
    let ground = get(address, "arena/contest").json()["ground"].as_str().unwrap().to_owned();
    let picture = get(address, &format!("arena/map.jpg?ground={ground}"));
    assert!(picture.header("cache-control").unwrap().contains("immutable"));
    assert!(picture.bytes().starts_with(&[0xff, 0xd8]));
    let mesh = get(address, "arena/mesh/0/0/1?ground=another");
    assert_eq!(mesh.header("cache-control"), Some("no-cache"));
    assert_eq!(mesh.bytes(), map().ground().block(0, 0, 1).unwrap().to_bytes());
    for path in ["mesh/1/0/0", "mesh/0/0/4", "mesh/0/-1/0", "mesh/0/0", "video/x", "check", ""] {
        assert_eq!(get(address, &format!("arena/{path}")).status, 404, "{path}");
    }

    let mut live = get(address, "arena/live");
    assert_eq!(live.event("contest")["teams"][0], "Red");
    assert!(live.event("offers").as_array().unwrap().len() > 100);
    let mut pilot = Line::pilot(&server, RED, 1);
    pilot.climb(100);
    let snapshot =
        std::iter::repeat_with(|| live.event("snapshot")).find(|shown| shown["tick"] == 100);
    let snapshot = snapshot.unwrap();
    assert_eq!(snapshot["craft"][1]["position_m"], pilot.seen["position_m"]);
    assert_eq!([0, 1].map(|craft| snapshot["craft"][craft]["connected"] == true), [false, true]);
    assert_eq!(snapshot["news"][0]["mission"], "lift_off");

    let ticks = |query: &str| {
        let frames = get(address, &format!("arena/history{query}")).json()["frames"].clone();
        frames
            .as_array()
            .unwrap()
            .iter()
            .map(|frame| frame["tick"].as_u64().unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!(ticks("?from=-3000"), [0, 20, 40, 60, 80, 100]);
    assert_eq!(ticks("?frames=3"), [20, 60, 100]);
    assert_eq!(ticks("?from=30&to=60"), [40, 60]);
    assert_eq!(ticks("?from=90&to=10&frames=0"), [0; 0]);
    let last = &get(address, "arena/history?frames=1").json()["frames"][0];
    assert_eq!(last["craft"][1][2], pilot.seen["altitude_m"].as_f64().unwrap().round() as i64);
    assert_eq!(last["scores"][0], pilot.seen["score"]);
}

#[test]
fn a_name_with_html_in_it_is_only_ever_sent_as_json() {
    let server = start(&config());
    for (path, key) in [("contest", "/teams/1"), (&format!("team?token={BLUE}"), "/name")] {
        let reply = get(server.http_address(), &format!("arena/{path}"));
        assert_eq!(reply.header("content-type"), Some("application/json"));
        assert_eq!(reply.header("x-content-type-options"), Some("nosniff"));
        assert_eq!(reply.json().pointer(key).unwrap(), BLUE_NAME);
    }
    let public = ["contest", "snapshot", "history", "map"]
        .map(|path| get(server.http_address(), &format!("arena/{path}")).json().to_string());
    assert!(!public.concat().contains("-token"));
}

#[test]
fn the_blind_zone_hides_a_craft_from_spectators_until_the_end() {
    let server = start(&Config { end_tick: Some(1000), ..config() });
    let (mut pilot, address) = (fly_blind(&server), server.http_address());
    let shown = |tick| {
        let craft = snapshot_at(address, tick)["craft"].clone();
        let trail = get(address, "arena/history?frames=1").json()["frames"][0]["craft"].clone();
        assert!(craft[1]["position_m"].is_array() && trail[1].is_array());
        [&craft[0]["position_m"], &craft[0]["velocity_m_s"], &trail[0]].map(Value::is_array)
    };
    assert_eq!(shown(pilot.tick()), [false; 3]);
    pilot.climb(1000 - pilot.tick());
    assert!(pilot.seen.get("position_m").is_none());
    assert_eq!(shown(1000), [true; 3]);
}

#[test]
fn video_shows_the_newest_tick_and_a_team_has_only_so_many_streams() {
    let mut config = config();
    config.limits.streams_per_team = 2;
    let server = start(&config);
    let watch =
        |craft, token| get(server.http_address(), &format!("arena/video/{craft}?token={token}"));
    let (mut video, spare) = (watch(0, RED), watch(1, RED));
    assert_eq!(video.header("content-type"), Some("multipart/x-mixed-replace; boundary=frame"));
    assert_eq!((watch(2, RED).status, watch(3, BLUE).status), (429, 200));
    drop(spare);
    wait_until("a free stream", || watch(2, RED).status == 200);

    let (_, on_the_pad) = video.frame().unwrap();
    Line::pilot(&server, RED, 0).climb(400);
    let frames = std::iter::from_fn(|| video.frame()).enumerate();
    let (before, (_, aloft)) = frames.take(200).find(|(_, (tick, _))| *tick == 400).unwrap();
    assert!(aloft != on_the_pad, "after {before} frames");
    let still = get(server.http_address(), &format!("arena/frame/0?token={RED}"));
    assert_eq!(still.header("x-tick"), Some("400"));
    assert_eq!(still.bytes(), aloft);
}
