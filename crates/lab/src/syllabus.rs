//! The flights that a search trains on.
//!
//! Optimisers go by rank, so a crash that shows in only a few generations loses to a small saving
//! that shows in all. Left to ordinary flights, a search would settle at a crash rate of about one
//! in the number of flights. So some flights have extreme draws, and some are known to be hard.

use downrange_math::Stream;

use crate::{FlightId, Mark};

/// The most that one check adds, so that a bad patch cannot flush out the rest.
const ADDED_AT_ONCE: usize = 3;

struct HardFlight {
    id: FlightId,
    /// How many candidates it has lately told apart from the others.
    worth: f64,
}

pub(crate) struct Syllabus {
    seed: u64,
    capacity: usize,
    hard: Vec<HardFlight>,
}

impl Syllabus {
    /// A quarter of a generation's flights may be hard ones.
    pub fn new(seed: u64, flights_per_generation: usize) -> Self {
        Self { seed, capacity: flights_per_generation / 4, hard: Vec::new() }
    }

    /// The hard flights, and then new ones, which no trial with the same seed has.
    pub fn flights(&self, purpose: &str, generation: usize, count: usize) -> Vec<FlightId> {
        let seed = Stream::new(self.seed, generation as u64, purpose).word();
        let new = (0..).map(|number| match (FlightId::new(seed, number), number % 2) {
            (flight, 0) => flight,
            (flight, _) => flight.extreme(),
        });
        self.hard.iter().map(|hard| hard.id).chain(new).take(count).collect()
    }

    /// Notes which hard flights still matter. `marks` has a row of `count` for each candidate.
    pub fn review(&mut self, marks: &[Mark], count: usize) {
        for (place, hard) in self.hard.iter_mut().enumerate() {
            let landed = marks.chunks(count).filter(|row| row[place].passed).count();
            let minority = landed.min(marks.len() / count - landed);
            hard.worth = 0.5 * hard.worth + minority as f64;
        }
    }

    /// Keeps the worst failures of one pilot, in place of the hard flights that matter least.
    pub fn learn(&mut self, flights: &[FlightId], marks: &[Mark]) {
        let new = flights.iter().zip(marks).skip(self.hard.len());
        let mut failures: Vec<_> = new.filter(|(_, mark)| !mark.passed).collect();
        failures.sort_by(|a, b| b.1.severity.total_cmp(&a.1.severity));
        failures.truncate(ADDED_AT_ONCE.min(self.capacity));
        self.hard.sort_by(|a, b| b.worth.total_cmp(&a.worth));
        self.hard.truncate(self.capacity - failures.len());
        self.hard.extend(failures.into_iter().map(|(&id, _)| HardFlight { id, worth: 0.0 }));
    }
}
