//! Draws the terrain from its chunks: `preview mars|moon LATITUDE LONGITUDE OUT.png`.
//!
//! The sheet has views from orbit down to 5 m, as the page would draw them, but with plain light.

use std::collections::BTreeMap;
use std::error::Error;
use std::sync::Arc;

use downrange_math::{Real, Vec3, pow, sin_cos_degrees};
use downrange_terrain::{
    CHUNK_QUADS, Chunk, ChunkId, ChunkSet, Recipe, Style, Terrain, View, chunk_indices, direction,
};

const WIDTH: usize = 640;
const HEIGHT: usize = 480;
const FOCAL_PX: f64 = 0.866 * HEIGHT as f64;

/// Height in metres, and the angles of the camera below the horizon and the Sun above it.
const SHOTS: [[f64; 3]; 6] = [
    [3.6e6, 90.0, 45.0],
    [3e5, 55.0, 25.0],
    [1e5, 38.0, 14.0],
    [1e4, 27.0, 22.0],
    [1e3, 24.0, 14.0],
    [5.0, 20.0, 28.0],
];

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [body, latitude, longitude, path] = &arguments[..] else {
        return Err("usage: preview mars|moon LATITUDE LONGITUDE OUT.png".into());
    };
    let style = if body == "moon" { Style::Moon } else { Style::Mars };
    let terrain = Arc::new(Terrain::new(Recipe::new(style, 1))?);
    let up = direction(latitude.parse()?, longitude.parse()?);

    let mut sheet = vec![[0; 3]; 6 * WIDTH * HEIGHT];
    let mut chunks = BTreeMap::new();
    for (number, shot) in SHOTS.into_iter().enumerate() {
        for (row, pixels) in draw(&terrain, &mut chunks, up, shot).chunks(WIDTH).enumerate() {
            let start = (number / 3 * HEIGHT + row) * 3 * WIDTH + number % 3 * WIDTH;
            sheet[start..][..WIDTH].copy_from_slice(pixels);
        }
    }
    let file = std::io::BufWriter::new(std::fs::File::create(path)?);
    let mut encoder = png::Encoder::new(file, 3 * WIDTH as u32, 2 * HEIGHT as u32);
    encoder.set_color(png::ColorType::Rgb);
    Ok(encoder.write_header()?.write_image_data(sheet.as_flattened())?)
}

fn draw(
    terrain: &Arc<Terrain>,
    chunks: &mut BTreeMap<ChunkId, Chunk>,
    up: Vec3,
    [height_m, dip_deg, sun_deg]: [f64; 3],
) -> Vec<[u8; 3]> {
    let east = Vec3::new(0.0, 0.0, 1.0).cross(up).unit();
    let north = up.cross(east);
    let ((dip_sin, dip_cos), (sun_sin, sun_cos)) =
        (sin_cos_degrees(dip_deg), sin_cos_degrees(sun_deg));
    let ahead = north * dip_cos - up * dip_sin;
    let sun = (east * -0.8 + north * 0.6) * sun_cos + up * sun_sin;
    let exposure = 1.0 / (0.15 + 0.95 * sun_sin);
    let height_m = height_m.at_most(1.06 * terrain.radius_m());
    let camera_m = up * (terrain.radius_m() + terrain.elevation_m(up) + height_m);

    let mut set = ChunkSet::new(terrain.clone());
    let plan = loop {
        let plan =
            set.update(View { camera_m, focus_m: None, detail: 1.0, gaze: None }, usize::MAX);
        for &id in &plan.build {
            set.insert(id, chunks.entry(id).or_insert_with(|| terrain.chunk(id, 2)).bounds);
        }
        if plan.missing == 0 {
            break plan;
        }
    };

    // For each pixel: the inverse depth, the chunk and the place in it.
    let mut nearest = vec![(0.0, None, [0.0; 2]); WIDTH * HEIGHT];
    for drawn in plan.draw {
        let chunk = &chunks[&drawn.id];
        let project = |index: u16| {
            let offset_m = chunk.positions_m.as_chunks::<3>().0[usize::from(index)].map(f64::from);
            let seen_m = chunk.bounds.origin_m - camera_m + offset_m.into();
            let near = 1.0 / seen_m.dot(ahead);
            let x = 0.5 * WIDTH as f64 + FOCAL_PX * seen_m.dot(east) * near;
            let y = 0.5 * HEIGHT as f64 - FOCAL_PX * seen_m.dot(east.cross(ahead)) * near;
            let cell =
                [usize::from(index) % (CHUNK_QUADS + 1), usize::from(index) / (CHUNK_QUADS + 1)];
            (Vec3::new(x, y, near), cell.map(|i| i as f64 / CHUNK_QUADS as f64))
        };
        for triangle in chunk_indices(drawn.edge_mask).as_chunks::<3>().0 {
            let [(a, at_a), (b, at_b), (c, at_c)] = triangle.map(project);
            let area = (b - a).cross(c - a).z;
            if a.z <= 0.0 || b.z <= 0.0 || c.z <= 0.0 || area >= 0.0 {
                continue;
            }
            let span = |[p, q, r]: [f64; 3], most: usize| {
                p.at_most(q).at_most(r).ceil() as usize
                    ..((p.at_least(q).at_least(r) + 1.0) as usize).min(most)
            };
            for y in span([a.y, b.y, c.y], HEIGHT) {
                for x in span([a.x, b.x, c.x], WIDTH) {
                    let p = Vec3::new(x as f64, y as f64, 0.0);
                    let weight = |from: Vec3, to: Vec3| (from - p).cross(to - p).z / area;
                    let w = [weight(b, c) * a.z, weight(c, a) * b.z, weight(a, b) * c.z];
                    let near = w[0] + w[1] + w[2];
                    if w.iter().all(|&w| w >= -1e-9 * near) && near > nearest[y * WIDTH + x].0 {
                        let at = [0, 1]
                            .map(|i| (w[0] * at_a[i] + w[1] * at_b[i] + w[2] * at_c[i]) / near);
                        nearest[y * WIDTH + x] = (near, Some(drawn.id), at);
                    }
                }
            }
        }
    }

    let mut areas_px = BTreeMap::new();
    nearest.iter().for_each(|&(_, id, _)| *areas_px.entry(id).or_insert(0) += 1);
    let shade = |(_, id, at): (f64, Option<ChunkId>, [f64; 2])| {
        let Some(chunk) = id.and_then(|id| chunks.get_mut(&id)) else { return [0; 3] };
        // Small chunks get small textures, in place of mipmaps.
        let texels = match areas_px[&id] {
            0..400 => 33,
            400..3000 => 65,
            _ => 129,
        };
        if chunk.texels != texels {
            *chunk = terrain.chunk(chunk.id, texels);
        }
        let normal =
            (filter(&chunk.normals, chunk.texels, at) - Vec3::new(127.5, 127.5, 127.5)).unit();
        let light = pow(0.06 + exposure * normal.dot(sun).at_least(0.0), 1.0 / 2.2);
        <[f64; 3]>::from(filter(&chunk.colours, chunk.texels, at) * light).map(|value| value as u8)
    };
    nearest.into_iter().map(shade).collect()
}

fn filter(texture: &[u8], texels: usize, at: [f64; 2]) -> Vec3 {
    let [x, y] = at.map(|share| share.clamp(0.0, 0.999_999) * (texels - 1) as f64);
    let texel = |right: usize, up: usize| {
        let start = 4 * ((y as usize + up) * texels + x as usize + right);
        Vec3::from([0, 1, 2].map(|channel| f64::from(texture[start + channel])))
    };
    let row = |up| texel(0, up) * (1.0 - x.fract()) + texel(1, up) * x.fract();
    row(0) * (1.0 - y.fract()) + row(1) * y.fract()
}
