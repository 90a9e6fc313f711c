use std::sync::Arc;

use downrange_arena::{Map, MapFile, Placement};
use downrange_arena_server::{Config, Entrant, Playback, Server};
use downrange_terrain::flat::Heightfield;
use rusqlite::Connection;

use crate::rig::{Line, RED, config, page};
use crate::watching::snapshot_at;

#[test]
fn a_thousand_craft_that_fall_on_cliffs_at_once_leave_the_server_running() {
    // Ridges whose sides stand at 76 degrees.
    let height_m = |x_m: f64, _| 100.0 + 4.0 * (x_m % 1000.0 - 500.0).abs();
    let ground = Arc::new(Heightfield::from_fn([33, 33], 500.0, height_m).unwrap());
    let file = br#"{"objects": [], "pads": [
        {"x_m": 1000, "y_m": 100, "fuel": true}, {"x_m": 2000, "y_m": 100}]}"#;
    let map = Arc::new(Map::on_ground(&MapFile::read(file).unwrap(), ground).unwrap());
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cliffs.db");
    let mut config = Config { store: Some(path.clone()), ..config() };
    config.teams.resize(334, Entrant { name: "Lemmings".into(), token: None, bot: false });
    let start = || Server::start(&config, map.clone(), page()).unwrap();
    drop(start());

    // No command puts a craft in the air, so the drop is written into the store.
    let mut game = Playback::open(&path, 0).unwrap().game().clone();
    for craft in 1..1002 {
        let (x_m, y_m) = (100.0 + 0.3 * craft as f64, 1000.0 + 14.0 * craft as f64);
        let above = Placement::at([x_m, y_m, height_m(x_m, y_m) + 26.0]);
        let (velocity_m_s, heading_deg) = ([0.0, 0.0, -40.0], craft as f64);
        game.place(craft, &Placement { velocity_m_s, heading_deg, fuel_kg: 0.0, ..above });
    }
    let state = (game.digest().to_string(), game.checkpoint().write());
    let db = Connection::open(&path).unwrap();
    db.execute("UPDATE checkpoints SET digest = ?, state = ?", state).unwrap();

    let mut server = start();
    Line::pilot(&server, RED, 0).climb(10);
    let crashes: u32 = server.status().teams.iter().map(|team| team.standing.crashes).sum();
    assert_eq!(crashes, 1001);
    // JSON writes a number that is not finite as null.
    let craft = snapshot_at(server.http_address(), 10)["craft"].to_string();
    assert!(!craft.contains("null") && server.is_ticking());
    server.stop().unwrap();
    assert_eq!(Playback::open(&path, 10).unwrap().game().tick(), 10);
}
