//! The ground in the picture, against a ray marcher.

use downrange_math::{Noise, Real, Stream, Vec3};
use downrange_raster::{Camera, Frame, Light, Pad, Pose, RANGE_M, Scene};
use downrange_terrain::flat::Heightfield;

use crate::sights::*;

/// Not square, and not a power of two.
fn mountains() -> Heightfield {
    let noise = Noise::new(1, "mountains");
    let octave = |x_m, y_m, wide_m: f64| noise.at(Vec3::new(x_m, y_m, 0.0) * (1.0 / wide_m));
    let height_m = |x, y| {
        500.0 * octave(x, y, 4000.0) - 120.0 * octave(x, y, 900.0).abs() + 9.0 * octave(x, y, 130.0)
    };
    Heightfield::from_fn([401, 350], 25.0, height_m).unwrap()
}

fn random_sight(stream: &mut Stream, surface_m: impl Fn(f64, f64) -> f64) -> Sight {
    let (x_m, y_m) = (stream.between(0.0, 10e3), stream.between(0.0, 8.7e3));
    let z_m = surface_m(x_m, y_m) + [1.5, 20.0, 150.0, 900.0][stream.index(4)];
    let angles_deg = [(0.0, 360.0), (-70.0, 15.0), (-180.0, 180.0)];
    Sight {
        eye_m: Vec3::new(x_m, y_m, z_m),
        angles_deg: angles_deg.map(|(a, b)| stream.between(a, b)),
    }
}

/// The depth at which a ray first goes under the surface, to 0.3%.
fn march(eye_m: Vec3, ray: Vec3, surface_m: impl Fn(f64, f64) -> f64) -> f64 {
    let depths_m = std::iter::successors(Some(0.3), |depth_m| Some(1.003 * depth_m));
    let is_under = |at: Vec3| at.z < surface_m(at.x, at.y);
    let mut depths_m = depths_m.take_while(|&depth_m| depth_m < RANGE_M);
    depths_m.find(|&depth_m| is_under(eye_m + ray * depth_m)).unwrap_or(f64::INFINITY)
}

#[test]
fn depths_and_skylines_are_a_ray_marchers_at_any_roll_and_pitch() {
    let (field, water_m) = (mountains(), -200.0);
    let (land, mut stream) = (landscape(&field, water_m), Stream::new(1, 0, "sights"));
    let surface_m = |x_m, y_m| field.height_m(x_m, y_m).at_least(water_m);
    let (mut errors, mut skies, mut wrong_skies) = (Vec::new(), 0, 0);
    for _ in 0..40 {
        let sight = random_sight(&mut stream, surface_m);
        let frame = sight.draw(&land, &Scene::default());
        for _ in 0..150 {
            let [column, row] = SIZE.map(|pixels| stream.index(pixels));
            let ray = sight.ray(column as f64 + 0.5, row as f64 + 0.5);
            let true_m = march(sight.eye_m, ray, surface_m);
            match (frame.depth_m(column, row), true_m.is_finite()) {
                (Some(drawn_m), true) => errors.push((drawn_m / true_m - 1.0).abs()),
                (None, false) => skies += 1,
                _ => wrong_skies += 1,
            }
        }
    }
    errors.sort_by(f64::total_cmp);
    let [median, high] = [50, 99].map(|percent| errors[errors.len() * percent / 100]);
    println!("depth errors {median:.4}, {high:.4}; {skies} skies and {wrong_skies} wrong");
    assert!(errors.len() > 3000 && skies > 500 && wrong_skies < 15);
    assert!(median < 0.003 && high < 0.05);
}

#[test]
fn no_pixel_falls_through_a_crack_or_lies_far_from_the_ground() {
    // Whatever gets through the ground meets water far below it.
    let field = mountains();
    let (land, mut stream) = (landscape(&field, -3000.0), Stream::new(2, 0, "sights"));
    let mut worst_px = 0.0f64;
    for _ in 0..40 {
        let sight = random_sight(&mut stream, |x_m, y_m| field.height_m(x_m, y_m));
        let frame = sight.draw(&land, &Scene::default());
        for (column, row) in (0..SIZE[0] * SIZE[1]).map(|i| (i % SIZE[0], i / SIZE[0])) {
            let ray = sight.ray(column as f64 + 0.5, row as f64 + 0.5);
            let within_m = frame.depth_m(column, row).filter(|m| m * ray.length() < 0.9 * RANGE_M);
            let distance_m = within_m.map_or(0.9 * RANGE_M, |depth_m| depth_m * ray.length());
            let at = sight.eye_m + ray.unit() * distance_m;
            let under_px = (field.height_m(at.x, at.y) - at.z) / distance_m * focal_px();
            worst_px =
                worst_px.at_least(if within_m.is_some() { under_px.abs() } else { under_px });
        }
    }
    println!("the worst pixel is {worst_px:.2} pixels from the ground");
    assert!(worst_px < 2.0);
}

#[test]
fn sky_is_blue_grass_is_green_and_textured_and_water_is_level() {
    let field = Heightfield::from_fn([41, 41], 50.0, |x_m, _| 0.05 * (x_m - 600.0)).unwrap();
    let sight = Sight { eye_m: Vec3::new(600.0, 1000.0, 40.0), angles_deg: [0.0, -10.0, 0.0] };
    let frame = sight.draw(&landscape(&field, 0.0), &Scene::default());
    let share = |columns: std::ops::Range<usize>, rows: std::ops::Range<usize>, channel: usize| {
        let leads = |pixel: [u8; 3]| pixel.iter().all(|&other| other <= pixel[channel]);
        let found = find(frame.rgb(), leads).into_iter();
        let inside = found.filter(|[x, y]| columns.contains(x) && rows.contains(y));
        inside.count() as f64 / (columns.len() * rows.len()) as f64
    };
    assert!(share(0..320, 0..60, 2) > 0.6 && share(0..60, 100..130, 2) > 0.95);
    assert!(share(280..320, 100..130, 1) > 0.9);
    let depth_m = frame.depth_m(20, 200).unwrap();
    assert!((sight.eye_m + sight.ray(20.5, 200.5) * depth_m).z.abs() < 1e-3);
    let greens = frame.rgb()[3 * (239 * 320 + 280)..].iter().skip(1).step_by(3);
    assert!(greens.clone().max().unwrap() - greens.min().unwrap() > 8);
}

#[test]
fn any_camera_size_and_ground_give_a_picture_that_owes_nothing_to_the_last() {
    let mut stream = Stream::new(3, 0, "odd cases");
    let odd = [0.0, -1.0, 1e-30, 5.0, 90.0, -90.0, 180.0, 9e6, 1e30, f64::INFINITY, f64::NAN];
    for (points, cell_m) in [([2, 2], 0.01), ([3, 70], 5e3), ([17, 17], 10.0)] {
        let field = Heightfield::from_fn(points, cell_m, |_, _| stream.between(-50.0, 50.0));
        let land = landscape(&field.unwrap(), 0.0);
        for _ in 0..150 {
            let [width, height] = [(); 2].map(|()| stream.index(70));
            let [x, y, z, heading, pitch, roll, field_of_view_deg, size_m, far_m] =
                [(); 9].map(|()| {
                    if stream.chance(0.25) {
                        odd[stream.index(odd.len())]
                    } else {
                        stream.between(0.0, 99.0)
                    }
                });
            let pose = Pose::from_angles(Vec3::new(x, y, z), heading, pitch, roll);
            let (place_m, colour) = (pose.place_m(Vec3::new(far_m, 0.0, -1.0)), [9; 3]);
            let scene = Scene {
                pads: &[Pad {
                    centre_m: place_m,
                    side_m: size_m,
                    plinth_m: 1.0,
                    colour,
                    number: !0,
                }],
                lights: &[Light { position_m: place_m, radius_m: size_m, colour }],
                carrier: Some(pose),
                ..Scene::default()
            };
            let [mut fresh, mut used] = [(); 2].map(|()| Frame::new(width, height));
            let before = Pose::from_angles(Vec3::new(0.0, 0.0, 70.0), 45.0, -30.0, 0.0);
            used.draw(&land, &Camera { pose: before, field_of_view_deg: 60.0 }, &scene);
            for frame in [&mut fresh, &mut used] {
                frame.draw(&land, &Camera { pose, field_of_view_deg }, &scene);
            }
            assert_eq!(fresh.rgb().len(), 3 * width.max(1) * height.max(1));
            assert!(fresh.jpeg() == used.jpeg());
        }
    }
}
