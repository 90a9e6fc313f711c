//! The triangles that all chunks share.

use super::{CHUNK_QUADS, Edge};

/// Anticlockwise triangles for a chunk whose neighbours are coarser across the edges in
/// `edge_mask` (0 to 15). Those edges skip their odd vertices, which the neighbour lacks.
pub fn chunk_indices(edge_mask: u8) -> Vec<u16> {
    let coarse = |edge: Edge| edge_mask & edge.bit() != 0;
    let vertex = |(x, y): (usize, usize)| (y * (CHUNK_QUADS + 1) + x) as u16;
    let mut indices = Vec::with_capacity(6 * CHUNK_QUADS * CHUNK_QUADS);
    // Each block of 2 x 2 squares is a fan around its middle.
    for y in (1..CHUNK_QUADS).step_by(2) {
        for x in (1..CHUNK_QUADS).step_by(2) {
            let last = CHUNK_QUADS - 1;
            let ring = [
                ((x, y - 1), y == 1 && coarse(Edge::Bottom)),
                ((x + 1, y - 1), false),
                ((x + 1, y), x == last && coarse(Edge::Right)),
                ((x + 1, y + 1), false),
                ((x, y + 1), y == last && coarse(Edge::Top)),
                ((x - 1, y + 1), false),
                ((x - 1, y), x == 1 && coarse(Edge::Left)),
                ((x - 1, y - 1), false),
            ];
            let mut previous = (x - 1, y - 1);
            for (next, _) in ring.into_iter().filter(|&(_, skipped)| !skipped) {
                indices.extend([(x, y), previous, next].map(vertex));
                previous = next;
            }
        }
    }
    indices
}
