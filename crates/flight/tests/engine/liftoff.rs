//! Starts on the ground, and tanks that never empty.

use downrange_flight::Verdict;

use crate::rig::*;

const ON_THE_MOON: &str = "start.latitude_deg=20; start.height_m=0.5; run.time_limit_s=10";

#[test]
fn a_lander_that_is_too_weak_stands_on_the_turning_ground_and_burns_fuel() {
    let standing =
        scenario("moon-10km", &format!("planet.spin=true; planet.day_s=1e5; {ON_THE_MOON}"));
    let outcome = fly(&standing, 0.2);
    assert_eq!(outcome.verdict, Verdict::TimeLimit);
    assert!(outcome.reason().contains("still standing"), "{}", outcome.reason());
    assert_near(distance(outcome.site_m, samples(&standing, 0.0)[0].position_m), 0.0, 1e-6);
    assert_near(outcome.fuel_used_kg, 0.2 * 12_000.0 / 3050.0 * 10.0, 1e-9);
}

#[test]
fn with_unlimited_fuel_the_mass_stays_and_the_fuel_is_still_counted() {
    let endless = "vehicle.unlimited_fuel=true; vehicle.fuel_kg=1";
    let outcome = fly(&scenario("moon-10km", &format!("{endless}; {ON_THE_MOON}")), 1.0);
    let (thrust_m_s2, gravity_m_s2) = (12_000.0 / 1001.0, 4.9028e12 / 1_737_400.0 / 1_737_400.0);
    assert_near(outcome.height_m, 0.5 + 50.0 * (thrust_m_s2 - gravity_m_s2), 0.02);
    assert_near(outcome.fuel_used_kg, 12_000.0 / 3050.0 * 10.0, 1e-9);
    assert_near(outcome.delta_v_used_m_s, 10.0 * thrust_m_s2, 1e-9);
    assert_eq!(outcome.fuel_left_kg, 1.0);
}
