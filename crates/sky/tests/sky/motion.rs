//! Accuracy against closed forms and published results, and the choice of method.

use downrange_math::{InstructionSet, OneThread, Stream, Vec3};
use downrange_sky::{
    Conic, Hierarchy, Integrator, JULIAN_YEAR_S, Motion, Settings, System, Warning,
};

use crate::rig::*;

#[test]
fn a_binary_of_any_eccentricity_keeps_its_energy_and_its_period() {
    for (eccentricity, orbits) in [(0.0, 200), (0.12, 200), (0.4, 200), (0.7, 200), (0.99, 1000)] {
        let start = binary(eccentricity);
        let end = run(&start, f64::from(orbits) * PERIOD_S).system();
        // Worked out here, from the states that a user gets.
        let [a, b] = &end.bodies[..] else { panic!() };
        let energy = 0.5 * (a.velocity_m_s - b.velocity_m_s).length_squared()
            - 1.0 / (a.position_m - b.position_m).length();
        assert!((energy / -0.5 - 1.0).abs() < 1e-11, "e = {eccentricity}: {energy}");
        assert!(miss(&start, &end) < 1e-8, "e = {eccentricity}: {}", miss(&start, &end));
    }
}

#[test]
fn two_bodies_follow_their_conic_forwards_and_backwards() {
    let mut stream = Stream::new(5, 0, "conics");
    for _ in 0..60 {
        let (position, velocity) = (normal(&mut stream), normal(&mut stream) * 0.7);
        let exact = Conic::new(1.0, position, velocity).at(stream.between(-6.0, 6.0));
        let probe = body("probe", 0.0, 0.0, position.into(), velocity.into());
        let start = system([probe, body("star", 1.0, 0.0, [0.0; 3], [0.0; 3])]);
        let end = &run(&start, exact.after_s).system().bodies[0];
        let error = (end.position_m - exact.position_m).length() / exact.position_m.length();
        assert!(error < 1e-9, "{error} from {position:?}, {velocity:?}");
    }
}

/// Szebehely and Peters (1967), with the digits of REBOUND's IAS15.
#[test]
fn the_pythagorean_problem_ends_in_the_known_escape() {
    let start = System::built_in("pythagorean").unwrap();
    let lightest = run(&start, 30.0).system().bodies[0].position_m * 1e-3;
    assert!(
        (lightest - Vec3::new(0.856_340_50, 2.287_093_66, 0.0)).length() < 1e-7,
        "{lightest:?}"
    );
    let hierarchy = Hierarchy::of(&run(&start, 100.0).system());
    assert!(hierarchy.orbit(0).is_none());
    let pair = hierarchy.orbit(1).unwrap().conic();
    assert!((pair.eccentricity() - 0.9887).abs() < 5e-5);
    assert!((pair.periapsis_m() / (1.0 - pair.eccentricity()) - 552.5).abs() < 0.05);
}

#[test]
fn a_close_pair_loses_nothing_by_being_far_from_the_origin() {
    let mut start = binary(0.5);
    start.bodies.iter_mut().for_each(|body| body.position_m.z = 1e12);
    let tilt = |v: Vec3| Vec3::new(v.x, 0.6 * v.y, 0.8 * v.y);
    start.bodies.iter_mut().for_each(|body| body.velocity_m_s = tilt(body.velocity_m_s));
    assert!(run(&start, 50.0 * PERIOD_S).energy_error() < 1e-12);
}

#[test]
fn the_default_leaves_the_multistep_method_for_an_encounter_and_returns_to_it() {
    let mut start = binary(0.0);
    start.bodies.push(body("intruder", 1e-3, 0.0, [0.55, 0.0, -3000.0], [0.0, 0.0, 30.0]));
    let mut motion = Motion::new(&start, Settings::default()).unwrap();
    let methods = [90.0, 100.0, 400.0].map(|time_s| {
        motion.advance(time_s, u64::MAX, &OneThread).unwrap();
        motion.integrator()
    });
    let smooth = Integrator::QuinlanTremaine;
    assert_eq!(methods, [smooth, Integrator::Adaptive, smooth]);
    let careful = Settings { step_s: Some(0.01), ..using(Integrator::Adaptive) };
    assert!(miss(&motion.system(), &run_with(&start, careful, 400.0).system()) < 1e-8);
}

#[test]
fn a_fast_pass_bends_a_particle_by_the_impulse_that_theory_gives() {
    // It is over in a millionth of the step that the binary alone would take.
    let (mu, distance, speed) = (1e-6, 1e-4, 1e3);
    let mut start = binary(0.0);
    start.bodies.push(body("pebble", mu, 0.0, [0.0, 1e6, 0.0], [0.0; 3]));
    start.bodies.push(body("dust", 0.0, 0.0, [distance, 1e6, -1e5], [0.0, 0.0, speed]));
    let kick = run(&start, 200.0).system().bodies[3].velocity_m_s.x;
    assert!((kick / (-2.0 * mu / (distance * speed)) - 1.0).abs() < 1e-3, "{kick}");
}

#[test]
fn a_fixed_step_that_loses_the_orbit_says_so() {
    for integrator in [Integrator::QuinlanTremaine, Integrator::Stormer, Integrator::Leapfrog] {
        let forced = Settings { step_s: Some(0.01), ..using(integrator) };
        let warnings = run_with(&binary(0.99), forced, PERIOD_S).warnings();
        assert!(matches!(warnings[0], Warning::StepTooLong { .. }), "{warnings:?}");
        assert!(warnings[0].to_string().contains("`A` and `B`"));

        // Left to itself it looks ahead to the periapsis.
        let motion = run_with(&binary(0.8), using(integrator), PERIOD_S);
        assert_eq!(motion.warnings(), []);
        let allowed = if integrator == Integrator::Leapfrog { 1e-3 } else { 1e-6 };
        assert!(miss(&binary(0.8), &motion.system()) < allowed, "{integrator:?}");
    }
}

#[test]
fn the_bits_do_not_depend_on_how_a_run_is_cut_up() {
    let mut stream = Stream::new(2, 0, "cuts");
    let solar = System::built_in("solar-system").unwrap();
    for (start, span_s) in [(solar, -JULIAN_YEAR_S), (cluster(1, 6, 3, 0.1), 20.0)] {
        for &integrator in Integrator::ALL {
            let mut motion = Motion::new(&start, using(integrator)).unwrap();
            let mut share = 0.0;
            while share < 1.0 {
                share += stream.uniform() * 0.05;
                let time_s = span_s * if share < 1.0 { share } else { 1.0 };
                while !motion.advance(time_s, 1 + stream.index(400) as u64, &OneThread).unwrap() {}
            }
            let whole = run_with(&start, using(integrator), span_s);
            assert_eq!(motion.system(), whole.system(), "{integrator:?}");
            assert_eq!((motion.steps(), motion.collisions()), (whole.steps(), whole.collisions()));
        }
    }
}

#[test]
fn a_run_that_is_stopped_has_the_bits_of_one_that_was_asked_for_that_time() {
    for (start, far_s) in [(binary(0.0), 1e9), (binary(0.5), -1e9)] {
        let mut motion = Motion::new(&start, Settings::default()).unwrap();
        for _ in 0..40 {
            assert_eq!(motion.advance(far_s, 7, &OneThread), Ok(false));
            assert_eq!(motion.system(), run(&start, motion.elapsed_s()).system());
        }
    }
}

#[test]
fn the_bits_do_not_depend_on_vectors_or_threads() {
    for (with_mass, particles) in [(3, 0), (9, 10), (17, 20), (130, 3), (450, 150)] {
        let mut start = cluster(3, with_mass, particles, 1e-4);
        start.bodies.iter_mut().step_by(7).for_each(|body| body.relativistic = true);
        let steps = if with_mass > 200 { 1 } else { 20 };
        let ends = InstructionSet::available().into_iter().zip([1, 2, 7, 3]).map(
            |(instructions, threads)| {
                let integrator = if with_mass > 100 {
                    Integrator::Leapfrog
                } else {
                    Integrator::QuinlanTremaine
                };
                let settings = Settings { integrator, step_s: Some(1e-3), instructions };
                let mut motion = Motion::new(&start, settings).unwrap();
                motion.advance(1e3, steps, &Threads(threads)).unwrap();
                motion.system().digest()
            },
        );
        let ends: Vec<_> = ends.collect();
        assert!(ends.iter().all(|&end| end == ends[0] && end != start.digest()), "{ends:?}");
    }
}

/// The browser test compares the page with the command line; this compares platforms.
#[test]
fn a_year_of_the_solar_system_has_the_pinned_digest() {
    let end = run(&System::built_in("solar-system").unwrap(), JULIAN_YEAR_S).system();
    assert_eq!(end.digest().to_string(), "7f03e7e52502d2fa");
}

#[test]
fn turning_round_retraces_the_way() {
    let start = System::built_in("solar-system").unwrap();
    let mut motion = run(&start, 2.0 * JULIAN_YEAR_S);
    assert_eq!(motion.advance(0.0, u64::MAX, &OneThread), Ok(true));
    assert!(miss(&start, &motion.system()) < 30.0, "{} m", miss(&start, &motion.system()));
}

#[test]
fn bodies_that_nothing_pulls_on_go_straight() {
    let lone = body("lone", 1.0, 1.0, [1.0, 0.0, 0.0], [0.0, 2.0, 0.0]);
    let dust = |name| body(name, 0.0, 1.0, [1.0, 0.0, 0.0], [0.0, 2.0, 0.0]);
    for start in [system([lone]), system([dust("a"), dust("b")])] {
        for &integrator in Integrator::ALL {
            let motion = run_with(&start, using(integrator), -3.0);
            let end = motion.system().bodies[0].position_m;
            assert!((end - Vec3::new(1.0, -6.0, 0.0)).length() < 1e-14, "{integrator:?}: {end:?}");
            assert_eq!((motion.energy_error(), motion.collisions()), (0.0, &[][..]));
        }
    }
}
