//! Whole flights against other integrators. The tabled figures come from SciPy's DOP853 at a
//! relative tolerance of 1e-12.

use std::f64::consts::PI;

use downrange_flight::{ParachuteState, Sample, Verdict};
use downrange_math::{Vec3, exp};

use crate::rig::*;

#[test]
fn unpowered_falls_match_the_reference() {
    use ParachuteState::{Lost, Open, Stowed};
    let open = "start.parachute=open";
    for (name, changes, [time_s, descent_m_s, ground_m_s], parachute) in [
        ("mars-10km", "", [83.504_944, 176.036_898, 0.0], Stowed),
        ("mars-launch", "", [712.989_885, 335.227_909, 0.0], Stowed),
        ("mars-aerobrake", "", [42_630.135_528, 172.003_984, 96.951_661], Stowed),
        ("mars-200km", "", [361.667_988, 330.099_600, 0.0], Stowed),
        ("mars-10km", open, [188.036_054, 45.726_845, 0.0], Open),
        ("mars-200km", open, [361.668_515, 330.099_402, 0.0], Lost),
    ] {
        let outcome = fly(&scenario(name, changes), 0.0);
        let (within_s, within_m_s) = if name == "mars-launch" { (0.2, 0.1) } else { (0.02, 0.02) };
        assert_near(outcome.time_s, time_s, within_s);
        assert_near(outcome.descent_rate_m_s, descent_m_s, within_m_s);
        assert_near(outcome.ground_speed_m_s, ground_m_s, within_m_s);
        assert_eq!((outcome.verdict, outcome.parachute), (Verdict::Crashed, parachute), "{name}");
        assert_eq!((outcome.height_m, outcome.fuel_used_kg), (0.5, 0.0), "{name}");
    }
}

#[test]
fn orbits_match_the_reference_after_100_000_seconds() {
    for (name, descent_m_s, ground_m_s, altitude_m) in [
        ("mars-orbit", 0.0, 3_247.087_386, 677_200.0),
        ("mars-polar", 471.028_925, 2_886.607_910, 1_540_612.980_444),
        ("mars-stationary", 0.0, 1_448.097_366, 17_043_635.871_449),
    ] {
        let outcome = fly(&scenario(name, "run.time_limit_s=100000"), 0.0);
        assert_eq!((&outcome.verdict, outcome.steps), (&Verdict::TimeLimit, 1_000_000));
        assert_near(outcome.time_s, 100_000.0, 1e-6);
        assert_near(outcome.descent_rate_m_s, descent_m_s, 0.02);
        assert_near(outcome.ground_speed_m_s, ground_m_s, 0.02);
        assert_near(outcome.height_m, altitude_m, 5.0);
    }
}

#[test]
fn a_descent_at_half_throttle_matches_the_reference() {
    let outcome = fly(&mars(""), 0.5);
    assert_near(outcome.time_s, 211.974_742, 0.002);
    assert_near(outcome.descent_rate_m_s, 41.981_946, 0.002);
    assert_near(outcome.fuel_used_kg, 52.993_685, 0.001);
}

/// Altitude and climb rate after 40 s of the 10 km drop, by Runge-Kutta with a fine step.
fn runge_kutta(throttle: impl Fn(f64) -> f64) -> (f64, f64) {
    // The vector holds altitude, climb rate and mass.
    let rates = |time_s: f64, Vec3 { x: altitude, y: climb, z: mass }: Vec3| {
        let thrust = 1120.9945 * throttle(time_s);
        let drag = 0.5 * 0.017 * exp(-altitude / 11_000.0) * PI * climb * climb.abs();
        let gravity = MU_M3_S2 / ((RADIUS_M + altitude) * (RADIUS_M + altitude));
        Vec3::new(climb, (thrust - drag) / mass - gravity, -thrust / 2241.989)
    };
    let (mut state, dt) = (Vec3::new(10_000.0, 0.0, 200.0), 1.0 / 1500.0);
    for step in 0..60_000 {
        let time_s = f64::from(step) * dt;
        let a = rates(time_s, state);
        let b = rates(time_s + 0.5 * dt, state + a * (0.5 * dt));
        let c = rates(time_s + 0.5 * dt, state + b * (0.5 * dt));
        let d = rates(time_s + dt, state + c * dt);
        state = state + (a + (b + c) * 2.0 + d) * (dt / 6.0);
    }
    (state.x, state.y)
}

#[track_caller]
fn assert_second_order(changes: &str, throttle: f64, (altitude_m, climb_m_s): (f64, f64)) {
    let errors = [0.4, 0.2, 0.1, 0.05].map(|step_s| {
        let end =
            fly(&mars(&format!("{changes}; run.time_limit_s=40; run.step_s={step_s}")), throttle);
        [end.height_m - altitude_m, end.descent_rate_m_s + climb_m_s]
    });
    for pair in errors.windows(2) {
        for (coarse, fine) in pair[0].into_iter().zip(pair[1]) {
            assert!((3.5..4.5).contains(&(coarse / fine)), "{errors:?}");
        }
    }
}

#[test]
fn halving_the_step_quarters_the_error_with_drag() {
    assert_second_order("", 0.0, runge_kutta(|_| 0.0));
}

#[test]
fn halving_the_step_quarters_the_error_with_lag_and_a_fractional_dead_time() {
    // A third of a step from a whole number at every step size, so the error's factor is the same.
    let delay_s = 1.6 / 3.0;
    let level = |t: f64| if t > delay_s { 0.4 * (1.0 - exp((delay_s - t) / 2.0)) } else { 0.0 };
    let changes = format!("vehicle.engine_delay_s={delay_s}; vehicle.engine_lag_s=2");
    assert_second_order(&changes, 0.4, runge_kutta(level));
}

#[test]
fn an_ellipse_in_vacuum_keeps_its_energy_and_angular_momentum() {
    let changes = "start.velocity_m_s=[3300, 1200, 300]; run.step_s=1; run.time_limit_s=50000";
    let samples =
        samples(&scenario("mars-polar", &format!("{changes}; planet.atmosphere=false")), 0.0);
    let invariants = |sample: &Sample| {
        let (r, v) = (Vec3::from(sample.position_m), Vec3::from(sample.velocity_m_s));
        (0.5 * v.length_squared() - MU_M3_S2 / r.length(), r.cross(v))
    };
    let (energy, momentum) = invariants(&samples[0]);
    assert_eq!(samples.len(), 50_001);
    for (energy_now, momentum_now) in samples.iter().map(invariants) {
        assert_near(energy_now / energy, 1.0, 3e-7);
        assert_near((momentum_now - momentum).length() / momentum.length(), 0.0, 1e-12);
    }
}

#[test]
fn every_published_rate_integrates_to_its_quantity() {
    let changes = "planet.spin=true; wind.gust_m_s=5; vehicle.engine_lag_s=0.4; \
        start.local_velocity_m_s=[60, -20, 30]; run.time_limit_s=60";
    let samples = samples(&mars(changes), 0.3);
    let integral = |rate: &dyn Fn(&Sample) -> f64| -> f64 {
        let area = |s: &[Sample]| 0.5 * (rate(&s[0]) + rate(&s[1])) * (s[1].time_s - s[0].time_s);
        samples.windows(2).map(area).sum()
    };
    let (first, last) = (samples[0], samples[600]);
    assert_near(integral(&|s| s.descent_rate_m_s), first.height_m - last.height_m, 0.01);
    for axis in 0..3 {
        let moved_m = last.position_m[axis] - first.position_m[axis];
        assert_near(integral(&|s| s.velocity_m_s[axis]), moved_m, 0.01);
    }
    let impulse_n_s: f64 = samples.iter().map(|sample| sample.thrust_n * 0.1).sum();
    assert_near(impulse_n_s / 2241.989, first.fuel_kg - last.fuel_kg, 1e-9);
}
