//! The view's tree of frames: the galaxy, its systems, their bodies, the lander, and cells of stars.

use std::ops::RangeInclusive;

use downrange_math::Vec3;
use downrange_sky::{
    Cells, Disc, FieldStar, FrameId, Galaxy, Place, Placement, Space, Spin, System, Turn,
};
use wasm_bindgen::prelude::*;

use super::{flat, scenery};

/// Of the cells' sides in metres: from 8 light years to 16,000.
const SIDES_LOG2: RangeInclusive<u32> = 56..=67;

struct Grid {
    cells: Cells<Vec<FieldStar>>,
    eye: Option<Place>,
}

/// Things go by slots: the galaxy's centre, each system, each body of the present system, their
/// barycentre, and the lander.
#[wasm_bindgen]
pub struct Chart {
    space: Space,
    slots: Vec<FrameId>,
    /// Of each system.
    turns: Vec<Turn>,
    /// Of each body.
    spins: Vec<Option<Spin>>,
    /// What the last survey was made from.
    anchor: FrameId,
    grids: Vec<Grid>,
}

fn points(flat: &[f64]) -> impl Iterator<Item = Vec3> {
    flat.as_chunks::<3>().0.iter().map(|&point| point.into())
}

impl Default for Chart {
    fn default() -> Self {
        let (mut space, systems) = (Space::default(), Galaxy::around(System::default()).systems);
        let frames =
            systems.iter().map(|at| space.add(Space::ROOT, Placement::new(at.position_m, at.turn)));
        let slots = [Space::ROOT].into_iter().chain(frames).collect();
        let grid = |side_log2_m| Grid { cells: Cells::new(Space::ROOT, side_log2_m), eye: None };
        Self {
            space,
            slots,
            turns: systems.iter().map(|system| system.turn).collect(),
            spins: Vec::new(),
            anchor: Space::ROOT,
            grids: SIDES_LOG2.map(grid).collect(),
        }
    }
}

#[wasm_bindgen]
impl Chart {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn galaxy_radius_m() -> f64 {
        Disc::RADIUS_M
    }

    pub fn cell_sides_m() -> Vec<f64> {
        SIDES_LOG2.map(|side_log2_m| Cells::<()>::new(Space::ROOT, side_log2_m).side_m()).collect()
    }

    /// Makes frames for these bodies in place of the last. The lander's site is fixed to Mars.
    pub fn enter(&mut self, system: usize, names: Vec<String>, site_m: &[f64]) {
        for frame in self.slots.drain(1 + self.turns.len()..).rev() {
            self.space.remove(frame);
        }
        let (parent, unplaced) = (self.slots[1 + system], Placement::new(Vec3::ZERO, Turn::NONE));
        let frames: Vec<_> = (0..=names.len()).map(|_| self.space.add(parent, unplaced)).collect();
        let mars = names.iter().position(|name| name.eq_ignore_ascii_case("mars"));
        let site = Placement::new(points(site_m).next().unwrap_or_default(), Turn::NONE);
        let lander = self.space.add(mars.map_or(parent, |mars| frames[mars]), site);
        self.slots.extend(frames.into_iter().chain([lander]));
        self.spins = names.iter().map(|name| Spin::of(name)).collect();
        self.anchor = parent;
    }

    /// Moves and turns the frames of the systems, and of the bodies and their barycentre.
    pub fn place(&mut self, time_s: f64, systems_m: &[f64], bodies_m: &[f64]) {
        let spins = self.spins.iter().map(|spin| spin.map_or(Turn::NONE, |spin| spin.at(time_s)));
        let (systems, bodies) = self.slots[1..].split_at(self.turns.len());
        let systems = systems.iter().zip(points(systems_m).zip(self.turns.iter().copied()));
        let bodies = bodies.iter().zip(points(bodies_m).zip(spins.chain([Turn::NONE])));
        for (&frame, (origin_m, turn)) in systems.chain(bodies) {
            self.space.put(frame, Placement::new(origin_m, turn));
        }
    }

    /// Where every slot is from this one, in the galaxy's axes.
    pub fn survey_m(&mut self, slot: usize) -> Vec<f64> {
        self.anchor = self.slots[slot];
        let Self { space, anchor, .. } = &*self;
        flat(self.slots.iter().map(|frame| {
            space.direct(space.between_m(anchor.origin(), frame.origin()), *anchor, Space::ROOT)
        }))
    }

    /// A slot's x, y and z, in the galaxy's axes.
    pub fn axes(&self, slot: usize) -> Vec<f64> {
        let axes = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
        flat(axes.map(|axis| self.space.direct(axis.into(), self.slots[slot], Space::ROOT)))
    }

    /// Keeps one grid's cells about an eye that is here in the last survey. If the eye has changed
    /// cells, gives all their stars, from its cell's corner and in sides.
    pub fn gather(&mut self, grid: usize, x_m: f64, y_m: f64, z_m: f64) -> Option<Vec<f32>> {
        let (Grid { cells, eye }, space) = (&mut self.grids[grid], &mut self.space);
        let place =
            self.anchor.at(space.direct(Vec3::new(x_m, y_m, z_m), Space::ROOT, self.anchor));
        let side_m = cells.side_m();
        let place =
            cells.gather(space, place, |index| Disc::default().stars_of_cell(index, side_m));
        let has_moved = eye.replace(place).is_none_or(|was| was.frame != place.frame);
        let stars = cells.iter().flat_map(|cell| {
            let corner_m = space.between_m(place.frame.origin(), cell.frame.origin());
            scenery::packed(&cell.contents, corner_m, side_m)
        });
        has_moved.then(|| stars.collect())
    }

    /// In the same terms.
    pub fn eye_in_cell(&self, grid: usize) -> Vec<f64> {
        let Grid { cells, eye } = &self.grids[grid];
        flat(eye.map(|eye| eye.offset.metres() * (1.0 / cells.side_m())))
    }
}
