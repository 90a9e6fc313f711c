use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use downrange_arena::bots::{Contest, Gains, Style};
use downrange_arena::messages::{CrashCause, Happening, Standing};
use downrange_arena::{Map, Settings, TICK_S, TICKS_PER_S};
use downrange_lab::{DEFAULT_SEED, InputError};
use serde_json::json;

use super::inputs;
use crate::arguments::count;
use crate::console;
use crate::threads::{Threads, fail_if_interrupted, interrupted};
use crate::wording::counted;

const MAX_MINUTES: f64 = 10_080.0;

#[derive(Args)]
#[command(after_help = "Ctrl-C gives the result so far.

Examples:
  downrange arena match --teams 30 --minutes 60 --json
  downrange arena match --teams 10 --minutes 30 --mixed
  downrange arena match --map alps.json --gains gains.toml")]
pub struct Arguments {
    /// Each has three helicopters
    #[arg(long, value_name = "N", default_value = "4", allow_negative_numbers = true, value_parser = count::<1, { Settings::MAX_TEAMS as u64 }>)]
    teams: u64,
    /// How long the game lasts, in its own time
    #[arg(long, value_name = "M", default_value = "60", allow_negative_numbers = true, value_parser = minutes)]
    minutes: f64,
    /// Every team flies the baseline bot
    #[arg(long)]
    simple: bool,
    /// Teams 1, 3, 5 and so on fly the baseline bot, and teams 0, 2, 4 the stock one
    #[arg(long, conflicts_with = "simple")]
    mixed: bool,
    /// A map file [default: the map of the seed]
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// Gains from `arena tune`. With --mixed, they are the stock bot's
    #[arg(long, value_name = "FILE")]
    gains: Option<PathBuf>,
    /// Fixes the map, the jobs and the wind
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED, allow_negative_numbers = true, value_parser = count::<0, { u64::MAX }>)]
    seed: u64,
    /// Print one JSON object and nothing else
    #[arg(long)]
    json: bool,
}

fn minutes(typed: &str) -> Result<f64, String> {
    let minutes = typed.parse().ok().filter(|minutes| (0.01..=MAX_MINUTES).contains(minutes));
    minutes.ok_or_else(|| format!("must be from 0.01 to {MAX_MINUTES}"))
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        if self.mixed && self.teams < 2 {
            return Err(InputError::new("--mixed needs at least 2 teams").into());
        }
        let style = inputs::style(self.simple);
        let gains = inputs::gains(style, self.gains.as_deref())?;
        let started = Instant::now();
        let map = self.map.as_deref().map_or_else(|| Ok(Map::seeded(self.seed)), inputs::map)?;
        let bot = |team: usize| match self.mixed && team % 2 == 1 {
            true => (Style::Simple, Gains::tuned(Style::Simple)),
            false => (style, gains),
        };
        let settings =
            Settings { seed: self.seed, teams: self.teams as usize, ..Settings::default() };
        let mut contest = Contest::new(Arc::new(map), settings, bot)?;
        let causes = self.play(&mut contest)?;

        let (game, seconds) = (contest.game(), started.elapsed().as_secs_f64());
        let (teams, played_s) = (game.standings(), game.tick() as f64 * TICK_S);
        let bots: Vec<_> = (0..teams.len()).map(|team| bot(team).0.name()).collect();
        let total =
            |figure: fn(&Standing) -> u32| teams.iter().map(figure).map(u64::from).sum::<u64>();
        if self.json {
            console::show_json(&json!({
                "deliveries": total(|team| team.deliveries),
                "crashes": total(|team| team.crashes),
                "scores": teams.iter().map(|team| team.score).collect::<Vec<_>>(),
                "digest": game.digest().to_string(),
                "failures": total(|team| team.failures),
                "crash_causes": causes,
                "bots": bots,
                "seed": self.seed,
                "ticks": game.tick(),
                "seconds": seconds,
                "interrupted": interrupted(),
            }))?;
        } else {
            console::show(&format!("{}Digest {}\n", table(teams, &bots), game.digest()))?;
            console::tell(&format!(
                "Flew {} for {:.1} minutes in {seconds:.1} s: {:.0} times faster than real time.",
                counted(game.settings().craft() as u64, "helicopter"),
                played_s / 60.0,
                played_s / seconds,
            ));
        }
        fail_if_interrupted()
    }

    /// Counts the crashes of each cause.
    fn play(&self, contest: &mut Contest) -> Result<BTreeMap<CrashCause, u64>> {
        let ticks = (self.minutes * 60.0 * TICKS_PER_S as f64).round() as u64;
        let (mut progress, mut causes) = (Threads::new(Some(1))?, BTreeMap::new());
        progress.begin("Playing", ticks);
        for tick in (0..ticks).take_while(|_| !interrupted()) {
            for event in contest.step() {
                if let Happening::Crashed { cause, .. } = event.what {
                    *causes.entry(cause).or_default() += 1;
                }
            }
            progress.reach(tick);
        }
        progress.end();
        Ok(causes)
    }
}

/// The best team first.
fn table(teams: &[Standing], bots: &[&str]) -> String {
    let mut order: Vec<usize> = (0..teams.len()).collect();
    order.sort_by_key(|&team| -teams[team].score);
    let rows = order.into_iter().map(|team| {
        let (Standing { score, deliveries, failures, crashes, .. }, bot) =
            (teams[team], bots[team]);
        format!("{team:>4}  {bot:<6} {score:>9} {deliveries:>11} {failures:>7} {crashes:>8}\n")
    });
    format!("team  bot        score  deliveries  failed  crashes\n{}", rows.collect::<String>())
}
