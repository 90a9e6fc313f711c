use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use downrange_arena::CRAFT_PER_TEAM;
use downrange_arena_server::PRACTICE_TOKEN;
use downrange_arena_server::bot::{Bots, Plan};
use downrange_arena_server::protocol::Code;
use downrange_lab::InputError;

use super::{hosting, inputs};
use crate::arguments::count;
use crate::console;

#[derive(Args)]
#[command(after_help = "It flies until the contest ends or Ctrl-C, and reconnects by itself.

Examples:
  downrange arena bot
  downrange arena bot --server 192.168.1.20:7400 --token TOKEN
  downrange arena bot --seat 1 --seat 2 --simple")]
pub struct Arguments {
    #[arg(long, value_name = "HOST:PORT", default_value = "127.0.0.1:7400", value_parser = hosting::server)]
    server: String,
    /// The team's token. Repeat it to fly several teams
    #[arg(long, default_value = PRACTICE_TOKEN)]
    token: Vec<String>,
    /// Fly only this helicopter of the team: 0, 1 or 2. It may be repeated [default: all three]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = count::<0, 2>)]
    seat: Vec<u64>,
    /// Fly the baseline bot
    #[arg(long)]
    simple: bool,
    /// Gains from `arena tune`
    #[arg(long, value_name = "FILE")]
    gains: Option<PathBuf>,
    /// Say nothing on the way, and print one JSON object at the end
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(mut self) -> Result<()> {
        let style = inputs::style(self.simple);
        let gains = inputs::gains(style, self.gains.as_deref())?;
        let wanted = |seat: &usize| self.seat.is_empty() || self.seat.contains(&(*seat as u64));
        let seats = (0..CRAFT_PER_TEAM).filter(wanted).collect();
        self.token.sort();
        self.token.dedup();
        hosting::allow_many_sockets();
        let bots =
            Bots::start(Plan { server: self.server, tokens: self.token, seats, style, gains })?;
        hosting::keep_going(|| {
            let flying = bots.ending().is_none();
            bots.lines().filter(|_| !self.json).for_each(|line| console::tell(&line));
            Ok(flying)
        })?;
        let tally = bots.tally();
        match bots.ending() {
            Some(Err(why)) if why.code == Code::TakenOver => Err(why.into()),
            Some(Err(why)) => Err(InputError::new(why.message).into()),
            _ if self.json => console::show_json(&tally),
            _ => console::show(&format!(
                "Deliveries: {}. Crashes: {}.",
                tally.deliveries, tally.crashes
            )),
        }
    }
}
