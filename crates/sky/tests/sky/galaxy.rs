//! The galaxy, and how bodies turn.

use downrange_math::{Vec3, acos, sin_cos_degrees};
use downrange_sky::{Disc, Galaxy, LIGHT_YEAR_M, Spin, System, read_date};

fn galaxy() -> Galaxy {
    Galaxy::around(System::built_in("solar-system").unwrap())
}

fn direction(around_deg: f64, up_deg: f64) -> Vec3 {
    let ((sin, cos), (up, level)) = (sin_cos_degrees(around_deg), sin_cos_degrees(up_deg));
    Vec3::new(level * cos, level * sin, up)
}

fn apart_deg(a: Vec3, b: Vec3) -> f64 {
    acos(a.unit().dot(b.unit()).clamp(-1.0, 1.0)).to_degrees()
}

#[test]
fn from_home_the_centre_is_in_sagittarius_and_sirius_has_its_galactic_coordinates() {
    let home = &galaxy().systems[0];
    let to_centre = home.turn.inverse().direct(-home.position_m);
    assert!(apart_deg(to_centre, direction(266.417, -29.008)) < 0.2);
    let sirius = home.turn.direct(direction(101.287, -16.716));
    assert!(apart_deg(sirius, direction(227.230, -8.890)) < 0.01);
}

#[test]
fn systems_are_sound_and_apart_and_have_names_of_their_own() {
    let Galaxy { systems } = galaxy();
    for (number, one) in systems.iter().enumerate() {
        one.system.check().unwrap();
        for other in &systems[..number] {
            assert_ne!(one.system.name, other.system.name);
            assert!((one.position_m - other.position_m).length() > 0.5 * LIGHT_YEAR_M);
        }
    }
    assert_eq!(System::built_in("galaxy").unwrap().bodies.len(), 1 + systems.len());
}

#[test]
fn a_cell_has_the_same_stars_each_time_and_the_disc_has_more_than_the_halo() {
    let side_m = 1000.0 * LIGHT_YEAR_M;
    let stars = |index| Disc::default().stars_of_cell(index, side_m);
    assert_eq!(stars([-27, 0, 0]), stars([-27, 0, 0]));
    assert_ne!(stars([-27, 0, 0]), stars([-27, 1, 0]));
    assert!(stars([-27, 0, 0]).len() > 20 * stars([-27, 0, 6]).len().max(1));
    assert!(stars([-70, 0, 0]).is_empty());
}

#[test]
fn the_sun_stands_over_the_known_places_at_the_start_of_2000() {
    let system = System::built_in("solar-system").unwrap();
    let towards = |from: &str, to: &str| {
        let place = |name| system.bodies[system.find(name).unwrap()].position_m;
        Spin::of(from).unwrap().at(0.0).inverse().direct(place(to) - place(from))
    };
    // At noon in Greenwich, 3.3 minutes before the Sun gets there, ten days after the solstice.
    assert!(apart_deg(towards("Earth", "Sun"), direction(0.8, -23.0)) < 0.5);
    // The Moon keeps its face to us, but for its libration.
    assert!(apart_deg(towards("Moon", "Earth"), direction(0.0, 0.0)) < 10.0);
    // It was five days after the southern solstice, and Mars is tilted by 25.2 degrees.
    assert!((apart_deg(towards("Mars", "Sun"), direction(0.0, 90.0)) - 115.1).abs() < 0.2);
}

#[test]
fn mars_turns_once_in_its_sidereal_day() {
    let (mars, start_s) = (Spin::of("MARS").unwrap(), read_date("2030-01-01").unwrap());
    let meridian = |after_s| mars.at(start_s + after_s).direct(direction(0.0, 0.0));
    assert!(apart_deg(meridian(0.0), meridian(88_642.66)) < 0.001);
    assert!((apart_deg(meridian(0.0), meridian(88_642.66 / 4.0)) - 90.0).abs() < 0.001);
}
