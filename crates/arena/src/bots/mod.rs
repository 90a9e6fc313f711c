//! The stock bot and its simple baseline. They know only what any client is told.

mod autopilot;
mod avoidance;
mod bot;
mod chart;
mod contest;
mod dispatch;
mod gains;
mod guidance;
mod route;
mod tuning;

use bot::Bot;
use chart::Chart;
pub use contest::Contest;
pub use gains::Gains;
pub use tuning::{Tuning, course_s};

use crate::messages::{Command, Observation, Welcome};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Plans routes, flies them low, and chooses jobs by profit and deadline.
    Stock,
    /// Climbs 150 m above what lies ahead, turns, flies straight, and takes the nearest job.
    Simple,
}

impl Style {
    pub fn name(self) -> &'static str {
        match self {
            Self::Stock => "stock",
            Self::Simple => "simple",
        }
    }
}

/// The bots of one team's craft, with the map and the plans that they share.
#[derive(Clone)]
pub struct Team {
    style: Style,
    gains: Gains,
    chart: Option<Chart>,
    bots: Vec<Bot>,
}

impl Team {
    pub fn new(style: Style, gains: Gains) -> Self {
        Self { style, gains, chart: None, bots: Vec::new() }
    }

    /// Starts a bot for a craft, or starts it afresh. It carries on from wherever the craft is.
    pub fn join(&mut self, welcome: &Welcome) {
        if !self.chart.as_ref().is_some_and(|chart| chart.is_of(welcome)) {
            self.chart = Some(Chart::new(welcome));
            self.bots.iter_mut().for_each(|bot| *bot = Bot::new(bot.craft));
        }
        self.bots.retain(|bot| bot.craft != welcome.craft);
        self.bots.push(Bot::new(welcome.craft));
    }

    /// Nothing, for a craft that has not joined.
    pub fn answer(&mut self, craft: usize, seen: &Observation) -> Vec<Command> {
        let own = self.bots.iter().position(|bot| bot.craft == craft);
        let (Some(own), Some(chart)) = (own, &mut self.chart) else { return Vec::new() };
        if let Some(sector) = &seen.terrain {
            chart.learn(sector);
        }
        let (before, rest) = self.bots.split_at_mut(own);
        let Some((bot, after)) = rest.split_first_mut() else { return Vec::new() };
        let mates = before.iter().chain(after.iter()).filter_map(|mate| mate.earmark);
        bot.answer(seen, self.style, &self.gains, chart, mates)
    }
}
