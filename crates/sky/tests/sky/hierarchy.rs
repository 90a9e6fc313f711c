use downrange_sky::{Body, DAY_S, Hierarchy, JULIAN_YEAR_S, System};

use crate::rig::*;

fn centres(system: &System) -> Vec<String> {
    let hierarchy = Hierarchy::of(system);
    let centre = |body| hierarchy.orbit(body).map(|orbit| hierarchy.centre_name(orbit, system));
    (0..system.bodies.len()).map(|body| centre(body).unwrap_or_default()).collect()
}

/// On a circle about `centre`, whose GM is `mu`.
fn circling(name: &str, own_mu: f64, centre: &Body, mu: f64, distance: f64) -> Body {
    let mut body =
        body(name, own_mu, 0.0, [0.0, distance, 0.0], [-(mu / distance).sqrt(), 0.0, 0.0]);
    body.position_m = body.position_m + centre.position_m;
    body.velocity_m_s = body.velocity_m_s + centre.velocity_m_s;
    body
}

#[test]
fn the_solar_system_has_its_known_primaries_and_periods() {
    let start = System::built_in("solar-system").unwrap();
    let years = [
        0.2408,
        0.6152,
        1.0,
        27.32 * DAY_S / JULIAN_YEAR_S,
        1.8808,
        11.862,
        29.457,
        84.02,
        164.79,
        247.9,
    ];
    for system in [run(&start, 0.37 * JULIAN_YEAR_S).system(), start] {
        let (hierarchy, centres) = (Hierarchy::of(&system), centres(&system));
        assert_eq!(centres[0], "");
        for (body, years) in (1..).zip(years) {
            let (centre, allowed) = if body == 4 { ("Earth", 0.02) } else { ("Sun", 0.003) };
            assert_eq!(centres[body], centre);
            let found = hierarchy.orbit(body).unwrap().period_s() / JULIAN_YEAR_S;
            assert!((found / years - 1.0).abs() < allowed, "{found} against {years}");
        }
    }
}

#[test]
fn planets_of_a_binary_go_round_one_star_or_round_both() {
    for mu in [0.0, 1e-6] {
        let mut system = binary(0.0);
        system.bodies.push(circling("near", mu, &system.bodies[1], 0.5, 0.1));
        system.bodies.push(circling("far", mu, &Body::default(), 1.0, 5.0));
        system.bodies.push(circling("moon", 0.0, &system.bodies[2], mu, 1e-4));
        system.bodies.push(body("rogue", mu, 0.0, [0.0, 0.0, 5.0], [1.0, 0.0, 0.0]));
        let (both, moons) = ("barycentre of A and B", if mu > 0.0 { "near" } else { "B" });
        let found: Vec<String> =
            centres(&system).iter().map(|name| name.replace("B and A", "A and B")).collect();
        assert_eq!(found, [both, both, "B", both, moons, ""]);
        let period_s = Hierarchy::of(&system).orbit(3).unwrap().period_s();
        assert!((period_s / (125f64.sqrt() * PERIOD_S) - 1.0).abs() < 1e-4);
    }
}

#[test]
fn the_primary_changes_on_escape_and_on_capture() {
    let star = body("star", 1.0, 0.0, [0.0; 3], [0.0; 3]);
    let planet = circling("planet", 1e-3, &star, 1.0, 1.0);
    // Going the planet's way round at two thirds of the Hill radius, it cannot stay.
    let moon = circling("moon", 0.0, &planet, 1e-3, 0.048);
    let start = system([star, planet, moon]);
    assert_eq!(centres(&start)[2], "planet");
    let escaped = (1..20).map(|time| (time, run(&start, f64::from(time)).system()));
    let (time, escaped) = escaped.into_iter().find(|(_, now)| centres(now)[2] == "star").unwrap();
    assert_eq!(centres(&run(&escaped, -f64::from(time)).system())[2], "planet");
}

#[test]
fn a_thousand_planets_all_go_round_their_star() {
    let star = body("star", 1.0, 0.0, [0.0; 3], [0.0; 3]);
    let planets =
        (0..1000).map(|k| circling("planet", 1e-14, &star, 1.0, 1.0 + f64::from(k) * 0.01));
    let system = system(planets.chain([star.clone()]));
    assert!(centres(&system)[..1000].iter().all(|centre| centre == "star"));
}
