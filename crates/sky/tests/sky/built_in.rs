//! The built-in systems do what their descriptions say.

use downrange_math::OneThread;
use downrange_sky::{BuiltIn, DAY_S, Hierarchy, JULIAN_YEAR_S, Motion, Settings, System};

use crate::samples::assert_near;

const MANUAL: &str = include_str!("../../../../docs/sky.md");

fn start(name: &str) -> Motion {
    Motion::new(&System::built_in(name).unwrap(), Settings::default()).unwrap()
}

fn at(motion: &mut Motion, elapsed_s: f64) -> System {
    assert_eq!(motion.advance(elapsed_s, u64::MAX, &OneThread), Ok(true));
    assert_eq!(motion.warnings(), []);
    motion.system()
}

fn primary(system: &System, name: &str) -> Option<String> {
    let hierarchy = Hierarchy::of(system);
    hierarchy.orbit(system.find(name).unwrap()).map(|orbit| hierarchy.centre_name(orbit, system))
}

#[test]
fn periodic_systems_come_back() {
    for (name, period_s, within_m) in
        [("binary", 79.8 * JULIAN_YEAR_S, 1e3), ("figure-eight", 6.325_913_98 * 2.5e6, 1e5)]
    {
        let (first, last) = (System::built_in(name).unwrap(), at(&mut start(name), period_s));
        for (first, last) in first.bodies.iter().zip(last.bodies) {
            assert_near(last.position_m, first.position_m, within_m);
        }
    }
}

#[test]
fn the_triples_pair_is_stretched_and_let_go() {
    let mut motion = start("triple");
    let eccentricities = (1..=50).map(|decade| {
        let system = at(&mut motion, f64::from(decade) * 10.0 * JULIAN_YEAR_S);
        Hierarchy::of(&system).orbit(1).unwrap().conic().eccentricity()
    });
    assert!(eccentricities.skip_while(|&e| e < 0.75).any(|e| e < 0.2));
}

#[test]
fn the_rogue_planet_parts_the_earth_from_the_moon() {
    let system = at(&mut start("rogue-planet"), BuiltIn::named("rogue-planet").unwrap().span_s);
    let primaries = ["Earth", "Moon", "Rogue"].map(|name| primary(&system, name));
    assert_eq!(primaries, [Some("Sun".into()), Some("Sun".into()), None]);
}

#[test]
fn theia_strikes_after_four_months() {
    let mut motion = start("collision");
    at(&mut motion, 130.0 * DAY_S);
    let [hit] = motion.collisions() else { panic!("{:?}", motion.collisions()) };
    assert_eq!((&*hit.absorbed, (hit.elapsed_s / DAY_S).round()), ("Theia", 120.0));
}

#[test]
fn the_manual_has_every_system_and_its_examples_read() {
    for built_in in BuiltIn::ALL {
        assert!(MANUAL.contains(&format!("`{}`", built_in.name)), "{}", built_in.name);
    }
    let examples = ["```toml", "```csv"].iter().flat_map(|fence| MANUAL.split(fence).skip(1));
    let examples: Vec<&str> = examples.filter_map(|rest| rest.split("```").next()).collect();
    assert!(!examples.is_empty());
    for example in examples {
        System::read(example).unwrap();
    }
}
