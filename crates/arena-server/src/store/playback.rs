//! A stored contest, played again and checked against its digests.

use std::collections::VecDeque;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use downrange_arena::{Checkpoint, Game, Input, decode_inputs};
use downrange_input::InputError;
use rusqlite::{Connection, OpenFlags, OptionalExtension, Params, Row};
use serde::Serialize;

use super::{connect, holds_contest};
use crate::packed_map::unpack;
use crate::roster::Roster;
use crate::watch::{Frame, History};

/// It only reads, so it may run beside the server that writes the store.
pub struct Playback {
    rows: Rows,
    roster: Roster,
    game: Game,
    last_tick: u64,
    run: VecDeque<Vec<Input>>,
    digests_checked: u64,
    digests_wrong: Vec<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Delivery {
    pub job: u32,
    pub tick: u64,
    pub craft: usize,
    pub pay: i64,
}

impl Playback {
    /// Starts at the last state that was kept at or before `tick`.
    pub fn open(path: &Path, tick: u64) -> Result<Self, InputError> {
        let db = connect(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        if !holds_contest(&db, path)? {
            return Err(InputError::new("the store is empty").from_source(path.display()));
        }
        let rows = Rows { db, path: path.to_owned() };
        let (roster,): (String,) = rows.one("SELECT roster FROM contest", [])?;
        let roster: Roster = serde_json::from_str(&roster).map_err(|why| rows.damaged(why))?;
        let (file, ground): (String, Vec<u8>) = rows.one("SELECT file, ground FROM map", [])?;
        let map = unpack(file.as_bytes(), &ground).map_err(|why| rows.damaged(why))?;
        let (state, digest): (String, String) = rows.one(
            "SELECT state, digest FROM checkpoints WHERE tick <= ? AND state NOT NULL
             ORDER BY tick DESC LIMIT 1",
            [i64::try_from(tick).unwrap_or(i64::MAX)],
        )?;
        let game = Checkpoint::read(&state).and_then(|state| Game::restore(map, state));
        let game = game.map_err(|why| rows.damaged(why))?;
        if game.digest().to_string() != digest || roster.teams.len() != game.settings().teams {
            return Err(rows.damaged(format_args!("tick {} is not as written", game.tick())));
        }
        let (last_tick,): (i64,) = rows.one(
            "SELECT max((SELECT max(tick) FROM checkpoints),
                        ifnull((SELECT tick + ticks FROM inputs ORDER BY tick DESC LIMIT 1), 0))",
            [],
        )?;
        let (last_tick, run) = (last_tick as u64, VecDeque::new());
        let (digests_checked, digests_wrong) = (1, Vec::new());
        Ok(Self { rows, roster, game, last_tick, run, digests_checked, digests_wrong })
    }

    /// Plays one more tick. False at the end of the store.
    pub fn step(&mut self) -> Result<bool, InputError> {
        let tick = self.game.tick();
        if tick >= self.last_tick {
            return Ok(false);
        }
        if self.run.is_empty() {
            let query = "SELECT tick, log FROM inputs WHERE tick <= ? ORDER BY tick DESC LIMIT 1";
            let (first, log): (i64, Vec<u8>) = self.rows.one(query, [tick as i64])?;
            let run = decode_inputs(&log).map_err(|why| self.rows.damaged(why))?;
            self.run = run.into_iter().skip((tick as i64).abs_diff(first) as usize).collect();
        }
        let missing = || self.rows.damaged(format_args!("the inputs of tick {tick} are missing"));
        let inputs = self.run.pop_front().ok_or_else(missing)?;
        self.game.step(&inputs);
        // No run goes past a checkpoint.
        if self.run.is_empty() {
            self.check_digest()?;
        }
        Ok(true)
    }

    fn check_digest(&mut self) -> Result<(), InputError> {
        let (query, tick) = ("SELECT digest FROM checkpoints WHERE tick = ?", self.game.tick());
        let stored = self.rows.db.query_row(query, [tick as i64], |row| row.get::<_, String>(0));
        if let Some(stored) = stored.optional().map_err(|why| self.rows.damaged(why))? {
            self.digests_checked += 1;
            self.digests_wrong.extend((stored != self.game.digest().to_string()).then_some(tick));
        }
        Ok(())
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    pub fn last_tick(&self) -> u64 {
        self.last_tick
    }

    pub fn digests_checked(&self) -> u64 {
        self.digests_checked
    }

    /// The first tick at which the game was not what the server had.
    pub fn parted_at(&self) -> Option<u64> {
        self.digests_wrong.first().copied()
    }

    /// As the server recorded them, oldest first.
    pub fn deliveries(&self) -> Result<Vec<Delivery>, InputError> {
        let query = "SELECT job, tick, craft, pay FROM deliveries WHERE tick <= ? ORDER BY 2, 3";
        let rows: Vec<(u32, i64, u32, i64)> = self.rows.all(query, [self.last_tick as i64])?;
        let delivery = |(job, tick, craft, pay)| Delivery {
            job,
            tick: tick as u64,
            craft: craft as usize,
            pay,
        };
        Ok(rows.into_iter().map(delivery).collect())
    }

    /// How many ticks the server was late with, over all its starts.
    pub fn overruns(&self) -> Result<u64, InputError> {
        let query = "SELECT count(*) FROM notes WHERE kind = 'overrun'";
        self.rows.one(query, []).map(|(count,): (i64,)| count as u64)
    }

    pub(crate) fn history(&self) -> Result<History, InputError> {
        let mut history = History::new(self.game.settings().craft(), self.last_tick);
        let query = "SELECT frame FROM history WHERE tick IN (
                         WITH RECURSIVE wanted(tick) AS
                             (VALUES (0) UNION ALL SELECT tick + ?1 FROM wanted WHERE tick < ?2)
                         SELECT tick FROM wanted) ORDER BY tick";
        let span = [history.every_ticks() as i64, self.last_tick as i64];
        for (bytes,) in self.rows.all::<(Vec<u8>,)>(query, span)? {
            let frame = Frame::from_bytes(&bytes).ok_or_else(|| self.rows.damaged("history"))?;
            history.push(Arc::new(frame));
        }
        Ok(history)
    }
}

struct Rows {
    db: Connection,
    path: PathBuf,
}

impl Rows {
    fn all<T>(&self, query: &str, values: impl Params) -> Result<Vec<T>, InputError>
    where
        T: for<'a> TryFrom<&'a Row<'a>, Error = rusqlite::Error>,
    {
        let rows = self
            .db
            .prepare(query)
            .and_then(|mut query| query.query_map(values, |row| T::try_from(row))?.collect());
        rows.map_err(|why| self.damaged(why))
    }

    fn one<T>(&self, query: &str, values: impl Params) -> Result<T, InputError>
    where
        T: for<'a> TryFrom<&'a Row<'a>, Error = rusqlite::Error>,
    {
        self.all(query, values)?.pop().ok_or_else(|| self.damaged("a row is missing"))
    }

    fn damaged(&self, why: impl Display) -> InputError {
        InputError::new(format!("the store is damaged: {why}")).from_source(self.path.display())
    }
}
