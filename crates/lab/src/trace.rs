//! The story of one flight, in a bounded number of samples.

use serde::{Deserialize, Serialize};

use crate::{AnyPilot, Flight, FlightId, Outcome, Pilot, Remarks, Sample, Scenario, Status};

const MAX_SAMPLES: usize = 3000;
/// A value that is plotted on and off all the time must not keep a trace from being thinned.
const MAX_PLOT_EVENTS: usize = 300;
const MAX_PHASE_CHANGES: usize = 500;
/// Steps in free fall count for this much less, so that hours in orbit leave room for the landing.
const QUIET_STEPS_PER_STEP: u64 = 16;
const QUIET_M_S2: f64 = 0.02;
/// An engine that flickers on and off for less than this has not changed phase.
const SHORTEST_PHASE_S: f64 = 1.0;

/// Samples of a flight from its start to its end, and its pilot's phases.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trace {
    /// At most 3000 or so, thinned evenly but for free fall.
    pub samples: Vec<Sample>,
    /// In order.
    pub phases: Vec<PhaseChange>,
    /// The values that the pilot named.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub plots: Vec<Plotted>,
    /// The lines that the pilot printed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub printed: Vec<Printed>,
}

/// One of a pilot's own values, over a flight.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Plotted {
    /// As the pilot named it.
    pub name: String,
    /// One for each sample, from the step that ended there.
    pub values: Vec<Option<f64>>,
}

/// A line from a pilot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Printed {
    /// When.
    pub time_s: f64,
    /// What.
    pub text: String,
}

/// The moment when a pilot began to do something else.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PhaseChange {
    /// When.
    pub time_s: f64,
    /// How high above the ground.
    pub height_m: f64,
    /// What it began.
    pub phase: String,
    /// What was in its way.
    pub hindrance: Option<String>,
}

impl Trace {
    /// The state at any time, with the motion interpolated between samples. `None` if it has none.
    pub fn at(&self, time_s: f64) -> Option<Sample> {
        let next = self.samples.partition_point(|sample| sample.time_s < time_s);
        let (Some(before), Some(after)) =
            (self.samples.get(next.wrapping_sub(1)), self.samples.get(next))
        else {
            return self.samples.get(next).or(self.samples.last()).copied();
        };
        let share = (time_s - before.time_s) / (after.time_s - before.time_s);
        let blend = |from: f64, to: f64| from + (to - from) * share;
        let mut sample = *after;
        sample.time_s = time_s;
        sample.height_m = blend(before.height_m, after.height_m);
        sample.altitude_m = blend(before.altitude_m, after.altitude_m);
        sample.position_m =
            [0, 1, 2].map(|axis| blend(before.position_m[axis], after.position_m[axis]));
        Some(sample)
    }

    /// Flies one flight with a built-in pilot or a script.
    pub fn of(scenario: &Scenario, pilot: impl Into<AnyPilot>, id: FlightId) -> (Self, Outcome) {
        Self::flown_by(scenario, &mut *pilot.into().start(scenario), id)
    }

    /// Flies one flight with any pilot, which must be fresh.
    pub fn flown_by(scenario: &Scenario, pilot: &mut dyn Pilot, id: FlightId) -> (Self, Outcome) {
        let mut flight = Flight::new(scenario, id);
        let mut tracer = Tracer::new(&flight);
        loop {
            if let Some(outcome) = tracer.step(&mut flight, pilot) {
                return (tracer.trace(), outcome.clone());
            }
        }
    }

    fn push(&mut self, sample: Sample, plotted: &[Option<f64>]) {
        self.samples.push(sample);
        self.plots.iter_mut().zip(plotted).for_each(|(plot, &value)| plot.values.push(value));
    }

    /// Drops every other sample, but none at these times.
    fn thin(&mut self, events_s: &[f64]) {
        let samples = &self.samples;
        let is_kept = |&place: &usize| place % 2 == 0 || events_s.contains(&samples[place].time_s);
        let kept: Vec<usize> = (0..samples.len()).filter(is_kept).collect();
        self.samples = kept.iter().map(|&place| samples[place]).collect();
        for plot in &mut self.plots {
            plot.values = kept.iter().map(|&place| plot.values[place]).collect();
        }
    }
}

/// Builds a [`Trace`] as a flight goes on.
#[derive(Clone, Debug)]
pub struct Tracer {
    trace: Trace,
    latest: Sample,
    latest_plotted: Vec<Option<f64>>,
    /// When something happened that is too short for thinned samples to catch.
    events_s: Vec<f64>,
    status: Option<Status>,
    /// Between samples, and since the last one, in quiet steps.
    interval: u64,
    waited: u64,
}

impl Tracer {
    /// Starts from the present state of `flight`.
    pub fn new(flight: &Flight) -> Self {
        let latest = flight.sample();
        let trace = Trace { samples: vec![latest], ..Trace::default() };
        Self {
            trace,
            latest,
            latest_plotted: Vec::new(),
            events_s: Vec::new(),
            status: None,
            interval: QUIET_STEPS_PER_STEP,
            waited: 0,
        }
    }

    /// Flies one step, takes note of it, and returns the outcome once there is one.
    pub fn step<'a>(
        &mut self,
        flight: &'a mut Flight,
        pilot: &mut (impl Pilot + ?Sized),
    ) -> Option<&'a Outcome> {
        if flight.outcome().is_none() {
            flight.step_with(pilot);
            self.note_status(pilot.status());
            let begins_a_plot = pilot.remarks().is_some_and(|remarks| self.note_remarks(remarks));
            self.note_sample(flight.sample(), begins_a_plot);
        }
        flight.outcome()
    }

    /// The state after the last step.
    pub fn latest(&self) -> &Sample {
        &self.latest
    }

    /// The trace up to the last step.
    pub fn trace(&self) -> Trace {
        let mut trace = self.trace.clone();
        if trace.samples.last().is_some_and(|last| last.time_s < self.latest.time_s) {
            trace.push(self.latest, &self.latest_plotted);
        }
        trace
    }

    fn note_status(&mut self, status: Status) {
        if self.status.as_ref() == Some(&status) {
            return;
        }
        let Sample { time_s, height_m, .. } = self.latest;
        let (phase, hindrance) = (status.phase.to_string(), status.hindrance.map(str::to_owned));
        let phases = &mut self.trace.phases;
        let fleeting = phases.pop_if(|last| time_s - last.time_s < SHORTEST_PHASE_S);
        let resumed = phases
            .last()
            .is_some_and(|last| (&last.phase, &last.hindrance) == (&phase, &hindrance));
        if !resumed && phases.len() < MAX_PHASE_CHANGES {
            let (time_s, height_m) =
                fleeting.map_or((time_s, height_m), |gone| (gone.time_s, gone.height_m));
            phases.push(PhaseChange { time_s, height_m, phase, hindrance });
        }
        self.status = Some(status);
    }

    /// Returns whether a value is plotted that was not in the step before.
    fn note_remarks(&mut self, remarks: &Remarks) -> bool {
        let Trace { samples, plots, printed, .. } = &mut self.trace;
        for (name, _) in remarks.plotted.iter().skip(plots.len()) {
            plots.push(Plotted { name: name.clone(), values: vec![None; samples.len()] });
        }
        self.latest_plotted.resize(plots.len(), None);
        let mut begins_a_plot = false;
        for (latest, (_, value)) in self.latest_plotted.iter_mut().zip(&remarks.plotted) {
            begins_a_plot |= latest.is_none() && value.is_some();
            *latest = *value;
        }
        for text in remarks.printed.iter().skip(printed.len()) {
            printed.push(Printed { time_s: self.latest.time_s, text: text.clone() });
        }
        begins_a_plot
    }

    fn note_sample(&mut self, sample: Sample, begins_a_plot: bool) {
        let quiet = sample.acceleration_m_s2 < QUIET_M_S2;
        self.waited += if quiet { 1 } else { QUIET_STEPS_PER_STEP };
        let event = sample.parachute != self.latest.parachute
            || (begins_a_plot && self.events_s.len() < MAX_PLOT_EVENTS);
        self.events_s.extend(event.then_some(sample.time_s));
        if (self.waited >= self.interval || event) && sample.time_s > self.latest.time_s {
            self.trace.push(sample, &self.latest_plotted);
            self.waited = 0;
        }
        if self.trace.samples.len() >= MAX_SAMPLES {
            self.trace.thin(&self.events_s);
            self.interval *= 2;
        }
        self.latest = sample;
    }
}
