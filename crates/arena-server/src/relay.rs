//! Spectators and video in another process, off one feed. It keeps nothing, so it can be restarted.

use std::net::SocketAddr;
use std::sync::mpsc::Receiver;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use downrange_arena::CRAFT_PER_TEAM;
use serde_json::from_slice;
use tokio::time::{sleep, timeout};

use crate::client::{Client, SILENCE};
use crate::config::Limits;
use crate::contest::lock;
use crate::log::Log;
use crate::net::Reader;
use crate::net::feed::{self, Parcel};
use crate::packed_map::unpack;
use crate::protocol::{self, Code, Refusal};
use crate::watch::{
    Backstage, Description, Frame, Front, History, House, Role, Show, Stage, Venue,
};

const RETRY: Duration = Duration::from_millis(500);

/// Serves until it is dropped.
pub struct Relay {
    house: House,
    lines: Receiver<String>,
    refusal: Arc<Mutex<Option<Refusal>>>,
}

impl Relay {
    pub fn start(server: String, token: String, limits: &Limits, venue: Venue) -> Result<Self> {
        let (house, (log, lines)) = (venue.open(None, Backstage::Nothing, limits)?, Log::new());
        let refusal = Arc::new(Mutex::new(None));
        let (follower, ending) =
            (Follower { server, token, front: house.front.clone(), log }, refusal.clone());
        house.runtime.spawn(async move {
            let refusal = follower.run().await;
            *lock(&ending) = Some(refusal);
        });
        Ok(Self { house, lines, refusal })
    }

    pub fn http_address(&self) -> SocketAddr {
        self.house.address
    }

    /// What has happened since the last call.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        self.lines.try_iter()
    }

    /// Why it has given up, if it has.
    pub fn refusal(&self) -> Option<Refusal> {
        lock(&self.refusal).clone()
    }
}

struct Follower {
    server: String,
    token: String,
    front: Arc<Front>,
    log: Log,
}

impl Follower {
    async fn run(self) -> Refusal {
        let mut last_trouble = String::new();
        loop {
            let Err(error) = self.follow(&mut last_trouble).await;
            let trouble = format!("No feed: {error:#}. Trying again.");
            match error.downcast::<Refusal>() {
                Ok(why) if [Code::WrongToken, Code::WrongProtocol].contains(&why.code) => {
                    return why;
                }
                _ if trouble == last_trouble => {}
                _ => self.log.say(&trouble),
            }
            last_trouble = trouble;
            if let Some(stage) = self.front.stage()
                && let Some(showing) = stage.showing()
            {
                let notice = Some("the relay has lost its server, and is trying again".to_owned());
                stage.present(Show { notice, ..showing.show.clone() });
            }
            sleep(RETRY).await;
        }
    }

    async fn follow(&self, last_trouble: &mut String) -> Result<std::convert::Infallible> {
        let login = Client::log_in(&self.server, protocol::Role::Relay, &self.token, None);
        let (mut client, _) = login.await?;
        let reader = &mut client.link.reader;
        let stage = self.open(reader).await?;
        let craft = stage.description.teams.len() * CRAFT_PER_TEAM;
        // A server that has restarted may have gone back a little, so its history replaces ours.
        *lock(&stage.history) = History::new(craft, 0);
        let (mut offers, mut first) = (Vec::new(), true);
        loop {
            let parcel = timeout(2 * SILENCE, Parcel::read(reader)).await;
            match parcel.context("the server has gone silent")?? {
                (Parcel::Keys, keys) => _ = stage.keys.send_replace(Arc::new(from_slice(&keys)?)),
                (Parcel::Frame, frame) => {
                    let frame = Frame::from_bytes(&frame).context("the feed is damaged")?;
                    lock(&stage.history).push(Arc::new(frame));
                }
                (Parcel::Offers, bytes) => offers = from_slice(&bytes)?,
                (Parcel::Show, show) => {
                    let mut show: Show = from_slice(&show)?;
                    show.snapshot.offers.clone_from(&offers);
                    stage.present(show);
                    if std::mem::take(&mut first) {
                        self.front.set_stage(stage.clone());
                        self.log.say(format!("Relaying {}.", stage.description.name));
                        last_trouble.clear();
                    }
                }
                (parcel, _) => anyhow::bail!("the feed has {parcel:?} out of turn"),
            }
        }
    }

    /// The stage that stands already, if the contest is the same: its spectators stay connected.
    async fn open(&self, reader: &mut Reader) -> Result<Arc<Stage>> {
        let mut next = async |wanted: Parcel| {
            // The ground is several megabytes.
            let parcel = timeout(12 * SILENCE, Parcel::read(reader)).await;
            let (parcel, bytes) = parcel.context("the server has gone silent")??;
            ensure!(parcel == wanted, "the feed has {parcel:?} out of turn");
            Ok(bytes)
        };
        let version = next(Parcel::Version).await?;
        if version != feed::VERSION.as_bytes() {
            let (theirs, ours) = (String::from_utf8_lossy(&version), feed::VERSION);
            let problem = format!("the server sends {theirs:?}, and this relay reads {ours:?}");
            return Err(Code::WrongProtocol.because(problem).into());
        }
        let description = Description {
            role: Role::Relay,
            practice_token: None,
            ..from_slice(&next(Parcel::Description).await?)?
        };
        let (file, ground) = (next(Parcel::Map).await?, next(Parcel::Ground).await?);
        if let Some(stage) = self.front.stage().filter(|stage| stage.description == description) {
            return Ok(stage);
        }
        let map = unpack(&file, &ground)?;
        Ok(Arc::new(Stage::new(description, map, History::new(0, 0))))
    }
}
