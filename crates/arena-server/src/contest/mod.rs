//! The live contest: what the ticking thread and the connections share.

mod clock;
mod orders;
mod seats;
mod ticker;

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use downrange_arena::{CRAFT_PER_TEAM, Game};
use tokio::sync::{Semaphore, watch};

use seats::Seat;
pub use seats::{Entrance, Ticket};
pub use ticker::Ticker;

use crate::config::Limits;
use crate::log::Log;
use crate::protocol::{Phase, Timekeeping};
use crate::roster::Roster;
use crate::store::{Entry, Journal};
use crate::watch::Stage;

pub struct Contest {
    /// Held only for moments, and never over a socket or the disk.
    desk: Mutex<Desk>,
    /// Wakes the ticking thread to look at the desk.
    bell: Condvar,
    pub moments: watch::Sender<Arc<Moment>>,
    pub stage: Arc<Stage>,
    pub journal: Option<Journal>,
    pub limits: Limits,
    pub http_port: u16,
    /// Bounds the helicopters' connections that have been refused and are still open.
    pub farewells: Semaphore,
    log: Log,
}

struct Desk {
    /// The tick that commands now answer.
    tick: u64,
    seats: Vec<Seat>,
    roster: Roster,
    tickets_issued: u64,
    timekeeping: Timekeeping,
    stopping: bool,
}

/// One tick, as the helicopters see it. Each connection makes its own observation from it.
pub struct Moment {
    pub game: Game,
    pub phase: Phase,
    /// By team: the pay for deliveries that are not yet on the disk.
    pub unsaved_pay: Vec<i64>,
    /// The sum of the overruns so far, so that a client that skips a tick still hears of its own.
    pub overrun_ms: u64,
}

impl Contest {
    pub fn new(
        game: &Game,
        roster: Roster,
        stage: Arc<Stage>,
        journal: Option<Journal>,
        limits: Limits,
        http_port: u16,
        log: Log,
    ) -> Self {
        let moment = Moment {
            game: game.clone(),
            phase: phase_of(&roster, game.tick()),
            unsaved_pay: vec![0; roster.teams.len()],
            overrun_ms: 0,
        };
        stage.keys.send_replace(Arc::new(roster.keys()));
        let desk = Desk {
            tick: game.tick(),
            seats: (0..game.settings().craft()).map(Seat::new).collect(),
            roster,
            tickets_issued: 0,
            timekeeping: Timekeeping::default(),
            stopping: false,
        };
        let (desk, moments) = (Mutex::new(desk), watch::Sender::new(Arc::new(moment)));
        let (bell, farewells) = (Condvar::new(), Semaphore::new(limits.connections_per_address));
        Self { desk, bell, moments, stage, journal, limits, http_port, farewells, log }
    }

    pub fn roster(&self) -> Roster {
        lock(&self.desk).roster.clone()
    }

    pub fn is_lockstep(&self) -> bool {
        self.stage.description.lockstep
    }

    pub fn stop(&self) {
        lock(&self.desk).stopping = true;
        self.bell.notify_one();
    }

    /// Without a store, the entry is not even made.
    pub fn record(&self, entry: impl FnOnce() -> Entry) {
        if let Some(journal) = &self.journal {
            journal.add(entry());
        }
    }
}

fn phase_of(roster: &Roster, tick: u64) -> Phase {
    match roster.end_tick {
        Some(end_tick) if tick >= end_tick => Phase::Finished,
        _ if roster.paused => Phase::Paused,
        _ => Phase::Running,
    }
}

pub fn craft_of(team: usize, seat: usize) -> usize {
    team * CRAFT_PER_TEAM + seat
}

/// A panic in one connection must not spread to the others.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
