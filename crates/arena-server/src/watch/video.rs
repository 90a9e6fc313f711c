//! Each helicopter's camera, for its own team. A frame is drawn only when a viewer has room for it.

use std::num::NonZero;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use downrange_arena::CRAFT_PER_TEAM;
use downrange_arena::camera::Camera;
use futures_util::stream;
use hyper::body::Bytes;
use tokio::sync::Semaphore;
use tokio::task::spawn_blocking;

use super::answers::{Answer, answer, stream_answer};
use super::streams::Streams;
use super::{Audience, Description, Role, Stage};
use crate::contest::lock;
use crate::protocol::{Code, Refusal};
use crate::tokens::hash;

pub const SIZE: [usize; 2] = [320, 240];

pub struct Cameras {
    /// By craft: the last frame and its tick, which all its viewers share.
    newest: Vec<tokio::sync::Mutex<Option<(u64, Bytes)>>>,
    /// By team.
    streams: Vec<Streams>,
    /// Leaves a core to the game, where there are several.
    drawing: Semaphore,
    idle: Mutex<Vec<Camera>>,
}

impl Cameras {
    pub fn new(description: &Description) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        let teams = 0..description.teams.len();
        Self {
            newest: (0..teams.end * CRAFT_PER_TEAM).map(|_| None.into()).collect(),
            streams: teams.map(|_| Streams::new(description.streams_per_team)).collect(),
            drawing: Semaphore::new((cores - 1).max(2)),
            idle: Mutex::default(),
        }
    }
}

impl Stage {
    pub fn team_of(&self, token: &str) -> Result<usize, Refusal> {
        if token.is_empty() {
            return Err(Code::WrongToken.because("add ?token= and your team's token"));
        }
        let hash = hash(&self.description.id, token);
        self.keys.borrow().team_of(&hash).ok_or_else(Refusal::wrong_token)
    }

    fn admit(&self, craft: usize, token: &str) -> Result<(), Refusal> {
        if craft >= self.cameras.newest.len() {
            return Err(Code::NotFound.because(format_args!("there is no craft {craft}")));
        }
        // A replay has no secrets left.
        if self.description.role == Role::Replay {
            return Ok(());
        }
        match self.team_of(token)? {
            team if team == craft / CRAFT_PER_TEAM => Ok(()),
            team => Err(Refusal::not_yours(craft, team)),
        }
    }

    fn keep_streaming(&self, craft: usize, viewer: &Arc<()>) -> Result<(), Refusal> {
        self.cameras.streams[craft / CRAFT_PER_TEAM].renew(viewer, Instant::now())
    }

    /// Of the tick that is newest when its turn to be drawn comes.
    async fn film(self: &Arc<Self>, craft: usize) -> Option<(u64, Bytes)> {
        let mut newest = self.cameras.newest[craft].lock().await;
        if newest.as_ref().map(|(tick, _)| *tick) != Some(self.showing()?.tick()) {
            let _turn = self.cameras.drawing.acquire().await;
            let (stage, showing) = (self.clone(), self.showing()?);
            let draw = move || {
                let idle = lock(&stage.cameras.idle).pop();
                let mut camera = idle.unwrap_or_else(|| Camera::new(SIZE[0], SIZE[1]));
                let jpeg = camera.jpeg(stage.ground.scenery(), &showing.show.snapshot, craft);
                lock(&stage.cameras.idle).push(camera);
                Some((showing.tick(), jpeg?.into()))
            };
            *newest = spawn_blocking(draw).await.ok()?;
        }
        newest.clone()
    }
}

pub async fn frame(stage: &Arc<Stage>, craft: usize, token: &str) -> Result<Answer, Refusal> {
    stage.admit(craft, token)?;
    if stage.description.streams_per_team == 0 {
        return Err(Code::NotAllowed.because("this contest has no video"));
    }
    let film = stage.film(craft).await;
    let (tick, jpeg) = film.ok_or_else(|| Code::Unavailable.because("there is no picture now"))?;
    let mut answer = answer(jpeg, "image/jpeg");
    answer.headers_mut().insert("x-tick", tick.into());
    Ok(answer)
}

/// MJPEG. It ends when the token does.
pub fn video(stage: &Arc<Stage>, craft: usize, token: &str) -> Result<Answer, Refusal> {
    stage.admit(craft, token)?;
    let viewer = (stage.clone(), token.to_owned(), Arc::new(()));
    stage.keep_streaming(craft, &viewer.2)?;
    let start = (viewer, Audience::of(stage), "--frame\r\n");
    let parts = stream::unfold(start, move |(viewer, mut audience, opening)| async move {
        let (stage, token, place) = &viewer;
        audience.next().await?;
        stage.admit(craft, token).and_then(|()| stage.keep_streaming(craft, place)).ok()?;
        let (tick, jpeg) = stage.film(craft).await?;
        let length = jpeg.len();
        let head = format!(
            "{opening}Content-Type: image/jpeg\r\nContent-Length: {length}\r\nX-Tick: {tick}\r\n\r\n"
        );
        // Browsers show a frame only once they have seen the boundary after it.
        let part = [head.as_bytes(), &jpeg, b"\r\n--frame\r\n"].concat();
        Some((part.into(), (viewer, audience, "")))
    });
    Ok(stream_answer(parts, "multipart/x-mixed-replace; boundary=frame"))
}
