//! The web side: the page, spectators and video. A server, a relay and a replay all show a [`Stage`].

mod answers;
mod audience;
mod ground;
mod history;
mod routes;
mod show;
mod socket;
mod streams;
mod venue;
mod video;

use std::sync::{Arc, Mutex};

use downrange_arena::Map;
use serde::{Deserialize, Serialize};
use tokio::sync::watch;

pub use answers::{Answer, json_answer};
pub use audience::Audience;
pub use ground::Ground;
pub use history::{Frame, History};
pub use routes::{Backstage, Front};
pub use show::{News, Show, Showing};
pub use venue::{House, Venue, runtime};
use video::Cameras;

use crate::config::Limits;
use crate::protocol::VERSION;
use crate::roster::Roster;
use crate::tokens::Keys;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Server,
    Relay,
    Replay,
    Editor,
}

/// What never changes while a stage stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Description {
    pub protocol: u32,
    pub id: String,
    pub name: String,
    pub role: Role,
    pub teams: Vec<String>,
    pub end_tick: Option<u64>,
    pub lockstep: bool,
    /// The server's TCP port.
    pub port: Option<u16>,
    pub practice_token: Option<String>,
    pub streams_per_team: usize,
    /// What the editor saves to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
}

impl Description {
    pub fn new(role: Role, name: &str) -> Self {
        Self {
            protocol: VERSION,
            id: String::new(),
            name: name.to_owned(),
            role,
            teams: Vec::new(),
            end_tick: None,
            lockstep: false,
            port: None,
            practice_token: None,
            streams_per_team: Limits::default().streams_per_team,
            file: None,
        }
    }

    pub fn of(role: Role, roster: &Roster) -> Self {
        let teams = roster.teams.iter().map(|team| team.name.clone()).collect();
        let (id, end_tick) = (roster.id.clone(), roster.end_tick);
        Self { id, teams, end_tick, ..Self::new(role, &roster.name) }
    }
}

pub struct Stage {
    pub description: Description,
    pub map: Arc<Map>,
    pub ground: Arc<Ground>,
    pub keys: watch::Sender<Arc<Keys>>,
    pub history: Mutex<History>,
    /// `None` before the first, and once the stage is closed.
    shows: watch::Sender<Option<Arc<Showing>>>,
    cameras: Cameras,
}

impl Stage {
    pub fn new(description: Description, map: Arc<Map>, history: History) -> Self {
        Self {
            cameras: Cameras::new(&description),
            description,
            ground: Arc::new(Ground::of(&map)),
            map,
            keys: watch::Sender::default(),
            history: Mutex::new(history),
            shows: watch::Sender::default(),
        }
    }

    pub fn present(&self, show: Show) {
        if self.showing().is_none_or(|showing| showing.show != show) {
            let zone = self.map.blind_zone().filter(|_| self.description.role != Role::Replay);
            self.shows.send_replace(Some(Arc::new(Showing::new(show, zone))));
        }
    }

    pub fn showing(&self) -> Option<Arc<Showing>> {
        self.shows.borrow().clone()
    }

    /// Ends every stream.
    pub fn close(&self) {
        self.shows.send_replace(None);
    }

    /// The description, with what the page needs to ask for the ground.
    pub fn describe(&self) -> serde_json::Value {
        let mut keys = serde_json::json!(self.description);
        self.ground.describe(&mut keys);
        keys["video"] = video::SIZE.as_slice().into();
        keys
    }
}
