use downrange_math::{Stream, Vec3};
use downrange_sky::Elements;

use crate::samples::assert_near;

const EARTH_MU: f64 = 3.986_004_418e14;

#[test]
fn a_state_has_its_published_elements() {
    // Vallado, Fundamentals of Astrodynamics and Applications, example 2-5.
    let position = Vec3::new(6_524_834.0, 6_862_875.0, 6_448_296.0);
    let e = Elements::of(EARTH_MU, position, Vec3::new(4901.327, 5533.756, -1976.341)).unwrap();
    assert!((e.eccentricity - 0.832_853).abs() < 1e-6);
    assert!((e.periapsis_m * (1.0 + e.eccentricity) - 11_067_790.0).abs() < 20.0);
    let angles = Vec3::new(e.inclination_deg, e.node_deg, e.periapsis_argument_deg);
    assert_near(angles, [87.870, 227.898, 53.38], 0.01);
    assert!((e.true_anomaly_deg - 92.335).abs() < 0.001);
}

#[test]
fn every_kind_of_orbit_gives_its_state_back() {
    let mut stream = Stream::new(1, 0, "elements");
    for _ in 0..3000 {
        let elements = Elements {
            periapsis_m: stream.between(1e6, 1e9),
            eccentricity: [0.0, 1e-9, 0.3, 0.999, 1.0, 1.001, 5.0][stream.index(7)],
            inclination_deg: [0.0, 180.0, 90.0, stream.between(0.0, 180.0)][stream.index(4)],
            node_deg: stream.between(0.0, 360.0),
            periapsis_argument_deg: stream.between(0.0, 360.0),
            true_anomaly_deg: stream.between(-100.0, 100.0),
        };
        let (position, velocity) = elements.state(EARTH_MU);
        let again = Elements::of(EARTH_MU, position, velocity).unwrap().state(EARTH_MU);
        assert_near(again.0, position, 1e-11 * position.length());
        assert_near(again.1, velocity, 1e-11 * velocity.length());
    }
    let up = Vec3::new(1e7, 0.0, 0.0);
    assert_eq!(Elements::of(EARTH_MU, up, up * 1e-4), None);
}

#[test]
fn a_mean_anomaly_solves_keplers_equation() {
    // The eccentric anomaly of 90 degrees, and the hyperbolic one whose cosh is 2.
    let ellipse = (0.5, 90.0 - 0.5_f64.to_degrees(), 120.0);
    let hyperbola = (2.0, (12.0_f64.sqrt() - 1.316_957_896_924_816_6).to_degrees(), 90.0);
    for (eccentricity, mean_deg, true_deg) in
        [ellipse, hyperbola, (0.0, 30.0, 30.0), (0.9, 0.0, 0.0)]
    {
        let orbit = Elements { periapsis_m: 1.0, eccentricity, ..Elements::default() };
        let laps_deg = if eccentricity < 1.0 { 720.0 } else { 0.0 };
        for sign in [1.0, -1.0] {
            let found_deg = orbit.at_mean_anomaly(sign * mean_deg + laps_deg).true_anomaly_deg;
            assert!((found_deg - sign * true_deg).abs() < 1e-10, "{eccentricity}: {found_deg}");
        }
    }
}
