//! Terrain chunks for the page: workers build them, and the main thread plans them.

use std::collections::BTreeMap;
use std::sync::Arc;

use downrange_math::Vec3;
use downrange_terrain::{
    Chunk, ChunkBounds, ChunkId, ChunkSet, ColourMap, Gaze, Plan, Recipe, Surface, Terrain, View,
    thinned_chunk_indices,
};
use downrange_wasm_inputs::files;
use wasm_bindgen::prelude::*;

/// A picture of the planet, which the browser has decoded.
#[wasm_bindgen]
pub struct GroundColours(ColourMap);

#[wasm_bindgen]
impl GroundColours {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, width: usize, rgb: &[u8], centre_deg: f64) -> Result<Self, JsError> {
        let height = rgb.len() / 3 / width.max(1);
        Ok(Self(ColourMap::new(name, [width, height], rgb, centre_deg)?))
    }
}

/// The ground that the lander hits. Points and directions are planet-fixed.
#[wasm_bindgen]
pub struct Ground {
    terrain: Arc<Terrain>,
    key: String,
}

#[wasm_bindgen]
impl Ground {
    #[wasm_bindgen(constructor)]
    pub fn new(
        scenario_toml: &str,
        smooth: bool,
        offset_m: f64,
        colours: Option<GroundColours>,
    ) -> Result<Self, JsError> {
        let mut recipe = files::scenario(scenario_toml)?.terrain_recipe();
        recipe.colours = colours.map(|colours| Arc::new(colours.0));
        let surface = Surface { smooth, offset_m };
        let Recipe { style, seed, radius_m, roughness, site, .. } = recipe;
        let has_grid = recipe.grid.is_some();
        let terrain = Arc::new(Terrain::new(recipe)?.with_surface(surface));
        // These tell apart two readings of one elevation file.
        let probes_m = ChunkId::roots().map(|id| terrain.elevation_m(id.direction(0.3, 0.6)));
        let shape = (has_grid, terrain.elevation_bounds_m(), probes_m);
        let key = format!("{:?}", (style, seed, radius_m, roughness, site, surface, shape));
        Ok(Self { terrain, key })
    }

    /// Equal for equal grounds that were made from the same files.
    pub fn key(&self) -> String {
        self.key.clone()
    }

    /// From the planet's centre to the ground.
    pub fn radius_at_m(&self, x: f64, y: f64, z: f64) -> f64 {
        self.terrain.radius_m() + self.terrain.elevation_m(Vec3::new(x, y, z))
    }

    /// Of a ball that is nowhere above the ground.
    pub fn core_radius_m(&self) -> f64 {
        self.terrain.radius_m() + self.terrain.elevation_bounds_m()[0]
    }

    pub fn chunk(&self, face: u8, level: u8, x: u32, y: u32, texels: usize) -> Option<BuiltChunk> {
        Some(BuiltChunk(self.terrain.chunk(ChunkId::new(face, level, x, y)?, texels)))
    }
}

#[wasm_bindgen]
pub struct BuiltChunk(Chunk);

#[wasm_bindgen]
impl BuiltChunk {
    /// The origin's x, y and z, the radius about it, and the highest elevation.
    pub fn bounds_m(&self) -> Vec<f64> {
        let ChunkBounds { origin_m, radius_m, top_m } = self.0.bounds;
        vec![origin_m.x, origin_m.y, origin_m.z, radius_m, top_m]
    }

    pub fn positions_m(&self) -> Vec<f32> {
        self.0.positions_m.clone()
    }

    pub fn colours(&self) -> Vec<u8> {
        self.0.colours.clone()
    }

    pub fn normals(&self) -> Vec<u8> {
        self.0.normals.clone()
    }
}

#[wasm_bindgen]
pub fn chunk_triangles(edge_mask: u8, halvings: u8) -> Vec<u16> {
    thinned_chunk_indices(edge_mask, halvings)
}

/// A [`ChunkSet`] whose chunks go by small numbers, called slots, which are used again.
#[wasm_bindgen]
pub struct ChunkPlanner {
    set: ChunkSet,
    plan: Plan,
    slots: BTreeMap<ChunkId, u32>,
    ids: Vec<ChunkId>,
    vacant: Vec<u32>,
}

#[wasm_bindgen]
impl ChunkPlanner {
    #[wasm_bindgen(constructor)]
    pub fn new(ground: &Ground) -> Self {
        let set = ChunkSet::new(ground.terrain.clone());
        Self { set, plan: Plan::default(), slots: BTreeMap::new(), ids: vec![], vacant: vec![] }
    }

    /// `view` is the camera, the lander, the gaze's direction and cosine, and the detail.
    /// Follow it with all of `next_drop`, and then all of `next_build`.
    pub fn update(&mut self, view: &[f64], most_building: usize) {
        let (&[camera_m, focus_m, direction], &[cosine, detail]) = view.as_chunks::<3>() else {
            return;
        };
        let gaze = Some(Gaze { direction: direction.into(), cosine });
        let view = View { camera_m: camera_m.into(), focus_m: Some(focus_m.into()), detail, gaze };
        self.plan = self.set.update(view, most_building);
        self.plan.build.reverse();
    }

    pub fn next_drop(&mut self) -> Option<u32> {
        let slot = self.slots.remove(&self.plan.drop.pop()?)?;
        self.vacant.push(slot);
        Some(slot)
    }

    /// The slot, face, level, x and y of the most urgent chunk to build.
    pub fn next_build(&mut self) -> Option<Vec<u32>> {
        let id = self.plan.build.pop()?;
        let slot = self.vacant.pop().unwrap_or(self.ids.len() as u32);
        match self.ids.get_mut(slot as usize) {
            Some(old) => *old = id,
            None => self.ids.push(id),
        }
        self.slots.insert(id, slot);
        Some(vec![slot, id.face().into(), id.level().into(), id.x(), id.y()])
    }

    /// Takes [`BuiltChunk::bounds_m`].
    pub fn insert(&mut self, slot: usize, bounds_m: &[f64]) {
        if let (Some(&id), &[x, y, z, radius_m, top_m]) = (self.ids.get(slot), bounds_m) {
            self.set.insert(id, ChunkBounds { origin_m: Vec3::new(x, y, z), radius_m, top_m });
        }
    }

    /// Writes `16 slot + edge mask` for each chunk to draw, and says how many there are.
    pub fn draws(&self, out: &mut [u32]) -> usize {
        for (entry, draw) in out.iter_mut().zip(&self.plan.draw) {
            *entry = 16 * self.slots[&draw.id] + u32::from(draw.edge_mask);
        }
        self.plan.draw.len().min(out.len())
    }

    pub fn missing(&self) -> usize {
        self.plan.missing
    }

    pub fn missing_in_gaze(&self) -> usize {
        self.plan.missing_in_gaze
    }
}
