//! The level of detail: which chunks to build, draw and drop.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::view::Sight;
use super::{ChunkBounds, ChunkId, Edge, View};
use crate::Terrain;

/// A split chunk merges only this much further out, so that it does not flicker at the limit.
const MERGE_SLACK: f64 = 0.06;
/// Chunks are kept this much further out than they are made.
const KEEP_SLACK: f64 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Draw {
    pub id: ChunkId,
    /// The argument of [`crate::chunk_indices`].
    pub edge_mask: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    /// To start building, most urgent first. Each is asked for once: answer it with
    /// [`ChunkSet::insert`] or [`ChunkSet::cancel`].
    pub build: Vec<ChunkId>,
    /// A crack-free cover of all that is above the horizon. Empty until the six roots are built.
    pub draw: Vec<Draw>,
    /// To free. The set has already forgotten them.
    pub drop: Vec<ChunkId>,
    /// How many wanted chunks are not yet built. The picture is final when this is 0.
    pub missing: usize,
    /// How many of those the picture within the gaze is waiting for.
    pub missing_in_gaze: usize,
}

/// Tracks chunks by their bounds. The caller builds them, anywhere, and holds their data.
#[derive(Clone, Debug)]
pub struct ChunkSet {
    terrain: Arc<Terrain>,
    built: BTreeMap<ChunkId, ChunkBounds>,
    building: BTreeSet<ChunkId>,
    /// The chunks that their children stood in for in the last plan.
    split: BTreeSet<ChunkId>,
}

impl ChunkSet {
    pub fn new(terrain: Arc<Terrain>) -> Self {
        Self { terrain, built: BTreeMap::new(), building: BTreeSet::new(), split: BTreeSet::new() }
    }

    /// Records that a chunk is ready to draw.
    pub fn insert(&mut self, id: ChunkId, bounds: ChunkBounds) {
        self.building.remove(&id);
        self.built.insert(id, bounds);
    }

    /// Records that a chunk will not be delivered, or is lost. It is asked for again if wanted.
    pub fn cancel(&mut self, id: ChunkId) {
        self.building.remove(&id);
        self.built.remove(&id);
    }

    /// How many built chunks the caller holds.
    pub fn held(&self) -> usize {
        self.built.len()
    }

    /// Plans a frame, with at most `most_building` chunks being built at once.
    pub fn update(&mut self, view: View, most_building: usize) -> Plan {
        let radius_m = self.terrain.radius_m();
        // Smoothed ground, so that bumps below the camera do not shake the level of detail.
        let ground_m = self.terrain.elevation_to_scale_m(view.camera_m, 20.0);
        let height_m = view.camera_m.length() - radius_m - ground_m;
        let sight = Sight::new(view, radius_m, self.terrain.elevation_bounds_m()[0], height_m);

        let wanted = self.balanced_splits(|id, bounds| {
            let slack = if self.split.contains(&id) { MERGE_SLACK } else { 0.0 };
            sight.splits(id, bounds, slack) && sight.sees(id, bounds)
        });
        let kept = self.balanced_splits(|id, bounds| sight.splits(id, bounds, KEEP_SLACK));

        let mut plan = Plan::default();
        self.built.retain(|&id, _| {
            let keep = is_reached(id, &kept);
            plan.drop.extend((!keep).then_some(id));
            keep
        });
        self.request(&mut plan, &wanted, &sight, most_building);
        self.cover(&mut plan, &wanted, &sight);
        plan
    }

    /// The built chunks that pass `test` with their ancestors, and those that must split with
    /// them for neighbours to differ by at most one level.
    fn balanced_splits(&self, test: impl Fn(ChunkId, &ChunkBounds) -> bool) -> BTreeSet<ChunkId> {
        let finest_level = self.terrain.finest_level();
        let (mut open, mut forced) = (ChunkId::roots().to_vec(), Vec::new());
        let mut splits = BTreeSet::new();
        while let Some(id) = open.pop() {
            if id.level() < finest_level && self.built.get(&id).is_some_and(|b| test(id, b)) {
                forced.push(id);
                open.extend(id.children());
            }
        }
        while let Some(id) = forced.pop() {
            if splits.insert(id) {
                let [beside, above] = id.outer_edges().map(|edge| id.neighbour(edge));
                forced.extend([id, beside, above].into_iter().filter_map(ChunkId::parent));
            }
        }
        splits
    }

    fn request(&mut self, plan: &mut Plan, wanted: &BTreeSet<ChunkId>, sight: &Sight, most: usize) {
        let lacks = |id: &ChunkId| !self.built.contains_key(id);
        let unready: Vec<_> = wanted.iter().filter(|id| id.children().iter().any(lacks)).collect();
        let urgent = if unready.is_empty() {
            BTreeSet::new()
        } else {
            self.balanced_splits(|id, bounds| sight.faces(bounds) && wanted.contains(&id))
        };
        let roots = ChunkId::roots().map(|id| (false, -1.0, id));
        // Siblings share a rank, since none of them shows until all four can.
        let children = unready.into_iter().flat_map(|id| {
            let rank = self.built.get(id).map_or(f64::INFINITY, |bounds| sight.rank(*id, bounds));
            id.children().map(|child| (!urgent.contains(id), rank, child))
        });
        let mut missing: Vec<_> =
            roots.into_iter().chain(children).filter(|(.., id)| lacks(id)).collect();
        plan.missing = missing.len();
        plan.missing_in_gaze = missing.iter().filter(|(can_wait, ..)| !can_wait).count();
        missing.retain(|(.., id)| !self.building.contains(id));
        missing.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        missing.truncate(most.saturating_sub(self.building.len()));
        plan.build = missing.into_iter().map(|(.., id)| id).collect();
        self.building.extend(&plan.build);
    }

    fn cover(&mut self, plan: &mut Plan, wanted: &BTreeSet<ChunkId>, sight: &Sight) {
        self.split.clear();
        if !ChunkId::roots().iter().all(|id| self.built.contains_key(id)) {
            return;
        }
        // Coarse chunks come first, so all that a split depends on is settled before it.
        for &id in wanted {
            let ready = id.children().iter().all(|child| self.built.contains_key(child));
            let [beside, above] = id.outer_edges().map(|edge| id.neighbour(edge));
            if ready && [id, beside, above].into_iter().all(|id| is_reached(id, &self.split)) {
                self.split.insert(id);
            }
        }
        let reached =
            ChunkId::roots().into_iter().chain(self.split.iter().flat_map(|id| id.children()));
        for id in reached.filter(|id| !self.split.contains(id) && sight.sees(*id, &self.built[id]))
        {
            let coarser = id
                .outer_edges()
                .into_iter()
                .filter(|&edge| !is_reached(id.neighbour(edge), &self.split));
            plan.draw.push(Draw { id, edge_mask: coarser.map(Edge::bit).sum() });
        }
    }
}

/// Whether a tree with these splits goes down as far as `id`.
fn is_reached(id: ChunkId, splits: &BTreeSet<ChunkId>) -> bool {
    id.parent().is_none_or(|parent| splits.contains(&parent))
}
