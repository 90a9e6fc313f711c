//! A stored contest, shown to spectators again.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use downrange_arena::TICK_S;
use downrange_arena::messages::Mode;

use crate::config::Limits;
use crate::protocol::Phase;
use crate::store::Playback;
use crate::watch::{Backstage, Description, House, News, Role, Show, Stage, Venue};

/// The most ticks to play between two shows, if the computer cannot keep up.
const MOST_AT_ONCE: usize = 200;

/// Serves until it is dropped. Its owner makes it play, by calling [`Rerun::advance`].
pub struct Rerun {
    house: House,
    stage: Arc<Stage>,
    playback: Playback,
    news: News,
    start: (Instant, u64),
    speed: f64,
}

impl Rerun {
    pub fn start(playback: Playback, speed: f64, venue: Venue) -> Result<Self> {
        let description = Description {
            end_tick: Some(playback.last_tick()),
            ..Description::of(Role::Replay, playback.roster())
        };
        let map = playback.game().map().clone();
        let stage = Arc::new(Stage::new(description, map, playback.history()?));
        stage.present(show(&playback, &News::default()));
        let house = venue.open(Some(stage.clone()), Backstage::Nothing, &Limits::default())?;
        let start = (Instant::now(), playback.game().tick());
        Ok(Self { house, stage, playback, news: News::default(), start, speed })
    }

    pub fn http_address(&self) -> SocketAddr {
        self.house.address
    }

    /// Plays the ticks that are due.
    pub fn advance(&mut self) -> Result<()> {
        let (started, first_tick) = self.start;
        let due = first_tick + (started.elapsed().as_secs_f64() * self.speed / TICK_S) as u64;
        for _ in (self.playback.game().tick()..due).take(MOST_AT_ONCE) {
            if !self.playback.step()? {
                break;
            }
            self.news.add(self.playback.game().events());
        }
        self.stage.present(show(&self.playback, &self.news));
        Ok(())
    }
}

fn show(playback: &Playback, news: &News) -> Show {
    let snapshot = playback.game().snapshot();
    Show {
        phase: if snapshot.tick < playback.last_tick() { Phase::Running } else { Phase::Finished },
        notice: playback.parted_at().map(|tick| {
            format!("by tick {tick}, this replay had parted from what the server recorded")
        }),
        connected: snapshot.craft.iter().map(|craft| craft.mode != Mode::Failsafe).collect(),
        news: news.clone(),
        snapshot,
    }
}
