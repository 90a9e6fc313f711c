//! Monte Carlo trials.

use std::collections::BTreeSet;

use downrange_flight::scenario::{KEYS, Kind};
use downrange_lab::{OneThread, PilotDesign, PilotKind, Scenario, Trial, fly};

use crate::rig::*;

fn trial(runs: u64) -> Trial {
    Trial::new(&busy(), &PilotDesign::default(), runs)
}

#[test]
fn one_two_and_seven_threads_write_the_same_summary() {
    let json = |threads| {
        let host = Threads::new(threads);
        let summary = trial(300).run(&host);
        assert_eq!((summary.runs, host.ended()), (300, 300));
        serde_json::to_string(&summary).unwrap()
    };
    assert_eq!([json(2), json(7)], [json(1), json(1)]);
}

#[test]
fn every_flight_of_every_seed_is_different() {
    let all = [1, 2].into_iter().flat_map(|seed| flights(&mut trial(50).seed(seed), &OneThread));
    assert_eq!(all.map(|(_, outcome)| outcome.digest.value()).collect::<BTreeSet<_>>().len(), 100);
}

#[test]
fn late_runs_of_a_long_trial_replay_alone() {
    let hop = scenario("mars-10km", "start.altitude_m=1").rough().unwrap();
    let idle = PilotDesign::new(PilotKind::None);
    let flights = flights(&mut Trial::new(&hop, &idle, 40_000), &Threads::new(2));
    assert!(flights.iter().map(|(id, _)| id.number()).eq(0..40_000));
    for (id, outcome) in flights.iter().step_by(997) {
        assert_eq!(&fly(&hop, &idle, *id), outcome);
    }
}

#[test]
fn the_summary_agrees_with_the_flights() {
    // Falls of up to 0.27 m, half of which end faster than 1 m/s.
    let hop = scenario("mars-10km", "dispersions.start.altitude_m={uniform=[0.502, 0.7656]}");
    let mut trial = Trial::new(&hop, &PilotDesign::new(PilotKind::None), 2000);
    let (flights, summary) = (flights(&mut trial, &OneThread), trial.summary());
    let times: Vec<f64> = flights.iter().filter(|f| f.1.landed()).map(|f| f.1.time_s).collect();
    assert_eq!(summary.landed, times.len() as u64);
    assert_eq!(summary.steps, flights.iter().map(|f| f.1.steps).sum::<u64>());
    let mean_s = times.iter().sum::<f64>() / times.len() as f64;
    assert!((summary.mean_time_s.unwrap() - mean_s).abs() < 1e-9);
    let [low, high] = summary.landed_interval_95;
    assert!((high - low - 0.0438).abs() < 2e-4 && (low - 0.478).abs() < 0.035, "{low} {high}");
    let mut hardest = flights;
    hardest.sort_by(|a, b| b.1.descent_rate_m_s.total_cmp(&a.1.descent_rate_m_s));
    let worst: Vec<u64> = summary.worst.iter().map(|notable| notable.flight).collect();
    assert_eq!(worst, hardest[..5].iter().map(|f| f.0.number()).collect::<Vec<_>>());
}

#[test]
fn cancelling_keeps_a_prefix_and_the_trial_can_go_on() {
    let whole = flights(&mut trial(600), &OneThread);
    for threads in [1, 2] {
        let mut cut = trial(600);
        let kept = flights(&mut cut, &Threads::cancelling(threads, 300));
        // A thread that is held up with an early flight can leave the prefix empty.
        assert!(kept.len() < 600 && (threads > 1 || !kept.is_empty()), "{}", kept.len());
        assert!(kept == whole[..kept.len()]);
        assert_eq!(cut.summary().digest, trial(kept.len() as u64).run(&OneThread).digest);
        assert!(flights(&mut cut, &OneThread) == whole[kept.len()..]);
    }
}

#[test]
fn dispersing_each_number_changes_a_flight() {
    let design = PilotDesign::new(PilotKind::Classic);
    let mut tried = 0;
    for key in
        KEYS.iter().filter(|key| !matches!(key.table(), "run" | "touchdown" | "target" | "orbit"))
    {
        let components = match key.kind {
            Kind::Number(..) => vec![""],
            Kind::Vector(..) => vec!["[0]", "[1]", "[2]"],
            _ => continue,
        };
        // Each is drawn well below its nominal value, where a limit begins to bite.
        let factor = match key.short_name() {
            "top_m" | "max_load_n" | "max_speed_m_s" | "max_rate_deg_s" => "[0.001, 0.002]",
            "position_m" => "[1.001, 1.002]",
            _ => "[0.6, 0.7]",
        };
        let nominal = scenario(
            "mars-10km",
            &format!(
                "{BUSY}; start.latitude_deg=30; start.longitude_deg=40; start.parachute=open; \
                 ground.elevation_m=50; wind.towards_deg=70; vehicle.min_throttle=0.4; \
                 sensors.height_bias_m=0.2; sensors.velocity_bias_m_s=0.1"
            ),
        );
        // The same parameters for all, so that only the flight can differ.
        let design = design.completed(&nominal);
        let site = |scenario: &Scenario| {
            let outcome = &flights(&mut Trial::new(scenario, &design, 1), &OneThread)[0].1;
            downrange_lab::Vec3::from(outcome.site_m)
        };
        for component in components {
            let change = format!("dispersions.{}{component}={{factor={factor}}}", key.name);
            let moved_m =
                (site(&nominal.clone().with([&change]).unwrap()) - site(&nominal)).length();
            assert!(moved_m > 1e-4, "{change} moves the landing by {moved_m} m");
            tried += 1;
        }
    }
    assert!(tried >= 41, "{tried}");
}
