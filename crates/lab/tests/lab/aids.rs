//! Predictions against the flights that they are for.

use downrange_guidance::aids::against;
use downrange_lab::aids::{Ending, LastBurn, NoBurn, NoLanding, Prediction, predict};
use downrange_lab::{
    Command, Flight, Observation, Pilot, PilotDesign, PilotKind, Scenario, Vec3, fly,
};
use downrange_math::{Real, Stream};

use crate::rig::*;

fn foresee(scenario: &Scenario, throttle: f64) -> Prediction {
    predict(scenario, &Flight::new(scenario, ID), throttle)
}

fn distance_m(a: [f64; 3], b: [f64; 3]) -> f64 {
    (Vec3::from(a) - Vec3::from(b)).length()
}

/// Straight against the motion over the ground, as a user's own program would steer. A body that
/// has to turn would tumble at the end of that, and steers as the retrograde hold does.
fn backwards(seen: &Observation) -> Vec3 {
    let motion = seen.drift_m_s - seen.up * seen.descent_rate_m_s;
    if seen.rules.rigid { against(motion, seen.up) } else { seen.up * 1e-9 - motion }
}

/// A descent in calm or steady air, with each complication in about half of them.
fn seeded_descent(number: u64, on_terrain: bool) -> (Scenario, f64) {
    let mut stream = Stream::new(11, number, "descents");
    let is_mars = number.is_multiple_of(2);
    let mut draw = |low: f64, high: f64| stream.between(low, high);
    let fastest_m_s = if number % 8 == 1 { 1200.0 } else { 100.0 };
    let mut changes = vec![
        format!("start.latitude_deg={}", draw(-80.0, 80.0)),
        format!("start.longitude_deg={}", draw(-180.0, 180.0)),
        format!(
            "start.local_velocity_m_s=[{}, {}, {}]",
            draw(-fastest_m_s, fastest_m_s),
            draw(-40.0, 40.0),
            draw(-60.0, 30.0)
        ),
        format!("run.step_s={}", [0.1, 0.05, 0.02][number as usize % 3]),
    ];
    let options = [
        "planet.spin=true".to_owned(),
        format!("vehicle.engine_delay_s={}", draw(0.0, 1.0)),
        format!("vehicle.engine_lag_s={}", draw(0.0, 1.0)),
        "attitude.model=rigid".to_owned(),
        format!("wind.speed_m_s={}", draw(0.0, 8.0)),
        format!("ground.elevation_m={}", draw(-3000.0, 3000.0)),
    ];
    changes.extend(options.into_iter().filter(|_| draw(0.0, 1.0) < 0.5));
    changes.extend((number % 4 == 2).then(|| "start.parachute=open".to_owned()));
    changes.extend(on_terrain.then(|| "terrain.seed=3".to_owned()));
    let lowest_m = if fastest_m_s > 100.0 { 20_000.0 } else { 100.0 };
    changes.push(format!("start.height_m={}", lowest_m + 15_000.0 * draw(0.0, 1.0).squared()));
    let scenario = scenario(if is_mars { "mars-10km" } else { "moon-10km" }, &changes.join(";"));
    (scenario, draw(0.75, 1.2).at_most(1.0))
}

#[test]
fn without_gusts_the_impact_comes_true_within_a_metre() {
    let named = [
        ("mars-aerobrake", ""),
        ("mars-launch", ""),
        ("mars-200km", "start.parachute=open"),
        ("mars-canyon", "wind.gust_m_s=0"),
        ("moon-orbit", "start.velocity_m_s=[0, 1590, 0]"),
        ("moon-orbit", "start.velocity_m_s=[0, 1600, 0]; terrain.seed=2; planet.spin=true"),
    ];
    let seeded = (0..60).map(|number| seeded_descent(number, number % 5 < 2).0);
    for scenario in seeded.chain(named.map(|(name, changes)| self::scenario(name, changes))) {
        // From a burn, so that thrust which is already on its way counts too.
        let mut flight = Flight::new(&scenario, ID);
        for _ in 0..3 {
            flight.step(Command::new(0.3, backwards(&flight.observe()), false));
        }
        let impact = predict(&scenario, &flight, 1.0).impact.unwrap();
        while flight.step(Command::new(0.0, backwards(&flight.observe()), false)).is_none() {}
        let flown = flight.outcome().unwrap();
        assert!(distance_m(impact.site_m, flown.site_m) < 1.0, "{}", scenario.to_toml());
        assert!((impact.time_s - flown.time_s).abs() < 0.01, "{}", scenario.to_toml());
    }
}

#[test]
fn a_forecast_knows_nothing_of_gusts_to_come() {
    let gusty = scenario("mars-10km", "start.parachute=open; wind.gust_m_s=15");
    let impact = foresee(&gusty, 1.0).impact.unwrap();
    let flown = fly(&gusty, &PilotDesign::new(PilotKind::None), ID);
    assert!(distance_m(impact.site_m, flown.site_m) > 10.0);
}

/// The height at which the descent ends, or `None` for a crash.
fn burn_from(scenario: &Scenario, time_s: f64, [first, throttle]: [f64; 2]) -> Option<f64> {
    let mut flight = Flight::new(scenario, ID);
    let first_step = (time_s / scenario.nominal().step_s).round() as u64;
    let mut has_descended = false;
    loop {
        let (seen, step) = (flight.observe(), flight.steps());
        // Slower than one step's thrust, the direction chatters and the lander all but hovers.
        let step_m_s = seen.acceleration_m_s2.length() * scenario.nominal().step_s;
        let is_still = seen.descent_rate_m_s.abs() + seen.drift_m_s.length() < step_m_s;
        if step > first_step && has_descended && (seen.descent_rate_m_s <= 0.0 || is_still) {
            return Some(seen.height_m);
        }
        has_descended = seen.descent_rate_m_s > 0.0;
        let throttle = [0.0, first, throttle][(1 + step.cmp(&first_step) as isize) as usize];
        if flight.step(Command::new(throttle, backwards(&seen), false)).is_some() {
            return None;
        }
    }
}

#[test]
fn burning_at_the_cue_stops_just_above_the_ground_and_a_second_later_crashes() {
    let (mut cues, mut faults) = (0, Vec::new());
    for number in 0..240 {
        let (scenario, throttle) = seeded_descent(number, false);
        let cue = match foresee(&scenario, throttle).last_burn {
            Ok(cue) => cue,
            Err(why) => {
                assert_eq!(burn_from(&scenario, 0.0, [throttle; 2]), None, "{number}: {why}");
                continue;
            }
        };
        cues += 1;
        let (start, step_s) = (cue.start, scenario.nominal().step_s);
        let allowed_m =
            (0.01 * start.height_m).at_least(2.0).at_least(start.descent_rate_m_s * step_s);
        let eased_m = burn_from(&scenario, start.time_s, [cue.first_throttle, throttle]);
        let plain_m = burn_from(&scenario, start.time_s, [throttle; 2]);
        let late_m = burn_from(&scenario, start.time_s + 1.0, [throttle; 2]);
        let holds = eased_m.is_some_and(|height_m| height_m <= allowed_m)
            && plain_m.is_some_and(|height_m| (height_m - cue.stop.height_m).abs() < 0.5)
            && (late_m.is_none() || start.descent_rate_m_s <= 10.0);
        if !holds {
            faults.push(format!(
                "{number}: {eased_m:?} {plain_m:?} {late_m:?} {allowed_m} {}",
                cue.stop.height_m
            ));
        }
    }
    assert!(faults.is_empty() && cues > 160, "{cues} cues: {faults:#?}");
}

#[test]
fn on_a_low_arc_the_cue_is_found_near_the_top_though_a_burn_now_would_crash() {
    for climb_m_s in [20.4, 20.6, 20.8, 21.5] {
        let arc = format!(
            "start.altitude_m=3000; start.local_velocity_m_s=[1670, 0, {climb_m_s}]; run.time_limit_s=1e4"
        );
        let scenario = scenario("moon-10km", &arc);
        let cue = foresee(&scenario, 1.0).last_burn.unwrap();
        assert_eq!(burn_from(&scenario, 0.0, [1.0; 2]), None);
        assert!(burn_from(&scenario, cue.start.time_s, [1.0; 2]).is_some(), "{climb_m_s}");
    }
}

#[test]
fn obeying_the_cue_lands() {
    let cases = [
        ("moon-10km", ""),
        ("moon-orbit", "start.velocity_m_s=[0, 1500, 0]; vehicle.engine_delay_s=0.4"),
        ("mars-10km", "start.parachute=open; vehicle.engine_lag_s=0.3"),
        ("mars-200km", "start.local_velocity_m_s=[200, 0, 0]"),
        ("moon-crater", ""),
    ];
    for (name, changes) in cases {
        // It stops a little way up, and a stop is only known a step late.
        let scenario = scenario(
            name,
            &format!("{changes}; run.step_s=0.02; touchdown.max_descent_rate_m_s=3"),
        );
        let LastBurn { start, first_throttle, stop, .. } =
            foresee(&scenario, 0.9).last_burn.unwrap();
        let mut flight = Flight::new(&scenario, ID);
        let early_cut_s =
            scenario.nominal().vehicle.engine_delay_s + scenario.nominal().vehicle.engine_lag_s;
        while flight.outcome().is_none() {
            let seen = flight.observe();
            let throttle = match seen.time_s {
                now_s if now_s < start.time_s || now_s > stop.time_s - early_cut_s => 0.0,
                now_s if now_s == start.time_s => first_throttle,
                _ => 0.9,
            };
            flight.step(Command::new(throttle, backwards(&seen), false));
        }
        let outcome = flight.outcome().unwrap();
        assert!(outcome.landed(), "{name}: {}", outcome.reason());
    }
}

#[test]
fn the_cue_of_a_vertical_drop_matches_the_closed_form() {
    // So large a planet and so fast an exhaust make gravity and mass all but constant.
    let flat = "planet.radius_m=1e10; planet.mu_m3_s2=2e20; start.altitude_m=1000.5; \
        vehicle.exhaust_speed_m_s=3e8; run.step_s=0.001";
    for throttle in [0.5, 0.75, 1.0] {
        let cue = foresee(&scenario("moon-10km", flat), throttle).last_burn.unwrap();
        // Gravity's work over the whole drop is the engine's over the burn.
        let expected_m = 0.75 + 999.75 * 2.0 / (5.0 * throttle);
        assert!((cue.start.height_m - expected_m).abs() < 0.1, "{throttle}: {cue:?}");
    }
}

#[test]
fn where_no_burn_can_stop_in_time_the_cue_says_why() {
    let cases = [
        ("moon-orbit", "", 1.0, NoBurn::NoImpact),
        ("moon-10km", "start.local_velocity_m_s=[0, 0, 3000]", 1.0, NoBurn::NoImpact),
        ("moon-10km", "start.height_m=0.5", 1.0, NoBurn::NoImpact),
        ("moon-10km", "start.local_velocity_m_s=[0, 0, 2368]", 1.0, NoBurn::TooFar),
        ("moon-10km", "start.height_m=0.7", 1.0, NoBurn::NotNeeded),
        ("moon-10km", "start.local_velocity_m_s=[0, 0, -400]", 1.0, NoBurn::TooLate),
        ("moon-10km", "", 0.2, NoBurn::TooLate),
        ("moon-10km", "start.local_velocity_m_s=[0, 0, 50]", 0.1, NoBurn::TooLate),
        ("moon-10km", "vehicle.max_thrust_n=0", 1.0, NoBurn::TooLate),
        ("moon-10km", "vehicle.fuel_kg=20", 1.0, NoBurn::NoFuel),
        ("moon-10km", "vehicle.fuel_kg=0", 1.0, NoBurn::NoFuel),
    ];
    for (name, changes, throttle, why) in cases {
        assert_eq!(foresee(&scenario(name, changes), throttle).last_burn, Err(why), "{changes}");
    }
}

#[test]
fn hardest_braking_stops_where_the_rocket_equation_says() {
    let deep_space =
        "planet.mu_m3_s2=1; start.altitude_m=1e6; start.local_velocity_m_s=[0, 0, -1000]";
    let braking = foresee(&scenario("moon-10km", deep_space), 0.5).hardest_braking;
    let (exhaust_m_s, flow_kg_s) = (3050.0, 12_000.0 / 3050.0);
    let left = downrange_math::exp(-1000.0 / exhaust_m_s);
    let time_s = 2400.0 * (1.0 - left) / flow_kg_s;
    let distance_m = 1000.0 * 2400.0 / flow_kg_s - exhaust_m_s * time_s;
    assert_eq!(braking.ending, Ending::Stops);
    assert!((braking.end.time_s - time_s).abs() < 0.11);
    assert!((1e6 - braking.end.height_m - distance_m).abs() < 1.0, "{:?}", braking.end);

    let ending = |changes| foresee(&scenario("moon-10km", changes), 1.0).hardest_braking.ending;
    assert_eq!(ending("start.local_velocity_m_s=[0, 0, -400]"), Ending::HitsGround);
    assert_eq!(ending("start.local_velocity_m_s=[0, 0, -90]; vehicle.fuel_kg=5"), Ending::RunsDry);
}

#[test]
fn the_nearest_landing_path_can_be_flown_and_exists_wherever_there_is_time() {
    let (mut flown, mut faults) = (0, Vec::new());
    for number in 0..160 {
        let (scenario, _) = seeded_descent(number, number % 5 < 2);
        let prediction = foresee(&scenario, 1.0);
        let mut landing = match prediction.nearest_landing {
            Ok(landing) => landing,
            Err(why) => {
                let has_time = prediction.last_burn.is_ok_and(|cue| cue.start.time_s > 10.0);
                faults.extend(
                    (has_time && why != NoLanding::TooSteep).then(|| format!("{number}: {why}")),
                );
                continue;
            }
        };
        flown += 1;
        // A flight ends the moment that it touches the ground, so a landing has never been below it.
        let outcome = Flight::new(&scenario, ID).finish(&mut landing.pilot);
        let miss_m = distance_m(outcome.site_m, landing.end.site_m);
        if !outcome.landed() || miss_m > 1.0 {
            faults.push(format!("{number}: {miss_m} m off; {}", outcome.reason()));
        }
    }
    assert!(faults.is_empty() && flown > 120, "{flown} flown: {faults:#?}");
}

#[test]
fn the_nearest_landing_is_as_near_as_skimming_the_ground_allows() {
    let skimming =
        "start.altitude_m=6; start.local_velocity_m_s=[150, 0, 0]; vehicle.exhaust_speed_m_s=1e6";
    let scenario = scenario("moon-10km", skimming);
    let prediction = foresee(&scenario, 1.0);
    assert_eq!(prediction.hardest_braking.ending, Ending::HitsGround);
    let mut landing = prediction.nearest_landing.unwrap();
    let start = Flight::new(&scenario, ID).sample().position_m;
    // Level flight takes the weight out of the thrust, at right angles to the rest.
    let level_m = 150.0.squared() / (2.0 * (5.0.squared() - 1.624.squared()).sqrt());
    assert!(
        (distance_m(start, landing.end.site_m) / level_m - 1.0).abs() < 0.01,
        "{:?}",
        landing.end
    );
    assert_eq!(landing.pilot.status().phase, "braking");
    assert!(Flight::new(&scenario, ID).finish(&mut landing.pilot).landed());
}

#[test]
fn every_built_in_scenario_has_a_finite_prediction() {
    for name in Scenario::built_in_names() {
        for scenario in [scenario(name, ""), scenario(name, "").rough().unwrap()] {
            let prediction = foresee(&scenario, 1.0);
            let paths = [&prediction.coast, &prediction.hardest_braking.path];
            let landing = prediction.nearest_landing.iter().map(|landing| &landing.path);
            for path in paths.into_iter().chain(landing) {
                assert!((2..=350).contains(&path.points().len()), "{name}");
                assert!(path.points().is_sorted_by_key(|point| point.0), "{name}");
                assert!(path.points().iter().all(|point| point.1.length().is_finite()), "{name}");
            }
        }
    }
}
