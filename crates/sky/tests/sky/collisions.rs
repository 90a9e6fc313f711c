use std::f64::consts::PI;

use downrange_math::{OneThread, Vec3};
use downrange_sky::{Integrator, Motion, Settings, System, barycentre};

use crate::rig::*;

#[test]
fn coincident_bodies_are_refused_by_name() {
    let twin = |name, mu| body(name, mu, 0.0, [1.0, 2.0, 0.0], [0.0; 3]);
    for mu in [0.0, 1.0] {
        let error = Motion::new(&system([twin("a", mu), twin("b", 1.0)]), Settings::default());
        let message = error.err().unwrap().to_string();
        assert!(
            message.contains("`a`") && message.contains("`b`") && message.contains("same position")
        );
    }
}

#[test]
fn a_fast_fly_through_is_caught_between_steps_and_a_near_miss_is_not() {
    for &integrator in Integrator::ALL {
        for (offset, direction) in [(0.999e-3, 1.0), (1.001e-3, 1.0), (0.999e-3, -1.0)] {
            let mut start = binary(0.0);
            start.bodies.push(body("target", 1e-12, 1e-3, [0.0, 1e9, 0.0], [0.0; 3]));
            start.bodies.push(body(
                "bullet",
                0.0,
                0.0,
                [offset, 1e9, -1e5 * direction],
                [0.0, 0.0, 1e3],
            ));
            let settings = Settings { step_s: Some(0.03), ..using(integrator) };
            let motion = run_with(&start, settings, 150.0 * direction);
            let hits = motion.collisions();
            assert_eq!(hits.len(), usize::from(offset < 1e-3), "{integrator:?} at {offset}");
            for hit in hits {
                let half_chord = (1e-6 - offset * offset).sqrt();
                assert!((hit.elapsed_s * direction - (100.0 - half_chord / 1e3)).abs() < 1e-9);
                assert_eq!((&hit.survivor[..], &hit.absorbed[..]), ("target", "bullet"));
            }
        }
    }
}

#[test]
fn two_balls_dropped_together_touch_when_free_fall_says() {
    let ball = |name, mu, x| body(name, mu, 0.25, [x, 0.0, 0.0], [0.0; 3]);
    let motion = run(&system([ball("light", 0.25, 0.0), ball("heavy", 0.75, 1.0)]), 5.0);
    let hit = &motion.collisions()[0];
    assert!((hit.elapsed_s - (0.5 + PI / 4.0) / 2f64.sqrt()).abs() < 1e-9);
    assert!((hit.speed_m_s - 2f64.sqrt()).abs() < 1e-9);
    let [merged] = &motion.system().bodies[..] else { panic!() };
    assert_eq!((&merged.name[..], merged.mu_m3_s2, motion.ids()), ("heavy", 1.0, vec![1]));
    assert!((merged.position_m - Vec3::new(0.75, 0.0, 0.0)).length() < 1e-14);
    assert!((merged.radius_m - 0.314_980_262_473_718).abs() < 1e-14);
}

#[test]
fn mergers_keep_mass_momentum_and_the_books_of_energy() {
    for seed in 0..6 {
        let start = cluster(seed, 8 + 7 * seed as usize, 5, 0.15);
        let motion = run(&start, 8.0);
        let end: System = motion.system();
        assert!(motion.collisions().len() >= 2);
        assert_eq!(end.bodies.len() + motion.collisions().len(), start.bodies.len());
        let (before, after) = (barycentre(&start.bodies), barycentre(&end.bodies));
        assert!((after.mu_m3_s2 - before.mu_m3_s2).abs() < 1e-14);
        assert!((after.velocity_m_s - before.velocity_m_s).length() < 1e-14);
        assert!(
            (after.position_m - before.position_m - before.velocity_m_s * 8.0).length() < 1e-13
        );
        assert!(motion.energy_error() < 1e-11, "{}", motion.energy_error());
    }
}

#[test]
fn point_masses_that_fall_together_stop_the_motion_with_their_names() {
    let mut motion = Motion::new(&binary(1.0), Settings::default()).unwrap();
    for _ in 0..2 {
        let singularity = motion.advance(10.0, 100_000, &OneThread).unwrap_err();
        assert!((singularity.elapsed_s - PI).abs() < 1e-9);
        assert!(singularity.to_string().contains("`A` and `B` meet 3.14159 s"), "{singularity}");
        assert!(motion.system().bodies[0].position_m.length() < 1e-9);
    }
}
