use std::fs;
use std::path::{Path, PathBuf};

use downrange_arena::{Game, Input, Settings};
use downrange_arena_server::protocol::Phase;
use downrange_arena_server::{Config, Playback, Rerun, Server};
use rusqlite::Connection;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::rig::{BLUE, Courier, Line, RED, config, map, order, page, start, venue, wait_until};
use crate::watching::snapshot_at;
use crate::web::get;

const FIXTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/store-1.db");

fn stored() -> (TempDir, PathBuf, Config) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("contest.db");
    (folder, path.clone(), Config { store: Some(path), ..config() })
}

fn replay(path: &Path, from_tick: u64) -> Playback {
    let mut playback = Playback::open(path, from_tick).unwrap();
    while playback.step().unwrap() {}
    playback
}

fn refusal(config: &Config) -> String {
    format!("{:#}", Server::start(config, map(), page()).err().unwrap())
}

fn assert_holds(playback: &Playback, acknowledged: &[Value]) {
    let ledger = playback.deliveries().unwrap();
    assert!(acknowledged.iter().all(|event| ledger.iter().any(|row| event["job"] == row.job)));
    assert_eq!(ledger.len(), playback.game().standings()[0].deliveries as usize);
}

#[test]
fn a_contest_goes_on_across_restarts_and_replays_to_the_bit_of_a_game_with_no_server() {
    let (_folder, path, config) = stored();
    let mut game = Game::new(map(), Settings { teams: 2, ..Settings::default() }).unwrap();
    let mut acknowledged = Vec::new();
    for ticks in [7, 593, 0, 5700] {
        let mut server = start(&config);
        let mut courier = Courier::new(&server);
        assert_eq!(courier.line.tick(), game.tick());
        for _ in 0..ticks {
            game.step(&[Input::of(0, &courier.step().unwrap()).unwrap()]);
        }
        server.stop().unwrap();
        acknowledged.extend(courier.acknowledged);
    }
    let whole = replay(&path, 0);
    assert_eq!((whole.game().digest(), whole.parted_at()), (game.digest(), None));
    assert_eq!(whole.digests_checked(), 23);
    assert!(acknowledged.len() >= 3);
    assert_holds(&whole, &acknowledged);
    assert_eq!(Playback::open(&path, 6200).unwrap().game().tick(), 6000);
    assert_eq!(replay(&path, 6200).game().digest(), game.digest());

    let db = Connection::open(&path).unwrap();
    let count = |query: &str| db.query_row(query, [], |row| row.get::<_, i64>(0)).unwrap();
    assert_eq!(count("SELECT count(state) FROM checkpoints"), 3);
    assert_eq!(count("SELECT count(*) FROM inputs"), 22);
    assert!(count("SELECT sum(length(log)) FROM inputs") < 8 * 6300);

    let swap =
        "UPDATE inputs SET log = (SELECT log FROM inputs WHERE tick = 900) WHERE tick = 1200";
    db.execute(swap, []).unwrap();
    assert_eq!(replay(&path, 0).parted_at(), Some(1500));
}

#[test]
fn the_organisers_orders_outlast_a_restart_until_the_config_changes() {
    let (_folder, _, mut config) = stored();
    let server = start(&config);
    Line::pilot(&server, RED, 0).climb(50);
    order(&server, json!({ "type": "pause" }));
    order(&server, json!({ "type": "kick", "team": 1 }));
    let token =
        order(&server, json!({ "type": "reissue", "team": 0 }))["teams"][0]["token"].clone();
    let history = get(server.http_address(), "arena/history").json();
    drop(server);

    let server = start(&config);
    assert_eq!((server.phase(), server.first_tick()), (Phase::Paused, 50));
    assert_eq!(get(server.http_address(), "arena/history").json(), history);
    Line::logging_in(&server, json!({ "token": BLUE })).is_thrown_out("kicked", "");
    Line::logging_in(&server, json!({ "token": RED })).is_thrown_out("wrong_token", "");
    Line::pilot(&server, token.as_str().unwrap(), 0);
    drop(server);

    (config.teams[0].name, config.teams[0].token) = ("Pink".into(), Some("pink-token".into()));
    assert_eq!(Line::pilot(&start(&config), "pink-token", 0).welcome["name"], "Pink");
}

#[test]
fn a_stuck_disk_holds_up_no_tick_and_a_delivery_is_acknowledged_only_once_it_is_saved() {
    let (_folder, path, config) = stored();
    let server = start(&config);
    let mut courier = Courier::new(&server);
    let blocker = Connection::open(&path).unwrap();
    blocker.execute_batch("BEGIN IMMEDIATE").unwrap();
    courier.fly_until(|_| server.status().teams[0].standing.deliveries > 0);
    (0..20).for_each(|_| _ = courier.step().unwrap());
    let (told, status) = (courier.line.seen["score"].as_i64().unwrap(), server.status());
    assert_eq!((courier.acknowledged.len(), status.saved_tick), (0, Some(0)));

    drop(blocker);
    wait_until("the disk", || server.status().saved_tick == Some(courier.line.tick()));
    courier.step().unwrap();
    let pay = courier.acknowledged[0]["pay"].as_i64().unwrap();
    assert_eq!(told + pay, status.teams[0].standing.score);
    assert_holds(&replay(&path, 0), &courier.acknowledged);
}

#[test]
fn a_delivery_in_the_last_tick_is_acknowledged() {
    let rehearsal = start(&config());
    let mut courier = Courier::new(&rehearsal);
    courier.fly_until(|courier| !courier.acknowledged.is_empty());
    let (_folder, _, config) = stored();
    let server = start(&Config { end_tick: Some(courier.line.tick()), ..config });
    let mut last = Courier::new(&server);
    last.fly_until(|last| last.line.tick() == courier.line.tick());
    assert_eq!(last.acknowledged, courier.acknowledged);
    assert_eq!(last.line.seen["score"], server.status().teams[0].standing.score);
    assert_eq!(last.line.expect("phase")["phase"], "finished");
}

#[test]
fn a_full_disk_is_reported_pauses_the_contest_in_the_end_and_corrupts_nothing() {
    let (_folder, path, mut config) = stored();
    drop(start(&config));
    config.limits.store_mb = Some((fs::metadata(&path).unwrap().len() + 40_000) as f64 / 1e6);
    let mut server = start(&config);
    let mut courier = Courier::new(&server);
    while server.status().notice.is_none() || server.phase() == Phase::Running {
        assert!(courier.line.tick() < 30_000);
        if courier.step().is_none() {
            wait_until("the disk", || {
                server.status().notice.is_some() || server.phase() == Phase::Running
            });
        }
    }
    let status = server.status();
    assert_eq!(status.tick, status.saved_tick.unwrap() + 3000);
    assert!(status.notice.unwrap().contains("disk is full"));
    assert!(server.lines().any(|line| line.contains("disk is full")));
    wait_until("the notice", || {
        get(server.http_address(), "arena/snapshot").json()["notice"].is_string()
    });
    assert!(format!("{:#}", server.stop().unwrap_err()).contains("only up to tick"));
    drop(server);

    let check =
        Connection::open(&path).unwrap().query_row("PRAGMA integrity_check", [], |row| row.get(0));
    assert_eq!(check, Ok("ok".to_owned()));
    assert_holds(&replay(&path, 0), &courier.acknowledged);
    config.limits.store_mb = None;
    let mut server = start(&config);
    assert_eq!(Some(server.first_tick()), status.saved_tick);
    Line::pilot(&server, RED, 0).climb(310);
    server.stop().unwrap();
    assert_eq!(replay(&path, 0).parted_at(), None);
}

#[test]
fn a_second_server_another_game_and_other_files_are_refused_and_left_alone() {
    let (_folder, path, config) = stored();
    let server = start(&config);
    assert!(refusal(&config).contains("another server is using"));
    Line::pilot(&server, RED, 0).climb(5);
    drop(server);

    let fewer = Config { teams: config.teams[..1].to_vec(), ..config.clone() };
    assert!(refusal(&fewer).contains("teams = 2, and not 1"));
    assert_eq!(start(&Config { follows_store: true, ..fewer }).roster().teams.len(), 2);
    let later = |db: Connection| db.execute_batch("PRAGMA user_version = 2").unwrap();
    later(Connection::open(&path).unwrap());
    assert!(refusal(&config).contains("format 2"));

    let whole = fs::read(FIXTURE).unwrap();
    fs::remove_file(&path).unwrap();
    Connection::open(&path).unwrap().execute_batch("CREATE TABLE recipes (name)").unwrap();
    for bytes in [&fs::read(&path).unwrap(), &b"\n"[..], b"some notes\n", &whole[..whole.len() / 2]]
    {
        fs::write(&path, bytes).unwrap();
        let why = refusal(&config);
        assert!(why.contains("not the store") || why.contains("malformed"), "{why}");
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
}

#[test]
fn a_store_of_format_1_can_be_watched_and_taken_up() {
    let (_folder, path, config) = stored();
    fs::copy(FIXTURE, &path).unwrap();
    let playback = Playback::open(&path, 0).unwrap();
    let (last_tick, ledger) = (playback.last_tick(), playback.deliveries().unwrap());
    let mut rerun = Rerun::start(playback, 1000.0, venue()).unwrap();
    let frames = get(rerun.http_address(), "arena/history").json()["frames"].clone();
    assert_eq!(frames.as_array().unwrap().len() as u64, last_tick / 20 + 1);
    assert_eq!(get(rerun.http_address(), "arena/frame/4").status, 200);
    wait_until("the end", || {
        rerun.advance().unwrap();
        get(rerun.http_address(), "arena/snapshot").json()["phase"] == "finished"
    });
    drop(rerun);

    let server = start(&Config { follows_store: true, ..config });
    assert_eq!(snapshot_at(server.http_address(), last_tick)["teams"][0]["deliveries"], 1);
    assert!(Line::pilot(&server, RED, 0).seen["score"].as_i64().unwrap() >= ledger[0].pay);
}

#[test]
#[ignore = "writes the sample of the present format"]
fn write_the_fixture() {
    let (_folder, path, config) = stored();
    let mut server = start(&config);
    Courier::new(&server).fly_until(|courier| !courier.acknowledged.is_empty());
    server.stop().unwrap();
    Connection::open(&path).unwrap().execute_batch("VACUUM").unwrap();
    fs::write(FIXTURE, fs::read(path).unwrap()).unwrap();
}
