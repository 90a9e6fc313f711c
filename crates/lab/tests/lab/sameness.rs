//! A flight is the same to the bit, however and whenever it is flown.

use downrange_lab::{
    Autopilot, Flight, FlightId, InstructionSet, PilotDesign, PilotKind, Scenario, Trial, fly,
};
use downrange_math::Stream;

use crate::rig::*;

/// More than twice the lanes of the widest instruction set, and a multiple of none.
const RUNS: u64 = 71;

fn variation(number: u64) -> Scenario {
    let stream = &mut Stream::new(1, number, "test");
    let starts = [
        ("mars-10km", "start.altitude_m=400; run.time_limit_s=60"),
        ("mars-10km", "start.altitude_m=30; start.latitude_deg=90; run.time_limit_s=5.05"),
        ("mars-200km", "run.step_s=1; run.time_limit_s=500"),
        ("mars-orbit", "run.step_s=8; run.time_limit_s=6000"),
        ("moon-orbit", "run.step_s=5; run.time_limit_s=4500"),
        ("moon-10km", "start.altitude_m=200; vehicle.fuel_kg=15; run.time_limit_s=50"),
        ("mars-launch", "run.step_s=2; start.parachute=open; run.time_limit_s=800"),
        ("mars-canyon", "start.height_m=150; run.step_s=0.2; run.time_limit_s=40"),
    ];
    let (name, start) = starts[number as usize % starts.len()];
    let extras = [
        "dispersions.vehicle.engine_delay_s={uniform=[0, 0.9]}",
        "dispersions.vehicle.engine_lag_s={uniform=[0, 0.5]}",
        "dispersions.start.local_velocity_m_s={offset=[-15, 15]}",
        "dispersions.wind.gust_time_s={uniform=[0.05, 6]}",
        "sensors.height_noise_m=0.5; sensors.velocity_noise_m_s=0.1",
        "attitude.model=rigid",
        "planet.spin=true",
        "planet.atmosphere=false",
        "vehicle.min_throttle=0.2",
    ];
    let chosen: Vec<&str> = extras.into_iter().filter(|_| stream.chance(0.4)).collect();
    scenario(name, &format!("{start}; {}", chosen.join(";"))).rough().unwrap()
}

#[test]
fn single_flights_lanes_and_threads_agree_for_every_pilot() {
    let mut verdicts = std::collections::BTreeSet::new();
    for number in 0..24 {
        let scenario = variation(number);
        for &kind in PilotKind::ALL {
            // These two never fly in lanes, and planning is slow.
            let runs =
                if matches!(kind, PilotKind::Pinpoint | PilotKind::Orbit) { 2 } else { RUNS };
            let design = PilotDesign::new(kind);
            let ids = (0..runs).map(|run| FlightId::new(number, run));
            let alone: Vec<_> = ids.map(|id| (id, fly(&scenario, &design, id))).collect();
            verdicts.extend(alone.iter().map(|(_, outcome)| outcome.verdict.name()));
            let each_set = InstructionSet::available().into_iter().map(|set| (set, 1));
            let threads = [2, 7][number as usize % 2];
            for (set, threads) in each_set.chain([(InstructionSet::fastest(), threads)]) {
                let mut trial = Trial::new(&scenario, &design, runs).seed(number).instructions(set);
                let together = flights(&mut trial, &Threads::new(threads));
                assert_eq!(together.len(), alone.len());
                for (together, alone) in together.iter().zip(&alone) {
                    assert_eq!(
                        together, alone,
                        "variation {number}, {kind:?}, {set:?} x {threads}"
                    );
                }
            }
        }
    }
    assert!(verdicts.len() >= 3, "the variations end too much alike: {verdicts:?}");
}

#[test]
fn a_custom_pilot_is_made_afresh_for_each_flight() {
    let design = PilotDesign::new(PilotKind::Pid);
    let fresh = Autopilot::new(&design, &busy());
    let custom = Trial::of_custom(&busy(), move || fresh.clone(), 20).run(&Threads::new(2));
    assert_eq!(custom, Trial::new(&busy(), &design, 20).run(&Threads::new(1)));
}

#[test]
fn a_snapshot_continues_to_the_bit_whatever_happens_to_the_original() {
    let scenario = busy();
    for &kind in PilotKind::ALL {
        let design = PilotDesign::new(kind);
        let whole = fly(&scenario, &design, ID);
        let (mut flight, mut pilot) =
            (Flight::new(&scenario, ID), Autopilot::new(&design, &scenario));
        let mut snapshots = Vec::new();
        while flight.step_with(&mut pilot).is_none() {
            if flight.steps() % 37 == 0 {
                snapshots.push((flight.clone(), pilot.clone()));
            }
        }
        assert!(snapshots.len() >= 3);
        for (mut flight, mut pilot) in snapshots {
            assert_eq!(flight.finish(&mut pilot), whole, "{kind:?}");
        }
    }
}
