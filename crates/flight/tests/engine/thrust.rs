//! The engine and its tank.

use downrange_flight::{Command, Flight, Verdict};
use downrange_math::{Real, Vec3, exp, ln};

use crate::rig::*;

const THRUST_N: f64 = 1120.9945;
const EXHAUST_M_S: f64 = 2241.989;

#[test]
fn burning_the_whole_tank_obeys_the_rocket_equation() {
    for throttle in [1.0, 0.37] {
        let free_space = mars(&format!("{FREE_SPACE}; run.time_limit_s=600"));
        let outcome = fly(&free_space, throttle);
        assert_near(-outcome.descent_rate_m_s, EXHAUST_M_S * ln(2.0), 1e-4);
        assert_eq!((outcome.fuel_used_kg, outcome.fuel_left_kg), (100.0, 0.0));
        assert_near(outcome.peak_acceleration_m_s2, throttle * THRUST_N / 100.0, 0.01);
        let sensed_m_s: f64 =
            samples(&free_space, throttle).iter().map(|s| s.acceleration_m_s2 * 0.1).sum();
        assert_near(sensed_m_s, EXHAUST_M_S * ln(2.0), 1e-4);
    }
}

#[test]
fn a_tank_that_runs_dry_inside_a_step_gives_only_what_was_left() {
    let nearly_dry = mars(&format!("{FREE_SPACE}; vehicle.fuel_kg=0.12; run.time_limit_s=1"));
    let samples = samples(&nearly_dry, 1.0);
    for (sample, share) in samples[1..].iter().zip([1.0, 1.0, 0.4, 0.0, 0.0]) {
        assert_near(sample.thrust_n, share * THRUST_N, 1e-6);
    }
    assert_eq!(samples[3].fuel_kg, 0.0);
    assert_near(-samples[10].descent_rate_m_s, EXHAUST_M_S * ln(100.12 / 100.0), 1e-6);
    assert!(fly(&mars("vehicle.fuel_kg=1"), 1.0).reason().contains("the fuel ran out"));
}

#[test]
fn the_impulse_after_a_throttle_step_follows_dead_time_and_lag() {
    for delay_s in [0.0, 0.03, 0.1, 0.25, 0.3, 0.77, 1.5] {
        for lag_s in [0.0, 0.001, 0.1, 0.8] {
            let engine = format!("vehicle.engine_delay_s={delay_s}; vehicle.engine_lag_s={lag_s}");
            let samples = samples(&mars(&format!("{engine}; run.time_limit_s=5")), 1.0);
            // A fractional dead time is smeared over its step, which costs up to dt^2 / 8 lag.
            let whole = [0.0, 0.1, 0.3, 1.5].contains(&delay_s);
            let smear_s = (0.01 / (8.0 * lag_s)).at_most(lag_s);
            for sample in samples {
                let lit_s = (sample.time_s - delay_s).at_least(0.0);
                let held_s = if lag_s > 0.0 { lag_s * (1.0 - exp(-lit_s / lag_s)) } else { 0.0 };
                let full_thrust_s = (100.0 - sample.fuel_kg) * EXHAUST_M_S / THRUST_N;
                assert_near(
                    full_thrust_s,
                    lit_s - held_s,
                    if whole { 0.0 } else { smear_s } + 1e-9,
                );
            }
        }
    }
}

#[test]
fn a_pulse_comes_out_of_the_dead_time_once_and_whole() {
    let mut flight = Flight::new(&mars("vehicle.engine_delay_s=0.625"), ID);
    for count in 0..50 {
        step(&mut flight, if count == 0 { 1.0 } else { 0.0 });
        let share = match count {
            6 => 0.75,
            7 => 0.25,
            _ => 0.0,
        };
        assert_near(flight.sample().thrust_n, share * THRUST_N, 1e-9);
    }
}

#[test]
fn the_throttle_is_off_or_within_its_limits() {
    let limited = mars("vehicle.min_throttle=0.3; vehicle.max_throttle=0.8");
    for (asked, given) in [(-2.0, 0.0), (0.0, 0.0), (1e-9, 0.3), (0.5, 0.5), (0.9, 0.8), (7.0, 0.8)]
    {
        let mut flight = Flight::new(&limited, ID);
        step(&mut flight, asked);
        assert_eq!(flight.sample().throttle, given);
        assert_near(flight.sample().thrust_n, given * THRUST_N, 1e-9);
    }
}

#[test]
fn the_length_of_a_direction_does_not_scale_the_thrust() {
    let mut flight = Flight::new(&mars(FREE_SPACE), ID);
    flight.step(Command::new(1.0, Vec3::new(30.0, 0.0, 40.0), false));
    let gained = Vec3::new(0.6, 0.0, 0.8) * (EXHAUST_M_S * ln(200.0 / 199.95));
    assert_near(distance(flight.sample().velocity_m_s, gained.into()), 0.0, 1e-7);
}

#[test]
fn a_meaningless_command_ends_the_flight_for_good() {
    let up = Vec3::new(0.0, -1.0, 0.0);
    for (throttle, direction, word) in [
        (f64::NAN, up, "throttle"),
        (f64::INFINITY, up, "throttle"),
        (0.5, Vec3::ZERO, "points nowhere"),
        (0.5, up * f64::NAN, "points nowhere"),
    ] {
        let mut flight = Flight::new(&mars(""), ID);
        let outcome = flight.step(Command::new(throttle, direction, false)).unwrap().clone();
        assert!(matches!(&outcome.verdict, Verdict::PilotFailed(why) if why.contains(word)));
        let before = flight.sample();
        assert_eq!(step(&mut flight, 1.0), Some(outcome));
        assert_eq!(flight.sample(), before);
    }
}
