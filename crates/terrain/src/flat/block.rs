//! Square pieces of a height field at several levels of detail, for the page.

use super::{Heightfield, Mesh};

/// Along each side. The blocks on the east and north edges may be smaller.
pub const BLOCK_CELLS: usize = 128;

/// The most that each level of detail may miss a grid point by.
pub const LEVEL_ERRORS_M: [f64; 4] = [0.25, 2.0, 6.0, 18.0];

const FORMAT: u32 = 1;

/// Every level has the finest level's border, so neighbours meet at any mix of levels.
#[derive(Clone, Debug)]
pub struct Block<'a> {
    field: &'a Heightfield,
    south_west: [u32; 2],
    pub mesh: Mesh,
}

impl Heightfield {
    /// How many blocks there are eastwards and northwards.
    pub fn blocks(&self) -> [usize; 2] {
        [self.columns(), self.rows()].map(|points| (points - 1).div_ceil(BLOCK_CELLS))
    }

    /// Counted from the south-west, with level 0 the finest. `None` if there is no such block.
    pub fn block(&self, east: usize, north: usize, level: usize) -> Option<Block<'_>> {
        let (&max_error_m, blocks) = (LEVEL_ERRORS_M.get(level)?, self.blocks());
        if east >= blocks[0] || north >= blocks[1] {
            return None;
        }
        let corner = |east: usize, north: usize| {
            [(east, self.columns()), (north, self.rows())]
                .map(|(block, points)| (block * BLOCK_CELLS).min(points - 1) as i64)
        };
        let (from, to) = (corner(east, north), corner(east + 1, north + 1));
        let mesh = self.mesh_part(from, to, max_error_m, LEVEL_ERRORS_M[0])?;
        Some(Block { field: self, south_west: from.map(|index| index as u32), mesh })
    }
}

impl Block<'_> {
    /// Little-endian, with each array aligned for a typed view:
    ///
    /// | Type | What |
    /// |---|---|
    /// | 5 `u32` | Format (1), vertices, triangles, and the column and row of the south-west corner |
    /// | 3 `f32` | A cell's size east and north, and the worst error, in metres |
    /// | `f32` a vertex | Height in metres |
    /// | 3 `u16` a triangle | Vertices, anticlockwise from above |
    /// | 2 `u8` a vertex | Column and row, from the south-west corner |
    pub fn to_bytes(&self) -> Vec<u8> {
        let (Mesh { vertices, triangles, worst_error_m }, [west, south]) =
            (&self.mesh, self.south_west);
        let counts = [FORMAT, vertices.len() as u32, triangles.len() as u32, west, south];
        let [wide_m, tall_m] = self.field.cell_m();
        let sizes_m = [wide_m, tall_m, *worst_error_m].map(|size_m| size_m as f32);
        let heights_m = vertices.iter().map(|&[x, y]| self.field.point_m(x as usize, y as usize));

        let mut bytes: Vec<u8> = counts.into_iter().flat_map(u32::to_le_bytes).collect();
        bytes.extend(sizes_m.into_iter().chain(heights_m).flat_map(f32::to_le_bytes));
        bytes.extend(triangles.iter().flatten().flat_map(|&index| (index as u16).to_le_bytes()));
        bytes.extend(vertices.iter().flat_map(|&[x, y]| [(x - west) as u8, (y - south) as u8]));
        bytes
    }
}
