//! Monte Carlo: one pilot on many flights of one scenario.

use downrange_flight::fly_singly;
use downrange_guidance::Squadron;

use crate::fleet::fly_all;
use crate::summary::Tally;
use crate::{
    DEFAULT_SEED, FlightId, Host, InstructionSet, Outcome, Pilot, PilotDesign, Scenario, Summary,
};

/// Enough flights that threads seldom wait for each other, and few enough to hold in 4 MB.
const FLIGHTS_AT_A_TIME: u64 = 16_384;

type MakePilot = Box<dyn Fn() -> Box<dyn Pilot> + Send + Sync>;

enum Crew {
    BuiltIn(Squadron),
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
    /// A trial of a built-in pilot, on the fastest vector instructions at hand.
    pub fn new(scenario: &Scenario, pilot: &PilotDesign, runs: u64) -> Self {
        let squadron = Squadron { kind: pilot.kind(), members: vec![pilot.values(scenario)] };
        Self::of_crew(scenario, Crew::BuiltIn(squadron), runs)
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
        let (seed, first) = (self.seed, self.tally.runs());
        let count = (self.runs - first).min(FLIGHTS_AT_A_TIME) as usize;
        if count == 0 || host.cancelled() {
            return Vec::new();
        }
        let id = move |place: usize| FlightId::new(seed, first + place as u64);
        let outcomes = fly_all(host, count, &|place| (id(place), 0), &|jobs| match &self.crew {
            Crew::BuiltIn(squadron) => squadron.fly(&self.scenario, self.instructions, jobs),
            Crew::Custom(make) => fly_singly(&self.scenario, &|_| make(), jobs),
        });
        let flights = outcomes.into_iter().enumerate().map(|(place, outcome)| (id(place), outcome));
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
