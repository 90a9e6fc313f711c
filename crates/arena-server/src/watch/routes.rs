//! Which address gives what.

use std::borrow::Cow;
use std::sync::{Arc, Mutex};

use downrange_http::Responder;
use http_body_util::BodyExt;
use hyper::body::{Bytes, Incoming};
use hyper::header::{CACHE_CONTROL, HeaderValue};
use hyper::{Method, Request, Uri};
use percent_encoding::percent_decode_str;
use serde_json::json;

use super::answers::{Answer, JSON, answer, json_answer, refusal_answer};
use super::{Stage, audience, socket, video};
use crate::contest::{Contest, craft_of, lock};
use crate::editor::Drafts;
use crate::net::Pass;
use crate::protocol::{Code, Refusal};

const USUAL_FRAMES: u64 = 600;

/// What a request may reach besides the stage.
pub enum Backstage {
    Nothing,
    Contest(Arc<Contest>),
    Editor(Arc<Drafts>),
}

pub struct Front {
    pub(super) page: Responder,
    pub(super) backstage: Backstage,
    pub(super) stage: Mutex<Option<Arc<Stage>>>,
}

impl Front {
    pub fn stage(&self) -> Option<Arc<Stage>> {
        lock(&self.stage).clone()
    }

    /// Those who watched another stage have to connect again.
    pub fn set_stage(&self, stage: Arc<Stage>) {
        let before = lock(&self.stage).replace(stage.clone());
        if let Some(before) = before.filter(|before| !Arc::ptr_eq(before, &stage)) {
            before.close();
        }
    }

    pub(super) async fn answer(&self, request: Request<Incoming>, pass: Arc<Pass>) -> Answer {
        let uri = request.uri().clone();
        let Some(route) = uri.path().strip_prefix("/arena/") else {
            return self.page.answer(&request).map(BodyExt::boxed_unsync);
        };
        let answer = match (&self.backstage, request.method(), route) {
            (Backstage::Contest(contest), &Method::GET, "fly") => {
                socket::upgrade(request, contest.clone(), pass)
            }
            (Backstage::Editor(drafts), &Method::POST, "check" | "save") => {
                drafts.receive(self, request, route == "save").await
            }
            (_, &Method::GET | &Method::HEAD, _) => match self.stage() {
                Some(stage) => get(&stage, route, Query(&uri)).await,
                None => Err(Code::Unavailable.because("the relay is waiting for its server")),
            },
            _ => Err(Code::NotAllowed.because("this address can only be read")),
        };
        answer.unwrap_or_else(refusal_answer)
    }
}

async fn get(stage: &Arc<Stage>, route: &str, query: Query<'_>) -> Result<Answer, Refusal> {
    let not_found = || Code::NotFound.because(format_args!("there is no arena/{route:.80} here"));
    let number = |text: &str| text.parse::<usize>().map_err(|_| not_found());
    let showing = || stage.showing().ok_or_else(not_found);
    let token = query.text("token").unwrap_or_default();
    let of_ground = |bytes: Option<Bytes>, media_type| {
        let mut answer = answer(bytes.ok_or_else(not_found)?, media_type);
        if query.text("ground").is_some_and(|digest| digest == stage.ground.digest) {
            let for_good = HeaderValue::from_static("max-age=31536000, immutable");
            answer.headers_mut().insert(CACHE_CONTROL, for_good);
        }
        Ok(answer)
    };
    match route.split('/').collect::<Vec<_>>()[..] {
        ["contest"] => Ok(json_answer(&stage.describe())),
        ["map"] => Ok(answer(stage.map.file().write(), JSON)),
        ["map.jpg"] => of_ground(stage.ground.picture().await, "image/jpeg"),
        ["mesh", east, north, level] => {
            let mesh = stage.ground.mesh(number(east)?, number(north)?, number(level)?).await;
            of_ground(mesh, "application/octet-stream")
        }
        ["live"] => showing().map(|_| audience::live(stage)),
        ["snapshot"] => Ok(answer(showing()?.snapshot_json(), JSON)),
        ["history"] => {
            let (from, to) = (query.number("from", 0)?, query.number("to", u64::MAX)?);
            let (most, hidden) = (query.number("frames", USUAL_FRAMES)?, showing()?.hidden);
            Ok(lock(&stage.history).answer(from, to, most as usize, hidden))
        }
        ["team"] => {
            let team = stage.team_of(&token)?;
            let (name, craft) = (&stage.description.teams[team], [0, 1, 2]);
            let craft = craft.map(|seat| craft_of(team, seat));
            Ok(json_answer(&json!({ "team": team, "name": name, "craft": craft })))
        }
        ["frame", craft] => video::frame(stage, number(craft)?, &token).await,
        ["video", craft] => video::video(stage, number(craft)?, &token),
        _ => Err(not_found()),
    }
}

struct Query<'a>(&'a Uri);

impl Query<'_> {
    fn text(&self, key: &str) -> Option<Cow<'_, str>> {
        let mut pairs = self.0.query()?.split('&').filter_map(|pair| pair.split_once('='));
        let (_, value) = pairs.find(|(name, _)| *name == key)?;
        Some(percent_decode_str(value).decode_utf8_lossy())
    }

    /// Below 0 counts as 0, since "the last five minutes" may start before the contest did.
    fn number(&self, key: &str, usual: u64) -> Result<u64, Refusal> {
        let Some(text) = self.text(key) else { return Ok(usual) };
        let number = text.parse::<i64>().map(|number| number.max(0) as u64);
        number.map_err(|_| Code::BadMessage.because(format_args!("`{key}` must be a whole number")))
    }
}
