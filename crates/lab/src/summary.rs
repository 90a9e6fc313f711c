//! What a trial found.

use std::collections::BTreeMap;

use downrange_flight::frames::LocalFrame;
use downrange_math::{Digest, Vec3};
use serde::Serialize;

use crate::spread::{Column, Sites, wilson_interval};
use crate::{Ellipse, Outcome, Spread};

const WORST_KEPT: usize = 5;
const TOUCHDOWNS_KEPT: usize = 2000;

/// The statistics of a trial. It serialises as the JSON of `downrange trial`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The flights flown.
    pub runs: u64,
    /// How many of them landed.
    pub landed: u64,
    /// How many reached the orbit that their pilot aimed at. Below, they count as landed.
    pub in_orbit: u64,
    /// The 95% Wilson interval for the share that would land in an endless trial.
    pub landed_interval_95: [f64; 2],
    /// How many flights had each verdict.
    pub outcomes: BTreeMap<&'static str, u64>,
    /// Over landed flights.
    pub mean_fuel_used_kg: Option<f64>,
    /// Over landed flights.
    pub mean_time_s: Option<f64>,
    /// Over landed flights.
    pub mean_peak_acceleration_m_s2: Option<f64>,
    /// The distance from the target that 99% of landings and crashes were within.
    pub p99_miss_m: Option<f64>,
    /// Over landings and crashes, if there is a target.
    pub miss_m: Option<Spread>,
    /// Over landed flights.
    pub fuel_used_kg: Option<Spread>,
    /// Over landed flights.
    pub time_s: Option<Spread>,
    /// Over landed flights.
    pub peak_acceleration_m_s2: Option<Spread>,
    /// Over landings and crashes.
    pub descent_rate_m_s: Option<Spread>,
    /// Over landings and crashes.
    pub ground_speed_m_s: Option<Spread>,
    /// Over landings and crashes.
    pub ellipse: Option<Ellipse>,
    /// The flights that went worst, or came closest to a limit, worst first.
    pub worst: Vec<NotableFlight>,
    /// The trial's seed.
    pub seed: u64,
    /// Over all flights.
    pub steps: u64,
    /// A fingerprint of every flight's number and final state.
    pub digest: String,
    /// The first two thousand, for plots.
    #[serde(skip)]
    pub touchdowns: Vec<Touchdown>,
}

/// One flight of a trial.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct NotableFlight {
    /// Its number, with which it can be flown again alone.
    pub flight: u64,
    /// How it ended.
    #[serde(flatten)]
    pub outcome: Outcome,
}

/// Where and how one flight reached the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Touchdown {
    pub landed: bool,
    /// From the centre of the ellipse.
    pub east_m: f64,
    /// From the centre of the ellipse.
    pub north_m: f64,
    pub descent_rate_m_s: f64,
    pub ground_speed_m_s: f64,
}

/// Running statistics. Flights are added in order, so the sums never depend on threads.
pub(crate) struct Tally {
    runs: u64,
    steps: u64,
    digest: Digest,
    outcomes: BTreeMap<&'static str, u64>,
    /// Fuel, time and peak acceleration.
    landings: [Column; 3],
    /// Descent rate, ground speed and distance from the target.
    contacts: [Column; 3],
    sites: Sites,
    first_contacts: Vec<Outcome>,
    worst: Vec<NotableFlight>,
}

impl Tally {
    pub fn new(planned_runs: u64) -> Self {
        Self {
            runs: 0,
            steps: 0,
            digest: Digest::new(),
            outcomes: BTreeMap::new(),
            landings: std::array::from_fn(|_| Column::new(planned_runs)),
            contacts: std::array::from_fn(|_| Column::new(planned_runs)),
            sites: Sites::default(),
            first_contacts: Vec::new(),
            worst: Vec::new(),
        }
    }

    pub fn runs(&self) -> u64 {
        self.runs
    }

    pub fn add(&mut self, flight: u64, outcome: &Outcome) {
        self.runs += 1;
        self.steps += outcome.steps;
        self.digest = self.digest.merged(outcome.digest.word(flight));
        *self.outcomes.entry(outcome.verdict.name()).or_default() += 1;
        if outcome.succeeded() {
            let [fuel, time, acceleration] = &mut self.landings;
            fuel.add(outcome.fuel_used_kg);
            time.add(outcome.time_s);
            acceleration.add(outcome.peak_acceleration_m_s2);
        }
        if outcome.touched_down() {
            self.contacts[0].add(outcome.descent_rate_m_s);
            self.contacts[1].add(outcome.ground_speed_m_s);
            if let Some(miss_m) = outcome.miss_m {
                self.contacts[2].add(miss_m);
            }
            self.sites.add(outcome.site_m.into());
            if self.first_contacts.len() < TOUCHDOWNS_KEPT {
                self.first_contacts.push(outcome.clone());
            }
        }
        let trouble_here = trouble(outcome);
        let place = self.worst.partition_point(|kept| trouble(&kept.outcome) >= trouble_here);
        if place < WORST_KEPT {
            self.worst.insert(place, NotableFlight { flight, outcome: outcome.clone() });
            self.worst.truncate(WORST_KEPT);
        }
    }

    pub fn summary(&mut self, seed: u64) -> Summary {
        let [landed, in_orbit] =
            ["landed", "in_orbit"].map(|name| self.outcomes.get(name).copied().unwrap_or(0));
        let [fuel_used_kg, time_s, peak_acceleration_m_s2] =
            self.landings.each_mut().map(Column::spread);
        let [descent_rate_m_s, ground_speed_m_s, miss_m] =
            self.contacts.each_mut().map(Column::spread);
        let mean = |spread: &Option<Spread>| spread.as_ref().map(|spread| spread.mean);
        let centre = self.sites.centre().unwrap_or(Vec3::ZERO);
        let frame = LocalFrame::at(centre.unit());
        let touchdown = |outcome: &Outcome| {
            let [east_m, north_m, _] = frame.to_local(Vec3::from(outcome.site_m) - centre);
            let Outcome { descent_rate_m_s, ground_speed_m_s, .. } = *outcome;
            Touchdown {
                landed: outcome.landed(),
                east_m,
                north_m,
                descent_rate_m_s,
                ground_speed_m_s,
            }
        };
        Summary {
            runs: self.runs,
            landed,
            in_orbit,
            landed_interval_95: wilson_interval(landed + in_orbit, self.runs),
            outcomes: self.outcomes.clone(),
            mean_fuel_used_kg: mean(&fuel_used_kg),
            mean_time_s: mean(&time_s),
            mean_peak_acceleration_m_s2: mean(&peak_acceleration_m_s2),
            p99_miss_m: miss_m.as_ref().map(|spread| spread.p99),
            miss_m,
            fuel_used_kg,
            time_s,
            peak_acceleration_m_s2,
            descent_rate_m_s,
            ground_speed_m_s,
            ellipse: self.sites.ellipse(),
            worst: self.worst.clone(),
            seed,
            steps: self.steps,
            digest: self.digest.to_string(),
            touchdowns: self.first_contacts.iter().map(touchdown).collect(),
        }
    }
}

fn trouble(outcome: &Outcome) -> f64 {
    match (outcome.touched_down(), outcome.succeeded()) {
        (true, _) => outcome.severity(),
        (false, true) => 0.0,
        (false, false) => f64::INFINITY,
    }
}
