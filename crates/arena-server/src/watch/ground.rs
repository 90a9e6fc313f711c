//! The one copy of the terrain's colours and meshes. Each part is made when first wanted.

use std::sync::{Arc, OnceLock};

use downrange_arena::Map;
use downrange_arena::camera::Scenery;
use downrange_arena::map::SIZE_M;
use downrange_terrain::flat::LEVEL_ERRORS_M;
use hyper::body::Bytes;
use serde_json::{Value, json};
use tokio::sync::{OnceCell, Semaphore};
use tokio::task::spawn_blocking;

const LEVELS: usize = LEVEL_ERRORS_M.len();

pub struct Ground {
    map: Arc<Map>,
    /// Of the heights and the water.
    pub digest: String,
    scenery: OnceLock<Scenery>,
    picture: OnceCell<Bytes>,
    meshes: Vec<OnceCell<Bytes>>,
    /// One thing is made at a time, however many spectators arrive at once.
    workshop: Semaphore,
}

impl Ground {
    pub fn of(map: &Arc<Map>) -> Self {
        let [east, north] = map.ground().blocks();
        Self {
            map: map.clone(),
            digest: map.ground().digest().real(map.water_m()).to_string(),
            scenery: OnceLock::new(),
            picture: OnceCell::new(),
            meshes: vec![OnceCell::new(); east * north * LEVELS],
            workshop: Semaphore::new(1),
        }
    }

    pub fn describe(&self, keys: &mut Value) {
        let ground = self.map.ground();
        keys["ground"] = json!(self.digest);
        keys["size_m"] = json!(SIZE_M);
        keys["points"] = json!([ground.columns(), ground.rows()]);
        keys["blocks"] = json!(ground.blocks());
        keys["levels"] = json!(LEVELS);
        keys["level_errors_m"] = json!(LEVEL_ERRORS_M);
    }

    /// Blocks the first time.
    pub fn scenery(&self) -> &Scenery {
        self.scenery.get_or_init(|| Scenery::new(&self.map))
    }

    pub async fn picture(self: &Arc<Self>) -> Option<Bytes> {
        self.made(&self.picture, |ground| Some(ground.scenery().map_jpeg())).await
    }

    pub async fn mesh(self: &Arc<Self>, east: usize, north: usize, level: usize) -> Option<Bytes> {
        let [columns, rows] = self.map.ground().blocks();
        if east >= columns || north >= rows || level >= LEVELS {
            return None;
        }
        let cell = &self.meshes[(north * columns + east) * LEVELS + level];
        self.made(cell, move |own| Some(own.map.ground().block(east, north, level)?.to_bytes()))
            .await
    }

    async fn made(
        self: &Arc<Self>,
        cell: &OnceCell<Bytes>,
        make: impl FnOnce(&Self) -> Option<Vec<u8>> + Send + 'static,
    ) -> Option<Bytes> {
        let making = async || {
            let (_turn, ground) = (self.workshop.acquire().await, self.clone());
            spawn_blocking(move || make(&ground)).await.ok().flatten().map(Bytes::from).ok_or(())
        };
        cell.get_or_try_init(making).await.ok().cloned()
    }
}
