//! Adaptive meshes, measured against their height fields by other means than the mesher's.

use std::collections::BTreeSet;

use downrange_math::{Noise, Real, Stream, Vec3};
use downrange_terrain::flat::{GroundColours, Heightfield, LEVEL_ERRORS_M, Mesh};

/// The worst error, once the triangles are found to tile their rectangle with no gap or overlap.
pub fn measured_error_m(field: &Heightfield, mesh: &Mesh) -> f64 {
    let bounds = |points: &[[u32; 2]]| {
        [0, 1].map(|axis| {
            let along = || points.iter().map(|point| point[axis]);
            along().min().unwrap()..=along().max().unwrap()
        })
    };
    let place = |x: u32, y: u32| -> Vec3 {
        Vec3::new(x.into(), y.into(), field.point_m(x as usize, y as usize).into())
    };
    let (mut worst_m, mut area, mut edges) = (0.0f64, 0.0, BTreeSet::new());
    for triangle in &mesh.triangles {
        let corners = triangle.map(|index| mesh.vertices[index as usize]);
        let [a, b, c] = corners.map(|[x, y]| place(x, y));
        let normal = (b - a).cross(c - a);
        assert!(normal.z > 0.0, "a triangle is flat or faces down");
        area += 0.5 * normal.z;
        assert!((0..3).all(|k| edges.insert((corners[k], corners[(k + 1) % 3]))));
        let [columns, rows] = bounds(&corners);
        for point in rows.flat_map(|y| columns.clone().map(move |x| place(x, y))) {
            if [(a, b), (b, c), (c, a)].iter().all(|&(p, q)| (q - p).cross(point - p).z >= 0.0) {
                worst_m = ((point - a).dot(normal) / normal.z).abs().at_least(worst_m);
            }
        }
    }
    let whole = bounds(&mesh.vertices);
    assert_eq!(area, whole.iter().map(|span| f64::from(span.end() - span.start())).product());
    for &(from, to) in edges.iter().filter(|&&(from, to)| !edges.contains(&(to, from))) {
        let on_side =
            |i: usize| from[i] == to[i] && [whole[i].start(), whole[i].end()].contains(&&from[i]);
        assert!(on_side(0) || on_side(1), "a crack from {from:?} to {to:?}");
    }
    worst_m
}

fn hills(seed: u64, points: [usize; 2]) -> Heightfield {
    let noise = Noise::new(seed, "hills");
    let octave = |x_m, y_m, wide_m: f64| noise.at(Vec3::new(x_m, y_m, 0.0) * (1.0 / wide_m));
    let height_m = |x, y| 300.0 * octave(x, y, 2500.0) + 20.0 * octave(x, y, 300.0).abs();
    Heightfield::from_fn(points, 16.0, height_m).unwrap()
}

#[test]
fn any_field_is_meshed_within_its_error() {
    let mut stream = Stream::new(1, 0, "fields");
    for seed in 0..120 {
        let points = [(); 2].map(|()| 2 + stream.index(40));
        let field = match seed % 3 {
            0 => hills(seed, points),
            1 => Heightfield::from_fn(points, 1.0, |_, _| stream.index(4) as f64).unwrap(),
            _ => Heightfield::from_fn(points, 1.0, |_, _| 900.0 * f64::from(stream.chance(0.02)))
                .unwrap(),
        };
        let max_error_m = [0.0, 0.3, 1.0, 2.0, 10.0][stream.index(5)];
        let mesh = field.mesh(max_error_m).unwrap();
        assert!(mesh.vertices.contains(&points.map(|count| count as u32 - 1)));
        assert!(mesh.worst_error_m <= max_error_m);
        assert!((measured_error_m(&field, &mesh) - mesh.worst_error_m).abs() < 1e-9);
    }
    for bad_m in [-1.0, f64::NAN, f64::INFINITY] {
        assert!(hills(0, [3, 3]).mesh(bad_m).unwrap_err().contains("from 0 up"));
    }
}

#[test]
fn triangles_go_where_the_ground_bends() {
    let ramp = Heightfield::from_fn([90, 70], 1.0, |x, y| 3.0 * x - y).unwrap();
    assert_eq!(ramp.mesh(0.0).unwrap().triangles.len(), 2);
    let rough = hills(1, [120, 60]);
    let half = Heightfield::from_fn([120, 60], 16.0, |x, y| {
        rough.height_m(x, y) * (x / 960.0 - 1.0).at_least(0.0)
    });
    let vertices = half.unwrap().mesh(1.0).unwrap().vertices;
    assert!(20 * vertices.iter().filter(|[x, _]| *x < 59).count() < vertices.len());
}

/// The positions and triangles of a block's bytes, read as the page reads them.
fn decode(bytes: &[u8]) -> (Mesh, Vec<f32>) {
    let word = |i: usize| u32::from_le_bytes(bytes[4 * i..][..4].try_into().unwrap());
    assert_eq!((word(0), f32::from_bits(word(5)), f32::from_bits(word(6))), (1, 16.0, 16.0));
    let (vertices, triangles) = (word(1) as usize, word(2) as usize);
    let (indices, places) = bytes[32 + 4 * vertices..].split_at(6 * triangles);
    assert_eq!(places.len(), 2 * vertices);
    let index = |pair: &[u8]| u32::from(u16::from_le_bytes([pair[0], pair[1]]));
    let place = |pair: &[u8]| [0, 1].map(|axis| word(3 + axis) + u32::from(pair[axis]));
    let mesh = Mesh {
        vertices: places.chunks(2).map(place).collect(),
        triangles: indices.chunks(6).map(|six| [0, 2, 4].map(|k| index(&six[k..]))).collect(),
        worst_error_m: f32::from_bits(word(7)).into(),
    };
    (mesh, (0..vertices).map(|i| f32::from_bits(word(8 + i))).collect())
}

#[test]
fn blocks_at_any_mix_of_levels_make_one_mesh_without_cracks() {
    let field = hills(2, [270, 150]);
    assert_eq!(field.blocks(), [3, 2]);
    let levels = |block: usize| {
        let meshes = [0, 1, 2, 3].map(|level| {
            let (mesh, heights_m) =
                decode(&field.block(block % 3, block / 3, level).unwrap().to_bytes());
            let true_m = mesh.vertices.iter().map(|&[x, y]| field.point_m(x as usize, y as usize));
            assert!(true_m.eq(heights_m));
            assert!(measured_error_m(&field, &mesh) <= LEVEL_ERRORS_M[level]);
            mesh
        });
        assert!(meshes.is_sorted_by(|fine, coarse| fine.triangles.len() >= coarse.triangles.len()));
        meshes
    };
    let blocks: Vec<_> = (0..6).map(levels).collect();
    assert!(blocks[0][0].triangles.len() > 10 * blocks[0][3].triangles.len());

    let mut stream = Stream::new(2, 0, "levels");
    for _ in 0..8 {
        let mut all = Mesh { vertices: vec![], triangles: vec![], worst_error_m: 0.0 };
        for mesh in blocks.iter().map(|levels| &levels[stream.index(4)]) {
            let first = all.vertices.len() as u32;
            all.triangles.extend(mesh.triangles.iter().map(|corners| corners.map(|i| first + i)));
            all.vertices.extend(&mesh.vertices);
        }
        assert!(measured_error_m(&field, &all) <= LEVEL_ERRORS_M[3]);
    }
    for (east, north, level) in [(3, 0, 0), (0, 2, 0), (0, 0, 4), (usize::MAX, 0, 0)] {
        assert!(field.block(east, north, level).is_none());
    }
}

#[test]
fn water_is_blue_lowland_green_and_a_summit_white_with_a_shadow_to_its_north_east() {
    // A mesa 1500 m high on a plain, with a lake along the west.
    let field = Heightfield::from_fn([101, 101], 50.0, |x, y| match (x, y) {
        (..500.0, _) => -40.0,
        (2000.0..3000.0, 2000.0..3000.0) => 1500.0,
        _ => 30.0,
    });
    let colours = GroundColours::new(&field.unwrap(), 0.0);
    let at = |x: usize, y: usize| colours.texels()[101 * y + x].map(u32::from);
    let ([r, g, b, _], plain, summit) = (at(3, 50), at(25, 25), at(50, 50));
    assert!(b > g && g > r);
    assert!(plain[1] > plain[0] && plain[1] > plain[2]);
    assert!(summit[..3].iter().all(|&channel| channel > 220) && summit[3] == 0);
    let green_around = |x: usize, y: usize| (0..100).map(|i| at(x + i % 10, y + i / 10)[1]).sum();
    let (shaded, sunny): (u32, u32) = (green_around(63, 63), green_around(27, 27));
    assert!(5 * shaded < 4 * sunny, "{shaded} {sunny}");
}
