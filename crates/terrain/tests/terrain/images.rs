//! PNG and GeoTIFF, and damage to every format that has a structure.
#![cfg(feature = "images")]

use downrange_math::Stream;
use downrange_terrain::{Bounds, NamedBytes, ReadOptions, direction, read_elevation};
use tiff::encoder::colortype::{Gray8, Gray32Float, GrayI16};
use tiff::encoder::{Compression, DeflateLevel};

use crate::fixtures::*;

const DEGREES: [u16; 4] = [1024, 0, 1, 2];
const DEFLATE: Compression = Compression::Deflate(DeflateLevel::Fast);
const REGION: Bounds = Bounds { north_deg: 45.0, south_deg: 40.0, west_deg: 30.0, east_deg: 40.0 };

#[test]
fn a_png_takes_its_scale_offset_and_place_from_the_options() {
    let options = ReadOptions { scale_m: Some(2.0), offset_m: Some(-4000.0), bounds: Some(REGION) };
    let file = NamedBytes { name: "a.png", bytes: &png(20, 20) };
    assert_hills(&read_elevation(file, None, &options).unwrap(), 2.0);
    assert_refused("a.png", file.bytes, "give its bounds");
    let global = read("a.png", &png(20, 10)).unwrap();
    assert_eq!((global.max_m(), global.bounds()), (5000.0, Bounds::global(-180.0)));
}

#[test]
fn geotiffs_agree_whatever_their_samples_layout_and_compression() {
    let heights = hills(20, 10);
    let reals: Vec<f32> = heights.iter().map(|&height| height.into()).collect();
    let options = ReadOptions { bounds: Some(REGION), ..ReadOptions::default() };
    let tiled =
        read_elevation(NamedBytes { name: "a.tif", bytes: &tiled_tiff() }, None, &options).unwrap();
    assert_hills(&tiled, 1.0);
    for compression in [Compression::Uncompressed, Compression::Lzw, DEFLATE] {
        let whole = geotiff::<GrayI16>(&heights, compression, &DEGREES);
        let real = geotiff::<Gray32Float>(&reals, compression, &DEGREES);
        for bytes in [whole, real] {
            assert_eq!(read("a.tif", &bytes).unwrap().digest(), tiled.digest());
        }
    }
}

#[test]
fn geotiff_keys_place_the_grid_and_nodata_is_a_void() {
    let mut heights = hills(20, 10);
    heights[0] = -9999;
    let with = |keys: &[u16]| geotiff::<GrayI16>(&heights, Compression::Lzw, keys);
    let points = read("a.tif", &with(&[1025, 0, 1, 2])).unwrap();
    assert_hills(&points, 1.0);
    assert_eq!((points.voids(), points.highest().latitude_deg), (1, 43.5));
    let keys = [[1024, 0, 1, 1], [2057, 34736, 1, 0], [3075, 0, 1, 17], [3088, 34736, 1, 1]];
    let projected = read("a.tif", &with(keys.as_flattened())).unwrap().bounds();
    assert!((projected.west_deg - 195.0).abs() + (projected.south_deg - 20.0).abs() < 1e-9);
    assert_refused("utm.tif", &with(&[1024, 0, 1, 1]), "reproject");
    assert_refused("a.tif", &tiled_tiff(), "tie point");
    assert_refused("a.tif", &geotiff::<Gray8>(&[0; 200], DEFLATE, &DEGREES), "colour map");
}

#[test]
fn damage_never_panics_and_truncation_never_changes_a_grid() {
    let tiff = |compression| geotiff::<GrayI16>(&hills(20, 10), compression, &DEGREES);
    let files = [
        ("a.img", image_with_label()),
        ("a.png", png(20, 10)),
        ("a.tif", tiff(Compression::Lzw)),
        ("a.tif", tiff(DEFLATE)),
        ("a.tif", tiled_tiff()),
    ];
    let mut stream = Stream::new(1, 0, "damage");
    for (name, bytes) in files {
        let whole = read(name, &bytes).ok().map(|grid| grid.digest());
        for length in 0..bytes.len() {
            if let Ok(grid) = read(name, &bytes[..length]) {
                assert_eq!(Some(grid.digest()), whole, "{name} cut to {length}");
            }
        }
        for _ in 0..4000 {
            let mut damaged = bytes.clone();
            for _ in 0..=stream.index(4) {
                damaged[stream.index(bytes.len())] =
                    [0, 255, b'9', stream.word() as u8][stream.index(4)];
            }
            match read(name, &damaged) {
                Ok(grid) => {
                    assert!(grid.elevation_m(direction(42.0, 35.0)).is_none_or(f64::is_finite));
                }
                Err(error) => assert_eq!(error.name, name),
            }
        }
    }
}
