//! Outlines, against the closed forms of the cubic B-spline and searches by brute force.

use std::f64::consts::TAU;

use downrange_math::{Digest, Real, Stream, Vec3, atan2, sin_cos_degrees, sin_cos_turns};
use downrange_terrain::{ControlPoint, Curve, Outline, OutlineFault};

/// Vertices for each control point.
const SPAN: usize = 32;

fn polar(radius_m: f64, turns: f64) -> Vec3 {
    let (sin, cos) = sin_cos_turns(turns);
    Vec3::new(cos, sin, 0.0) * radius_m
}

fn points(places: &[[f64; 2]], hardness: f64) -> Vec<ControlPoint> {
    places.iter().map(|&[x_m, y_m]| ControlPoint { x_m, y_m, hardness, pad_m: 0.0 }).collect()
}

fn square(hardness: f64) -> Vec<ControlPoint> {
    points(&[[100.0, -100.0], [100.0, 100.0], [-100.0, 100.0], [-100.0, -100.0]], hardness)
}

fn sides(ring: &[Vec3]) -> impl Iterator<Item = (Vec3, Vec3)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

fn windings(ring: &[Vec3], about: Vec3) -> f64 {
    let angle =
        |(a, b): (Vec3, Vec3)| atan2((a - about).cross(b - about).z, (a - about).dot(b - about));
    (sides(ring).map(angle).sum::<f64>() / TAU).round()
}

fn crosses_itself(ring: &[Vec3]) -> bool {
    let all: Vec<_> = sides(ring).collect();
    let meet = |(a, b): (Vec3, Vec3), (c, d): (Vec3, Vec3)| {
        let shares = [(c - a).cross(d - c).z, (c - a).cross(b - a).z];
        shares.iter().all(|share| (1e-9..1.0 - 1e-9).contains(&(share / (b - a).cross(d - c).z)))
    };
    (0..all.len()).any(|i| (i + 2..all.len()).any(|j| meet(all[i], all[j])))
}

#[test]
fn soft_points_give_the_cubic_b_spline() {
    let drawn =
        points(&[[90.0, 5.0], [40.0, 70.0], [-60.0, 120.0], [-80.0, -30.0], [10.0, -95.0]], 0.0);
    let outline = Outline::new(&drawn).unwrap();
    assert_eq!(outline.vertices_m().len(), SPAN * drawn.len());
    for (index, &vertex) in outline.vertices_m().iter().enumerate() {
        let t = (index % SPAN) as f64 / SPAN as f64;
        let [a, b, c, d] = [4, 0, 1, 2].map(|by| drawn[(index / SPAN + by) % 5].at_m());
        let (s, inner) = (1.0 - t, |t: f64| 3.0 * t * t * t - 6.0 * t * t + 4.0);
        let limit = (a * (s * s * s) + b * inner(t) + c * inner(s) + d * (t * t * t)) * (1.0 / 6.0);
        // A polygon with spacing h lies off the limit by exactly h^2 / 6 of its second derivative.
        let curving = (a + c - b * 2.0) * s + (b + d - c * 2.0) * t;
        assert!((vertex - limit + curving * (1.0 / 6144.0)).length() < 1e-11, "{index}");
    }
}

#[test]
fn each_step_of_hardness_halves_the_rounding_and_fractions_blend() {
    let rounding_m = |hardness| 100.0 - Outline::new(&square(hardness)).unwrap().vertices_m()[0].x;
    for steps in 0..=5 {
        // The sides are halved while it is sharp. Each later step moves it a quarter as far.
        let side_m = 200.0 / f64::from(1 << steps);
        let expected_m = side_m / 6.0 * (1.0 - 1.0 / f64::from(1 << (2 * (5 - steps))));
        assert!((rounding_m(f64::from(steps)) - expected_m).abs() < 1e-12, "{steps}");
    }
    assert!((rounding_m(1.25) - 0.75 * rounding_m(1.0) - 0.25 * rounding_m(2.0)).abs() < 1e-12);
}

#[test]
fn clearance_is_the_distance_to_the_nearest_side_and_negative_inside() {
    for seed in 0..8 {
        let (outline, mut draws) = (Outline::from_seed(seed, 100.0), Stream::new(seed, 0, "test"));
        let ring = outline.vertices_m();
        for _ in 0..300 {
            let away_m = [0.01, 1.0, 20.0, 500.0][draws.index(4)] * draws.uniform();
            // Corners are where the sign is hardest to tell.
            let at = ring[SPAN * draws.index(ring.len() / SPAN)] + polar(away_m, draws.uniform());
            let to_side = |(a, b): (Vec3, Vec3)| {
                let share = ((at - a).dot(b - a) / (b - a).length_squared()).clamp(0.0, 1.0);
                (at - a - (b - a) * share).length()
            };
            let distance_m = sides(ring).map(to_side).fold(f64::INFINITY, Real::at_most);
            let expected_m = distance_m * (1.0 - 2.0 * windings(ring, at));
            assert!((outline.clearance_m(at) - expected_m).abs() < 1e-9, "{seed}: {at:?}");
        }
    }
}

#[test]
fn rays_and_normals_on_a_square_are_as_geometry_says() {
    let outline = Outline::new(&square(5.0)).unwrap();
    assert_eq!(outline.radius_bounds_m(), [100.0, 20_000.0.sqrt()]);
    for degrees in [-45.0, -20.0, 0.0, 33.0] {
        let (up, cos) = (polar(1.0, degrees / 360.0), sin_cos_degrees(degrees).1);
        assert!((outline.radius_m(up) - 100.0 / cos).abs() < 1e-9, "{degrees}");
    }
    let (up, cos) = (polar(1.0, 20.0 / 360.0), sin_cos_degrees(20.0).1);
    assert!((outline.radius_at_clearance_m(up, 7.0) - 107.0 / cos).abs() < 1e-9);
    assert_eq!(outline.normal(up * 130.0), Vec3::new(1.0, 0.0, 0.0));

    let north = Vec3::new(120.0, 0.0, 50.0);
    assert!((outline.clearance_m(north) - 30.0).abs() < 1e-12);
    assert!((outline.normal(north) - north.unit()).length() < 1e-12);
    assert_eq!(outline.clearance_m(Vec3::new(0.0, 0.0, -130.0)), 30.0);
}

#[test]
fn a_drawing_is_refused_just_when_it_crosses_itself_or_misses_the_centre() {
    let mut counts = [0; 3];
    for number in 0..300 {
        let mut draws = Stream::new(2, number, "test");
        let point = |index| {
            let turns = (f64::from(index) + draws.between(-1.2, 1.2)) / 6.0;
            let at = polar(draws.between(10.0, 100.0), turns);
            let hardness = draws.between(0.0, 4.0);
            ControlPoint { x_m: at.x + 20.0, y_m: at.y, hardness, pad_m: 0.0 }
        };
        let drawn: Vec<_> = (0..6).map(point).collect();
        let ring = Curve::new(&drawn).unwrap().vertices_m;
        let expected = match crosses_itself(&ring) {
            true => 2,
            false => usize::from(windings(&ring, Vec3::ZERO) == 0.0),
        };
        let found = match Outline::new(&drawn) {
            Ok(_) => 0,
            Err(OutlineFault::CentreOutside) => 1,
            Err(_) => 2,
        };
        assert_eq!(found, expected, "{number}");
        counts[found] += 1;
    }
    assert!(counts.iter().all(|&count| count > 20), "{counts:?}");
}

#[test]
fn a_drawing_gives_the_same_ground_either_way_round() {
    let outline = Outline::from_seed(3, 100.0);
    let reversed: Vec<_> = outline.points().iter().copied().rev().collect();
    assert_eq!(Outline::new(&reversed).unwrap().vertices_m(), outline.vertices_m());
}

#[test]
fn a_new_point_goes_between_the_two_that_shape_its_stretch() {
    let mut drawn = square(5.0);
    drawn.insert(1, ControlPoint { x_m: 100.0, y_m: 0.0, hardness: 0.0, pad_m: 40.0 });
    let reversed: Vec<_> = drawn.iter().copied().rev().collect();
    for (x, y, index) in [(101.0, -70.0, 1), (101.0, -9.0, 1), (101.0, 9.0, 2), (0.0, 101.0, 3)] {
        let insertion = |drawn| Curve::new(drawn).unwrap().insertion(Vec3::new(x, y, 0.0));
        assert_eq!((insertion(&drawn).1, insertion(&reversed).1), (index, 5 - index), "{x} {y}");
        assert!(((insertion(&drawn).0 - Vec3::new(x, y, 0.0)).length() - 1.0).abs() < 1e-12);
    }
}

#[test]
fn every_seeded_world_has_level_pads_gentle_ground_and_an_overhang_to_land_under() {
    for seed in 0..300 {
        let radius_m = [10.0, 100.0, 3.4e6][seed as usize % 3];
        let outline = Outline::from_seed(seed, radius_m);
        assert!(seed >= 6 || !crosses_itself(outline.vertices_m()), "{seed}");
        assert!((2..=3).contains(&outline.pads().len()), "{seed}");
        for pad in outline.pads() {
            let ([from, to], up) = (pad.ends_m, pad.middle_m.unit());
            for share in [0.1, 0.5, 0.9] {
                let at = from + (to - from) * share;
                assert!((outline.radius_m(at) - at.length()).abs() < 1e-9 * radius_m, "{seed}");
                assert!(
                    (outline.normal(at + up * (0.01 * radius_m)) - up).length() < 1e-9,
                    "{seed}"
                );
            }
        }
        let gentle =
            Curve::new(outline.points()).unwrap().gentle_stretches(sin_cos_degrees(30.0).1);
        let (mut open_turns, mut has_shelter) = (0.0, false);
        for side in gentle.iter().flat_map(|stretch| stretch.windows(2)) {
            let above = side[0] + side[0].unit() * (0.04 * radius_m);
            if outline.radius_m(above) < above.length() {
                open_turns += side[0].unit().cross(side[1].unit()).z / TAU;
            } else {
                has_shelter |= outline.clearance_m(above) > 0.03 * radius_m;
            }
        }
        assert!(open_turns > 0.65 && has_shelter, "{seed}: {open_turns}");
    }
}

/// Scenarios, recordings and links hold only the seed.
#[test]
fn seeds_keep_their_worlds() {
    let worlds = (0..20).map(|seed| Outline::from_seed(seed, 100.0));
    let reals = worlds.flat_map(|world| world.vertices_m().to_vec()).flat_map(|at| [at.x, at.y]);
    assert_eq!(reals.fold(Digest::new(), Digest::real).to_string(), "191bff346779f368");
}
