//! The map editor's side of the page: it checks drafts, shows their ground, and saves them.

use std::net::SocketAddr;
use std::sync::Arc;

use anyhow::Result;
use downrange_arena::{Map, MapFile};
use downrange_input::InputError;
use downrange_terrain::ElevationGrid;
use http_body_util::{BodyExt, Limited};
use hyper::Request;
use hyper::body::Incoming;
use hyper::header::{CONTENT_TYPE, HOST};
use serde_json::json;
use tokio::sync::Mutex;
use tokio::task::spawn_blocking;

use crate::config::Limits;
use crate::protocol::{Code, Refusal};
use crate::watch::{
    Answer, Backstage, Description, Front, History, House, Role, Stage, Venue, json_answer,
};

type Save = Box<dyn Fn(&str) -> Result<()> + Send + Sync>;

/// Serves until it is dropped.
pub struct Editor(House);

pub(crate) struct Drafts {
    grid: Option<ElevationGrid>,
    save: Save,
    /// Drafts are taken one at a time, in order.
    turn: Mutex<()>,
}

impl Editor {
    /// `grid` is the elevation file that `file` names. `save` writes a map's text to `name`.
    pub fn start(
        file: &MapFile,
        grid: Option<ElevationGrid>,
        name: &str,
        save: Save,
        venue: Venue,
    ) -> Result<Self> {
        let map = Map::new(file, grid.as_ref()).map_err(|error| error.from_source(name))?;
        let description =
            Description { file: Some(name.to_owned()), ..Description::new(Role::Editor, name) };
        let stage = Stage::new(description, Arc::new(map), History::new(0, 0));
        let backstage = Backstage::Editor(Arc::new(Drafts { grid, save, turn: Mutex::new(()) }));
        venue.open(Some(Arc::new(stage)), backstage, &Limits::default()).map(Self)
    }

    pub fn http_address(&self) -> SocketAddr {
        self.0.address
    }
}

impl Drafts {
    pub async fn receive(
        self: &Arc<Self>,
        front: &Front,
        request: Request<Incoming>,
        saves: bool,
    ) -> Result<Answer, Refusal> {
        check_origin(&request)?;
        let body = Limited::new(request.into_body(), MapFile::MAX_BYTES).collect().await;
        let most_mb = MapFile::MAX_BYTES >> 20;
        let too_large = |_| Code::BadMessage.because(format!("a map may have {most_mb} MB"));
        let text = body.map_err(too_large)?.to_bytes();

        let _turn = self.turn.lock().await;
        let before = front.stage().ok_or_else(|| Code::Unavailable.because("there is no map"))?;
        let drafts = self.clone();
        let work = spawn_blocking(move || {
            let stage = drafts.stage(&text, &before);
            let stage = stage.map_err(|error| Code::BadMessage.because(error.message))?;
            if saves {
                let saved = (drafts.save)(&stage.map.file().write());
                saved.map_err(|error| Code::Unavailable.because(format_args!("{error:#}")))?;
            }
            Ok(stage)
        });
        let stage = work.await.map_err(|error| Code::Unavailable.because(error))??;
        let answer = json_answer(&json!({ "map": stage.map.file(), "contest": stage.describe() }));
        front.set_stage(Arc::new(stage));
        Ok(answer)
    }

    fn stage(&self, text: &[u8], before: &Stage) -> Result<Stage, InputError> {
        let (file, old) = (MapFile::read(text)?, before.map.file());
        let named = |file: &MapFile| file.elevation.as_ref().map(|found| found.file.clone());
        if named(&file) != named(old) {
            let problem = "elevation.file cannot be changed from the page; write it in the map \
                           file, and start the editor again";
            return Err(InputError::new(problem));
        }
        let same_heights =
            file.elevation == old.elevation && (file.elevation.is_some() || file.seed == old.seed);
        let map = match same_heights {
            true => Map::on_ground(&file, before.map.ground().clone())?,
            false => Map::new(&file, self.grid.as_ref())?,
        };
        let mut stage = Stage::new(before.description.clone(), Arc::new(map), History::new(0, 0));
        if stage.ground.digest == before.ground.digest {
            stage.ground = before.ground.clone();
        }
        Ok(stage)
    }
}

/// Another site open in the same browser must not write files: a browser does not let it send
/// JSON here, unless it points a name of its own at this computer.
fn check_origin(request: &Request<Incoming>) -> Result<(), Refusal> {
    let header = |name| request.headers().get(name).and_then(|value| value.to_str().ok());
    let host = header(HOST).unwrap_or_default();
    let host = host.rsplit_once(':').map_or(host, |(name, _port)| name);
    let is_json = header(CONTENT_TYPE).is_some_and(|kind| kind.starts_with("application/json"));
    if !is_json || !["localhost", "127.0.0.1"].contains(&host) {
        return Err(Code::NotAllowed.because("send application/json to 127.0.0.1 or localhost"));
    }
    Ok(())
}
