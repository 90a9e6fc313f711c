//! Drag, the parachute and the wind.

use std::f64::consts::PI;

use downrange_flight::{Command, Flight, ParachuteState, Tear, Verdict};
use downrange_math::{Real, Vec3, exp};

use crate::rig::*;

#[test]
fn a_fall_through_even_air_settles_at_terminal_velocity() {
    let even = "planet.atmosphere.scale_height_m=1e9; planet.atmosphere.surface_density_kg_m3=0.5";
    for (parachute, area_m2) in [("stowed", PI), ("open", PI + 40.0)] {
        let outcome = fly(&mars(&format!("{even}; start.parachute={parachute}")), 0.0);
        let weight_n = 200.0 * MU_M3_S2 / (RADIUS_M * RADIUS_M);
        assert_near(outcome.descent_rate_m_s, (2.0 * weight_n / (0.5 * area_m2)).sqrt(), 0.002);
    }
}

/// Opens the parachute at this altitude and downward speed.
fn open_at(altitude_m: f64, speed_m_s: f64, changes: &str) -> (bool, Option<Tear>, String) {
    let start =
        format!("start.altitude_m={altitude_m}; start.local_velocity_m_s=[0,0,-{speed_m_s}]");
    let mut flight = Flight::new(&mars(&format!("{start}; {changes}")), ID);
    let (safe, up) = (flight.observe().parachute_safe, flight.observe().up);
    flight.step(Command::new(0.0, up, true));
    let outcome = flight.stop();
    assert_eq!(outcome.parachute, if safe { ParachuteState::Open } else { ParachuteState::Lost });
    let mut flight = Flight::new(&mars(&format!("{start}; {changes}; start.parachute=open")), ID);
    while step(&mut flight, 0.0).is_none() {}
    (safe, outcome.tear, flight.stop().reason())
}

#[test]
fn the_parachute_tears_just_above_its_load() {
    let limit_m_s = (20_000.0 / (0.5 * 0.017 * exp(-5000.0 / 11_000.0) * 40.0)).sqrt();
    assert!(matches!(open_at(5000.0, limit_m_s - 0.001, ""), (true, None, _)));
    let (_, tear, reason) = open_at(5000.0, limit_m_s + 0.001, "");
    let Some(Tear::Load { load_n, limit_n: 20_000.0 }) = tear else { panic!("{tear:?}") };
    assert_near(load_n, 20_000.0 * (1.0 + 0.002 / limit_m_s), 1e-3);
    assert!(reason.contains("tore: load 20000.13 N is over the limit of 20000 N"), "{reason}");
}

#[test]
fn the_parachute_tears_just_above_its_airspeed_but_only_in_the_atmosphere() {
    assert!(matches!(open_at(60_000.0, 499.999, ""), (true, None, _)));
    let (_, tear, reason) = open_at(60_000.0, 500.001, "");
    assert!(matches!(tear, Some(Tear::Speed { limit_m_s: 500.0, .. })), "{tear:?}");
    assert!(reason.contains("airspeed 500.001 m/s is over the limit of 500 m/s"), "{reason}");
    assert!(!open_at(60_000.0, 499.999, "wind.speed_m_s=10").0);
    assert!(!open_at(199_999.0, 900.0, "").0);
    assert!(open_at(200_001.0, 900.0, "").0);
}

#[test]
fn a_torn_or_absent_parachute_never_opens() {
    for changes in ["vehicle.parachute=false", "vehicle.parachute.max_speed_m_s=0"] {
        let scenario = mars(&format!("start.local_velocity_m_s=[0, 0, 20]; {changes}"));
        let mut flight = Flight::new(&scenario, ID);
        while flight.step(Command::new(0.0, Vec3::new(0.0, 0.0, 1.0), true)).is_none() {}
        assert_eq!(flight.stop().time_s, fly(&scenario, 0.0).time_s);
    }
}

#[test]
fn a_parachute_drifts_the_way_that_the_wind_blows() {
    for (towards_deg, east, north) in [(90, 1.0, 0.0), (0, 0.0, 1.0), (270, -1.0, 0.0)] {
        let start = "start.parachute=open; start.latitude_deg=40; start.longitude_deg=25";
        let wind = format!("wind.speed_m_s=6; wind.towards_deg={towards_deg}");
        let outcome = fly(&mars(&format!("{start}; {wind}")), 0.0);
        let (latitude_deg, longitude_deg) = outcome.latitude_longitude_deg();
        // It takes the lander some 20 s of its 188 to pick up the wind's speed.
        let east_m = (longitude_deg - 25.0).to_radians() * RADIUS_M * 0.766;
        assert_near(east_m, east * 1000.0, 60.0);
        assert_near((latitude_deg - 40.0).to_radians() * RADIUS_M, north * 1000.0, 60.0);
        assert_near(outcome.ground_speed_m_s, 6.0, 0.01);
    }
}

#[test]
fn gusts_are_bounded_smooth_and_horizontal_at_any_latitude() {
    for latitude_deg in [0.0, 55.0, 90.0, -90.0] {
        let gusty =
            format!("start.parachute=open; wind.gust_m_s=4; start.latitude_deg={latitude_deg}");
        let samples = samples(&mars(&gusty), 0.0);
        let mut strongest_m_s = 0.0;
        for pair in samples.windows(2) {
            let [before, wind] = [0, 1].map(|end| Vec3::from(pair[end].wind_m_s));
            assert_near(wind.dot(Vec3::from(pair[1].position_m).unit()), 0.0, 1e-9);
            strongest_m_s = wind.length().at_least(strongest_m_s);
            // At its steepest, a smooth step across the whole disc has 1.5 times the mean slope.
            let most_m_s = 1.5 * 8.0 / 5.0 * 0.1;
            assert_near(wind.length(), before.length(), most_m_s);
            assert_near((wind - before).length(), 0.0, most_m_s);
        }
        assert!((3.5..=4.0).contains(&strongest_m_s), "{strongest_m_s}");
    }
}

#[test]
fn a_steady_wind_carries_a_parachute_as_far_at_a_pole_as_at_the_equator() {
    let drift_m = |latitude_deg: f64| {
        let start = format!("start.latitude_deg={latitude_deg}; start.parachute=open");
        let path = samples(&mars(&format!("{start}; wind.speed_m_s=6")), 0.0);
        let (first, last) = (Vec3::from(path[0].position_m), path[path.len() - 1].position_m);
        Vec3::from(last).across(first.unit()).length()
    };
    assert!(drift_m(0.0) > 900.0);
    assert_near(drift_m(90.0), drift_m(0.0), 0.1);
    assert_near(drift_m(-90.0), drift_m(0.0), 0.1);
}

#[test]
fn drag_too_quick_for_the_step_is_unstable_and_the_advice_cures_it() {
    let soup = "planet.atmosphere.surface_density_kg_m3=100; start.parachute=open; \
        start.altitude_m=20; vehicle.parachute.max_load_n=1e9; start.local_velocity_m_s=[0, 0, -5]";
    let outcome = fly(&mars(soup), 0.0);
    let Verdict::Unstable { longest_step_s } = outcome.verdict else { panic!("{outcome:?}") };
    assert!(outcome.reason().contains("run.step_s"));
    let cured = fly(&mars(&format!("{soup}; run.step_s={}", longest_step_s / 2.0)), 0.0);
    assert_eq!(cured.verdict, Verdict::Landed);
    assert_near(cured.descent_rate_m_s, (2.0 * 747.33 / (100.0 * (PI + 40.0))).sqrt(), 0.001);
}

#[test]
fn a_coarse_step_never_turns_a_crash_into_a_landing() {
    for name in ["mars-10km", "mars-200km", "mars-launch"] {
        for step_s in 1..=100 {
            let outcome = fly(&scenario(name, &format!("run.step_s={step_s}")), 0.0);
            assert!(!outcome.landed(), "{name} at {step_s} s: {}", outcome.reason());
        }
    }
}
