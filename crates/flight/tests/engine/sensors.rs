//! What a pilot sees, against the truth.

use downrange_flight::Flight;
use downrange_math::Vec3;

use crate::rig::*;

const NOISE: &str = "sensors.height_noise_m=0.5; sensors.velocity_noise_m_s=0.1";

/// The errors of 20 000 readings: height, then velocity along x, y and z. Up is minus y.
fn errors(changes: &str) -> [Vec<f64>; 4] {
    let mut flight = Flight::new(&mars(&format!("{FREE_SPACE}; {changes}")), ID);
    let mut columns: [Vec<f64>; 4] = Default::default();
    for _ in 0..20_000 {
        let (seen, truth) = (flight.observe(), flight.sample());
        assert_near(seen.position_m.length() - RADIUS_M, seen.height_m, 1e-6);
        assert_near(seen.descent_rate_m_s, seen.velocity_m_s.y, 1e-9);
        let Vec3 { x, y, z } = seen.velocity_m_s - truth.velocity_m_s.into();
        for (column, error) in columns.iter_mut().zip([seen.height_m - truth.height_m, x, y, z]) {
            column.push(error);
        }
        step(&mut flight, 0.0);
    }
    columns
}

#[test]
fn errors_are_white_and_normal_with_the_stated_bias_and_spread() {
    let columns =
        errors(&format!("{NOISE}; sensors.height_bias_m=2; sensors.velocity_bias_m_s=0.3"));
    let stated = [(2.0, 0.5), (0.0, 0.1), (-0.3, 0.1), (0.0, 0.1)];
    for (place, (column, (bias, sigma))) in columns.iter().zip(stated).enumerate() {
        let (mean, spread) = mean_and_sigma(column);
        assert_near(mean, bias, 0.03 * sigma);
        assert_near(spread, sigma, 0.02 * sigma);
        let outliers = column.iter().filter(|error| (*error - bias).abs() > 2.0 * sigma).count();
        assert_near(outliers as f64 / 20_000.0, 0.0455, 0.006);
        assert_near(correlation(&column[1..], &column[..19_999]), 0.0, 0.03);
        for other in &columns[..place] {
            assert_near(correlation(column, other), 0.0, 0.03);
        }
    }
}

#[test]
fn a_bias_without_noise_is_constant() {
    let [height, _, y, _] = errors("sensors.height_bias_m=-2; sensors.velocity_bias_m_s=0.3");
    for (height, y) in height.into_iter().zip(y) {
        assert_near(height, -2.0, 1e-9);
        assert_near(y, -0.3, 1e-9);
    }
}

#[test]
fn silencing_one_sensor_leaves_the_noise_of_the_other() {
    let both = errors(NOISE);
    assert!(errors("sensors.height_noise_m=0.5")[0] == both[0]);
    assert!(errors("sensors.velocity_noise_m_s=0.1")[1..] == both[1..]);
}

#[test]
fn sensor_noise_and_gusts_leave_each_other_alone() {
    let gusty = "wind.gust_m_s=4";
    let both = mars(&format!("{gusty}; {NOISE}"));
    assert!(samples(&both, 0.2) == samples(&mars(gusty), 0.2));
    let mut flights = [both, mars(NOISE)].map(|scenario| Flight::new(&scenario, ID));
    for _ in 0..300 {
        let [with, without] = flights.each_mut().map(|flight| {
            step(flight, 0.0);
            flight.observe().height_m - flight.sample().height_m
        });
        assert_near(with, without, 1e-9);
    }
}
