use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use anyhow::Result;
use clap::{ArgGroup, Args};
use downrange_lab::{DEFAULT_SEED, Host, InputError};
use downrange_puzzle::{Level, bound};

use crate::arguments::{MAX_THREADS, count};
use crate::console;
use crate::files::{Output, refuse_clashes};
use crate::puzzle::bench::comparison::Comparison;
use crate::puzzle::bench::{GameResult, LevelResults, Results, table};
use crate::puzzle::inputs;
use crate::puzzle::referee::{Bot, Refereed, Rules};
use crate::threads::{Threads, fail_if_interrupted, interrupted};
use crate::wording::written;

const MAX_GENERATED: u64 = 10_000;

#[derive(Args)]
#[command(group = ArgGroup::new("which").required(true).multiple(true).args(["levels", "generated", "caves"]))]
#[command(override_usage = "downrange puzzle bench [OPTIONS] [LEVEL]... [-- <BOT>...]")]
#[command(after_help = "Ctrl-C keeps the games that have ended.

Examples:
  downrange puzzle bench levels/ -- python3 bot.py
  downrange puzzle bench --generated 20 --caves 5 --save before.json -- ./bot
  downrange puzzle bench --generated 20 --caves 5 --compare before.json -- ./bot
  downrange puzzle bench open-1 cave-1 --runs 5 -- ./bot --seed {seed}")]
pub struct Arguments {
    /// Level files, folders of .txt files, or built-in names
    #[arg(value_name = "LEVEL")]
    levels: Vec<String>,
    /// Also play open-1 to open-N
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = count::<1, MAX_GENERATED>)]
    generated: Option<u64>,
    /// Also play cave-1 to cave-N
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = count::<1, MAX_GENERATED>)]
    caves: Option<u64>,
    /// Play each level this often, each time with the next seed
    #[arg(long, visible_alias = "seeds", value_name = "N", default_value = "1", allow_negative_numbers = true, value_parser = count::<1, 1000>)]
    runs: u64,
    /// The first run's. The bot gets it in DOWNRANGE_SEED, and in place of {seed} in its arguments
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED, allow_negative_numbers = true, value_parser = count::<0, { u64::MAX }>)]
    seed: u64,
    /// Write the results, for a later --compare
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Show the change since a saved run
    #[arg(long, value_name = "FILE")]
    compare: Option<String>,
    /// Do not work out each level's bound
    #[arg(long)]
    no_bound: bool,
    /// Games at a time. Bots that share cores think less, and may answer late
    #[arg(long, value_name = "N", default_value = "1", allow_negative_numbers = true, value_parser = count::<1, MAX_THREADS>)]
    threads: u64,
    /// Print one JSON object and nothing else
    #[arg(long)]
    json: bool,
    /// The bot's program, with its arguments [default: downrange puzzle bot]
    #[arg(last = true)]
    bot: Vec<OsString>,
    #[command(flatten)]
    rules: Rules,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let names = self.level_names()?;
        let levels = names.iter().map(|name| inputs::level(name)).collect::<Result<Vec<_>, _>>()?;
        let earlier =
            self.compare.as_deref().map(|name| self.earlier(name, &levels)).transpose()?;
        let bot_words = self.bot.iter().filter_map(|word| word.to_str());
        let read: Vec<&str> = names.iter().map(String::as_str).chain(bot_words).collect();
        refuse_clashes(&read, &[&self.save])?;
        let save = Output::optional(&self.save)?;
        let bot = Bot::from_words(&self.bot).map_or_else(|| self.own_bot(), Ok)?;

        let seeds: Vec<u64> = (0..self.runs).map(|run| self.seed.wrapping_add(run)).collect();
        // The bounds come first, so that they take no time from a bot.
        let bounds = self.bounds(&levels)?;
        let games = self.play(&levels, &bot, &seeds)?;
        let levels = (names.into_iter().zip(&levels).zip(bounds).zip(games))
            .map(|(((name, level), bound), games)| LevelResults {
                name,
                level: level.to_string(),
                bound,
                games,
            })
            .collect();
        let results = Results { bot: bot.name(), strict: self.rules.strict, seeds, levels };

        let mut json = results.to_json();
        let saved = save.map(|file| file.finish_with(&format!("{json:#}\n"))).transpose()?;
        let comparison = earlier.map(|earlier| Comparison::new(&earlier, &results));
        if self.json {
            json["comparison"] = serde_json::to_value(comparison)?;
            console::show_json(&json)?;
        } else {
            let replay = |name: &str, seed| bot.conclude(self.rules.command_line(name), seed);
            let text = table::to_text(&results, comparison.as_ref(), replay);
            console::show(&(text + &written(saved.as_slice())))?;
        }
        fail_if_interrupted()
    }

    fn level_names(&self) -> Result<Vec<String>, InputError> {
        let mut names = Vec::new();
        for name in &self.levels {
            names.extend(inputs::level_names(name)?);
        }
        for (kind, count) in [("open", self.generated), ("cave", self.caves)] {
            names.extend((1..=count.unwrap_or(0)).map(|number| format!("{kind}-{number}")));
        }
        Ok(names)
    }

    /// A saved run, checked before any time is spent.
    fn earlier(&self, name: &str, levels: &[Level]) -> Result<Results, InputError> {
        let earlier = Results::read(name)?;
        let texts: Vec<String> = levels.iter().map(Level::to_string).collect();
        if !earlier.played().any(|saved| texts.contains(&saved.level)) {
            let problem =
                "the saved run played none of these levels, so there is nothing to compare";
            return Err(InputError::new(problem).from_source(name));
        }
        if earlier.strict != self.rules.strict {
            let how = if earlier.strict { "with" } else { "without" };
            console::tell(&format!("warning: {name} was played {how} --strict, unlike this run."));
        }
        Ok(earlier)
    }

    fn own_bot(&self) -> Result<Bot> {
        let (program, mut arguments) = crate::own_command::own_command()?;
        let words = ["puzzle", "bot", "--seed", "{seed}"].into_iter();
        let words = words.chain(self.rules.strict.then_some("--strict"));
        arguments.extend(words.map(OsString::from));
        Ok(Bot { program, arguments })
    }

    fn bounds(&self, levels: &[Level]) -> Result<Vec<Option<i32>>> {
        if self.no_bound {
            return Ok(vec![None; levels.len()]);
        }
        share_out(&mut Threads::new(None)?, "Bounding", levels.len(), |place, _| {
            Ok(bound(&levels[place]).fuel)
        })
    }

    /// Each level's finished games. A run covers every level before the next begins.
    fn play(&self, levels: &[Level], bot: &Bot, seeds: &[u64]) -> Result<Vec<Vec<GameResult>>> {
        let (mut threads, failures) = (Threads::new(Some(self.threads))?, AtomicUsize::new(0));
        let play = |number: usize, threads: &Threads| {
            let (level, seed) = (&levels[number % levels.len()], seeds[number / levels.len()]);
            let played = Refereed::of_bot(level, self.rules, bot, seed, Duration::ZERO)?;
            let result = GameResult::new(&played, seed);
            if !result.has_landed() {
                threads.say(format!("{} not landed", failures.fetch_add(1, Ordering::Relaxed) + 1));
            }
            Ok(played.game.is_over().then_some(result))
        };
        let results = share_out(&mut threads, "Playing", levels.len() * seeds.len(), play)?;
        let mut games: Vec<Vec<GameResult>> = levels.iter().map(|_| Vec::new()).collect();
        for (number, result) in results.into_iter().enumerate() {
            games[number % levels.len()].extend(result.flatten());
        }
        Ok(games)
    }
}

/// Does jobs `0..count` in order until one fails. Those that an interrupt forestalls are `None`.
fn share_out<T: Send + Sync>(
    threads: &mut Threads,
    task: &'static str,
    count: usize,
    job: impl Fn(usize, &Threads) -> Result<T, InputError> + Sync,
) -> Result<Vec<Option<T>>> {
    threads.begin(task, count as u64);
    let results: Vec<OnceLock<T>> = (0..count).map(|_| OnceLock::new()).collect();
    let (jobs, failure) = (Mutex::new(results.iter().enumerate()), OnceLock::new());
    let next = || jobs.lock().ok()?.next().filter(|_| !interrupted() && failure.get().is_none());
    threads.on_every_thread(&|| {
        while let Some((number, slot)) = next() {
            match job(number, threads) {
                Ok(result) => _ = slot.set(result),
                Err(error) => _ = failure.set(error),
            }
            threads.flight_ended();
        }
    });
    threads.end();
    match failure.into_inner() {
        Some(error) => Err(error.into()),
        None => Ok(results.into_iter().map(OnceLock::into_inner).collect()),
    }
}
