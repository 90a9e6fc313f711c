//! What a front end lends to long work.

/// Supplies threads, hears of progress, and can call the work off.
pub trait Host: Sync {
    /// Calls `work` once on each of the host's threads, and returns when all calls have.
    fn on_every_thread(&self, work: &(dyn Fn() + Sync));

    /// Polled often. Once it is true, work in progress returns early with what it has.
    fn cancelled(&self) -> bool {
        false
    }

    /// Called, from any thread, each time that a flight ends.
    fn flight_ended(&self) {}
}

/// Does everything on the calling thread.
#[derive(Clone, Copy, Debug, Default)]
pub struct OneThread;

impl Host for OneThread {
    fn on_every_thread(&self, work: &(dyn Fn() + Sync)) {
        work();
    }
}
