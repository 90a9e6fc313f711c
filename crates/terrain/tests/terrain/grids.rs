//! Grids and colour maps as part of a planet.

use std::sync::Arc;

use downrange_math::{Real, Vec3};
use downrange_terrain::{Bounds, ColourMap, ElevationGrid, Recipe, Style, Terrain, direction};

use crate::fixtures::*;

fn tilt_m(up: Vec3) -> f64 {
    3000.0 * up.x - 2000.0 * up.y + 1000.0 * up.z
}

fn tilted(width: usize, height: usize, bounds: Bounds) -> ElevationGrid {
    let at = |index: usize| {
        let down = ((index / width) as f64 + 0.5) / height as f64;
        let across = ((index % width) as f64 + 0.5) / width as f64;
        let latitude_deg = bounds.north_deg + down * (bounds.south_deg - bounds.north_deg);
        tilt_m(direction(
            latitude_deg,
            bounds.west_deg + across * (bounds.east_deg - bounds.west_deg),
        )) as f32
    };
    ElevationGrid::new(width, (0..width * height).map(at).collect(), bounds).unwrap()
}

fn on_mars(grid: ElevationGrid, roughness: f64) -> Terrain {
    Terrain::new(Recipe { grid: Some(Arc::new(grid)), roughness, ..Recipe::new(Style::Mars, 1) })
        .unwrap()
}

#[test]
fn a_global_grid_is_right_at_the_seam_and_the_poles() {
    let on_nodes = Bounds { north_deg: 90.5, south_deg: -90.5, west_deg: -180.5, east_deg: 180.5 };
    for grid in [tilted(360, 180, Bounds::global(0.0)), tilted(361, 181, on_nodes)] {
        let error_m = |up| (grid.elevation_m(up).unwrap() - tilt_m(up)).abs();
        for longitude_deg in [-0.3, 0.0, 0.2, 77.0, 179.9, 180.0, 180.4] {
            assert!(error_m(direction(33.3, longitude_deg)) < 0.01);
            for pole_deg in [-90.0, 90.0] {
                assert!(error_m(direction(pole_deg * 0.999_999_9, longitude_deg)) < 0.1);
                assert!(error_m(direction(pole_deg * 0.996, longitude_deg)) < 15.0);
            }
        }
    }
}

#[test]
fn detail_is_added_only_below_the_grids_resolution() {
    let grid = tilted(1440, 720, Bounds::global(0.0));
    let (plain, rough) = (on_mars(grid.clone(), 0.0), on_mars(grid.clone(), 1.0));
    let mut added_m = 0.0;
    for up in directions(1000) {
        let grid_m = grid.elevation_m(up).unwrap();
        assert!((plain.elevation_m(up) - grid_m).abs() < 1e-6);
        assert!((rough.elevation_to_scale_m(up, 60e3) - grid_m).abs() < 60.0);
        added_m += (rough.elevation_m(up) - grid_m).abs() / 1000.0;
    }
    assert!((20.0..300.0).contains(&added_m), "{added_m}");
}

#[test]
fn a_regional_grid_blends_into_the_planet() {
    let bounds = Bounds { north_deg: 41.0, south_deg: 40.0, west_deg: 359.5, east_deg: 360.5 };
    let terrain = on_mars(tilted(100, 100, bounds), 1.0);
    let (inside, outside) = (direction(40.5, 0.0), direction(40.5, 1.1));
    assert!((terrain.elevation_m(inside) - tilt_m(inside)).abs() < 150.0);
    assert_eq!(terrain.elevation_m(outside), planet(Style::Mars).elevation_m(outside));
    let at =
        |i: u32| terrain.elevation_m(direction(40.5 + 4e-5 * f64::from(i), 5e-5 * f64::from(i)));
    let greatest_step_m = (0..30_000).map(|i| (at(i + 1) - at(i)).abs()).fold(0.0, f64::at_least);
    assert!(greatest_step_m < 4.0, "{greatest_step_m}");
}

#[test]
fn a_colour_map_is_placed_by_its_centre_longitude() {
    let pixel = |i: usize| if i % 64 < 32 { [200, 20, 20] } else { [20, 20, 200] };
    let rgb: Vec<u8> = (0..64 * 32).flat_map(pixel).collect();
    for (centre_deg, red_deg) in [(0.0, -90.0), (180.0, 90.0)] {
        let map = ColourMap::new("map.jpg", [64, 32], &rgb, centre_deg).unwrap();
        let terrain =
            Terrain::new(Recipe { colours: Some(Arc::new(map)), ..Recipe::new(Style::Moon, 1) });
        let [red, _, blue] = terrain.unwrap().colour(direction(10.0, red_deg), 1e4);
        assert!(red > 150 && blue < 30);
    }
    assert!(
        ColourMap::new("map.jpg", [64, 32], &rgb[1..], 0.0)
            .unwrap_err()
            .to_string()
            .contains("map.jpg")
    );
    assert!(ColourMap::new("map.jpg", [32, 64], &rgb, 0.0).is_err());
}
