//! Many particles take many steps at once, which must change nothing.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use downrange_math::{Host, OneThread, Stream};
use downrange_sky::{Integrator, Motion, Settings, System};

use crate::rig::*;

/// Too few for a glide.
const FEW_STEPS: u64 = 7;

/// A star, a planet at 1, and dust on circles from 2 to 3.
fn belt(seed: u64) -> System {
    let mut stream = Stream::new(seed, 0, "belt");
    let dust = (0..520).map(|number| {
        let (r, way) = (stream.between(2.0, 3.0), normal(&mut stream));
        let level = (way.x * way.x + way.y * way.y).sqrt();
        let (x, y, v) = (way.x / level, way.y / level, 1.0 / r.sqrt());
        body(&format!("d{number}"), 0.0, 0.0, [r * x, r * y, 0.0], [-v * y, v * x, 0.0])
    });
    let star = body("star", 1.0, 0.05, [0.0; 3], [0.0; 3]);
    let planet = body("planet", 1e-5, 1e-3, [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]);
    system([star, planet].into_iter().chain(dust))
}

/// It counts glides, since single steps of so few pairs use no threads.
struct Counting {
    glides: AtomicU64,
    cancel_from: u64,
}

impl Host for Counting {
    fn on_every_thread(&self, work: &(dyn Fn() + Sync)) {
        self.glides.fetch_add(1, Relaxed);
        Threads(3).on_every_thread(work);
    }

    fn cancelled(&self) -> bool {
        self.glides.load(Relaxed) >= self.cancel_from
    }
}

fn assert_glides_as_it_steps(start: &System, settings: Settings, span_s: f64) -> Motion {
    let mut stepped = Motion::new(start, settings).unwrap();
    let mut glided = stepped.clone();
    while !stepped.advance(span_s, FEW_STEPS, &OneThread).unwrap() {}
    let host = Counting { glides: 0.into(), cancel_from: 3 };
    assert_eq!(glided.advance(span_s, u64::MAX, &host), Ok(false), "it never glided");
    assert_eq!(glided.advance(span_s, u64::MAX, &Threads(2)), Ok(true));
    assert_eq!(glided.system().digest(), stepped.system().digest());
    assert_eq!((glided.steps(), glided.collisions()), (stepped.steps(), stepped.collisions()));
    assert_eq!(glided.warnings(), stepped.warnings());
    glided
}

#[test]
fn a_calm_belt_has_the_bits_of_single_steps_in_either_direction() {
    for span_s in [60.0, -60.0] {
        let end = assert_glides_as_it_steps(&belt(1), Settings::default(), span_s);
        assert_eq!(end.integrator(), Integrator::QuinlanTremaine);
    }
}

#[test]
fn a_comet_among_the_dust_is_noticed_at_the_same_step() {
    let forced = Settings { step_s: Some(0.05), ..using(Integrator::Stormer) };
    // The first two fall into the star, and the others pass it.
    for (seed, aside, settings, collisions) in [
        (2, 0.0, Settings::default(), 1),
        (3, 0.1, Settings::default(), 1),
        (4, 0.8, Settings::default(), 0),
        (5, 1.5, forced, 0),
    ] {
        let mut start = belt(seed);
        let comet = body("comet", 0.0, 0.0, [aside, 0.0, 45.0], [0.0, 0.0, -1.0]);
        start.bodies.insert(100 * seed as usize, comet);
        let end = assert_glides_as_it_steps(&start, settings, 50.0);
        assert_eq!(end.collisions().len(), collisions, "{aside}");
    }
}

#[test]
fn a_slow_touch_is_caught_though_nothing_else_changes() {
    let mut start = belt(6);
    start.bodies.push(body("cloud", 1e-9, 2.0, [1000.0, 0.0, 0.0], [0.0; 3]));
    // After this graze, the pairs are looked at before every step.
    start.bodies.push(body("near", 0.0, 0.0, [1003.9, 0.0, 8.0], [0.0, 0.0, -1.0]));
    start.bodies.push(body("late", 0.0, 0.0, [1001.9, 0.0, 30.0], [0.0, 0.0, -1.0]));
    let forced = Settings { step_s: Some(0.05), ..using(Integrator::QuinlanTremaine) };
    assert_eq!(assert_glides_as_it_steps(&start, forced, 40.0).collisions().len(), 1);
}

#[test]
fn a_fixed_step_that_becomes_too_long_for_one_particle_says_so() {
    let mut start = belt(7);
    start.bodies.push(body("pebble", 1e-15, 0.0, [1000.0, 0.0, 0.0], [0.0; 3]));
    start.bodies.push(body("comet", 0.0, 0.0, [1000.1, 0.0, 20.0], [0.0, 0.0, -5.0]));
    let forced = Settings { step_s: Some(0.01), ..using(Integrator::QuinlanTremaine) };
    let warnings = assert_glides_as_it_steps(&start, forced, 6.0).warnings();
    assert!(warnings[0].to_string().contains("`comet`"), "{warnings:?}");
}
