//! Each method's order, in two ways: the degree of the forces that it follows exactly, and how its
//! error on Kepler's problem falls with the step.

use downrange_math::{InstructionSet, Vec3, ln, pow};

use super::*;
use crate::Conic;

type Maker = fn(&Front) -> Method;

const RADAU: Maker = |_| Method::Radau(Radau::default());
const LEAPFROG: Maker = |_| Method::Leapfrog(Leapfrog::default());
const STORMER: Maker = |front| multistep(&STORMER_9, front);
const QUINLAN_TREMAINE: Maker = |front| multistep(&QUINLAN_TREMAINE_12, front);

fn multistep(formula: &'static Formula, front: &Front) -> Method {
    Method::Multistep(Multistep::new(formula, front, InstructionSet::fastest()))
}

/// The point at `span`, which is reached at `fraction` of the last step.
fn integrate(
    maker: Maker,
    start: Point,
    pull: &mut Pull,
    span: f64,
    steps: u32,
    fraction: f64,
) -> Point {
    let mut front = Front::new(vec![start], pull);
    let mut method = maker(&front);
    for _ in 0..steps {
        method.step(&mut front, span / (f64::from(steps - 1) + fraction), pull);
    }
    method.points_at(&front, fraction, pull)[0]
}

/// The lowest power of time that, as an acceleration, does not give the exact velocity.
fn first_inexact_degree(maker: Maker, steps: u32) -> u32 {
    let is_inexact = |&degree: &u32| {
        let power = f64::from(degree);
        // The second coordinate is the clock.
        let mut pull = |points: &[Point], out: &mut [Vec3]| {
            out[0] = Vec3::new(pow(points[0].position().y, power), 0.0, 0.0);
        };
        let start = Point::new(Vec3::ZERO, Vec3::new(0.0, 1.0, 0.0));
        let end = integrate(maker, start, &mut pull, 1.0, steps, 1.0);
        (end.velocity.x * (power + 1.0) - 1.0).abs() > 1e-12
    };
    (0..20).find(is_inexact).unwrap()
}

/// After ten revolutions and a bit, from a periapsis at distance 1 with GM = 1.
fn kepler_error(maker: Maker, speed: f64, steps: u32, fraction: f64) -> f64 {
    let start = Point::new(Vec3::new(1.0, 0.0, 0.0), Vec3::new(0.0, speed, 0.0));
    let conic = Conic::new(1.0, start.base, start.velocity);
    let exact = conic.at(10.3 * conic.revolution().unwrap());
    let mut pull = |points: &[Point], out: &mut [Vec3]| {
        let position = points[0].position();
        out[0] = position.unit() * (-1.0 / position.length_squared());
    };
    let end = integrate(maker, start, &mut pull, exact.after_s, steps, fraction);
    (end.position() - exact.position_m).length() + (end.velocity - exact.velocity_m_s).length()
}

/// Also between steps, where dense output must not lower it. The margin is for the terms of higher
/// order, which still show at steps whose error stands clear of rounding.
fn assert_converges(maker: Maker, speed: f64, [few, many]: [u32; 2], order: f64) {
    for fraction in [1.0, 0.4] {
        let errors = [few, many].map(|steps| kepler_error(maker, speed, steps, fraction));
        let measured = ln(errors[0] / errors[1]) / ln(f64::from(many) / f64::from(few));
        assert!((measured / order - 1.0).abs() < 0.15, "order {measured}, from {errors:?}");
    }
}

#[test]
fn leapfrog_is_of_order_2() {
    assert_eq!(first_inexact_degree(LEAPFROG, 1), 2);
    assert_converges(LEAPFROG, 1.1, [10_000, 20_000], 2.0);
}

#[test]
fn stormer_is_of_order_9() {
    assert_eq!(first_inexact_degree(STORMER, 20), 9);
    assert_converges(STORMER, 1.1, [2000, 4000], 9.0);
}

#[test]
fn quinlan_tremaine_is_of_order_12() {
    assert_eq!(first_inexact_degree(QUINLAN_TREMAINE, 20), 12);
    assert_converges(QUINLAN_TREMAINE, 1.1, [1100, 1700], 12.0);
}

#[test]
fn gauss_radau_is_of_order_15() {
    assert_eq!(first_inexact_degree(RADAU, 1), 15);
    assert_converges(RADAU, 1.1, [70, 100], 15.0);
}
