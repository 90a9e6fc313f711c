//! Python as a host for long work: threads, progress and Ctrl-C.

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use downrange_lab::Host;
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

pub struct Threads {
    /// `None` for one thread.
    pool: Option<rayon::ThreadPool>,
    cancelled: AtomicBool,
    done: AtomicU64,
    total: AtomicU64,
}

impl Threads {
    /// `total` counts flights, or whatever is given to [`Threads::reach`].
    pub fn begin(&self, total: u64) {
        self.total.store(total, Relaxed);
    }

    pub fn reach(&self, done: u64) {
        self.done.store(done, Relaxed);
    }
}

impl Host for Threads {
    fn on_every_thread(&self, work: &(dyn Fn() + Sync)) {
        match &self.pool {
            Some(pool) => drop(pool.broadcast(|_| work())),
            None => work(),
        }
    }

    fn cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    fn flight_ended(&self) {
        self.done.fetch_add(1, Relaxed);
    }
}

/// As [`watch_until_raised`], for work that is worth nothing unfinished.
pub fn watch<T: Send>(
    py: Python<'_>,
    threads: usize,
    progress: Option<&Py<PyAny>>,
    work: impl FnOnce(&Threads) -> T + Send,
) -> PyResult<T> {
    let (result, raised) = watch_until_raised(py, threads, progress, work)?;
    raised.map_or(Ok(result), Err)
}

/// Does `work` without the GIL. Python handles signals only on its main thread, so the caller's
/// stays free to look for them, and to tell `progress` the share that is done. An exception from
/// either cancels the work, and is returned beside what it had done.
///
/// Each call has threads of its own, since a lasting pool would hang in a forked child.
pub fn watch_until_raised<T: Send>(
    py: Python<'_>,
    threads: usize,
    progress: Option<&Py<PyAny>>,
    work: impl FnOnce(&Threads) -> T + Send,
) -> PyResult<(T, Option<PyErr>)> {
    let pool = (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build());
    let pool = pool.transpose().map_err(|why| PyOSError::new_err(format!("no threads: {why}")))?;
    let host = &Threads { pool, cancelled: false.into(), done: 0.into(), total: 1.into() };
    let look = |py: Python<'_>| {
        py.check_signals()?;
        let share_done = host.done.load(Relaxed) as f64 / host.total.load(Relaxed).max(1) as f64;
        progress.map_or(Ok(()), |progress| progress.call1(py, (share_done,)).map(drop))
    };
    py.detach(|| {
        thread::scope(|scope| {
            let (working, ended) = mpsc::channel::<()>();
            let worker = thread::Builder::new().spawn_scoped(scope, move || {
                let _until_the_end = working;
                work(host)
            })?;
            let looked = look_until(&ended, look);
            host.cancelled.store(looked.is_err(), Relaxed);
            Ok((worker.join().unwrap_or_else(|panic| resume_unwind(panic)), looked.err()))
        })
    })
}

/// For work that cannot be cancelled. After Ctrl-C, it is left to run out by itself.
pub fn await_or_abandon<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    py.detach(|| {
        let (working, ended) = mpsc::channel::<()>();
        let worker = thread::Builder::new().spawn(move || {
            let _until_the_end = working;
            work()
        })?;
        look_until(&ended, |py| py.check_signals())?;
        Ok(worker.join().unwrap_or_else(|panic| resume_unwind(panic)))
    })
}

fn look_until(ended: &Receiver<()>, look: impl Fn(Python<'_>) -> PyResult<()>) -> PyResult<()> {
    while ended.recv_timeout(BETWEEN_LOOKS) == Err(RecvTimeoutError::Timeout) {
        // A daemon thread may outlast the interpreter.
        Python::try_attach(&look).transpose()?;
    }
    Ok(())
}
