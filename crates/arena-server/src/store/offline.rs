//! A store for a game that was played with no server.

use std::net::Ipv4Addr;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, ensure};
use downrange_arena::messages::{Event, Happening};
use downrange_arena::{Game, Input};

use super::{CHECKPOINT_TICKS, Entry, Played, Store, writing};
use crate::watch::Frame;
use crate::{Config, Roster};

/// Plays `game` on through the inputs of each tick, into a new store that a replay can read.
pub fn store_game(path: &Path, name: &str, mut game: Game, ticks: Vec<Vec<Input>>) -> Result<()> {
    let mut store = Store::open(path, None)?;
    ensure!(store.is_empty()?, "{} already holds a contest", path.display());
    let practice = Config::practice(game.settings().teams, 0, Ipv4Addr::LOCALHOST.into());
    let end_tick = game.tick() + ticks.len() as u64;
    let config = Config { name: name.to_owned(), end_tick: Some(end_tick), ..practice };
    store.begin(&Roster::of(&config, None)?, &game)?;

    let is_delivery = |event: &&Event| matches!(event.what, Happening::Delivered { .. });
    let mut entries = Vec::new();
    for inputs in ticks {
        let deliveries = game.step(&inputs).iter().filter(is_delivery).copied().collect();
        let tick = game.tick();
        let frame = Frame::is_due(tick).then(|| Arc::new(Frame::of(&game.snapshot())));
        entries.push(Entry::Played(Played { tick, inputs, deliveries, frame }));
        if tick.is_multiple_of(CHECKPOINT_TICKS) || tick == end_tick {
            entries.push(Entry::Checkpoint(Box::new(game.clone())));
        }
    }
    writing::commit(&mut store.db, &entries)
}
