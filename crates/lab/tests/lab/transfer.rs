//! From the Earth to the Moon.

use downrange_lab::aids::predict;
use downrange_lab::{
    Controls, Evolution, EvolutionSettings, Flight, FlightId, InstructionSet, OneThread, Outcome,
    PilotDesign, PilotKind, Recording, Scenario, Search, Trace, Trial, Verdict, fly,
};

use crate::rig::*;

fn assert_lands_by_day(scenario: &Scenario, outcome: &Outcome) {
    assert!(outcome.landed(), "{}", outcome.reason());
    assert!(scenario.sun_elevation_deg(outcome).unwrap() > 10.0);
}

#[test]
fn the_default_pilot_corrects_its_course_brakes_into_orbit_and_lands_by_day() {
    let (scenario, design) = (scenario("earth-moon", ""), PilotDesign::default());
    let (trace, outcome) = Trace::of(&scenario, &design, ID);
    assert_lands_by_day(&scenario, &outcome);
    let mut phases = trace.phases.iter();
    for stage in ["cruise", "mid-course correction", "arrival", "orbit insertion", "de-orbit burn"]
    {
        assert!(phases.any(|change| change.phase == stage), "{stage}: {:#?}", trace.phases);
    }
    // Apollo took about 900 m/s into lunar orbit, and 2000 m/s from there to the ground.
    assert!((2600.0..3100.0).contains(&outcome.delta_v_used_m_s), "{outcome:?}");

    let text = Recording::new(&scenario, Controls::Pilot(design), ID, &outcome, trace).to_json();
    assert!(text.len() < 2 << 20, "{}", text.len());
    let read = Recording::from_json(&text).unwrap();
    assert_eq!(Flight::new(&read.scenario, ID).finish(&mut *read.pilot()), outcome);
}

#[test]
fn errors_of_injection_are_corrected() {
    let rough = scenario("earth-moon", "").rough().unwrap();
    let draws = rough.draws(ID);
    assert_eq!(draws.iter().filter(|draw| draw.0.starts_with("start.velocity_m_s")).count(), 3);
    for (_, outcome) in flights(&mut Trial::new(&rough, &PilotDesign::default(), 6), &OneThread) {
        assert_lands_by_day(&rough, &outcome);
    }
}

#[test]
fn the_other_pilots_take_over_in_orbit() {
    let aimed = scenario("earth-moon", "target.latitude_deg=20.2; target.longitude_deg=30.8");
    let outcome = fly(&aimed, &PilotDesign::new(PilotKind::Pinpoint), ID);
    assert!(outcome.landed() && outcome.miss_m.unwrap() < 5.0, "{outcome:?}");

    let outcome = fly(&scenario("earth-moon", ""), &PilotDesign::new(PilotKind::Orbit), ID);
    let Verdict::InOrbit { periapsis_altitude_m, apoapsis_altitude_m } = outcome.verdict else {
        panic!("{outcome:?}")
    };
    assert!(periapsis_altitude_m > 70e3 && apoapsis_altitude_m < 130e3, "{outcome:?}");
}

#[test]
fn a_pilot_that_cannot_afford_the_correction_says_so() {
    let poor = scenario("earth-moon", "vehicle.fuel_kg=0.1; run.step_s=5");
    let (trace, outcome) = Trace::of(&poor, &PilotDesign::default(), ID);
    assert_eq!(outcome.verdict, Verdict::TimeLimit);
    assert!(trace.phases.iter().all(|change| change.phase != "mid-course correction"));
    let mut hindrances = trace.phases.iter().filter_map(|change| change.hindrance.as_deref());
    assert_eq!(hindrances.next(), Some("the correction takes more fuel than is left"));
}

#[test]
fn lanes_feel_the_tide_and_hit_other_bodies_as_single_flights_do() {
    let falling = "start.velocity_m_s=[0, 0, 0]; run.step_s=2; run.time_limit_s=600; \
        dispersions.start.velocity_m_s={uniform=[-5000, 5000]}";
    let mut verdicts = std::collections::BTreeSet::new();
    for (scenario, kind) in [
        (scenario("earth-moon", falling), PilotKind::None),
        (scenario("mars-10km", "sky=true; start.altitude_m=800").rough().unwrap(), PilotKind::Pid),
    ] {
        let design = PilotDesign::new(kind);
        for set in InstructionSet::available() {
            let mut trial = Trial::new(&scenario, &design, 20).instructions(set);
            for (id, outcome) in flights(&mut trial, &OneThread) {
                assert_eq!(outcome, fly(&scenario, &design, id));
                verdicts.insert(outcome.verdict.name());
            }
        }
    }
    assert!(["collided", "time_limit", "landed"].iter().all(|name| verdicts.contains(name)));
}

#[test]
fn the_impact_that_is_predicted_from_afar_comes_true() {
    // A conic about the Moon would be straight down, and far too early.
    let drop = "sky=true; start.altitude_m=3e7; start.latitude_deg=30; start.longitude_deg=40; \
        run.step_s=2; run.time_limit_s=2e5";
    let scenario = scenario("moon-10km", drop);
    let prediction = predict(&scenario, &Flight::new(&scenario, ID), 1.0);
    let outcome = fly(&scenario, &PilotDesign::new(PilotKind::None), ID);
    let impact = prediction.impact.unwrap();
    assert_eq!((impact.time_s, impact.site_m), (outcome.time_s, outcome.site_m));
    assert_eq!(prediction.coast.points().last().unwrap().0, outcome.time_s);
}

#[test]
fn a_search_flies_only_the_descent() {
    let (scenario, start) = (scenario("earth-moon", ""), PilotDesign::default());
    let mut settings = EvolutionSettings::new(&scenario, Search::Cma);
    (settings.generations, settings.population) = (6, 12);
    let mut evolution = Evolution::new(&scenario, &start, settings).unwrap();
    let [before, after] = [(&start).into(), evolution.run(&OneThread)]
        .map(|pilot| fly(&scenario, &pilot, FlightId::new(0, 0)));
    assert!(after.landed() && after.fuel_used_kg < before.fuel_used_kg, "{after:?}");
    assert!(evolution.steps() < 3 * before.steps, "{}", evolution.steps());
}
