//! Flights to be flown, here or by a worker that shares no memory with this one.

use downrange_flight::wire::{WholeFlightId, WholeOutcome};
use serde::{Deserialize, Serialize};

use crate::fleet::fly_all;
use crate::{AnyPilot, FlightId, Host, InputError, InstructionSet, Outcome, Scenario};

/// Its bytes are for the same build of Downrange alone. Those of its answer are also stored in
/// Python's checkpoints, whose fixture pins their layout.
#[doc(hidden)]
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Order {
    /// The values of all the parameters of each pilot.
    members: Vec<Vec<f64>>,
    flights: Vec<(WholeFlightId, usize)>,
    /// Whether the flights start where a transfer would end.
    pub(crate) after_transfer: bool,
}

impl Order {
    pub fn add(&mut self, values: Vec<f64>, flights: impl Iterator<Item = FlightId>) {
        self.flights.extend(flights.map(|id| (id.into(), self.members.len())));
        self.members.push(values);
    }

    pub fn flights(&self) -> usize {
        self.flights.len()
    }

    /// Up to so many orders, whose outcomes in turn are those of this one.
    pub fn split(&self, parts: usize) -> Vec<Self> {
        let part = |flights: &[_]| Self { flights: flights.to_vec(), ..self.without_flights() };
        self.flights.chunks(self.flights().div_ceil(parts.max(1)).max(1)).map(part).collect()
    }

    fn without_flights(&self) -> Self {
        Self { members: self.members.clone(), flights: Vec::new(), ..*self }
    }

    /// If the host cancels, the outcomes stop at the first flight that did not end.
    pub fn fly(
        &self,
        scenario: &Scenario,
        pilot: &AnyPilot,
        instructions: InstructionSet,
        host: &dyn Host,
    ) -> Vec<Outcome> {
        let descent = self.after_transfer.then(|| downrange_guidance::after_transfer(scenario));
        let scenario = descent.as_ref().and_then(Option::as_ref).unwrap_or(scenario);
        let plan = |place: usize| (self.flights[place].0.into(), self.flights[place].1);
        fly_all(host, self.flights(), &plan, &|jobs| {
            pilot.fly_jobs(scenario, &self.members, instructions, jobs);
        })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("every length is known")
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, InputError> {
        postcard::from_bytes(bytes).map_err(damaged)
    }

    pub fn write_answer(outcomes: Vec<Outcome>) -> Vec<u8> {
        let whole: Vec<WholeOutcome> = outcomes.into_iter().map(WholeOutcome).collect();
        postcard::to_allocvec(&whole).expect("every length is known")
    }

    pub fn read_answer(bytes: &[u8]) -> Result<Vec<Outcome>, InputError> {
        let whole: Vec<WholeOutcome> = postcard::from_bytes(bytes).map_err(damaged)?;
        Ok(whole.into_iter().map(|whole| whole.0).collect())
    }
}

fn damaged(error: postcard::Error) -> InputError {
    InputError::new(format!("a worker's message is damaged: {error}"))
}
