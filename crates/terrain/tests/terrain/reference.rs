//! Checks against NASA's and the USGS's files, which are not in the repository.

use std::path::Path;

use downrange_terrain::flat::Heightfield;
use downrange_terrain::{
    ElevationGrid, NamedBytes, ReadOptions, Style, companion, direction, read_elevation,
};

use crate::fixtures::*;
use crate::meshes::measured_error_m;

fn sample(name: &str) -> Option<Vec<u8>> {
    let Some(folder) = std::env::var_os("DOWNRANGE_REFERENCE_DIR") else {
        println!("skipped: DOWNRANGE_REFERENCE_DIR is unset");
        return None;
    };
    Some(std::fs::read(Path::new(&folder).join("terrain").join(name)).unwrap())
}

#[test]
fn real_files_give_their_listed_extremes_at_the_right_places() {
    // Olympus Mons, the far side's summit and Mount Washington.
    for (name, size, lowest, highest, summit_deg) in [
        (
            "megt90n000cb.img",
            (1440, 720),
            (-8068.0, 491, 248),
            (21134.0, 290, 907),
            (17.375, 226.875),
        ),
        ("ldem_4.img", (1440, 720), (-8878.5, 641, 750), (10504.0, 338, 805), (5.375, 201.375)),
        ("N44W072.hgt", (1201, 1201), (115.0, 1073, 1198), (1908.0, 875, 836), (44.2708, 288.6967)),
    ] {
        let Some(bytes) = sample(name) else { return };
        let grid = read(name, &bytes).unwrap();
        assert_eq!((grid.width(), grid.height()), size);
        let found = [grid.lowest(), grid.highest()].map(|at| (at.elevation_m, at.row, at.column));
        assert_eq!(found, [lowest, highest]);
        let top = grid.highest();
        assert!(
            (top.latitude_deg - summit_deg.0).abs() + (top.longitude_deg - summit_deg.1).abs()
                < 1e-3
        );
        let sampled_m = grid.elevation_m(direction(top.latitude_deg, top.longitude_deg)).unwrap();
        assert!((sampled_m - highest.0).abs() < 1e-3);
        for length in [bytes.len() - 2, bytes.len() / 2, bytes.len() / 4, bytes.len() / 16] {
            assert_refused(name, &bytes[..length], "truncated");
            assert_refused("renamed.img", &bytes[..length], "truncated");
        }
    }
}

#[test]
fn the_real_label_finds_and_describes_its_image() {
    let Some((text, bytes)) = sample("lola_v2/ldem_4.lbl").zip(sample("lola_v2/ldem_4.img")) else {
        return;
    };
    let label = NamedBytes { name: "ldem_4.lbl", bytes: &text };
    let image = NamedBytes { name: "ldem_4.img", bytes: &bytes };
    assert!(companion(label).unwrap().matches(image.name));
    let grid = read_elevation(label, Some(image), &ReadOptions::default()).unwrap();
    assert_eq!((grid.min_m(), grid.max_m()), (-8745.5, 10380.0));
    assert_eq!(grid.digest(), read(image.name, image.bytes).unwrap().digest());
}

#[test]
fn a_real_tile_is_meshed_to_10_m_with_under_300_000_triangles() {
    let Some(bytes) = sample("N44W072.hgt") else { return };
    let field = Heightfield::from_grid(&read("N44W072.hgt", &bytes).unwrap(), 6371e3).unwrap();
    let mesh = field.mesh(10.0).unwrap();
    println!("{} triangles", mesh.triangles.len());
    assert!(mesh.triangles.len() <= 300_000);

    let rows = bytes.chunks(2 * 1201).rev();
    let samples =
        rows.flat_map(|row| row.chunks(2)).map(|two| i16::from_be_bytes([two[0], two[1]]));
    let raw = Heightfield::new(1201, [1.0; 2], samples.map(f32::from).collect()).unwrap();
    assert!(mesh.vertices.contains(&[0, 0]) && mesh.vertices.contains(&[1200, 1200]));
    assert!(measured_error_m(&raw, &mesh) <= 10.0);
}

fn correlation(style: Style, grid: &ElevationGrid) -> f64 {
    let terrain = planet(style);
    let pairs: Vec<_> = directions(20_000)
        .map(|up| [terrain.elevation_m(up), grid.elevation_m(up).unwrap()])
        .collect();
    let mean =
        |of: &dyn Fn(&[f64; 2]) -> f64| pairs.iter().map(of).sum::<f64>() / pairs.len() as f64;
    let covariance =
        |i: usize, j: usize| mean(&|p| p[i] * p[j]) - mean(&|p| p[i]) * mean(&|p| p[j]);
    covariance(0, 1) / (covariance(0, 0) * covariance(1, 1)).sqrt()
}

#[test]
fn the_procedural_planets_resemble_the_real_ones() {
    for (style, name, least) in
        [(Style::Mars, "megt90n000cb.img", 0.9), (Style::Moon, "ldem_4.img", 0.7)]
    {
        let Some(bytes) = sample(name) else { return };
        let found = correlation(style, &read(name, &bytes).unwrap());
        println!("{style:?} correlates with {name} at {found:.3}");
        assert!(found > least);
    }
}
