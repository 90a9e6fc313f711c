//! Single chunks and pairs of them.

use downrange_math::{Real, Vec3};
use downrange_terrain::{
    CHUNK_QUADS, Chunk, ChunkId, Edge, Recipe, Style, Surface, Terrain, chunk_indices, direction,
    thinned_chunk_indices,
};

use crate::fixtures::*;

const SIDE: usize = CHUNK_QUADS + 1;

pub fn vertex_m(chunk: &Chunk, index: usize) -> Vec3 {
    chunk.bounds.origin_m + chunk.positions_m.as_chunks::<3>().0[index].map(f64::from).into()
}

/// The indices along an edge of a square grid.
pub fn along(edge: Edge, side: usize) -> impl Iterator<Item = usize> {
    let (start, stride) =
        [(0, side), (side - 1, side), (0, 1), (side * (side - 1), 1)][edge as usize];
    (0..side).map(move |i| start + i * stride)
}

/// The poles, the seam, a cube corner, a cube edge and a canyon wall.
pub fn awkward_places() -> [Vec3; 6] {
    let cube =
        [[0.0, 0.0, 1.0], [0.0, 0.0, -1.0], [-1.0, 0.0, 0.0], [1.0, -1.0, 1.0], [-1.0, 0.3, -1.0]];
    std::array::from_fn(|i| cube.get(i).map_or(direction(-12.6, 288.0), |&v| Vec3::from(v).unit()))
}

#[test]
fn every_index_buffer_tiles_the_square_and_skips_the_odd_vertices_of_coarse_edges() {
    for (mask, halvings) in (0..80).map(|i| (i % 16, i / 16)) {
        let indices = thinned_chunk_indices(mask, halvings);
        let mut area = 0.0;
        for triangle in indices.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|i| Vec3::new(f64::from(i % 33), f64::from(i / 33), 0.0));
            assert!((b - a).cross(c - a).z > 0.0);
            area += 0.5 * (b - a).cross(c - a).z;
        }
        assert_eq!(area, 32.0 * 32.0);
        for edge in Edge::ALL {
            for (i, index) in along(edge, SIDE).enumerate() {
                assert_eq!(indices.contains(&(index as u16)), i % 2 == 0 || mask & edge.bit() == 0);
            }
        }
    }
}

#[test]
fn neighbours_share_vertices_and_texels_across_faces_and_poles() {
    let terrain = planet(Style::Mars);
    let levels = [0, 1, 7, terrain.finest_level()];
    for id in awkward_places()
        .into_iter()
        .flat_map(|up| levels.map(|level| ChunkId::containing(up, level)))
    {
        let chunk = terrain.chunk(id, SIDE);
        let [a, b, c] = [0, SIDE - 1, SIDE * SIDE - 1].map(|index| vertex_m(&chunk, index));
        assert!((b - a).cross(c - a).dot(a) > 0.0, "{id:?} faces inwards");
        assert_eq!(ChunkId::containing(id.direction(0.01, 0.99), id.level()), id);
        for edge in Edge::ALL {
            let other = terrain.chunk(id.neighbour(edge), SIDE);
            let back = Edge::ALL.into_iter().find(|&edge| other.id.neighbour(edge) == id).unwrap();
            let exact = |id: ChunkId, i: usize| {
                id.direction((i % SIDE) as f64 / 32.0, (i / SIDE) as f64 / 32.0)
            };
            for (step, index) in along(edge, SIDE).enumerate() {
                let twin =
                    along(back, SIDE).find(|&i| exact(other.id, i) == exact(id, index)).unwrap();
                let gap_m = (vertex_m(&chunk, index) - vertex_m(&other, twin)).length();
                assert!(gap_m < 3e-7 * chunk.bounds.radius_m);
                // Only three faces meet at a cube's corner, so the slope there is one-sided.
                if step % CHUNK_QUADS != 0 {
                    assert_eq!(chunk.colours[4 * index..][..4], other.colours[4 * twin..][..4]);
                    assert_eq!(chunk.normals[4 * index..][..4], other.normals[4 * twin..][..4]);
                }
            }
        }
    }
}

#[test]
fn the_finest_triangles_are_within_a_tenth_of_a_metre_of_the_ground() {
    let cliffs = [(-12.6, 288.0), (18.4, 231.5), (-7.0, 260.0), (19.0, 357.0), (-42.0, 348.8)];
    for style in STYLES {
        for (radius_m, roughness) in
            [(style.natural_radius_m(), 1.0), (style.natural_radius_m(), 4.0), (1e3, 1.0)]
        {
            let terrain =
                Terrain::new(Recipe { radius_m, roughness, ..Recipe::new(style, 1) }).unwrap();
            let near_cliffs = directions(50)
                .zip(cliffs.iter().cycle())
                .map(|(v, c)| direction(c.0, c.1) + v * 3e-3);
            let mut worst_m = 0.0;
            for up in directions(40).chain(near_cliffs) {
                let chunk = terrain.chunk(ChunkId::containing(up, terrain.finest_level()), 2);
                for triangle in chunk_indices(0).as_chunks::<3>().0.iter().step_by(2) {
                    let [a, b, c] = triangle.map(|index| vertex_m(&chunk, index.into()));
                    assert!((b - chunk.bounds.origin_m).length() <= chunk.bounds.radius_m);
                    for point_m in [(a + c) * 0.5, (a + b + c) * (1.0 / 3.0)] {
                        let error_m = point_m.length() - radius_m - terrain.elevation_m(point_m);
                        worst_m = error_m.abs().at_least(worst_m);
                    }
                }
            }
            println!("{style:?}, radius {radius_m} m, roughness {roughness}: {worst_m:.3} m");
            assert!(worst_m < 0.1);
        }
    }
}

#[test]
fn a_surface_moves_the_vertices_and_keeps_the_colours() {
    let id = ChunkId::containing(direction(-12.6, 288.0), 12);
    let relief = planet(Style::Mars);
    for smooth in [false, true] {
        let terrain = relief.clone().with_surface(Surface { smooth, offset_m: -250.0 });
        let chunk = terrain.chunk(id, 9);
        assert_eq!(chunk.colours, relief.chunk(id, 9).colours);
        let [low_m, high_m] = terrain.elevation_bounds_m();
        for point_m in (0..SIDE * SIDE).map(|index| vertex_m(&chunk, index)) {
            let expected_m = if smooth { 0.0 } else { relief.elevation_m(point_m) } - 250.0;
            assert!((point_m.length() - relief.radius_m() - expected_m).abs() < 1e-3);
            assert!((low_m..=high_m).contains(&expected_m));
        }
    }
}
