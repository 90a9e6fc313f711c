//! The terminal as a host for long work: threads, a progress bar and Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, bail};
use downrange_lab::Host;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Makes Ctrl-C ask the work to stop, and a second one end the process.
pub fn catch_interrupts() {
    // If this fails, Ctrl-C just ends the process, as it does by default.
    _ = ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            crate::program::group::end_all_and_exit(crate::FAILURE);
        }
    });
}

pub fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// For the end of a command, once it has kept what it had.
pub fn fail_if_interrupted() -> Result<()> {
    if interrupted() {
        bail!("interrupted; the results so far have been kept");
    }
    Ok(())
}

pub struct Threads {
    pool: rayon::ThreadPool,
    progress: ProgressBar,
}

impl Threads {
    /// One for each core, unless `count` is given.
    pub fn new(count: Option<u64>) -> Result<Self> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(count.unwrap_or(0) as usize).build();
        Ok(Self { pool: pool.context("cannot start threads")?, progress: ProgressBar::hidden() })
    }

    pub fn count(&self) -> usize {
        self.pool.current_num_threads()
    }

    /// Shows the progress of this many flights, if standard error is a terminal.
    pub fn begin(&mut self, task: &'static str, flights: u64) {
        self.end();
        let style =
            ProgressStyle::with_template("{prefix} {bar:32} {percent:>3}%  {eta} left  {msg}");
        self.progress = ProgressBar::new(flights)
            .with_style(style.expect("the template is valid"))
            .with_prefix(task)
            .with_finish(ProgressFinish::AndClear);
    }

    /// For work that is not counted a flight at a time.
    pub fn reach(&self, position: u64) {
        self.progress.set_position(position);
    }

    pub fn say(&self, message: String) {
        self.progress.set_message(message);
    }

    pub fn end(&self) {
        self.progress.finish_and_clear();
    }
}

impl Host for Threads {
    fn on_every_thread(&self, work: &(dyn Fn() + Sync)) {
        self.pool.broadcast(|_| work());
    }

    fn cancelled(&self) -> bool {
        interrupted()
    }

    fn flight_ended(&self) {
        self.progress.inc(1);
    }
}
