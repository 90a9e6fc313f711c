//! The ground: its spin, its elevation, and the verdict on reaching it.

use std::f64::consts::TAU;

use downrange_flight::{Flight, FlightId, Verdict};
use downrange_math::Vec3;

use crate::rig::*;

const SPIN_RAD_S: f64 = TAU / 88_642.65;

#[test]
fn a_lander_at_rest_on_the_turning_ground_has_no_ground_speed_or_airspeed() {
    let at_rest = mars("planet.spin=true; start.latitude_deg=60; start.longitude_deg=0");
    let sample = Flight::new(&at_rest, ID).sample();
    let carried = [0.0, SPIN_RAD_S * 0.5 * (RADIUS_M + 10_000.0), 0.0];
    assert_near(distance(sample.velocity_m_s, carried), 0.0, 1e-9);
    assert_near(sample.ground_speed_m_s + sample.airspeed_m_s, 0.0, 1e-9);
    assert_near(distance(sample.wind_m_s, [0.0; 3]), 0.0, 1e-9);
}

#[test]
fn the_turning_air_carries_a_parachute_along() {
    let outcome = fly(&mars("planet.spin=true; start.parachute=open"), 0.0);
    // From 240 m/s, only the Coriolis drift of 2 spin v^2 / g is left.
    assert_near(outcome.ground_speed_m_s, 2.0 * SPIN_RAD_S * 46.0 * 46.0 / 3.72, 0.03);
}

#[test]
fn the_planet_turns_east_under_a_straight_fall() {
    let outcome = fly(&mars("planet.spin=true; planet.atmosphere=false"), 0.0);
    let turned_deg = (SPIN_RAD_S * outcome.time_s).to_degrees();
    assert_near(outcome.latitude_longitude_deg().1, -90.0 - turned_deg, 1e-9);
    assert_near(outcome.ground_speed_m_s, SPIN_RAD_S * (RADIUS_M + 0.5), 1e-6);
}

#[test]
fn a_stationary_orbit_stays_over_one_place() {
    let changes = "planet.spin=true; run.step_s=1; run.time_limit_s=30000";
    let outcome = fly(&scenario("mars-stationary", changes), 0.0);
    assert_near(outcome.latitude_longitude_deg().1, 0.0, 1e-3);
    assert_near(outcome.ground_speed_m_s, 0.0, 0.01);
}

#[test]
fn a_fall_in_vacuum_meets_raised_or_sunken_ground_at_the_speed_that_energy_gives() {
    for elevation_m in [-4000.0, 0.0, 2500.0] {
        let changes = format!("planet.atmosphere=false; ground.elevation_m={elevation_m}");
        let outcome = fly(&mars(&changes), 0.0);
        let contact_m = RADIUS_M + elevation_m + 0.5;
        let energy = MU_M3_S2 * (1.0 / contact_m - 1.0 / (RADIUS_M + 10_000.0));
        assert_near(outcome.descent_rate_m_s, (2.0 * energy).sqrt(), 1e-4);
        assert_near(Vec3::from(outcome.site_m).length(), contact_m, 1e-6);
    }
}

#[test]
fn only_a_low_start_moves_with_the_drawn_ground() {
    for (start, follows) in [
        ("start.altitude_m=4999", true),
        ("start.position_m=[0, 0, 3386000.5]", true),
        ("start.altitude_m=5001", false),
    ] {
        let calm = Flight::new(&mars(start), ID).sample();
        let rough = mars(start).rough().unwrap();
        for id in (0..20).map(|number| FlightId::new(1, number)) {
            let (sample, ground_m) =
                (Flight::new(&rough, id).sample(), rough.draw(id).ground_elevation_m);
            assert_near(sample.altitude_m - sample.height_m, ground_m, 1e-6);
            assert_near(
                sample.altitude_m,
                calm.altitude_m + if follows { ground_m } else { 0.0 },
                1e-6,
            );
        }
    }
}

#[test]
fn the_verdict_turns_at_each_limit_and_names_cause_value_and_limit() {
    for (velocity, verdict, words) in [
        ("[0, 0, -0.9999]", Verdict::Landed, "descent rate 1.00 m/s is within the limit of 1 m/s"),
        ("[0, 0, -1.0001]", Verdict::Crashed, "descent rate 1.0001 m/s is over the limit of 1 m/s"),
        (
            "[1.9999, 0, -0.5]",
            Verdict::Landed,
            "ground speed 2.00 m/s is within the limit of 2 m/s",
        ),
        ("[0, 2.0001, -0.5]", Verdict::Crashed, "ground speed 2.0001 m/s is over the limit of 2"),
        ("[0, 0, 0.1]", Verdict::TimeLimit, "height of 1.3 m when the time limit of 3 s"),
    ] {
        let outcome = fly(
            &mars(&format!(
                "{FREE_SPACE}; start.altitude_m=1; start.local_velocity_m_s={velocity}; \
                 touchdown.max_ground_speed_m_s=2; run.time_limit_s=3"
            )),
            0.0,
        );
        assert_eq!(outcome.verdict, verdict, "{velocity}");
        assert!(outcome.reason().contains(words), "{}", outcome.reason());
    }
}
