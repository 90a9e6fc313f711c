//! A rigid body's turn.

use downrange_flight::frames::angle_between_deg;
use downrange_flight::{Command, Flight, Verdict};
use downrange_math::{Stream, Vec3, sin_cos_degrees};

use crate::rig::*;

fn rigid(changes: &str) -> Flight {
    Flight::new(&mars(&format!("{FREE_SPACE}; attitude.model=rigid; {changes}")), ID)
}

/// One step under the default limits, which it checks. Returns the angle still to go.
#[track_caller]
fn turn(flight: &mut Flight, wanted: Vec3) -> f64 {
    let before = flight.sample();
    flight.step(Command::new(0.0, wanted, false));
    let after = flight.sample();
    let rates = [before, after].map(|sample| Vec3::from(sample.angular_velocity_rad_s));
    let axes = [before, after].map(|sample| Vec3::from(sample.thrust_direction));
    assert_near(axes[1].length(), 1.0, 1e-12);
    assert_near(rates[1].length().to_degrees(), 0.0, 30.0 + 1e-9);
    // The rate's change in the frame that turns with the body differs in second order.
    assert_near((rates[1] - rates[0]).length().to_degrees() / 0.1, 0.0, 40.0 * 1.001);
    let by_rate_deg = ((rates[0] + rates[1]) * 0.05).length().to_degrees();
    assert_near(angle_between_deg(axes[0], axes[1]), by_rate_deg, 0.005);
    angle_between_deg(axes[1], wanted)
}

#[test]
fn a_turn_settles_nearly_as_soon_as_its_limits_allow() {
    for latitude_deg in [0.0, 90.0] {
        for angle_deg in [5.0, 60.0, 179.0, 180.0] {
            let mut flight = rigid(&format!("start.latitude_deg={latitude_deg}"));
            let (sin, cos) = sin_cos_degrees(angle_deg);
            let wanted = flight.observe().up * cos + Vec3::new(sin, 0.0, 0.0);
            let errors: Vec<f64> = (0..150).map(|_| turn(&mut flight, wanted)).collect();
            let settled_s = errors.iter().rposition(|&error| error > 0.1).unwrap() as f64 * 0.1;
            assert!(settled_s < angle_deg / 30.0 + 30.0 / 40.0 + 1.2, "{angle_deg}: {settled_s}");
            assert!(errors[149] < 1e-6, "{errors:?}");
        }
    }
}

#[test]
fn erratic_commands_never_break_the_limits() {
    let (mut flight, mut stream) = (rigid(""), Stream::new(1, 0, "test"));
    for _ in 0..300 {
        let wanted = Vec3::new(stream.normal(), stream.normal(), stream.normal()).unit();
        for _ in 0..=stream.index(30) {
            turn(&mut flight, wanted);
        }
    }
}

#[test]
fn thrust_follows_the_body_and_not_the_command() {
    let mut flight = rigid("");
    let up = flight.observe().up;
    flight.step(Command::new(1.0, -up, false));
    assert!(angle_between_deg(flight.sample().velocity_m_s.into(), up) < 0.2);
}

#[test]
fn touching_down_just_past_the_tilt_limit_is_a_crash() {
    for (tilt_deg, verdict) in [(29.99, Verdict::Landed), (30.01, Verdict::Crashed)] {
        let mut flight = rigid("start.altitude_m=5; start.local_velocity_m_s=[0, 0, -0.5]");
        let (sin, cos) = sin_cos_degrees(tilt_deg);
        let wanted = flight.observe().up * cos + Vec3::new(0.0, 0.0, sin);
        while flight.step(Command::new(0.0, wanted, false)).is_none() {}
        let outcome = flight.stop();
        assert_eq!(outcome.verdict, verdict);
        assert!(outcome.reason().contains(&format!("tilt {tilt_deg} deg")), "{}", outcome.reason());
    }
}
