//! Python as a host for long work: threads, progress and Ctrl-C.

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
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
    share_done: AtomicU64,
}

impl Threads {
    pub fn reach(&self, share_done: f64) {
        self.share_done.store(share_done.to_bits(), Relaxed);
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
}

/// Does `work` without the GIL. Python handles signals only on its main thread, so the caller's
/// stays free to look for them, and to tell `progress` the share that is done. An exception from
/// either cancels the work.
///
/// Each call has threads of its own, since a lasting pool would hang in a forked child.
pub fn watch<T: Send>(
    py: Python<'_>,
    threads: usize,
    progress: Option<&Py<PyAny>>,
    work: impl FnOnce(&Threads) -> T + Send,
) -> PyResult<T> {
    let pool = (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build());
    let pool = pool.transpose().map_err(|why| PyOSError::new_err(format!("no threads: {why}")))?;
    let host = &Threads { pool, cancelled: false.into(), share_done: 0.into() };
    let look = |py: Python<'_>| {
        py.check_signals()?;
        let share_done = f64::from_bits(host.share_done.load(Relaxed));
        progress.map_or(Ok(()), |progress| progress.call1(py, (share_done,)).map(drop))
    };
    py.detach(|| {
        thread::scope(|scope| {
            let (working, ended) = mpsc::channel::<()>();
            let worker = thread::Builder::new().spawn_scoped(scope, move || {
                let _until_the_end = working;
                work(host)
            })?;
            let mut looked = Ok(());
            while looked.is_ok()
                && ended.recv_timeout(BETWEEN_LOOKS) == Err(RecvTimeoutError::Timeout)
            {
                looked = Python::attach(look);
            }
            host.cancelled.store(looked.is_err(), Relaxed);
            let result = worker.join().unwrap_or_else(|panic| resume_unwind(panic));
            looked.map(|()| result)
        })
    })
}
