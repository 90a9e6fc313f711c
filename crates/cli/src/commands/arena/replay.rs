use std::net::IpAddr;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use downrange_arena::TICK_S;
use downrange_arena_server::{Playback, Rerun};
use downrange_lab::InputError;
use serde_json::json;

use super::hosting::{self, Hosting};
use super::scoreboard;
use crate::console;
use crate::threads::{Threads, fail_if_interrupted, interrupted};
use crate::wording::counted;

#[derive(Args)]
#[command(after_help = "The store is only read, so its contest may still be running.
Exit status 1 if the game does not come out as the server recorded it.

Examples:
  downrange arena replay contest.db --json
  downrange arena replay contest.db --watch --from-minute 1380 --speed 10")]
#[command(mut_arg("json", |json| json.help("Print one JSON object and nothing else")))]
pub struct Arguments {
    /// The file that `arena serve --store` wrote
    store: PathBuf,
    /// Start here, and not at the beginning
    #[arg(long, value_name = "M", default_value = "0", allow_negative_numbers = true, value_parser = minute)]
    from_minute: f64,
    /// Show it in the page, with a time-lapse of the whole contest and every camera
    #[arg(long)]
    watch: bool,
    /// How many times faster than real time to show it
    #[arg(long, value_name = "X", default_value = "1", requires = "watch", allow_negative_numbers = true, value_parser = speed)]
    speed: f64,
    /// Where to listen: 0.0.0.0 lets other computers in
    #[arg(long, value_name = "IP", default_value = "127.0.0.1", requires = "watch")]
    address: IpAddr,
    #[command(flatten)]
    hosting: Hosting,
}

fn minute(typed: &str) -> Result<f64, String> {
    typed.parse().ok().filter(|minute| *minute >= 0.0).ok_or("must be 0 or more".to_owned())
}

fn speed(typed: &str) -> Result<f64, String> {
    let speed = typed.parse().ok().filter(|speed| (0.1..=1000.0).contains(speed));
    speed.ok_or("must be from 0.1 to 1000".to_owned())
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let from_tick = (self.from_minute * 60.0 / TICK_S).round() as u64;
        let mut playback = Playback::open(&self.store, from_tick)?;
        if from_tick > playback.last_tick() {
            let problem = format!("the store ends at {}", scoreboard::clock(playback.last_tick()));
            return Err(InputError::of_key("--from-minute", self.from_minute, problem).into());
        }
        let first_tick = playback.game().tick();
        let last_tick = if self.watch { from_tick } else { playback.last_tick() };
        let mut progress = Threads::new(Some(1))?;
        progress.begin("Replaying", last_tick - first_tick);
        while playback.game().tick() < last_tick && !interrupted() && playback.step()? {
            progress.reach(playback.game().tick() - first_tick);
        }
        progress.end();
        if self.watch {
            let mut rerun = Rerun::start(playback, self.speed, self.hosting.venue(self.address)?)?;
            self.hosting.announce("The replay", rerun.http_address(), "arena")?;
            return hosting::keep_going(|| rerun.advance().map(|()| true));
        }
        self.report(&playback, first_tick)?;
        if let Some(tick) = playback.parted_at() {
            bail!(
                "by tick {tick} the game is not what the server recorded: the store was changed, \
                 or written by a version of Downrange that flies differently"
            );
        }
        fail_if_interrupted()
    }

    fn report(&self, playback: &Playback, first_tick: u64) -> Result<()> {
        let (game, roster) = (playback.game(), playback.roster());
        let (standings, names) = (game.standings(), roster.teams.iter().map(|team| &team.name));
        if self.hosting.json {
            return console::show_json(&json!({
                "deliveries": standings.iter().map(|team| team.deliveries).sum::<u32>(),
                "crashes": standings.iter().map(|team| team.crashes).sum::<u32>(),
                "failures": standings.iter().map(|team| team.failures).sum::<u32>(),
                "scores": standings.iter().map(|team| team.score).collect::<Vec<_>>(),
                "digest": game.digest().to_string(),
                "teams": names.collect::<Vec<_>>(),
                "first_tick": first_tick,
                "ticks": game.tick(),
                "verified": playback.parted_at().is_none() && game.tick() == playback.last_tick(),
                "digests_checked": playback.digests_checked(),
                "overruns": playback.overruns()?,
            }));
        }
        let verdict = if playback.parted_at().is_none() { "all agree" } else { "some differ" };
        console::show(&format!(
            "{}, from {} to {}\n{}Digest {}; {} checked, and {verdict}. The server had {}.",
            roster.name,
            scoreboard::clock(first_tick),
            scoreboard::clock(game.tick()),
            scoreboard::table(standings.iter().copied().zip(names.cloned())),
            game.digest(),
            counted(playback.digests_checked(), "stored digest"),
            counted(playback.overruns()?, "overrun"),
        ))
    }
}
