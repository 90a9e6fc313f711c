//! The camera, against the formulas that its documentation gives to contestants.

use std::sync::Arc;

use downrange_arena::camera::{Camera, Scenery, team_colour};
use downrange_arena::map::SIZE_M;
use downrange_arena::{Game, Map, MapFile, Placement, Settings};
use downrange_math::{Stream, Vec3, cos, sin, tan};
use downrange_terrain::flat::Heightfield;

const MAP: &str = r#"{
    "pads": [{ "x_m": 1000, "y_m": 1000, "fuel": true }, { "x_m": 2000, "y_m": 1000 }],
    "objects": [
        { "kind": "light", "x_m": 8000, "y_m": 9000, "width_m": 2, "height_m": 150, "colour": [255, 0, 255] }
    ]
}"#;

fn plain() -> (Game, Scenery) {
    let ground = Heightfield::from_fn([33, 33], SIZE_M / 32.0, |_, _| 10.0).unwrap();
    let map = Map::on_ground(&MapFile::read(MAP.as_bytes()).unwrap(), Arc::new(ground)).unwrap();
    let scenery = Scenery::new(&map);
    (Game::new(Arc::new(map), Settings { teams: 2, ..Settings::default() }).unwrap(), scenery)
}

/// The centres of the pixels in craft 0's picture that pass a test.
fn find(game: &Game, scenery: &Scenery, test: impl Fn([u8; 3]) -> bool) -> Vec<[f64; 2]> {
    let mut camera = Camera::new(320, 240);
    let pixels = camera.draw(scenery, &game.snapshot(), 0).unwrap().rgb().as_chunks().0;
    let found = (0..pixels.len()).filter(|&index| test(pixels[index]));
    found.map(|index| [index % 320, index / 320].map(|whole| whole as f64 + 0.5)).collect()
}

#[test]
fn the_documented_ray_through_a_lights_pixel_meets_the_light() {
    let ((mut game, scenery), mut stream) = (plain(), Stream::new(1, 0, "attitudes"));
    let turn = |a: f64, b: f64, deg: f64| {
        let (sin, cos) = (sin(deg.to_radians()), cos(deg.to_radians()));
        (a * cos - b * sin, a * sin + b * cos)
    };
    for south_m in [100.0, 200.0, 1000.0, 3000.0, 8000.0] {
        let [heading_deg, pitch_deg, roll_deg] = [(); 3].map(|()| stream.between(-12.0, 12.0));
        let hull_m = [8000.0, 9000.0 - south_m, 170.0];
        game.place(0, &Placement { heading_deg, pitch_deg, roll_deg, ..Placement::at(hull_m) });
        let lamp = find(&game, &scenery, |pixel| pixel == [255, 0, 255]);
        let [x, y] = [0, 1].map(|k| lamp.iter().map(|at| at[k]).sum::<f64>() / lamp.len() as f64);

        let to_world = |forward: f64, right: f64, down: f64| {
            let (right, down) = turn(right, down, roll_deg);
            let (down, forward) = turn(down, forward, pitch_deg);
            let (north, east) = turn(forward, right, heading_deg);
            Vec3::new(east, north, -down)
        };
        let focal_px = 160.0 / tan(40f64.to_radians());
        let (down, forward) = turn(y - 120.0, focal_px, -10.0);
        let away_m =
            Vec3::new(8000.0, 9000.0, 160.0) - Vec3::from(hull_m) - to_world(4.5, 0.0, 0.4);
        let miss_px =
            (to_world(forward, x - 160.0, down).unit() - away_m.unit()).length() * focal_px;
        assert!(miss_px < 0.5, "{miss_px} pixels from {south_m} m");
    }
}

#[test]
fn other_craft_show_in_their_teams_colours_and_fuel_pads_in_blue() {
    let (mut game, scenery) = plain();
    // Red at 0 degrees and green at 137.5, by the HSL formula of CSS.
    assert_eq!([0, 1].map(team_colour), [[226, 54, 54], [54, 226, 104]]);
    let is_red = |[red, green, blue]: [u8; 3]| red / 3 > green.max(blue);
    game.place(0, &Placement::at([1000.0, 950.0, 25.0]));
    for (craft, place_m, shows) in [
        (3, [1000.0, 985.0, 25.0], false),
        (1, [1005.0, 985.0, 25.0], true),
        (1, [1000.0, 953.0, 25.0], false),
    ] {
        (1..6).for_each(|other| game.place(other, &Placement::at([9e3, 100.0, 500.0])));
        game.place(craft, &Placement { heading_deg: 90.0, ..Placement::at(place_m) });
        assert_eq!(find(&game, &scenery, is_red).len() > 100, shows, "{craft} at {place_m:?}");
    }
    let is_cyan = |[red, green, blue]: [u8; 3]| red < 90 && green > 180 && blue > 200;
    assert!(find(&game, &scenery, is_cyan).len() > 100);
    game.place(0, &Placement::at([2000.0, 950.0, 25.0]));
    assert!(find(&game, &scenery, is_cyan).is_empty());

    let mut camera = Camera::new(64, 48);
    assert!(camera.jpeg(&scenery, &game.snapshot(), 5).unwrap().starts_with(&[0xff, 0xd8]));
    assert!(camera.jpeg(&scenery, &game.snapshot(), 6).is_none());
}
