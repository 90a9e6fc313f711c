//! The triangles that all chunks share.

use super::{CHUNK_QUADS, Edge};

/// Anticlockwise triangles for a chunk whose neighbours are coarser across the edges in
/// `edge_mask` (0 to 15). Those edges skip their odd vertices, which the neighbour lacks.
pub fn chunk_indices(edge_mask: u8) -> Vec<u16> {
    thinned_chunk_indices(edge_mask, 0)
}

/// Fewer triangles, for a chunk that is small on screen: its inside skips every other vertex,
/// `halvings` times over (up to 4). Its edges do not, so it still fits any neighbour.
pub fn thinned_chunk_indices(edge_mask: u8, halvings: u8) -> Vec<u16> {
    let stride = 1 << halvings.min(4);
    let is_used = |(x, y): (usize, usize)| {
        let on_edges = [x == 0, x == CHUNK_QUADS, y == 0, y == CHUNK_QUADS];
        let step = match Edge::ALL.into_iter().find(|&edge| on_edges[edge as usize]) {
            Some(edge) if edge_mask & edge.bit() != 0 => 2,
            Some(_) => 1,
            None => stride,
        };
        x.is_multiple_of(step) && y.is_multiple_of(step)
    };
    let vertex = |(x, y): (usize, usize)| (y * (CHUNK_QUADS + 1) + x) as u16;
    let mut indices = Vec::new();
    // Each square block is a fan around its middle.
    let side = 2 * stride;
    for y in (0..CHUNK_QUADS).step_by(side) {
        for x in (0..CHUNK_QUADS).step_by(side) {
            let ring = ((1..=side).map(|i| (x + i, y)))
                .chain((1..=side).map(|i| (x + side, y + i)))
                .chain((1..=side).map(|i| (x + side - i, y + side)))
                .chain((1..=side).map(|i| (x, y + side - i)));
            let mut previous = (x, y);
            for next in ring.filter(|&point| is_used(point)) {
                indices.extend([(x + stride, y + stride), previous, next].map(vertex));
                previous = next;
            }
        }
    }
    indices
}
