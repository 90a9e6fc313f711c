//! Small systems whose motion is known, in units where that is simplest.

use std::f64::consts::TAU;

use downrange_math::{Host, OneThread, Stream, Vec3};
use downrange_sky::{Body, Integrator, Motion, Settings, System};

/// The period of [`binary`].
pub const PERIOD_S: f64 = TAU;

pub fn body(name: &str, mu: f64, radius: f64, position: [f64; 3], velocity: [f64; 3]) -> Body {
    Body::new(name, mu, radius, position.into(), velocity.into())
}

pub fn system(bodies: impl IntoIterator<Item = Body>) -> System {
    System { bodies: bodies.into_iter().collect(), ..System::default() }
}

/// Equal masses with a = 1 and GM = 1 in all, at apoapsis.
pub fn binary(eccentricity: f64) -> System {
    let (x, v) = (1.0 + eccentricity, ((1.0 - eccentricity) / (1.0 + eccentricity)).sqrt());
    let star = |name, half: f64| body(name, 0.5, 0.0, [half * x, 0.0, 0.0], [0.0, half * v, 0.0]);
    system([star("A", 0.5), star("B", -0.5)])
}

pub fn normal(stream: &mut Stream) -> Vec3 {
    Vec3::new(stream.normal(), stream.normal(), stream.normal())
}

/// A ball of like masses, with particles mixed in.
pub fn cluster(seed: u64, with_mass: usize, particles: usize, radius: f64) -> System {
    let mut stream = Stream::new(seed, 0, "cluster");
    let mut bodies = Vec::new();
    for number in 0..with_mass + particles {
        let mu = if number < with_mass { stream.between(0.5, 1.5) / with_mass as f64 } else { 0.0 };
        let (position, velocity) = (normal(&mut stream), normal(&mut stream) * 0.3);
        let body = Body::new(&format!("b{number}"), mu, radius, position, velocity);
        bodies.insert(stream.index(number + 1), body);
    }
    system(bodies)
}

pub fn using(integrator: Integrator) -> Settings {
    Settings { integrator, ..Settings::default() }
}

pub fn run_with(system: &System, settings: Settings, span_s: f64) -> Motion {
    let mut motion = Motion::new(system, settings).unwrap();
    assert_eq!(motion.advance(span_s, 10_000_000, &OneThread), Ok(true));
    motion
}

pub fn run(system: &System, span_s: f64) -> Motion {
    run_with(system, Settings::default(), span_s)
}

/// The greatest distance between the places of a body in the two.
pub fn miss(a: &System, b: &System) -> f64 {
    assert_eq!(a.bodies.len(), b.bodies.len());
    let misses =
        a.bodies.iter().zip(&b.bodies).map(|(a, b)| (a.position_m - b.position_m).length());
    misses.max_by(f64::total_cmp).unwrap()
}

pub struct Threads(pub usize);

impl Host for Threads {
    fn on_every_thread(&self, work: &(dyn Fn() + Sync)) {
        std::thread::scope(|scope| (0..self.0).for_each(|_| _ = scope.spawn(work)));
    }
}
