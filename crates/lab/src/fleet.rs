//! Shares flights out among a host's threads, and puts their outcomes back in order.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use downrange_flight::{Job, Jobs};

use crate::{FlightId, Host, Outcome};

/// The flight, and the place of its pilot, for each place in a list of flights.
pub(crate) type Plan<'a> = &'a (dyn Fn(usize) -> (FlightId, usize) + Sync);

/// Has `fly` work through `count` flights on every thread. If the host cancels, the outcomes stop
/// at the first flight that did not end.
pub(crate) fn fly_all(
    host: &dyn Host,
    count: usize,
    plan: Plan,
    fly: &(dyn Fn(&mut dyn Jobs) + Sync),
) -> Vec<Outcome> {
    let outcomes: Vec<OnceLock<Outcome>> = (0..count).map(|_| OnceLock::new()).collect();
    let next = AtomicUsize::new(0);
    host.on_every_thread(&|| fly(&mut Queue { host, plan, next: &next, outcomes: &outcomes }));
    outcomes.into_iter().map_while(OnceLock::into_inner).collect()
}

struct Queue<'a> {
    host: &'a dyn Host,
    plan: Plan<'a>,
    next: &'a AtomicUsize,
    outcomes: &'a [OnceLock<Outcome>],
}

impl Jobs for Queue<'_> {
    fn next(&mut self) -> Option<Job> {
        let tag = self.next.fetch_add(1, Ordering::Relaxed);
        (tag < self.outcomes.len()).then(|| {
            let (flight, pilot) = (self.plan)(tag);
            Job { tag, flight, pilot }
        })
    }

    fn finish(&mut self, tag: usize, outcome: Outcome) {
        self.outcomes[tag].get_or_init(|| outcome);
        self.host.flight_ended();
    }

    fn cancelled(&self) -> bool {
        self.host.cancelled()
    }
}
