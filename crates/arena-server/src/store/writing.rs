//! Entries as rows.

use anyhow::Result;
use downrange_arena::messages::{Event, Happening};
use downrange_arena::{CRAFT_PER_TEAM, Game, Input, decode_inputs, encode_inputs};
use rusqlite::{Connection, params};

use super::{Entry, KEPT_TICKS};
use crate::protocol::json;
use crate::watch::Frame;

/// All of the entries, or none.
pub fn commit(db: &mut Connection, entries: &[Entry]) -> Result<()> {
    let db = db.transaction()?;
    let mut run = Run::default();
    for entry in entries {
        match entry {
            Entry::Played(played) => {
                run.ticks.push(played.inputs.clone());
                run.end_tick = played.tick;
                played.deliveries.iter().try_for_each(|event| delivery(&db, event))?;
                played.frame.iter().try_for_each(|new| frame(&db, new))?;
            }
            Entry::Checkpoint(game) => {
                std::mem::take(&mut run).insert(&db)?;
                join_runs(&db, game.tick())?;
                checkpoint(&db, game)?;
            }
            Entry::Roster(roster) => {
                db.execute("UPDATE contest SET roster = ?", [json(roster)])?;
            }
            Entry::Note { tick, unix_s, kind, detail } => {
                let values = params![*tick as i64, unix_s, kind, detail];
                db.execute("INSERT INTO notes VALUES (?, ?, ?, ?)", values)?;
            }
        }
    }
    run.insert(&db)?;
    Ok(db.commit()?)
}

#[derive(Default)]
struct Run {
    ticks: Vec<Vec<Input>>,
    end_tick: u64,
}

impl Run {
    fn insert(self, db: &Connection) -> Result<()> {
        if !self.ticks.is_empty() {
            let count = self.ticks.len() as i64;
            let values = (self.end_tick as i64 - count, count, encode_inputs(&self.ticks));
            db.prepare("INSERT OR REPLACE INTO inputs VALUES (?, ?, ?)")?.execute(values)?;
        }
        Ok(())
    }
}

/// The short runs since the last checkpoint take less room as one.
fn join_runs(db: &Connection, end_tick: u64) -> Result<()> {
    const SINCE: &str = "FROM inputs WHERE tick >= (SELECT max(tick) FROM checkpoints)";
    let mut run = Run { ticks: Vec::new(), end_tick };
    let mut query = db.prepare(&format!("SELECT log {SINCE} ORDER BY tick"))?;
    for log in query.query_map([], |row| row.get::<_, Vec<u8>>(0))? {
        run.ticks.extend(decode_inputs(&log?)?);
    }
    db.execute(&format!("DELETE {SINCE}"), [])?;
    run.insert(db)
}

pub fn checkpoint(db: &Connection, game: &Game) -> Result<()> {
    db.execute(
        "UPDATE checkpoints SET state = NULL
         WHERE tick = (SELECT max(tick) FROM checkpoints) AND tick % ? != 0",
        [KEPT_TICKS as i64],
    )?;
    let values = (game.tick() as i64, game.digest().to_string(), game.checkpoint().write());
    db.execute("INSERT OR REPLACE INTO checkpoints VALUES (?, ?, ?)", values)?;
    Ok(())
}

pub fn frame(db: &Connection, frame: &Frame) -> Result<()> {
    let values = (frame.tick as i64, frame.to_bytes());
    db.prepare("INSERT OR REPLACE INTO history VALUES (?, ?)")?.execute(values)?;
    Ok(())
}

fn delivery(db: &Connection, event: &Event) -> Result<()> {
    if let Happening::Delivered { job, from, to, pay } = event.what {
        let [team, craft, from, to] =
            [event.craft / CRAFT_PER_TEAM, event.craft, from, to].map(|number| number as i64);
        let values = (job, event.tick as i64, team, craft, from, to, pay);
        db.execute("INSERT OR REPLACE INTO deliveries VALUES (?, ?, ?, ?, ?, ?, ?)", values)?;
    }
    Ok(())
}
