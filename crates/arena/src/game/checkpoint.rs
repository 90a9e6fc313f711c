//! All of a game's state, without its map.

use std::sync::Arc;

use downrange_input::InputError;
use serde::{Deserialize, Serialize};

use super::board::Board;
use super::{Craft, Game};
use crate::map::read_json;
use crate::messages::{Event, Standing};
use crate::{Map, Settings};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct State {
    pub settings: Settings,
    pub tick: u64,
    pub craft: Vec<Craft>,
    pub teams: Vec<Standing>,
    pub board: Board,
    pub events: Vec<Event>,
}

/// With the same map and the inputs that followed, it gives the same game to the bit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint {
    format: u64,
    /// The map's digest.
    map: String,
    state: State,
}

impl Checkpoint {
    pub const FORMAT: u64 = 1;

    pub fn tick(&self) -> u64 {
        self.state.tick
    }

    pub fn settings(&self) -> &Settings {
        &self.state.settings
    }

    /// JSON.
    pub fn write(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    pub fn read(text: &str) -> Result<Self, InputError> {
        read_json("checkpoint", text, Self::FORMAT)
    }
}

impl Game {
    /// Only a copy: the slow part, writing it, can be done on another thread.
    pub fn checkpoint(&self) -> Checkpoint {
        let (format, map) = (Checkpoint::FORMAT, self.map.digest().to_string());
        Checkpoint { format, map, state: self.state.clone() }
    }

    pub fn restore(map: Arc<Map>, checkpoint: Checkpoint) -> Result<Self, InputError> {
        if checkpoint.map != map.digest().to_string() {
            let (then, now) = (checkpoint.map, map.digest());
            return Err(InputError::new(format!("the checkpoint is of map {then}, not of {now}")));
        }
        let state = checkpoint.state;
        state.settings.check()?;
        let jobs = state.board.jobs().flat_map(|job| [job.from, job.to]);
        let last_pad = jobs.chain(state.craft.iter().flat_map(Craft::pads)).max();
        let whole = state.craft.len() == state.settings.craft()
            && state.teams.len() == state.settings.teams
            && state.craft.iter().all(|craft| craft.helicopter.body.is_sound())
            && last_pad < Some(map.pads().len());
        if !whole {
            return Err(InputError::new("the checkpoint is damaged: its parts do not agree"));
        }
        Ok(Self::of(map, state))
    }
}
