//! One chunk's vertices and textures.

use downrange_math::{Real, Vec3};

use super::{CHUNK_QUADS, ChunkId};
use crate::Terrain;

/// Where a built chunk lies: all that [`crate::ChunkSet`] needs to know of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChunkBounds {
    /// Planet-fixed. It is the middle vertex.
    pub origin_m: Vec3,
    /// Of a sphere about the origin that holds every vertex.
    pub radius_m: f64,
    /// The elevation of the highest vertex.
    pub top_m: f64,
}

/// Vertices and texels are in rows, from the bottom left, as WebGL has them.
#[derive(Clone, Debug, PartialEq)]
pub struct Chunk {
    pub id: ChunkId,
    pub bounds: ChunkBounds,
    /// x, y and z of each of the 33 x 33 vertices, planet-fixed but relative to the origin.
    pub positions_m: Vec<f32>,
    /// Texels a side. The outer ones are centred on the edges, so the vertex in column `i` has
    /// the texture coordinate `(0.5 + i / 32 * (texels - 1)) / texels`.
    pub texels: usize,
    /// sRGB, and an opaque alpha.
    pub colours: Vec<u8>,
    /// Planet-fixed unit normals as `127.5 (n + 1)`, and an opaque alpha.
    pub normals: Vec<u8>,
}

impl Terrain {
    /// The level whose triangles keep within 0.1 m of [`Terrain::elevation_m`].
    pub fn finest_level(&self) -> u8 {
        // The error grows with the curvature and with the square of the spacing.
        // On a toy planet, even the great cliffs are only metres wide.
        let natural_m = if self.radius_m() < 50e3 { 0.2 } else { 0.45 };
        let spacing_m = natural_m / self.roughness().at_least(1.0).sqrt();
        let coarsest_m = ChunkId::roots()[0].size_rad() * self.radius_m() / CHUNK_QUADS as f64;
        let fine_enough = |&level: &u8| coarsest_m / f64::from(1_u32 << level) <= spacing_m;
        (0..ChunkId::MAX_LEVEL).find(fine_enough).unwrap_or(ChunkId::MAX_LEVEL)
    }

    /// Builds a chunk with textures `texels` a side, held to 2 to 1025. Neighbours' texels line
    /// up across levels when that is one more than a power of two.
    pub fn chunk(&self, id: ChunkId, texels: usize) -> Chunk {
        let (bounds, positions_m) = self.mesh(id);
        let texels = texels.clamp(2, 1025);
        let (colours, normals) = self.textures(id, texels);
        Chunk { id, bounds, positions_m, texels, colours, normals }
    }

    fn mesh(&self, id: ChunkId) -> (ChunkBounds, Vec<f32>) {
        let vertex = |right: f64, up: f64| {
            let direction = id.direction(right, up);
            let elevation_m = self.elevation_m(direction);
            (direction * (self.radius_m() + elevation_m), elevation_m)
        };
        let (origin_m, top_m) = vertex(0.5, 0.5);
        let mut bounds = ChunkBounds { origin_m, radius_m: 0.0, top_m };
        let mut positions_m = Vec::with_capacity(3 * (CHUNK_QUADS + 1) * (CHUNK_QUADS + 1));
        let shares = || (0..=CHUNK_QUADS).map(|i| i as f64 / CHUNK_QUADS as f64);
        for up in shares() {
            for right in shares() {
                let (position_m, elevation_m) = vertex(right, up);
                let offset_m = position_m - origin_m;
                // With room for the rounding to f32.
                bounds.radius_m = bounds.radius_m.at_least(offset_m.length() * (1.0 + 1e-6));
                bounds.top_m = bounds.top_m.at_least(elevation_m);
                positions_m.extend(<[f64; 3]>::from(offset_m).map(|metres| metres as f32));
            }
        }
        (bounds, positions_m)
    }

    fn textures(&self, id: ChunkId, texels: usize) -> (Vec<u8>, Vec<u8>) {
        let steps = (texels - 1) as f64;
        let scale_m = id.size_rad() * self.radius_m() / steps;
        // A border of one texel gives the edges the same slopes as the neighbours find there.
        let side = texels + 2;
        let sample = |index: usize| {
            let [right, up] = [index % side, index / side].map(|i| (i as f64 - 1.0) / steps);
            let direction = id.direction(right, up);
            let (elevation_m, coat) = self.appearance(direction, scale_m);
            (direction, elevation_m, coat)
        };
        let samples: Vec<_> = (0..side * side).map(sample).collect();

        let mut colours = Vec::with_capacity(4 * texels * texels);
        let mut normals = Vec::with_capacity(4 * texels * texels);
        let opaque = |v: Vec3| [v.x + 0.5, v.y + 0.5, v.z + 0.5, 255.0].map(|value| value as u8);
        for index in (1..=texels).flat_map(|row| row * side + 1..=row * side + texels) {
            let (up, _, coat) = samples[index];
            // Run and rise are kept apart, or the fold at a face's edge would tilt the normal.
            let tangent = |stride: usize| {
                let (before, after) = (&samples[index - stride], &samples[index + stride]);
                (after.0 - before.0).across(up) * self.radius_m() + up * (after.1 - before.1)
            };
            let normal = tangent(1).cross(tangent(side)).unit();
            colours.extend(opaque(coat.on_slope(normal.dot(up))));
            normals.extend(opaque((normal + Vec3::new(1.0, 1.0, 1.0)) * 127.5));
        }
        (colours, normals)
    }
}
