//! The game: all that changes, and the tick that changes it.

mod board;
mod checkpoint;
mod craft;
mod missions;
mod motion;
mod rules;
mod sensors;
mod sweep;

use std::sync::Arc;

use downrange_input::InputError;
use downrange_math::{Digest, Noise, Stream, Vec3, sin_cos_turns};

pub use checkpoint::Checkpoint;
use checkpoint::State;
use craft::Craft;
pub use craft::Placement;

use crate::messages::{Event, Happening, Job, Standing};
use crate::{Input, Map, Settings, TICK_S};

/// A clone shares the map, and goes on to the bit.
#[derive(Clone, Debug)]
pub struct Game {
    map: Arc<Map>,
    state: State,
    /// Follows from the state.
    wind_m_s: Vec3,
}

impl Game {
    /// Every craft stands on a pad with a full tank: its own pad, while there are enough.
    pub fn new(map: Arc<Map>, settings: Settings) -> Result<Self, InputError> {
        settings.check()?;
        let mut stream = Stream::new(settings.seed, 0, "arena starts");
        let mut pads: Vec<usize> = map.open_pads().collect();
        for last in (1..pads.len()).rev() {
            pads.swap(last, stream.index(last + 1));
        }
        let craft = pads.iter().cycle().take(settings.craft());
        let craft = craft.map(|&pad| Craft::new(&map, pad, &settings, &mut stream)).collect();
        let mut state = State {
            tick: 0,
            craft,
            teams: vec![Standing::default(); settings.teams],
            board: board::Board::default(),
            events: Vec::new(),
            settings,
        };
        state.board.refresh(&map, &state.settings, 0);
        Ok(Self::of(map, state))
    }

    fn of(map: Arc<Map>, state: State) -> Self {
        Self { map, wind_m_s: wind_m_s(&state), state }
    }

    /// Plays 0.1 s, and gives what happened. The order of the inputs makes no difference, as long
    /// as no craft has two. Those for craft that do not exist are ignored.
    pub fn step(&mut self, inputs: &[Input]) -> &[Event] {
        self.state.events.clear();
        for input in inputs {
            if let Some(craft) = self.state.craft.get_mut(input.craft) {
                craft.steer(input, self.state.tick);
            }
        }
        self.state.tick += 1;
        self.wind_m_s = wind_m_s(&self.state);
        self.trade(inputs);
        self.move_craft();
        (0..self.state.craft.len()).for_each(|number| self.apply_rules(number));
        self.state.board.refresh(&self.map, &self.state.settings, self.state.tick);
        &self.state.events
    }

    /// Puts a craft in the air, for exercises and tests. No input log records this.
    ///
    /// # Panics
    /// If there is no such craft.
    pub fn place(&mut self, craft: usize, placement: &Placement) {
        let mut placed = self.state.craft[craft];
        if placed.place(placement) {
            self.state.craft[craft] = placed;
        } else {
            self.crash(craft, crate::messages::CrashCause::NonFinite, None);
        }
    }

    /// How many ticks have been played.
    pub fn tick(&self) -> u64 {
        self.state.tick
    }

    pub fn map(&self) -> &Arc<Map> {
        &self.map
    }

    pub fn settings(&self) -> &Settings {
        &self.state.settings
    }

    /// By team.
    pub fn standings(&self) -> &[Standing] {
        &self.state.teams
    }

    /// Every job on offer, oldest first.
    pub fn offers(&self) -> impl Iterator<Item = &Job> {
        self.state.board.jobs()
    }

    /// Those of the last tick.
    pub fn events(&self) -> &[Event] {
        &self.state.events
    }

    /// Of the map and of all that a checkpoint holds. It costs as much as writing one.
    pub fn digest(&self) -> Digest {
        self.map.digest().text(&serde_json::to_string(&self.state).unwrap_or_default())
    }

    fn report(&mut self, craft: usize, what: Happening) {
        self.state.events.push(Event { tick: self.state.tick, craft, what });
    }
}

/// The same everywhere. It veers, and swells by up to half, over several minutes.
fn wind_m_s(state: &State) -> Vec3 {
    let Settings { seed, wind_m_s, .. } = state.settings;
    let time_s = state.tick as f64 * TICK_S;
    let noise = Noise::new(seed, "arena wind");
    let [swell, ..] = noise.channels(Vec3::new(time_s / 200.0, 0.4, 0.7));
    let [_, veer, ..] = noise.channels(Vec3::new(time_s / 3000.0, 5.4, 0.7));
    let (sin, cos) = sin_cos_turns(veer);
    Vec3::new(sin, cos, 0.0) * (wind_m_s * (1.0 + 0.5 * swell))
}
