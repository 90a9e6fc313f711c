//! The pilot `orbit`, lift-off, and unlimited fuel.

use downrange_lab::{
    Autopilot, Command, Flight, InstructionSet, OneThread, Outcome, PilotDesign, PilotKind,
    Scenario, Trial, Vec3, Verdict, fly,
};
use downrange_math::{Real, Stream, ln};

use crate::rig::*;

const UNLIMITED: &str = "vehicle.unlimited_fuel=true";

fn orbit() -> PilotDesign {
    PilotDesign::new(PilotKind::Orbit)
}

/// Flies the pilot, then coasts once round from where it ended, and returns the lowest altitude.
fn lowest_altitude_after(scenario: &Scenario) -> (Outcome, f64) {
    let mut flight = Flight::new(scenario, ID);
    let outcome = flight.finish(&mut Autopilot::new(&orbit(), scenario));
    let end = flight.sample();
    let changes = [
        format!("start.position_m={:?}", end.position_m),
        format!("start.velocity_m_s={:?}", end.velocity_m_s),
        "run.time_limit_s=30000".to_owned(),
        "run.step_s=0.5".to_owned(),
    ];
    let mut coast = Flight::new(&scenario.clone().with(changes).unwrap(), ID);
    let mut lowest_m = f64::INFINITY;
    while coast.step(Command::new(0.0, Vec3::new(1.0, 0.0, 0.0), false)).is_none() {
        lowest_m = lowest_m.at_most(coast.observe().altitude_m);
    }
    (outcome, lowest_m)
}

/// A third at rest on the ground, a third low and slow, and a third high and fast.
fn seeded_start(number: u64) -> Scenario {
    let mut stream = Stream::new(5, number, "starts");
    loop {
        let heading = Vec3::new(stream.normal(), stream.normal(), stream.normal()).unit();
        let (height_m, fastest_m_s) = match number % 3 {
            0 => (0.5, 0.0),
            1 => (stream.between(0.5, 100e3), 100.0),
            _ => (stream.between(1000e3, 5000e3), 5000.0),
        };
        let velocity = heading * stream.between(0.0, fastest_m_s);
        let changes = format!(
            "{UNLIMITED}; start.latitude_deg={}; start.longitude_deg={}; start.height_m={height_m}; \
             start.local_velocity_m_s={:?}",
            stream.between(-90.0, 90.0),
            stream.between(-180.0, 180.0),
            <[f64; 3]>::from(velocity),
        );
        let coast =
            scenario("mars-10km", &format!("{changes}; run.time_limit_s=1800; run.step_s=1"));
        let stays_clear = || !fly(&coast, &PilotDesign::new(PilotKind::None), ID).touched_down();
        if number % 3 < 2 || stays_clear() {
            return scenario("mars-10km", &changes);
        }
    }
}

#[test]
fn with_unlimited_fuel_a_thousand_seeded_starts_all_reach_an_orbit_above_the_air() {
    let failed = |number| match fly(&seeded_start(number), &orbit(), ID) {
        Outcome { verdict: Verdict::InOrbit { periapsis_altitude_m: 200e3.., .. }, .. } => None,
        outcome => Some(format!("{number}: {}", outcome.reason())),
    };
    assert_eq!((0..1000).filter_map(failed).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_moons_surface_to_a_fifty_kilometre_orbit_takes_under_2100_m_s() {
    let hard = "attitude.model=rigid; vehicle.engine_delay_s=0.5; vehicle.engine_lag_s=0.5; \
        planet.spin=true; terrain.seed=1; sensors.height_noise_m=0.5; sensors.velocity_noise_m_s=0.1";
    for changes in ["", hard] {
        let scenario = scenario("moon-10km", &format!("{changes}; start.height_m=0.5"));
        let (outcome, lowest_m) = lowest_altitude_after(&scenario);
        assert_eq!(outcome.verdict.name(), "in_orbit", "{}", outcome.reason());
        assert!((50e3..55e3).contains(&lowest_m), "{lowest_m}");
        let delta_v_m_s = 3050.0 * ln(2400.0 / (2400.0 - outcome.fuel_used_kg));
        assert!((1700.0..2100.0).contains(&delta_v_m_s), "{delta_v_m_s}");
        assert!((outcome.delta_v_used_m_s - delta_v_m_s).abs() < 1e-6);
    }
}

#[test]
fn the_orbit_is_above_the_altitude_that_is_set() {
    let cases = [
        ("moon-10km", "start.height_m=0.5", 300e3),
        ("moon-orbit", "", 150e3),
        ("moon-orbit", "start.velocity_m_s=[-300, 2600, 0]", 20e3),
        ("mars-aerobrake", "", 250e3),
        ("mars-launch", "", 500e3),
        ("mars-canyon", "vehicle.unlimited_fuel=true", 220e3),
    ];
    for (name, changes, altitude_m) in cases {
        let set = format!("{changes}; {UNLIMITED}; orbit.periapsis_altitude_m={altitude_m}");
        let (outcome, lowest_m) = lowest_altitude_after(&scenario(name, &set));
        assert!(outcome.succeeded() && lowest_m > altitude_m, "{name}: {}", outcome.reason());
    }
}

#[test]
fn rough_ascents_all_reach_orbit_and_count_in_a_trial() {
    let scenario =
        scenario("mars-10km", &format!("{UNLIMITED}; start.height_m=0.5")).rough().unwrap();
    let summary = Trial::new(&scenario, &orbit(), 40).run(&OneThread);
    assert_eq!((summary.in_orbit, summary.landed), (40, 0), "{:?}", summary.worst);
    assert!(summary.mean_fuel_used_kg.is_some_and(|fuel_kg| fuel_kg > 100.0));
}

#[test]
fn without_the_fuel_or_the_thrust_it_says_so() {
    for (changes, words) in
        [("", "no fuel left"), ("vehicle.max_thrust_n=100", "less than the lander's weight")]
    {
        let scenario =
            scenario("mars-10km", &format!("start.height_m=0.5; run.time_limit_s=900; {changes}"));
        let (trace, outcome) = downrange_lab::Trace::of(&scenario, &orbit(), ID);
        assert!(!outcome.succeeded());
        let mut hindrances = trace.phases.iter().filter_map(|change| change.hindrance.as_ref());
        assert!(hindrances.any(|why| why.contains(words)), "{:?}", trace.phases);
    }
}

#[test]
fn a_lander_that_starts_on_the_ground_stands_there_alone_and_in_a_batch() {
    let changes = "start.height_m=0.5; planet.spin=true; start.local_velocity_m_s=[0, 0, 0]; \
        run.time_limit_s=60";
    let scenario = scenario("mars-10km", changes).rough().unwrap();
    let idle = PilotDesign::new(PilotKind::None);
    let outcome = fly(&scenario, &idle, ID);
    assert_eq!(
        outcome.reason(),
        "still standing where it started when the time limit of 60 s was reached"
    );
    let start = Vec3::from(Flight::new(&scenario, ID).sample().position_m);
    assert!((Vec3::from(outcome.site_m) - start).length() < 1e-4);
    for instructions in [InstructionSet::Scalar, InstructionSet::fastest()] {
        let mut trial = Trial::new(&scenario, &idle, 20).instructions(instructions);
        for (id, outcome) in flights(&mut trial, &OneThread) {
            assert_eq!(outcome, fly(&scenario, &idle, id));
        }
    }
}

#[test]
fn unlimited_fuel_is_counted_but_never_lightens_the_lander() {
    let scenario =
        scenario("moon-10km", &format!("{UNLIMITED}; planet.mu_m3_s2=1e-3; run.time_limit_s=1000"));
    let mut flight = Flight::new(&scenario, ID);
    while flight.step(Command::new(1.0, flight.observe().up, false)).is_none() {}
    let outcome = flight.outcome().unwrap();
    for (found, expected) in [
        (-outcome.descent_rate_m_s, 5000.0),
        (outcome.delta_v_used_m_s, 5000.0),
        (outcome.fuel_used_kg, 12_000.0 / 3050.0 * 1000.0),
        (outcome.fuel_left_kg, 1400.0),
    ] {
        assert!((found / expected - 1.0).abs() < 1e-9, "{found} is not {expected}");
    }
}
