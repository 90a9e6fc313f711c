//! Monte Carlo: one pilot on many flights of one scenario.

use std::ops::Range;

use downrange_flight::fly_singly;

use crate::fleet::fly_all;
use crate::summary::Tally;
use crate::{
    AnyPilot, DEFAULT_SEED, FlightId, Host, InstructionSet, Order, Outcome, Pilot, Scenario,
    Summary,
};

/// Enough flights that threads seldom wait for each other, and few enough to hold in 4 MB.
const FLIGHTS_AT_A_TIME: u64 = 16_384;

type MakePilot = Box<dyn Fn() -> Box<dyn Pilot> + Send + Sync>;

enum Crew {
    Stored(AnyPilot),
    Custom(MakePilot),
}

/// A trial in progress. Its flights are numbers 0 to `runs - 1` of its seed.
pub struct Trial {
    scenario: Scenario,
    crew: Crew,
    seed: u64,
    runs: u64,
    instructions: InstructionSet,
    tally: Tally,
}

impl Trial {
    /// A trial of a built-in pilot, on the fastest vector instructions at hand, or of a script.
    pub fn new(scenario: &Scenario, pilot: impl Into<AnyPilot>, runs: u64) -> Self {
        Self::of_crew(scenario, Crew::Stored(pilot.into()), runs)
    }

    /// A trial of your own pilot. `make` is called once for each flight.
    pub fn of_custom<P: Pilot + 'static>(
        scenario: &Scenario,
        make: impl Fn() -> P + Send + Sync + 'static,
        runs: u64,
    ) -> Self {
        Self::of_crew(scenario, Crew::Custom(Box::new(move || Box::new(make()))), runs)
    }

    fn of_crew(scenario: &Scenario, crew: Crew, runs: u64) -> Self {
        Self {
            scenario: scenario.clone(),
            crew,
            seed: DEFAULT_SEED,
            runs,
            instructions: InstructionSet::fastest(),
            tally: Tally::new(runs),
        }
    }

    /// Chooses the flights.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Changes the speed, and never the result.
    #[must_use]
    pub fn instructions(self, instructions: InstructionSet) -> Self {
        Self { instructions, ..self }
    }

    /// Flies the next few thousand flights, and returns them in order. It returns none once the
    /// trial is over or the host has cancelled.
    pub fn advance(&mut self, host: &dyn Host) -> Vec<(FlightId, Outcome)> {
        self.advance_by(FLIGHTS_AT_A_TIME, host)
    }

    pub(crate) fn advance_by(&mut self, most: u64, host: &dyn Host) -> Vec<(FlightId, Outcome)> {
        let numbers = self.next_numbers(most);
        if numbers.is_empty() || host.cancelled() {
            return Vec::new();
        }
        let outcomes = match &self.crew {
            Crew::Stored(pilot) => {
                self.order(most).fly(&self.scenario, pilot, self.instructions, host)
            }
            Crew::Custom(make) => {
                let (seed, first, scenario) = (self.seed, numbers.start, &self.scenario);
                let plan = |place: usize| (FlightId::new(seed, first + place as u64), 0);
                fly_all(host, numbers.count(), &plan, &|jobs| {
                    fly_singly(scenario, &|_| make(), jobs);
                })
            }
        };
        self.accept(outcomes)
    }

    fn next_numbers(&self, most: u64) -> Range<u64> {
        let first = self.tally.runs();
        first..self.runs.min(first.saturating_add(most))
    }

    /// The next flights, for others to fly.
    #[doc(hidden)]
    pub fn order(&self, most: u64) -> Order {
        let mut order = Order::default();
        let values = match &self.crew {
            Crew::Stored(pilot) => pilot.values(&self.scenario),
            Crew::Custom(_) => Vec::new(),
        };
        order.add(values, self.next_numbers(most).map(|number| FlightId::new(self.seed, number)));
        order
    }

    /// Takes the outcomes of the next flights, in order.
    #[doc(hidden)]
    pub fn accept(&mut self, outcomes: Vec<Outcome>) -> Vec<(FlightId, Outcome)> {
        let seed = self.seed;
        let ids = (self.tally.runs()..self.runs).map(|number| FlightId::new(seed, number));
        let flights = ids.zip(outcomes);
        flights.inspect(|(id, outcome)| self.tally.add(id.number(), outcome)).collect()
    }

    /// The statistics of the flights flown so far.
    pub fn summary(&mut self) -> Summary {
        self.tally.summary(self.seed)
    }

    /// Flies all that remain.
    pub fn run(mut self, host: &dyn Host) -> Summary {
        while !self.advance(host).is_empty() {}
        self.summary()
    }
}
