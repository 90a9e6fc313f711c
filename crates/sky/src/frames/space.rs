//! The tree of frames.

use std::collections::BTreeMap;

use downrange_math::Vec3;

use super::{Offset, Turn};

/// Never used twice, so one that outlives its frame cannot come to mean another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FrameId(u64);

/// Where a frame is in its parent, and how it is turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pub origin: Offset,
    pub turn: Turn,
}

/// A point, in the axes of one frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub frame: FrameId,
    pub offset: Offset,
}

#[derive(Clone, Debug)]
struct Frame {
    parent: FrameId,
    depth: usize,
    placement: Placement,
    children: usize,
}

/// Frames within frames. Its methods panic on a frame that has been removed.
#[derive(Clone, Debug)]
pub struct Space {
    frames: BTreeMap<FrameId, Frame>,
    made: u64,
}

impl Placement {
    pub fn new(origin_m: Vec3, turn: Turn) -> Self {
        Self { origin: Offset::of_metres(origin_m), turn }
    }
}

impl FrameId {
    pub fn origin(self) -> Place {
        Place { frame: self, offset: Offset::ZERO }
    }

    pub fn at(self, point_m: Vec3) -> Place {
        Place { frame: self, offset: Offset::of_metres(point_m) }
    }
}

impl Default for Space {
    fn default() -> Self {
        let placement = Placement::new(Vec3::ZERO, Turn::NONE);
        let root = Frame { parent: Self::ROOT, depth: 0, placement, children: 0 };
        Self { frames: BTreeMap::from([(Self::ROOT, root)]), made: 1 }
    }
}

impl Space {
    pub const ROOT: FrameId = FrameId(0);

    pub fn frame_count(&self) -> usize {
        self.frames.len()
    }

    pub fn add(&mut self, parent: FrameId, placement: Placement) -> FrameId {
        let (id, depth) = (FrameId(self.made), self.frames[&parent].depth + 1);
        self.made += 1;
        self.frame_mut(parent).children += 1;
        self.frames.insert(id, Frame { parent, depth, placement, children: 0 });
        id
    }

    /// Moves and turns a frame, with all that is in it.
    pub fn put(&mut self, frame: FrameId, placement: Placement) {
        self.frame_mut(frame).placement = placement;
    }

    /// Says whether it did: the root stays, and so does a frame that holds others.
    pub fn remove(&mut self, frame: FrameId) -> bool {
        let Frame { parent, children, .. } = self.frames[&frame];
        let is_free = children == 0 && frame != Self::ROOT;
        if is_free {
            self.frames.remove(&frame);
            self.frame_mut(parent).children -= 1;
        }
        is_free
    }

    /// The nearest frame that holds both.
    pub fn common_frame(&self, mut one: FrameId, mut other: FrameId) -> FrameId {
        while one != other {
            let (a, b) = (&self.frames[&one], &self.frames[&other]);
            if a.depth >= b.depth {
                one = a.parent;
            } else {
                other = b.parent;
            }
        }
        one
    }

    /// The same point in another frame.
    pub fn resolve(&self, place: Place, into: FrameId) -> Offset {
        let up = |offset, at: &Placement| at.turn.apply(offset) + at.origin;
        let down = |offset, at: &Placement| at.turn.inverse().apply(offset - at.origin);
        self.carry(place.offset, place.frame, into, up, down)
    }

    /// From one point to another, in the axes of the first one's frame.
    pub fn between_m(&self, from: Place, to: Place) -> Vec3 {
        (self.resolve(to, from.frame) - from.offset).metres()
    }

    /// The same direction in another frame.
    pub fn direct(&self, direction: Vec3, from: FrameId, into: FrameId) -> Vec3 {
        let up = |vector, at: &Placement| at.turn.direct(vector);
        let down = |vector, at: &Placement| at.turn.inverse().direct(vector);
        self.carry(direction, from, into, up, down)
    }

    /// Takes a value up to the nearest common frame, and down from there.
    fn carry<T>(
        &self,
        value: T,
        from: FrameId,
        into: FrameId,
        up: impl Fn(T, &Placement) -> T,
        down: impl Fn(T, &Placement) -> T,
    ) -> T {
        let common = self.common_frame(from, into);
        let steps = |mut id: FrameId| {
            std::iter::from_fn(move || {
                let frame = (id != common).then(|| &self.frames[&id])?;
                id = frame.parent;
                Some(&frame.placement)
            })
        };
        let way_down: Vec<&Placement> = steps(into).collect();
        way_down.into_iter().rfold(steps(from).fold(value, up), down)
    }

    fn frame_mut(&mut self, frame: FrameId) -> &mut Frame {
        self.frames.get_mut(&frame).expect("the frame has been removed")
    }
}
