//! One flight in the page: live, or as a replay that can be scrubbed.

use downrange_flight::frames::latitude_longitude_deg;
use downrange_guidance::aids::{Lookout, Wanted};
use downrange_lab::{
    Autopilot, Cockpit, Controls, FlightId, Input, InputError, PilotDesign, PilotKind, Recording,
    Scenario, Tracer, optimum_fuel_kg,
};
use downrange_wasm_inputs::{Conditions, files};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::replay::Replay;
use crate::run::{Run, Seat};
use crate::{aids, views};

/// The most that the page flies in one go, to open a replay: a few seconds' work.
const MAX_REPLAY_STEPS: u64 = 20_000_000;
/// And to see how the autopilot would do.
const MAX_PAR_STEPS: u64 = 600_000;
/// Seeking flies on from the last snapshot, and a replay keeps at most this many.
const MAX_SNAPSHOTS: usize = 512;
/// The work on the aids in one frame, in steps of a flight: about a millisecond.
const AID_STEPS: i64 = 4500;

#[derive(Deserialize)]
pub struct StartRequest {
    #[serde(flatten)]
    conditions: Conditions,
    pilot_toml: Option<String>,
}

pub struct Session {
    scenario: Scenario,
    id: FlightId,
    own_pilot: PilotDesign,
    run: Run,
    tracer: Tracer,
    lookout: Lookout,
    replay: Option<Replay>,
}

impl Session {
    pub fn start(request: &StartRequest) -> Result<Self, InputError> {
        let (scenario, seed) = request.conditions.read(Scenario::built_in)?;
        let own_pilot = request
            .pilot_toml
            .as_deref()
            .map(PilotDesign::from_toml)
            .transpose()?
            .unwrap_or_default();
        let seat = Seat::Person(Cockpit::new(&scenario, own_pilot.clone()).into());
        Ok(Self { own_pilot, ..Self::new(scenario, FlightId::new(seed, 0), seat) })
    }

    pub fn open(text: &str) -> Result<Self, InputError> {
        Self::replaying(Recording::from_json_with_files(text, files::added())?)
    }

    fn new(scenario: Scenario, id: FlightId, seat: Seat) -> Self {
        let run = Run::new(&scenario, id, seat);
        let tracer = Tracer::new(&run.flight);
        let lookout = Lookout::new(&scenario);
        Self { scenario, id, own_pilot: PilotDesign::default(), run, tracer, lookout, replay: None }
    }

    /// Flies the whole recording once, keeping snapshots, and goes back to its start.
    fn replaying(recording: Recording) -> Result<Self, InputError> {
        let seat = Seat::replaying(&recording.scenario, &recording.controls);
        let mut session = Self::new(recording.scenario.clone(), recording.flight, seat);
        let last_step = recording.stopped_after.unwrap_or(u64::MAX);
        let (mut snapshots, mut snapshot_steps) = (Vec::new(), 64);
        while session.run.flight.outcome().is_none() && session.run.flight.steps() < last_step {
            if session.run.flight.steps() >= MAX_REPLAY_STEPS {
                return Err(InputError::new(format!(
                    "the page replays at most {MAX_REPLAY_STEPS} steps; `downrange replay` has no such limit"
                )));
            }
            if snapshots.len() == MAX_SNAPSHOTS {
                (snapshots, snapshot_steps) =
                    (snapshots.into_iter().step_by(2).collect(), 2 * snapshot_steps);
            }
            snapshots.push(session.run.clone());
            session.advance(snapshot_steps.min(last_step - session.run.flight.steps()));
        }
        if snapshots.is_empty() {
            snapshots.push(session.run.clone());
        }
        let (outcome, trace) = (session.run.flight.stop().clone(), session.tracer.trace());
        session.replay =
            Some(Replay { recording, outcome, trace, snapshots, snapshot_steps, shown_step: 0 });
        session.seek(0);
        Ok(session)
    }

    pub fn input(&mut self, input: Input) {
        if let (Seat::Person(cockpit), None, None) =
            (&mut self.run.seat, &self.replay, self.run.flight.outcome())
        {
            cockpit.input(input);
        }
    }

    /// Returns the steps flown, which are fewer at the end.
    pub fn advance(&mut self, steps: u64) -> u64 {
        let before = self.step();
        if self.replay.is_some() {
            self.seek(before.saturating_add(steps));
        } else {
            let Run { flight, seat } = &mut self.run;
            (0..steps).any(|_| self.tracer.step(flight, seat.pilot_mut()).is_some());
        }
        self.step() - before
    }

    pub fn seek(&mut self, step: u64) {
        let Some(replay) = &mut self.replay else { return };
        replay.shown_step = step.min(replay.last_step());
        if replay.shows_samples() {
            return;
        }
        let (step, flown) = (replay.shown_step, self.run.flight.steps());
        let nearest = &replay.snapshots
            [((step / replay.snapshot_steps) as usize).min(replay.snapshots.len() - 1)];
        if step < flown || flown <= nearest.flight.steps() {
            self.run = nearest.clone();
        }
        self.run.fly_to(step);
    }

    fn step(&self) -> u64 {
        self.replay.as_ref().map_or(self.run.flight.steps(), |replay| replay.shown_step)
    }

    /// Turns the flight so far into a replay at its start.
    pub fn rewind(&mut self) -> Result<(), InputError> {
        if self.replay.is_none() {
            *self =
                Self { own_pilot: self.own_pilot.clone(), ..Self::replaying(self.recording())? };
        }
        self.seek(0);
        Ok(())
    }

    /// Turns a replay into a live flight from the step that it shows.
    pub fn take_over(&mut self) -> Result<(), InputError> {
        let Some(replay) = &self.replay else { return Ok(()) };
        let seat = match &replay.recording.controls {
            _ if replay.shows_samples() => None,
            Controls::Pilot(design) => {
                let mut cockpit = Cockpit::new(&self.scenario, design.clone());
                cockpit.input(Input::Autopilot(Some(design.kind())));
                Some(Seat::Person(cockpit.into()))
            }
            controls @ Controls::Inputs(_) => Some(Seat::replaying(&self.scenario, controls)),
            _ => None,
        };
        let seat = seat
            .ok_or_else(|| InputError::new("this recording can be watched, but not taken over"))?;
        let mut live = Self {
            own_pilot: self.own_pilot.clone(),
            ..Self::new(self.scenario.clone(), self.id, seat)
        };
        live.advance(replay.shown_step);
        if let Seat::Person(cockpit) = &mut live.run.seat {
            cockpit.take_over();
        }
        *self = live;
        Ok(())
    }

    pub fn recording(&self) -> Recording {
        match (&self.replay, &self.run.seat) {
            (Some(replay), _) if replay.recording.trace.samples.is_empty() => {
                let controls = replay.recording.controls.clone();
                Recording::new(
                    &self.scenario,
                    controls,
                    self.id,
                    &replay.outcome,
                    replay.trace.clone(),
                )
            }
            (Some(replay), _) => replay.recording.clone(),
            (None, seat) => {
                let Seat::Person(cockpit) = seat else {
                    unreachable!("only replays have other seats")
                };
                let outcome = self.run.flight.clone().stop().clone();
                let controls = Controls::Inputs(cockpit.log().clone());
                Recording::new(&self.scenario, controls, self.id, &outcome, self.tracer.trace())
            }
        }
    }

    pub fn world(&self) -> Value {
        let aims =
            self.scenario.nominal().target.is_set && self.own_pilot == PilotDesign::default();
        let design = if aims { &PilotDesign::new(PilotKind::Pinpoint) } else { &self.own_pilot };
        let seat = Seat::Autopilot(design.kind(), Autopilot::new(design, &self.scenario).into());
        let mut par = Run::new(&self.scenario, self.id, seat);
        let start = par.flight.sample();
        par.fly_to(MAX_PAR_STEPS);
        views::world(&self.scenario, self.id, &par.flight, &start)
    }

    pub fn frame(&self) -> Value {
        let Some(replay) = &self.replay else {
            let outcome = self.run.flight.outcome().map(|outcome| json!(outcome));
            return views::frame(
                &self.scenario,
                &self.run,
                self.step(),
                &self.run.flight.sample(),
                outcome,
            );
        };
        let sample = match replay.shows_samples() {
            true => replay.stored_sample(self.scenario.nominal().step_s),
            false => self.run.flight.sample(),
        };
        let outcome = (replay.shown_step == replay.last_step()).then(|| replay.shown_outcome());
        let mut frame =
            views::frame(&self.scenario, &self.run, replay.shown_step, &sample, outcome);
        if !matches!(self.run.seat, Seat::Person(_) | Seat::Autopilot(..)) || replay.shows_samples()
        {
            let phases = &replay.recording.trace.phases;
            let phase = phases.iter().rfind(|change| change.time_s <= sample.time_s);
            frame["phase"] = json!(phase.map_or("replaying", |change| &change.phase));
        }
        frame
    }

    /// As JSON. There are none after an end other than an orbit, or for a replay that this engine
    /// does not fly.
    pub fn aids(&mut self, wanted: Wanted) -> String {
        let flight = &self.run.flight;
        if flight.outcome().is_some_and(|end| !end.is_in_orbit())
            || self.replay.as_ref().is_some_and(Replay::shows_samples)
        {
            return Value::Null.to_string();
        }
        aids::to_json(&self.lookout.look(flight, wanted, AID_STEPS), flight)
    }

    /// From the start to the target as it now is, which the player may have moved.
    pub fn optimum_fuel_kg(&self) -> Option<f64> {
        let moved = match &self.run.seat {
            Seat::Person(cockpit) => {
                cockpit.target().filter(|&now| Some(now) != self.scenario.target())
            }
            _ => None,
        };
        let changes = moved.map(latitude_longitude_deg).map(|(north, east)| {
            [format!("target.latitude_deg={north}"), format!("target.longitude_deg={east}")]
        });
        optimum_fuel_kg(&self.scenario.clone().with(changes.into_iter().flatten()).ok()?, self.id)
    }

    pub fn plots(&self) -> Value {
        match &self.replay {
            Some(replay) if replay.shows_samples() => views::plots(&replay.recording.trace),
            Some(replay) => views::plots(&replay.trace),
            None => views::plots(&self.tracer.trace()),
        }
    }

    pub fn replay_info(&self) -> Value {
        let info = |replay: &Replay| json!({ "outcome": replay.shown_outcome(), "faithful": replay.is_faithful() });
        json!(self.replay.as_ref().map(info))
    }
}
