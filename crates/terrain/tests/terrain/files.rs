//! The raw formats: PDS images and SRTM tiles.

use downrange_terrain::{Bounds, NamedBytes, ReadOptions, companion, direction, read_elevation};

use crate::fixtures::*;

#[test]
fn a_bare_image_gives_its_size_byte_order_and_scale() {
    let mola = read("mars.img", &stored(&hills(360, 180), i16::to_be_bytes)).unwrap();
    assert_hills(&mola, 1.0);
    assert_eq!((mola.width(), mola.height(), mola.bounds()), (360, 180, Bounds::global(0.0)));
    assert_eq!((mola.highest().latitude_deg, mola.highest().longitude_deg), (86.5, 5.5));
    let lola = read("MOON.IMG", &stored(&hills(720, 360), i16::to_le_bytes)).unwrap();
    assert_hills(&lola, 0.5);
    assert_ne!(mola.digest(), lola.digest());
}

#[test]
fn a_label_and_its_image_ask_for_each_other() {
    let (text, bytes) = (label("\"HILLS.IMG\""), stored(&hills(20, 10), i16::to_le_bytes));
    let label = NamedBytes { name: "maps/hills.lbl", bytes: text.as_bytes() };
    let image = NamedBytes { name: "maps\\hills.img", bytes: &bytes };
    let (for_label, for_image) = (companion(label).unwrap(), companion(image).unwrap());
    assert!(for_label.required && for_label.matches(image.name));
    assert!(!for_image.required && for_image.matches(label.name));

    let wide: Vec<u8> =
        [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let attached = read("hills.img", &image_with_label()).unwrap();
    for (file, other) in
        [(label, image), (image, label), (NamedBytes { bytes: &wide, ..label }, image)]
    {
        let grid = read_elevation(file, Some(other), &ReadOptions::default()).unwrap();
        assert_hills(&grid, 0.5);
        assert_eq!(grid.digest(), attached.digest());
        assert!((grid.elevation_m(direction(16.5, -4.5)).unwrap() - 1500.0).abs() < 1e-6);
    }
    assert_eq!(companion(NamedBytes { name: "hills.img", bytes: &image_with_label() }), None);
    assert_refused("hills.lbl", text.as_bytes(), "HILLS.IMG");
}

#[test]
fn an_srtm_tile_is_placed_by_its_name_and_its_voids_are_filled() {
    let mut heights = hills(1201, 1201);
    let truth_m = f64::from(heights[600 * 1201 + 300]);
    (595..605).for_each(|row| heights[row * 1201 + 295..][..10].fill(i16::MIN));
    let bytes = stored(&heights, i16::to_be_bytes);
    let grid = read("tiles/s09w140.hgt", &bytes).unwrap();
    assert_hills(&grid, 1.0);
    assert_eq!(grid.voids(), 100);
    assert!((grid.elevation_m(direction(-8.5, -139.75)).unwrap() - truth_m).abs() < 30.0);
    assert_eq!(grid.elevation_m(direction(-7.9, -139.75)), None);
    assert_refused("tile.hgt", &bytes, "where it lies");
    assert_refused("N00E000.hgt", &bytes[2..], "truncated");
    assert_eq!(read("N00E000.hgt", &vec![0; 2 * 3601 * 3601]).unwrap().width(), 3601);
}

#[test]
fn bad_files_are_refused_with_their_name_and_the_cause() {
    let image = stored(&hills(720, 360), i16::to_be_bytes);
    assert_refused("a.img", &[], "empty");
    assert_refused("a.img", &image[..image.len() - 1], "truncated");
    assert_refused("megt90n000bb.img", &image[..image.len() / 4], "truncated");
    assert_refused("a.img", &image[..image.len() / 4], "truncated");
    assert_refused("a.img", &b"Not heights.".repeat(10_800), "byte order");
    assert_refused("a.xyz", &image, "known kind");
    assert_refused("N00E000.hgt", b"PK\x03\x04", "unpack");
    let labelled = image_with_label();
    assert_refused("a.img", &labelled[..1399], "truncated");
    assert_refused("a.img", &labelled[..300], "truncated");
    for (from, to, cause) in [
        ("LINES = 10", "LINES = 4000000000", "samples are allowed"),
        ("SIMPLE CYLINDRICAL", "POLAR STEREOGRAPHIC", "projection"),
        ("LSB_INTEGER", "VAX_REAL", "VAX_REAL"),
        ("METER", "KELVIN", "not of heights"),
        ("= 20 <deg>", "= 120 <deg>", "not a region"),
        ("= 0.5", "= 500", "check the scale"),
    ] {
        let mut bytes = label("26").replace(from, to).into_bytes();
        bytes.resize(1000, b' ');
        assert_refused("a.img", &[&bytes, &labelled[1000..]].concat(), cause);
    }
}
