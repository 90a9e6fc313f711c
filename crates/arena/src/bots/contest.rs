//! A game played by bots, with no network.

use std::collections::VecDeque;
use std::sync::Arc;

use downrange_input::InputError;

use super::{Gains, Style, Team};
use crate::messages::Event;
use crate::{CRAFT_PER_TEAM, Game, Input, Map, Settings};

#[derive(Clone)]
pub struct Contest {
    game: Game,
    teams: Vec<Team>,
    /// Inputs on their way to the game, the next tick's first.
    in_transit: VecDeque<Vec<Input>>,
    applied: Vec<Input>,
}

impl Contest {
    /// `bot` gives each team's, by its number.
    pub fn new(
        map: Arc<Map>,
        settings: Settings,
        bot: impl Fn(usize) -> (Style, Gains),
    ) -> Result<Self, InputError> {
        Ok(Self::resume(Game::new(map, settings)?, bot))
    }

    /// New bots take over a game as it stands.
    pub fn resume(game: Game, bot: impl Fn(usize) -> (Style, Gains)) -> Self {
        let teams = (0..game.settings().teams).map(bot);
        let mut teams: Vec<_> = teams.map(|(style, gains)| Team::new(style, gains)).collect();
        for craft in 0..game.settings().craft() {
            teams[craft / CRAFT_PER_TEAM].join(&game.welcome(craft));
        }
        Self { game, teams, in_transit: VecDeque::new(), applied: Vec::new() }
    }

    /// Makes every command arrive this much late, as over a poor network.
    #[must_use]
    pub fn late_by(self, ticks: usize) -> Self {
        Self { in_transit: vec![Vec::new(); ticks].into(), ..self }
    }

    pub fn step(&mut self) -> &[Event] {
        self.step_with(|_| true)
    }

    /// Only the craft that are `steered` hear from their bots.
    pub(super) fn step_with(&mut self, steered: impl Fn(usize) -> bool) -> &[Event] {
        let mut inputs = std::mem::take(&mut self.applied);
        inputs.clear();
        for craft in (0..self.game.settings().craft()).filter(|&craft| steered(craft)) {
            let commands =
                self.teams[craft / CRAFT_PER_TEAM].answer(craft, &self.game.observe(craft));
            // As for any client, a command that is refused counts as none.
            inputs.extend(Input::of(craft, &commands).ok());
        }
        self.in_transit.push_back(inputs);
        self.applied = self.in_transit.pop_front().unwrap_or_default();
        self.game.step(&self.applied)
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Those of the last tick.
    pub fn inputs(&self) -> &[Input] {
        &self.applied
    }
}
