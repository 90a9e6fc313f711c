//! Planets, places and files for the tests.

use std::io::Cursor;

use downrange_math::{Stream, Vec3, sin_cos_degrees};
use downrange_terrain::{
    ElevationGrid, FileError, NamedBytes, ReadOptions, Recipe, Style, Terrain, read_elevation,
};
use tiff::encoder::{Compression, TiffEncoder, TiffValue, colortype::ColorType};
use tiff::tags::Tag;

pub const STYLES: [Style; 2] = [Style::Mars, Style::Moon];

pub fn planet(style: Style) -> Terrain {
    Terrain::new(Recipe::new(style, 1)).unwrap()
}

/// Evenly spread over the sphere. Each count gives a different set.
pub fn directions(count: usize) -> impl Iterator<Item = Vec3> {
    let mut stream = Stream::new(7, count as u64, "directions");
    (0..count).map(move |_| Vec3::from([(); 3].map(|()| stream.normal())).unit())
}

pub fn slope_deg(terrain: &Terrain, up: Vec3) -> f64 {
    downrange_math::acos(terrain.normal(up, 3.0).dot(up).clamp(-1.0, 1.0)).to_degrees()
}

pub fn read(name: &str, bytes: &[u8]) -> Result<ElevationGrid, FileError> {
    read_elevation(NamedBytes { name, bytes }, None, &ReadOptions::default())
}

#[track_caller]
pub fn assert_refused(name: &str, bytes: &[u8], cause: &str) {
    let message = read(name, bytes).expect_err("it should be refused").to_string();
    assert!(message.contains(name) && message.contains(cause), "{message}");
}

/// Smooth hills within ±1000, with a peak of 3000 at (3, 5) and a pit of -2000 at (7, 2).
pub fn hills(width: usize, height: usize) -> Vec<i16> {
    let wave = |i: usize, count: usize| sin_cos_degrees(360.0 * i as f64 / count as f64).0;
    let at = |i: usize| (500.0 * (wave(i / width, height) + wave(i % width, width))) as i16;
    let mut heights: Vec<_> = (0..width * height).map(at).collect();
    (heights[3 * width + 5], heights[7 * width + 2]) = (3000, -2000);
    heights
}

#[track_caller]
pub fn assert_hills(grid: &ElevationGrid, scale_m: f64) {
    let found = [grid.lowest(), grid.highest()].map(|at| (at.elevation_m, at.row, at.column));
    assert_eq!(found, [(-2000.0 * scale_m, 7, 2), (3000.0 * scale_m, 3, 5)]);
}

pub fn stored(heights: &[i16], order: fn(i16) -> [u8; 2]) -> Vec<u8> {
    heights.iter().copied().flat_map(order).collect()
}

/// For 20 x 10 little-endian half metres, from 10 to 20 N and 350 to 10 E.
pub fn label(pointer: &str) -> String {
    let text = format!(
        "PDS_VERSION_ID = PDS3\n/* LINES = 1 */\nRECORD_BYTES = 40\n^IMAGE = {pointer}
        NOTE = \"Over two lines,\nEND\nLINES = 3\"\nPHASES = {{\"A\",\n\"B\"}}
        OBJECT = IMAGE\nLINES = 10\nLINE_SAMPLES = 20\nSAMPLE_TYPE = LSB_INTEGER\nSAMPLE_BITS = 16
        UNIT = METER\nSCALING_FACTOR = 0.5\nOFFSET = 1737400.\nEND_OBJECT = IMAGE
        OBJECT = IMAGE_MAP_PROJECTION\nMAP_PROJECTION_TYPE = \"SIMPLE CYLINDRICAL\"
        MAXIMUM_LATITUDE = 20 <deg>\nMINIMUM_LATITUDE = 10 <deg>\nWESTERNMOST_LONGITUDE = 350 <deg>
        EASTERNMOST_LONGITUDE = 10 <deg>\nEND_OBJECT = IMAGE_MAP_PROJECTION\nEND\n"
    );
    text.replace('\n', "\r\n")
}

pub fn image_with_label() -> Vec<u8> {
    let mut bytes = label("26").into_bytes();
    bytes.resize(1000, b' ');
    bytes.extend(stored(&hills(20, 10), i16::to_le_bytes));
    bytes
}

/// The hills, raised by 2000.
pub fn png(width: usize, height: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_depth(png::BitDepth::Sixteen);
    let pixels = stored(&hills(width, height), |height| (height + 2000).to_be_bytes());
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    bytes
}

/// 20 x 10 in strips, with its corner at (30, 45), cells of 0.5, and -9999 for missing data.
pub fn geotiff<C: ColorType>(values: &[C::Inner], compression: Compression, keys: &[u16]) -> Vec<u8>
where
    [C::Inner]: TiffValue,
{
    let mut bytes = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut bytes).unwrap().with_compression(compression);
    let mut image = encoder.new_image::<C>(20, 10).unwrap();
    image.rows_per_strip(4).unwrap();
    let tags = image.encoder();
    tags.write_tag::<&[f64]>(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, 30.0, 45.0, 0.0]).unwrap();
    tags.write_tag::<&[f64]>(Tag::ModelPixelScaleTag, &[0.5, 0.5, 0.0]).unwrap();
    tags.write_tag::<&[u16]>(Tag::GeoKeyDirectoryTag, &[&[1, 1, 0, 1], keys].concat()).unwrap();
    // A radius on which a degree is 2 m.
    tags.write_tag::<&[f64]>(Tag::GeoDoubleParamsTag, &[2.0_f64.to_degrees(), 180.0]).unwrap();
    tags.write_tag::<&str>(Tag::GdalNodata, "-9999").unwrap();
    image.write_data(values).unwrap();
    bytes.into_inner()
}

/// The 20 x 10 hills as two big-endian tiles of 16 x 16, with no place.
pub fn tiled_tiff() -> Vec<u8> {
    let heights = hills(20, 10);
    let mut bytes = b"MM\0\x2a\0\0\x04\x08".to_vec();
    for index in 0..512 {
        let (row, column) = (index / 16 % 16, index / 256 * 16 + index % 16);
        bytes.extend(
            if row < 10 && column < 20 { heights[20 * row + column] } else { 9 }.to_be_bytes(),
        );
    }
    // Tag, count, and up to two shorts.
    let entries: [[u16; 4]; 10] = [
        [256, 1, 20, 0],
        [257, 1, 10, 0],
        [258, 1, 16, 0],
        [259, 1, 1, 0],
        [262, 1, 1, 0],
        [322, 1, 16, 0],
        [323, 1, 16, 0],
        [324, 2, 8, 520],
        [325, 2, 512, 512],
        [339, 1, 2, 0],
    ];
    let words = entries.into_iter().flat_map(|[tag, count, a, b]| [tag, 3, 0, count, a, b]);
    bytes.extend([10].into_iter().chain(words).chain([0, 0]).flat_map(u16::to_be_bytes));
    bytes
}
