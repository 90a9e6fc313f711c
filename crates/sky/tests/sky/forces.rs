//! Each force against its textbook effect.

use std::f64::consts::TAU;

use downrange_math::{OneThread, Vec3, atan2};
use downrange_sky::{Conic, Integrator, Motion, Oblateness, Settings, System};

use crate::rig::*;

const LIGHT_M_S: f64 = 299_792_458.0;

fn relative(system: &System) -> (Vec3, Vec3) {
    let [a, b] = &system.bodies[..] else { panic!() };
    (a.position_m - b.position_m, a.velocity_m_s - b.velocity_m_s)
}

#[test]
fn any_number_of_bodies_feel_the_plain_sum_of_newtons_law() {
    for (with_mass, particles) in [(2, 1), (20, 12), (33, 0), (128, 1), (129, 300), (300, 20)] {
        let mut start = cluster(7, with_mass, particles, 0.0);
        start.bodies.iter_mut().for_each(|body| body.velocity_m_s = Vec3::ZERO);
        let settings = Settings { step_s: Some(1e-9), ..using(Integrator::Leapfrog) };
        let mut motion = Motion::new(&start, settings).unwrap();
        motion.advance(1e-9, 2, &OneThread).unwrap();
        for (before, after) in start.bodies.iter().zip(motion.system().bodies) {
            let others = start.bodies.iter().filter(|other| other.name != before.name);
            let pull = others.fold(Vec3::ZERO, |sum, other| {
                let apart = other.position_m - before.position_m;
                sum + apart.unit() * (other.mu_m3_s2 / apart.length_squared())
            });
            assert!((after.velocity_m_s * 1e9 - pull).length() < 1e-12 * pull.length());
        }
    }
}

#[test]
fn a_periapsis_advances_as_einstein_found() {
    // With GM / (a c²) = 1e-6, and the term on one star or on both.
    let speed = 1e-3 * LIGHT_M_S;
    for (eccentricity, flagged) in [(0.1, 1), (0.6, 2)] {
        let mut start = binary(eccentricity);
        for (number, star) in start.bodies.iter_mut().enumerate() {
            (star.mu_m3_s2, star.velocity_m_s) = (0.5 * speed * speed, star.velocity_m_s * speed);
            star.relativistic = number < flagged;
        }
        let motion = run(&start, 100.0 * PERIOD_S / speed);
        let (position, velocity) = relative(&motion.system());
        let towards = -Conic::new(speed * speed, position, velocity).eccentricity_vector();
        let expected = 100.0 * 3.0 * TAU * 1e-6 / (1.0 - eccentricity * eccentricity);
        assert!((atan2(towards.y, towards.x) / expected - 1.0).abs() < 2e-3);
        assert!(motion.energy_error() < 1e-10, "{}", motion.energy_error());
    }
}

#[test]
fn a_bulge_turns_the_plane_of_an_orbit_backwards() {
    let (j2, radius, cos_tilt, orbits) = (1e-3, 0.3, 0.6, 50.0);
    let mut planet = body("planet", 0.9, radius, [0.0; 3], [0.0; 3]);
    planet.oblateness = Some(Oblateness { j2, radius_m: radius, pole: Vec3::new(0.0, 0.0, 1.0) });
    let start = system([body("moon", 0.1, 0.0, [1.0, 0.0, 0.0], [0.0, cos_tilt, 0.8]), planet]);
    let motion = run(&start, orbits * PERIOD_S);
    let (position, velocity) = relative(&motion.system());
    let normal = position.cross(velocity);
    let expected = -1.5 * j2 * radius * radius * cos_tilt * orbits * TAU;
    assert!((atan2(normal.x, -normal.y) / expected - 1.0).abs() < 2e-3);
    assert!(motion.energy_error() < 1e-11);
}
