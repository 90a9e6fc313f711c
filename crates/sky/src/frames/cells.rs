//! Cubes that fill a frame, and exist only where they are wanted.

use std::collections::BTreeMap;

use super::{FrameId, Offset, Place, Placement, Space, Turn};

/// A cube, as a frame whose origin is its lowest corner. It has its lower faces, not its upper.
#[derive(Clone, Debug)]
pub struct Cell<T> {
    pub index: [i128; 3],
    pub frame: FrameId,
    pub contents: T,
}

/// A grid of cells of one size.
#[derive(Clone, Debug)]
pub struct Cells<T> {
    parent: FrameId,
    /// A side is 2 to this power of an offset's units.
    side_bits: u32,
    made: BTreeMap<[i128; 3], Cell<T>>,
}

impl<T> Cells<T> {
    /// Cells in `parent`, whose sides are 2 to the power `side_log2_m` metres.
    pub fn new(parent: FrameId, side_log2_m: u32) -> Self {
        Self { parent, side_bits: side_log2_m + Offset::METRE_BITS, made: BTreeMap::new() }
    }

    pub fn side_m(&self) -> f64 {
        Offset([1 << self.side_bits; 3]).metres().x
    }

    pub fn iter(&self) -> impl Iterator<Item = &Cell<T>> {
        self.made.values()
    }

    /// The same point in the cell that holds it, which is made and filled if need be.
    pub fn locate(
        &mut self,
        space: &mut Space,
        place: Place,
        fill: impl FnOnce([i128; 3]) -> T,
    ) -> Place {
        let offset = space.resolve(place, self.parent);
        let index = offset.0.map(|units| units >> self.side_bits);
        Place { frame: self.make(space, index, fill), offset: offset - self.corner(index) }
    }

    /// Makes the cell of `camera` and its 26 neighbours, and drops those others that hold no frame.
    /// Gives the camera's place in its cell.
    pub fn gather(
        &mut self,
        space: &mut Space,
        camera: Place,
        fill: impl Fn([i128; 3]) -> T,
    ) -> Place {
        let camera = self.locate(space, camera, &fill);
        let middle = space.resolve(camera, self.parent).0.map(|units| units >> self.side_bits);
        for at in 0..27 {
            let steps = [at % 3, at / 3 % 3, at / 9];
            self.make(space, [0, 1, 2].map(|axis| middle[axis] + steps[axis] - 1), &fill);
        }
        let is_near =
            |index: &[i128; 3]| (0..3).all(|axis| (index[axis] - middle[axis]).abs() <= 1);
        self.made.retain(|index, cell| is_near(index) || !space.remove(cell.frame));
        camera
    }

    fn corner(&self, index: [i128; 3]) -> Offset {
        Offset(index.map(|cells| cells << self.side_bits))
    }

    fn make(
        &mut self,
        space: &mut Space,
        index: [i128; 3],
        fill: impl FnOnce([i128; 3]) -> T,
    ) -> FrameId {
        let (parent, origin) = (self.parent, self.corner(index));
        let new = || {
            let frame = space.add(parent, Placement { origin, turn: Turn::NONE });
            Cell { index, frame, contents: fill(index) }
        };
        self.made.entry(index).or_insert_with(new).frame
    }
}
