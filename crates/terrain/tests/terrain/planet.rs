//! The procedural planets.

use downrange_math::{Digest, Real, Vec3};
use downrange_terrain::{Recipe, Site, Style, Terrain, direction};

use crate::fixtures::*;

#[test]
fn the_ground_has_the_same_bits_everywhere() {
    fn shared<T: Send + Sync>(terrain: T) -> T {
        terrain
    }
    let digest = |terrain: Terrain| {
        directions(500).map(|up| terrain.elevation_m(up)).fold(Digest::new(), Digest::real)
    };
    assert_eq!(
        STYLES.map(|style| digest(shared(planet(style))).to_string()),
        ["1727eab7b7e2e582", "8d8818aa42bd8241"]
    );
    assert_ne!(
        digest(planet(Style::Mars)),
        digest(Terrain::new(Recipe::new(Style::Mars, 2)).unwrap())
    );
}

#[test]
fn famous_places_are_as_high_and_as_dark_as_they_should_be() {
    let (mars, moon) = (planet(Style::Mars), planet(Style::Moon));
    for (terrain, latitude_deg, longitude_deg, expected_m) in [
        (&mars, 17.5, 226.5, 20_000.0..22_000.0), // Olympus Mons
        (&mars, -42.0, 68.0, -8500.0..-6000.0),   // Hellas
        (&mars, -10.6, 288.0, -5500.0..-3000.0),  // Melas Chasma
        (&mars, -16.0, 284.0, 2500.0..6000.0),    // The plateau beside it
        (&moon, -53.0, 191.0, -9500.0..-4000.0),  // South Pole-Aitken
        (&moon, 17.0, 59.0, -4500.0..-3000.0),    // Crisium
    ] {
        let found_m = terrain.elevation_m(direction(latitude_deg, longitude_deg));
        assert!(expected_m.contains(&found_m), "{latitude_deg}, {longitude_deg}: {found_m}");
    }
    let green = |terrain: &Terrain, latitude, longitude| {
        f64::from(terrain.colour(direction(latitude, longitude), 5e4)[1])
    };
    assert!(
        green(&mars, 8.0, 69.0) < 0.7 * green(&mars, 20.0, 25.0),
        "Syrtis Major against Arabia"
    );
    assert!(green(&mars, 89.0, 0.0) > 200.0, "the north cap");
    assert!(
        green(&moon, 9.0, 31.0) < 0.7 * green(&moon, -15.0, 12.0),
        "Tranquillitatis against Descartes"
    );
}

#[test]
fn any_planet_stays_strictly_inside_its_bounds() {
    for style in STYLES {
        for (radius_m, roughness) in [
            (100.0, 1.0),
            (1e3, 4.0),
            (2e5, 0.0),
            (style.natural_radius_m(), 1.0),
            (7e7, 4.0),
            (1e9, 1.0),
        ] {
            let terrain =
                Terrain::new(Recipe { radius_m, roughness, ..Recipe::new(style, 3) }).unwrap();
            let [low_m, high_m] = terrain.elevation_bounds_m();
            assert!(low_m > -0.2 * radius_m);
            for up in directions(20_000) {
                let elevation_m = terrain.elevation_m(up);
                assert!(
                    low_m < elevation_m && elevation_m < high_m,
                    "{style:?} {radius_m}: {elevation_m}"
                );
            }
            for nonsense in [Vec3::ZERO, Vec3::new(f64::NAN, 0.0, f64::INFINITY)] {
                assert!(terrain.elevation_m(nonsense).is_finite());
            }
        }
    }
    assert!(Terrain::new(Recipe { radius_m: f64::NAN, ..Recipe::new(Style::Mars, 1) }).is_err());
}

#[test]
fn most_of_the_plains_are_gentle_enough_to_land_on() {
    for (style, plain) in
        [(Style::Mars, direction(45.0, 115.0)), (Style::Moon, direction(33.0, 340.0))]
    {
        let gentle = |terrain: &Terrain, spread: f64| {
            let places = directions(5000).map(|offset| (plain + offset * spread).unit());
            places.filter(|&up| slope_deg(terrain, up) < 10.0).count() as f64 / 5000.0
        };
        let (plains, everywhere) = (gentle(&planet(style), 0.15), gentle(&planet(style), 1e3));
        println!(
            "{style:?}: under 10 degrees on {plains} of the plains and {everywhere} of the planet"
        );
        assert!(plains > 0.9);
        let rough = Terrain::new(Recipe { roughness: 3.0, ..Recipe::new(style, 1) }).unwrap();
        assert!(gentle(&rough, 0.15) < plains - 0.1);
    }
}

/// A break in the ground shows as a step that does not shrink when the stride is halved.
#[test]
fn the_ground_is_continuous_and_never_sheer() {
    for terrain in STYLES.map(planet) {
        let mut ends = directions(6000);
        while let (Some(mut a), Some(offset)) = (ends.next(), ends.next()) {
            let mut b = a + offset * 2e-3;
            let bend_m = |a: Vec3, b: Vec3| {
                let [first, middle, last] = [a, (a + b) * 0.5, b].map(|up| terrain.elevation_m(up));
                (first + last - 2.0 * middle).abs()
            };
            for _ in 0..20 {
                let middle = (a + b) * 0.5;
                (a, b) =
                    if bend_m(a, middle) > bend_m(middle, b) { (a, middle) } else { (middle, b) };
            }
            assert!(bend_m(a, b) < 0.005, "a break at {a:?}");
            assert!(slope_deg(&terrain, a.unit()) < 75.0, "a sheer face at {a:?}");
        }
    }
}

#[test]
fn a_landing_site_is_nearly_level_and_leaves_the_rest_alone() {
    for style in STYLES {
        let natural = planet(style);
        let mut steepest_deg = 0.0;
        for centre in directions(30) {
            let site = Some(Site { direction: centre, radius_m: 300.0 });
            let terrain = Terrain::new(Recipe { site, ..Recipe::new(style, 1) }).unwrap();
            let step = |offset: Vec3, metres: f64| {
                (centre + offset * (metres / terrain.radius_m())).unit()
            };
            for offset in directions(200) {
                steepest_deg = slope_deg(&terrain, step(offset, 298.0)).at_least(steepest_deg);
                let outside = step(offset.across(centre).unit(), 751.0);
                assert_eq!(terrain.elevation_m(outside), natural.elevation_m(outside));
            }
        }
        assert!(steepest_deg < 5.0, "{steepest_deg}");
    }
}

#[test]
fn a_coarse_sample_differs_by_much_less_than_its_scale() {
    for terrain in STYLES.map(planet) {
        for scale_m in [10.0, 1e3, 3e4] {
            let error_m =
                |up| (terrain.elevation_to_scale_m(up, scale_m) - terrain.elevation_m(up)).abs();
            assert!(directions(1000).map(error_m).sum::<f64>() / 1000.0 < 0.05 * scale_m);
        }
    }
}
