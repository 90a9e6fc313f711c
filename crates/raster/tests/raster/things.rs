//! Lights, pads, objects and helicopters: where they show, and what hides them.

use downrange_math::{Stream, Vec3};
use downrange_raster::{
    Camera, Frame, Helicopter, Landscape, Light, Pad, Pose, Scene, Shape, Solid,
};
use downrange_terrain::flat::Heightfield;
use zune_jpeg::JpegDecoder;

use crate::sights::*;

const MAGENTA: [u8; 3] = [255, 0, 255];

fn is_magenta([red, green, blue]: [u8; 3]) -> bool {
    red.min(blue).saturating_sub(green) > 100
}

/// Level at 0, but for a ridge 100 m high that runs east and west at 4 km north.
fn ridge() -> Landscape {
    let height_m = |_, y_m: f64| if y_m == 4000.0 { 100.0 } else { 0.0 };
    landscape(&Heightfield::from_fn([100, 100], 100.0, height_m).unwrap(), -10.0)
}

fn decoded(jpeg: Vec<u8>) -> Vec<u8> {
    JpegDecoder::new(std::io::Cursor::new(jpeg)).decode().unwrap()
}

fn middle(pixels: &[[usize; 2]]) -> [f64; 2] {
    [0, 1].map(|k| pixels.iter().map(|at| at[k] as f64 + 0.5).sum::<f64>() / pixels.len() as f64)
}

fn spans(pixels: &[[usize; 2]]) -> [f64; 2] {
    let along = |k: usize| pixels.iter().map(move |at| at[k]);
    [0, 1].map(|k| (along(k).max().unwrap() - along(k).min().unwrap() + 1) as f64)
}

#[test]
fn a_light_is_found_in_the_jpeg_within_a_pixel_of_its_place_out_to_8_km() {
    let (land, mut stream) = (ridge(), Stream::new(1, 0, "lights"));
    for _ in 0..30 {
        let angles_deg = [360.0, -40.0, 360.0].map(|most| stream.between(0.0, most));
        let sight = Sight { eye_m: Vec3::new(5e3, 5e3, 9e3), angles_deg };
        let [x_px, y_px] = SIZE.map(|pixels| stream.between(8.0, pixels as f64 - 8.0));
        let position_m = sight.eye_m + sight.ray(x_px, y_px).unit() * stream.between(500.0, 8e3);
        let lights = &[Light { position_m, radius_m: 2.0, colour: MAGENTA }];
        let frame = sight.draw(&land, &Scene { lights, ..Scene::default() });
        assert!(find(frame.rgb(), |pixel| pixel == MAGENTA).len() >= 9);
        let [x, y] = middle(&find(&decoded(frame.jpeg()), is_magenta));
        assert!((x - x_px).abs() < 1.0 && (y - y_px).abs() < 1.0, "{x} {y} for {x_px} {y_px}");
    }
}

#[test]
fn a_ridge_or_a_building_hides_a_light_but_its_own_mast_does_not() {
    let (land, eye_m) = (ridge(), Vec3::new(5000.0, 0.0, 50.0));
    let shows = |height_m: f64, solids: &[Solid]| {
        let position_m = Vec3::new(5000.0, 8000.0, height_m);
        let lights = &[Light { position_m, radius_m: 7.0, colour: MAGENTA }];
        let scene = Scene { lights, solids, ..Scene::default() };
        !find(Sight { eye_m, angles_deg: [5.0, 0.0, 20.0] }.draw(&land, &scene).rgb(), is_magenta)
            .is_empty()
    };
    // The line over the crest passes 150 m up.
    assert!(shows(153.0, &[]) && !shows(147.0, &[]));
    let tower = |north_m| Solid {
        shape: Shape::Cylinder,
        pose: Pose::from_angles(Vec3::new(5000.0, north_m, 0.0), 0.0, 0.0, 0.0),
        size_m: [60.0, 60.0, 420.0],
        colour: [128; 3],
    };
    assert!(shows(400.0, &[tower(8000.0)]) && !shows(400.0, &[tower(1000.0)]));
}

#[test]
fn a_pad_reads_from_above_with_north_up() {
    let (land, centre_m) = (ridge(), Vec3::new(2000.0, 2000.0, 1.0));
    let pads = &[Pad { centre_m, side_m: 30.0, plinth_m: 3.0, colour: MAGENTA, number: 17 }];
    // At this height, half the pad's side is 100 pixels.
    let eye_m = centre_m + Vec3::new(0.0, 0.0, 0.15 * focal_px());
    let scene = Scene { pads, ..Scene::default() };
    let frame = Sight { eye_m, angles_deg: [0.0, -90.0, 0.0] }.draw(&land, &scene);
    let ring = find(frame.rgb(), is_magenta);
    assert!(spans(&ring).iter().all(|span| (span - 175.0).abs() < 2.0));
    assert!((frame.depth_m(160, 120).unwrap() - 0.15 * focal_px()).abs() < 1e-3);

    let white = find(frame.rgb(), |pixel| pixel.iter().all(|&channel| channel > 200));
    let row = |y: usize| -> String {
        (132..190).step_by(4).map(|x| if white.contains(&[x, y]) { '#' } else { '.' }).collect()
    };
    let rows = [80, 100, 142, 162].map(row);
    assert_eq!(rows, [".##........###.", ".#############.", ".....#..#####..", ".....#......#.."]);

    let behind_ridge =
        Sight { eye_m: Vec3::new(2000.0, 4150.0, 60.0), angles_deg: [180.0, 0.0, 0.0] };
    let [with, without] = [scene, Scene::default()].map(|scene| behind_ridge.draw(&land, &scene));
    assert!(with.rgb() == without.rgb());
}

#[test]
fn a_box_has_its_size_and_a_helicopter_its_length_colour_and_shadow() {
    let (land, place_m) = (ridge(), Vec3::new(2000.0, 2000.0, 10.0));
    let pose = Pose::from_angles(place_m, 90.0, 0.0, 0.0);
    // From the south, at 5 pixels a metre.
    let eye_m = place_m - Vec3::new(0.0, 0.2 * focal_px(), 0.0);
    let draw = |scene| Sight { eye_m, angles_deg: [0.0; 3] }.draw(&land, &scene);

    let solids = &[Solid { shape: Shape::Box, pose, size_m: [20.0, 0.1, 8.0], colour: MAGENTA }];
    let wall = find(draw(Scene { solids, ..Scene::default() }).rgb(), is_magenta);
    assert_eq!((spans(&wall), middle(&wall)), ([100.0, 40.0], [160.0, 100.0]));

    let helicopters = &[Helicopter { pose, colour: MAGENTA, rotor_turns: 0.3 }];
    let (with, without) = (draw(Scene { helicopters, ..Scene::default() }), draw(Scene::default()));
    let hull = find(with.rgb(), is_magenta);
    // The cabin hangs lower than the tail, and is on the right when the nose points east.
    let belly: Vec<_> = hull.iter().copied().filter(|[_, row]| *row > 123).collect();
    assert!((50.0..=60.0).contains(&spans(&hull)[0]) && middle(&belly)[0] > 163.0);
    let below = 3 * (170 * 320 + 163) + 1;
    assert!(f64::from(with.rgb()[below]) < 0.8 * f64::from(without.rgb()[below]));
}

#[test]
fn the_jpeg_shows_the_picture_at_any_size() {
    let (land, pose) = (ridge(), Pose::from_angles(Vec3::new(2e3, 3e3, 200.0), 0.0, -10.0, 20.0));
    for [width, height] in [[320, 240], [97, 61], [66, 50]] {
        let mut frame = Frame::new(width, height);
        frame.draw(&land, &Camera { pose, field_of_view_deg: 60.0 }, &Scene::default());
        let back = decoded(frame.jpeg());
        assert_eq!(back.len(), frame.rgb().len());
        let errors = back.iter().zip(frame.rgb()).map(|(a, b)| f64::from(a.abs_diff(*b)));
        let error = errors.sum::<f64>() / back.len() as f64;
        assert!(error < 4.0, "{error} at {width} x {height}");
    }
}

#[test]
fn the_map_has_north_up() {
    let field = Heightfield::from_fn([32, 48], 100.0, |_, y_m| 0.05 * (2400.0 - y_m)).unwrap();
    let rgb = decoded(landscape(&field, 0.0).map_jpeg().unwrap());
    let [north, south] = [&rgb[..3], &rgb[rgb.len() - 3..]];
    assert!(rgb.len() == 3 * 32 * 48 && north[2] > north[1] && south[1] > south[2]);
}
