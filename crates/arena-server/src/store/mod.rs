//! The contest in SQLite: checkpoints, and every input between them.

mod journal;
mod offline;
mod playback;
mod writing;

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use downrange_arena::Game;
use downrange_input::InputError;
use rusqlite::{Connection, ErrorCode, OpenFlags};

pub use journal::{Entry, Journal, Played};
pub use offline::store_game;
pub use playback::{Delivery, Playback};

use crate::packed_map::pack_ground;
use crate::protocol::json;
use crate::roster::Roster;

/// SQLite's `user_version`.
const FORMAT: i64 = 1;
/// SQLite's `application_id`: "DRar".
const MARK: i64 = 0x4452_6172;
/// A restart plays at most this many ticks again.
pub const CHECKPOINT_TICKS: u64 = 300;
/// The checkpoints that keep their state, for a replay to start from.
const KEPT_TICKS: u64 = 6000;

/// The one writer of a store.
pub struct Store {
    db: Connection,
    path: PathBuf,
    /// The system lets go of it however the process ends.
    _lock: File,
}

impl Store {
    /// Makes the file if there is none.
    pub fn open(path: &Path, most_mb: Option<f64>) -> Result<Self> {
        let refuse = |problem: String| InputError::new(problem).from_source(path.display());
        create_private(path).map_err(|error| refuse(format!("cannot open the store: {error}")))?;
        let db = connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        holds_contest(&db, path)?;
        let store = Self { _lock: lock(path)?, db, path: path.to_owned() };
        store.prepare(most_mb).with_context(|| store.cannot_write())?;
        Ok(store)
    }

    fn prepare(&self, most_mb: Option<f64>) -> rusqlite::Result<()> {
        // On macOS only `fullfsync` reaches the disk.
        self.db.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;",
        )?;
        let Some(most_mb) = most_mb else { return Ok(()) };
        let page_bytes: f64 = self.db.pragma_query_value(None, "page_size", |row| row.get(0))?;
        self.db.pragma_update(None, "max_page_count", (most_mb * 1e6 / page_bytes) as i64)
    }

    pub fn is_empty(&self) -> Result<bool> {
        Ok(!holds_contest(&self.db, &self.path)?)
    }

    /// All or nothing, so that a first start that is cut short leaves an empty store.
    pub fn begin(&mut self, roster: &Roster, game: &Game) -> Result<()> {
        let failure = self.cannot_write();
        let mut write = || {
            let db = self.db.transaction()?;
            db.execute_batch(include_str!("schema.sql"))?;
            db.pragma_update(None, "application_id", MARK)?;
            db.pragma_update(None, "user_version", FORMAT)?;
            db.execute("INSERT INTO contest VALUES (?)", [json(roster)])?;
            let map = game.map();
            db.execute("INSERT INTO map VALUES (?, ?)", (map.file().write(), pack_ground(map)))?;
            writing::checkpoint(&db, game)?;
            writing::frame(&db, &crate::watch::Frame::of(&game.snapshot()))?;
            anyhow::Ok(db.commit()?)
        };
        write().context(failure)
    }

    fn cannot_write(&self) -> String {
        format!("cannot write the store {}", self.path.display())
    }
}

impl Drop for Store {
    /// Leaves one file, which can be read from a folder that cannot be written.
    fn drop(&mut self) {
        _ = self.db.busy_timeout(std::time::Duration::ZERO);
        _ = self.db.execute_batch("PRAGMA journal_mode = DELETE");
    }
}

/// It will hold the tokens. A file that exists is not opened, since closing it again would drop
/// any locks that SQLite holds on it in this process.
fn create_private(path: &Path) -> std::io::Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    match options.write(true).create_new(true).open(path) {
        Err(_) if path.is_file() => Ok(()),
        Err(_) if path.exists() => Err(std::io::Error::other("it must be a file")),
        result => result.map(drop),
    }
}

/// On a file of its own, so that others can still read the store.
fn lock(store: &Path) -> Result<File> {
    let mut path = fs::canonicalize(store)?.into_os_string();
    path.push("-lock");
    let failure = || format!("cannot lock {}", path.display());
    let file = File::create(&path).with_context(failure)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => {
            bail!("another server is using the store {}; stop it first", store.display())
        }
        Err(TryLockError::Error(error)) => Err(error).with_context(failure),
    }
}

fn connect(path: &Path, flags: OpenFlags) -> Result<Connection, InputError> {
    let refuse = |problem: String| InputError::new(problem).from_source(path.display());
    // In full, since SQLite gives names such as ":memory:" a meaning of its own.
    let whole = std::path::absolute(path).ok().filter(|path| path.is_file());
    let whole = whole.ok_or_else(|| refuse("there is no such file".to_owned()))?;
    Connection::open_with_flags(whole, flags | OpenFlags::SQLITE_OPEN_NO_MUTEX)
        .map_err(|error| refuse(format!("cannot open the store: {error}")))
}

/// False for an empty file. Refuses any other file, and a later format.
fn holds_contest(db: &Connection, path: &Path) -> Result<bool, InputError> {
    let query = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
                 FROM pragma_application_id, pragma_user_version";
    let header = db.query_row(query, [], |row| <(i64, i64, i64)>::try_from(row));
    let problem = match header {
        Ok((MARK, FORMAT, _)) => return Ok(true),
        // SQLite takes any file of one byte for an empty database.
        Ok((0, 0, 0)) if fs::metadata(path).is_ok_and(|file| file.len() != 1) => return Ok(false),
        Ok((MARK, format, _)) => {
            format!("the store has format {format}, and this version of Downrange reads {FORMAT}")
        }
        Err(error) if error.sqlite_error_code() != Some(ErrorCode::NotADatabase) => {
            format!("cannot read the store: {error}")
        }
        _ => "this is not the store of an arena contest".to_owned(),
    };
    Err(InputError::new(problem).from_source(path.display()))
}
