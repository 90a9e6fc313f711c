//! How a pilot did against a goal, over many flights.

use std::cmp::Ordering;

use serde::Serialize;

use crate::{AnyPilot, FlightId, Goal, Host, InputError, Mark, Outcome, Scenario, Trial, Verdict};

/// A pilot whose script fails on all of this many flights is broken, and flies no more of them.
const FLIGHTS_TO_SHOW_LIFE: u64 = 8;

/// One pilot's results. It serialises as an entry of the JSON of `downrange grade`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Grade {
    /// The flights flown.
    pub runs: u64,
    /// How many of them landed.
    pub landed: u64,
    /// How many met the goal. Unless a goal script says otherwise, those that landed or reached
    /// the orbit that they aimed at.
    pub passed: u64,
    /// Over the flights that passed.
    pub mean_fuel_used_kg: Option<f64>,
    /// Over the flights that passed.
    pub mean_time_s: Option<f64>,
    /// The goal's, over the flights that passed.
    pub mean_cost: Option<f64>,
    /// Why the pilot could not be read, or the first time that it failed in flight.
    pub error: Option<String>,
    /// The number of the first flight that did not pass, and how it ended.
    #[serde(skip)]
    pub first_miss: Option<(u64, String)>,
    /// Of fuel, time and cost.
    #[serde(skip)]
    sums: [f64; 3],
}

impl Grade {
    /// Flies flights 0 to `runs - 1` of `seed`. The error is the goal's, and never the pilot's.
    pub fn of(
        scenario: &Scenario,
        pilot: impl Into<AnyPilot>,
        goal: &Goal,
        seed: u64,
        runs: u64,
        host: &dyn Host,
    ) -> Result<Self, InputError> {
        let (mut grade, mut trial) =
            (Self::default(), Trial::new(scenario, pilot, runs).seed(seed));
        let mut flights = trial.advance_by(FLIGHTS_TO_SHOW_LIFE, host);
        let is_broken = flights.iter().all(|(_, end)| end.pilot_failed());
        while !flights.is_empty() {
            grade.add(&flights, goal)?;
            flights = if is_broken { Vec::new() } else { trial.advance(host) };
        }
        Ok(grade)
    }

    /// That of a pilot that could not be read.
    pub fn of_error(error: impl ToString) -> Self {
        Self { error: Some(error.to_string()), ..Self::default() }
    }

    /// Counts more flights, and returns their marks.
    pub fn add(
        &mut self,
        flights: &[(FlightId, Outcome)],
        goal: &Goal,
    ) -> Result<Vec<Mark>, InputError> {
        let marks = goal.judge(flights.iter().map(|flight| &flight.1))?;
        for ((id, outcome), mark) in flights.iter().zip(&marks) {
            self.runs += 1;
            self.landed += u64::from(outcome.landed());
            if let (Verdict::PilotFailed(fault), None) = (&outcome.verdict, &self.error) {
                self.error = Some(format!("flight {}, {fault}", id.number()));
            }
            if let Some(cost) = mark.cost.filter(|_| mark.passed) {
                self.passed += 1;
                let figures = [outcome.fuel_used_kg, outcome.time_s, cost];
                self.sums = std::array::from_fn(|place| self.sums[place] + figures[place]);
            } else if self.first_miss.is_none() {
                self.first_miss = Some((id.number(), Mark::why_not_passed(outcome)));
            }
        }
        [self.mean_fuel_used_kg, self.mean_time_s, self.mean_cost] =
            self.sums.map(|sum| (self.passed > 0).then(|| sum / self.passed as f64));
        Ok(marks)
    }

    /// The better first: by flights passed, then by cost. With none passed, landings count, and an
    /// error comes last.
    pub fn rank(&self, other: &Self) -> Ordering {
        let by_cost = match (self.mean_cost, other.mean_cost) {
            (Some(ours), Some(theirs)) => ours.total_cmp(&theirs),
            _ => {
                let by_error = self.error.is_some().cmp(&other.error.is_some());
                other.landed.cmp(&self.landed).then(by_error)
            }
        };
        other.passed.cmp(&self.passed).then(by_cost)
    }
}
