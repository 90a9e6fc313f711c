//! The thread that writes the store, so that nobody else waits for the disk.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result, anyhow};
use downrange_arena::messages::Event;
use downrange_arena::{Game, Input};

use super::{Store, writing};
use crate::contest::lock;
use crate::log::Log;
use crate::roster::Roster;
use crate::watch::Frame;

/// The longest that a tick waits to be written. With the writing, it must stay under a second.
const GATHERING: Duration = Duration::from_millis(250);
const RETRY: Duration = Duration::from_secs(1);
/// So that trying again costs little, however much is waiting.
const MOST_AT_ONCE: usize = 600;

pub enum Entry {
    Played(Played),
    Checkpoint(Box<Game>),
    Roster(Box<Roster>),
    Note { tick: u64, unix_s: f64, kind: &'static str, detail: String },
}

pub struct Played {
    /// The tick that the inputs led to.
    pub tick: u64,
    pub inputs: Vec<Input>,
    pub deliveries: Vec<Event>,
    pub frame: Option<Arc<Frame>>,
}

impl Entry {
    pub fn note(tick: u64, kind: &'static str, detail: impl Into<String>) -> Self {
        let unix_s = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64();
        Self::Note { tick, unix_s, kind, detail: detail.into() }
    }

    /// Somebody waits to hear that it is safe.
    fn is_urgent(&self) -> bool {
        match self {
            Self::Played(played) => !played.deliveries.is_empty(),
            Self::Roster(_) => true,
            Self::Checkpoint(_) | Self::Note { .. } => false,
        }
    }
}

pub struct Journal {
    /// `None` ends the thread.
    entries: Sender<Option<Entry>>,
    progress: Arc<Progress>,
    thread: Mutex<Option<JoinHandle<Result<()>>>>,
}

#[derive(Default)]
struct Progress {
    saved_tick: AtomicU64,
    unsaved_rosters: AtomicU64,
    trouble: Mutex<Option<String>>,
}

impl Journal {
    pub fn start(store: Store, tick: u64, log: Log) -> Result<Self> {
        let (entries, queue) = channel();
        let progress = Arc::new(Progress { saved_tick: tick.into(), ..Progress::default() });
        let writer = Writer { store, waiting: Vec::new(), progress: progress.clone(), log };
        let thread = thread::Builder::new().name("store".into()).spawn(|| writer.run(queue))?;
        Ok(Self { entries, progress, thread: Mutex::new(Some(thread)) })
    }

    pub fn add(&self, entry: Entry) {
        if matches!(entry, Entry::Roster(_)) {
            self.progress.unsaved_rosters.fetch_add(1, Ordering::SeqCst);
        }
        _ = self.entries.send(Some(entry));
    }

    /// Everything up to this tick would outlast a power cut.
    pub fn saved_tick(&self) -> u64 {
        self.progress.saved_tick.load(Ordering::SeqCst)
    }

    pub fn roster_is_saved(&self) -> bool {
        self.progress.unsaved_rosters.load(Ordering::SeqCst) == 0
    }

    /// Why the last write failed, if it did.
    pub fn trouble(&self) -> Option<String> {
        lock(&self.progress.trouble).clone()
    }

    /// Writes what is left, and closes the store.
    pub fn finish(&self) -> Result<()> {
        _ = self.entries.send(None);
        let Some(thread) = lock(&self.thread).take() else { return Ok(()) };
        thread.join().unwrap_or_else(|_| Err(anyhow!("the store's thread failed")))
    }
}

struct Writer {
    store: Store,
    waiting: Vec<Entry>,
    progress: Arc<Progress>,
    log: Log,
}

impl Writer {
    fn run(mut self, queue: Receiver<Option<Entry>>) -> Result<()> {
        let mut failing = false;
        while self.gather(&queue, failing) {
            let result = self.write();
            let trouble = result.as_ref().err().map(explain);
            match (&trouble, failing) {
                (Some(trouble), false) => self.log.say(format!(
                    "error: {trouble} ({}). Nothing saved so far is harmed. Make room, and saving \
                     goes on by itself.",
                    self.store.path.display()
                )),
                (None, true) => self.log.say("The store is being written again."),
                _ => {}
            }
            failing = trouble.is_some();
            *lock(&self.progress.trouble) = trouble;
        }
        self.write().map_err(|error| anyhow!(explain(&error))).with_context(|| {
            let tick = self.progress.saved_tick.load(Ordering::SeqCst);
            format!("{} holds the contest only up to tick {tick}", self.store.path.display())
        })
    }

    /// Takes entries until it is time to write them. False at the end.
    fn gather(&mut self, queue: &Receiver<Option<Entry>>, failing: bool) -> bool {
        let mut due = Instant::now() + if failing { RETRY } else { GATHERING };
        loop {
            match queue.recv_timeout(due.saturating_duration_since(Instant::now())) {
                Ok(Some(entry)) => {
                    if !failing && (entry.is_urgent() || self.waiting.len() >= MOST_AT_ONCE) {
                        due = Instant::now();
                    }
                    self.waiting.push(entry);
                }
                Err(RecvTimeoutError::Timeout) => return true,
                Ok(None) | Err(RecvTimeoutError::Disconnected) => return false,
            }
        }
    }

    fn write(&mut self) -> Result<()> {
        while !self.waiting.is_empty() {
            let count = self.waiting.len().min(MOST_AT_ONCE);
            writing::commit(&mut self.store.db, &self.waiting[..count])?;
            for entry in self.waiting.drain(..count) {
                match entry {
                    Entry::Played(played) => {
                        self.progress.saved_tick.store(played.tick, Ordering::SeqCst);
                    }
                    Entry::Roster(_) => {
                        self.progress.unsaved_rosters.fetch_sub(1, Ordering::SeqCst);
                    }
                    Entry::Checkpoint(_) | Entry::Note { .. } => {}
                }
            }
        }
        Ok(())
    }
}

/// Spectators see this too, so it names no file.
fn explain(error: &anyhow::Error) -> String {
    let code = error.downcast_ref().and_then(rusqlite::Error::sqlite_error_code);
    match code {
        Some(rusqlite::ErrorCode::DiskFull) => {
            "the contest cannot be saved: the disk is full, or the store is at its limit".to_owned()
        }
        _ => format!("the contest cannot be saved: {error}; is the disk full?"),
    }
}
