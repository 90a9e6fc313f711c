//! Lines for the operator's terminal. Whoever says one never waits for it to be printed.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

/// More than this many unread lines are dropped.
const BACKLOG: usize = 256;

#[derive(Clone)]
pub struct Log(SyncSender<String>);

impl Log {
    pub fn new() -> (Self, Receiver<String>) {
        let (sender, receiver) = sync_channel(BACKLOG);
        (Self(sender), receiver)
    }

    pub fn say(&self, line: impl Into<String>) {
        _ = self.0.try_send(line.into());
    }
}
