//! Traces, tapes and the files that hold them.

use downrange_lab::{
    Command, Controls, Flight, Observation, Outcome, ParachuteState, Pilot, PilotDesign,
    PilotFault, PilotKind, Recording, Status, Taping, Trace, Tracer, Vec3, Verdict, fly,
};

use crate::rig::*;

/// Writes and reads the file, and flies what it holds.
#[track_caller]
fn assert_replays(controls: Controls, outcome: &Outcome, trace: Trace) {
    let recording = Recording::new(&busy(), controls, ID, outcome, trace);
    let read = Recording::from_json(&recording.to_json()).unwrap();
    assert!(read == recording);
    let (mut flight, mut pilot) = (Flight::new(&read.scenario, read.flight), read.pilot());
    while Some(flight.steps()) != read.stopped_after && flight.step_with(&mut *pilot).is_none() {}
    assert_eq!(flight.stop(), outcome);
    assert_eq!(read.digest, outcome.digest.to_string());
}

#[test]
fn a_recorded_built_in_pilot_replays_to_its_digest() {
    for &kind in PilotKind::ALL {
        let (trace, outcome) = Trace::of(&busy(), &PilotDesign::new(kind), ID);
        assert_replays(Controls::Pilot(PilotDesign::new(kind)), &outcome, trace);
    }
}

/// Holds some commands and varies others, until its `ending` comes after 12 s.
struct Scripted {
    ending: Option<Result<f64, PilotFault>>,
}

impl Pilot for Scripted {
    fn command(&mut self, seen: &Observation) -> Result<Command, PilotFault> {
        let (throttle, direction) = match (seen.time_s, &self.ending) {
            (..3.0, _) => (0.0, seen.up),
            (..6.0, _) => (0.3, Vec3::new(1.0, -3.0, 0.5)),
            (12.0.., Some(ending)) => (ending.clone()?, seen.up),
            _ => (seen.descent_rate_m_s / 300.0, seen.up - seen.drift_m_s * 0.01),
        };
        Ok(Command::new(throttle, direction, seen.time_s > 2.0))
    }

    fn status(&self) -> Status {
        Status::new("scripted")
    }
}

#[test]
fn a_tape_replays_to_its_digest_however_the_flight_ended() {
    for (ending, stop_at, verdict) in [
        (None, u64::MAX, "crashed"),
        (None, 45, "stopped"),
        (Some(Err(PilotFault("the program exited".into()))), u64::MAX, "pilot_failed"),
        (Some(Ok(f64::NAN)), u64::MAX, "pilot_failed"),
    ] {
        let (mut flight, mut pilot) = (Flight::new(&busy(), ID), Taping::new(Scripted { ending }));
        let mut tracer = Tracer::new(&flight);
        while flight.steps() < stop_at && tracer.step(&mut flight, &mut pilot).is_none() {}
        assert_eq!(flight.stop().verdict.name(), verdict);
        assert_replays(Controls::Tape(pilot.into_tape()), flight.stop(), tracer.trace());
    }
}

#[test]
fn a_cut_or_newer_recording_is_refused() {
    let (brief, design) = (scenario("mars-10km", "run.time_limit_s=0.2"), PilotDesign::default());
    let (trace, outcome) = Trace::of(&brief, &design, ID);
    let text = Recording::new(&brief, Controls::Pilot(design), ID, &outcome, trace).to_json();
    for length in (0..text.trim_end().len()).step_by(7) {
        let error = Recording::from_json(&text[..text.floor_char_boundary(length)]).unwrap_err();
        assert!(error.message.contains("the whole JSON file"), "{error}");
    }
    let newer = Recording::from_json(&text.replacen("\"format\":1", "\"format\":2", 1));
    assert_eq!(newer.unwrap_err().key.as_deref(), Some("format"));
}

#[test]
fn a_trace_is_bounded_and_runs_from_the_start_to_touchdown() {
    for (name, changes, kind) in [
        ("mars-10km", "", PilotKind::Predictive),
        ("mars-10km", "run.step_s=0.002", PilotKind::Classic),
        ("mars-aerobrake", "", PilotKind::None),
        (
            "mars-10km",
            "start.altitude_m=0.5; start.local_velocity_m_s=[0, 0, -0.1]",
            PilotKind::None,
        ),
    ] {
        let (scenario, design) = (scenario(name, changes), PilotDesign::new(kind));
        let (Trace { samples, phases, .. }, outcome) = Trace::of(&scenario, &design, ID);
        assert_eq!(outcome, fly(&scenario, &design, ID));
        assert!(matches!(outcome.verdict, Verdict::Landed | Verdict::Crashed));
        assert!((outcome.steps.min(500)..=3001).contains(&(samples.len() as u64)), "{name}");
        assert!(samples.is_sorted_by(|a, b| a.time_s < b.time_s));
        assert!(phases.is_sorted_by(|a, b| a.time_s < b.time_s));
        let (first, last) = (samples[0], samples[samples.len() - 1]);
        assert_eq!((first.time_s, phases[0].time_s), (0.0, 0.0));
        assert_eq!(first.parachute, ParachuteState::Stowed);
        assert_eq!((last.time_s, last.height_m), (outcome.time_s, 0.5));
        assert_eq!(last.descent_rate_m_s, outcome.descent_rate_m_s);
    }
}
