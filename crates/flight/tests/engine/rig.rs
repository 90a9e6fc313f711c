//! The test rig: scenarios in one line, and flights with the throttle held.

use downrange_flight::{Command, Flight, FlightId, Outcome, Sample, Scenario};
use downrange_math::Vec3;

pub const ID: FlightId = FlightId::new(7, 0);
pub const MU_M3_S2: f64 = 4.284_066e13;
pub const RADIUS_M: f64 = 3_386_000.0;
/// No air, and no gravity to speak of.
pub const FREE_SPACE: &str = "planet.mu_m3_s2=1e-3; planet.atmosphere=false";

/// A built-in scenario, with changes that are separated by semicolons.
#[track_caller]
pub fn scenario(name: &str, changes: &str) -> Scenario {
    let changes = changes.split(';').filter(|change| !change.trim().is_empty());
    Scenario::built_in(name).unwrap().with(changes).unwrap()
}

#[track_caller]
pub fn mars(changes: &str) -> Scenario {
    scenario("mars-10km", changes)
}

/// One step with the engine pointing up.
pub fn step(flight: &mut Flight, throttle: f64) -> Option<Outcome> {
    let up = flight.observe().up;
    flight.step(Command::new(throttle, up, false)).cloned()
}

pub fn fly(scenario: &Scenario, throttle: f64) -> Outcome {
    let mut flight = Flight::new(scenario, ID);
    loop {
        if let Some(outcome) = step(&mut flight, throttle) {
            return outcome;
        }
    }
}

/// The state at the start, and after every step.
pub fn samples(scenario: &Scenario, throttle: f64) -> Vec<Sample> {
    let mut flight = Flight::new(scenario, ID);
    let mut samples = vec![flight.sample()];
    while flight.outcome().is_none() {
        step(&mut flight, throttle);
        samples.push(flight.sample());
    }
    samples
}

pub fn distance(a: [f64; 3], b: [f64; 3]) -> f64 {
    (Vec3::from(a) - Vec3::from(b)).length()
}

pub fn mean_and_sigma(values: &[f64]) -> (f64, f64) {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    (mean, (values.iter().map(|value| (value - mean) * (value - mean)).sum::<f64>() / count).sqrt())
}

pub fn correlation(a: &[f64], b: &[f64]) -> f64 {
    let ((mean_a, sigma_a), (mean_b, sigma_b)) = (mean_and_sigma(a), mean_and_sigma(b));
    let products: Vec<f64> = a.iter().zip(b).map(|(a, b)| (a - mean_a) * (b - mean_b)).collect();
    mean_and_sigma(&products).0 / (sigma_a * sigma_b)
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected} +- {tolerance}");
}
