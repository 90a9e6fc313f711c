//! Flat ground, against planes and against grids whose heights are known everywhere.

use downrange_math::Stream;
use downrange_terrain::flat::{Heightfield, Window};
use downrange_terrain::{Bounds, ElevationGrid};

#[test]
fn a_plane_comes_back_with_its_slope_and_is_level_beyond_the_edges() {
    let plane = |x_m: f64, y_m: f64| 7.0 + 0.25 * x_m - 0.5 * y_m;
    let field = Heightfield::from_fn([9, 5], 8.0, plane).unwrap();
    let mut stream = Stream::new(1, 0, "points");
    for _ in 0..500 {
        let (x_m, y_m) = (stream.between(-20.0, 90.0), stream.between(-20.0, 60.0));
        let expected_m = plane(x_m.clamp(0.0, 64.0), y_m.clamp(0.0, 32.0));
        assert!((field.height_m(x_m, y_m) - expected_m).abs() < 1e-9);
        assert_eq!(field.slope(x_m, y_m), [0.25, -0.5]);
    }
    assert_eq!(field.height_m(f64::NAN, f64::INFINITY), plane(0.0, 32.0));
}

#[test]
fn cells_fold_on_the_diagonal_from_south_west_to_north_east() {
    let field = Heightfield::new(2, [1.0; 2], vec![4.0, 0.0, 0.0, 4.0]).unwrap();
    assert_eq!([field.height_m(0.5, 0.5), field.height_m(0.75, 0.25)], [4.0, 2.0]);
}

#[test]
fn no_ground_in_a_rectangle_is_above_its_highest_and_levelling_covers_it() {
    let mut stream = Stream::new(2, 0, "rectangles");
    for _ in 0..50 {
        let mut field = Heightfield::from_fn([12, 12], 10.0, |_, _| stream.normal()).unwrap();
        let from_m = [(); 2].map(|()| stream.between(-20.0, 120.0));
        let to_m = from_m.map(|from_m| from_m + stream.between(0.0, 30.0));
        let places = [(); 40].map(|()| [0, 1].map(|i| stream.between(from_m[i], to_m[i])));
        let highest_m = field.highest_m(from_m, to_m);
        assert!(places.iter().all(|&[x_m, y_m]| field.height_m(x_m, y_m) <= highest_m + 1e-9));
        field.reshape(from_m, to_m, |_, _, _| 9.0);
        assert!(places.iter().all(|&[x_m, y_m]| field.height_m(x_m, y_m) == 9.0));
    }
}

#[test]
fn a_window_faces_north_fills_voids_and_must_lie_in_the_grid() {
    // 10 m a row northwards and 1 m a column eastwards, in cells of 0.01 degrees.
    let mut heights_m: Vec<_> = (0..10_000).map(|i| (i % 100 - i / 100 * 10) as f32).collect();
    heights_m[4_747] = f32::NAN;
    let bounds = Bounds { north_deg: 60.5, south_deg: 59.5, west_deg: -0.5, east_deg: 0.5 };
    let grid = ElevationGrid::new(100, heights_m, bounds).unwrap();
    let planet_radius_m = 1e5 / 1f64.to_radians();
    let window =
        Window { latitude_deg: 60.0, longitude_deg: 0.0, planet_radius_m, side_m: 8e3, points: 33 };
    let whole = Heightfield::from_grid(&grid, planet_radius_m).unwrap();
    let part = Heightfield::from_window(&grid, window).unwrap();
    for [east, north] in [whole.slope(9e3, 9e3), part.slope(4.1e3, 1e3)] {
        assert!((east - 0.002).abs() < 1e-4 && (north - 0.01).abs() < 1e-4, "{east} {north}");
    }
    let error = Heightfield::from_window(&grid, Window { side_m: 6e4, ..window }).unwrap_err();
    assert!(error.contains("outside the file's"), "{error}");
}
