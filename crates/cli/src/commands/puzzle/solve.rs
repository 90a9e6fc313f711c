use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use downrange_lab::{DEFAULT_SEED, Host, InstructionSet};
use downrange_puzzle::{Game, Reading, Recording, Solver, Verdict, bound, write_commands};
use serde_json::json;

use crate::arguments::{MAX_THREADS, count, seconds};
use crate::console;
use crate::files::{Output, refuse_clashes};
use crate::puzzle::{inputs, wording};
use crate::threads::{Threads, fail_if_interrupted, interrupted};
use crate::wording::{counted, written};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

#[derive(Args)]
#[command(
    after_help = "Ctrl-C keeps the best so far. A timed search stops early if it reaches the bound.

Examples:
  downrange puzzle solve level.txt --seconds 20 --out plan.txt
  downrange puzzle solve cave-1 --rollouts 5e6 --strict --out plan.txt --record game.json
  downrange puzzle referee level.txt --commands plan.txt"
)]
pub struct Arguments {
    /// A level file, or a built-in name: open-N or cave-N
    level: String,
    /// Where to write the commands, one a line
    #[arg(long, value_name = "FILE", required = true)]
    out: Option<PathBuf>,
    /// How long to search
    #[arg(long, value_name = "S", default_value = "10", allow_negative_numbers = true, value_parser = seconds)]
    seconds: Duration,
    /// Try this many flights, whatever the time. The result is then the same on any computer
    #[arg(long, value_name = "N", conflicts_with = "seconds", allow_negative_numbers = true, value_parser = count::<1, 1_000_000_000_000>)]
    rollouts: Option<u64>,
    /// Land under both readings of the rules, rounded and unrounded
    #[arg(long)]
    strict: bool,
    /// Also write the game, for `downrange play`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Fixes every random draw
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED, allow_negative_numbers = true, value_parser = count::<0, { u64::MAX }>)]
    seed: u64,
    /// With --rollouts, the result never depends on this [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = count::<1, MAX_THREADS>)]
    threads: Option<u64>,
    /// Print one JSON object and nothing else
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let level = inputs::level(&self.level)?;
        refuse_clashes(&[&self.level], &[&self.out, &self.record])?;
        let (out, record) = (Output::optional(&self.out)?, Output::optional(&self.record)?);
        let mut threads = Threads::new(self.threads)?;
        let most = bound(&level).fuel;

        let budget = self.rollouts.unwrap_or(u64::MAX);
        let solver = Solver::new(&level, super::caution(self.strict), self.seed, budget);
        let seconds = self.search(&solver, most, &mut threads).as_secs_f64();
        let solution = solver.solution();
        let reading = if self.strict { Reading::Strict } else { Reading::Rounded };
        let game = Game::played(&level, reading, &solution.commands);

        let recording = Recording::new(&game, &self.level, "downrange puzzle solve", Vec::new());
        let mut paths = Vec::new();
        for (file, text) in [(out, write_commands(game.commands())), (record, recording.to_json())]
        {
            paths.extend(file.map(|file| file.finish_with(&text)).transpose()?);
        }
        if self.json {
            console::show_json(&json!({
                "outcome": game.verdict(),
                "reason": game.reason(),
                "fuel": game.lander().fuel,
                "score": game.score(),
                "turns": game.commands().len(),
                "bound": most,
                "strict": self.strict,
                "seed": self.seed,
                "rollouts": solution.rollouts,
                "seconds": seconds,
                "interrupted": interrupted(),
            }))?;
        } else {
            console::show(&(to_text(&game, most) + &written(&paths)))?;
            let flights = counted(solution.rollouts, "flight");
            let threads = counted(threads.count() as u64, "thread");
            console::tell(&format!("Tried {flights} in {seconds:.1} s on {threads}."));
        }
        fail_if_interrupted()
    }

    /// Returns how long it took.
    fn search(&self, solver: &Solver, most: i32, threads: &mut Threads) -> Duration {
        threads.begin("Solving", self.rollouts.unwrap_or(self.seconds.as_millis() as u64));
        let (threads, started, is_perfect) = (&*threads, Instant::now(), AtomicBool::new(false));
        let is_over = || is_perfect.load(Ordering::Relaxed) || started.elapsed() >= self.seconds;
        let stop = || interrupted() || (self.rollouts.is_none() && is_over());
        let (working, done) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            scope.spawn(|| {
                threads.on_every_thread(&|| solver.work(InstructionSet::fastest(), &stop));
                drop(working);
            });
            while done.recv_timeout(PROGRESS_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                let best = solver.solution();
                is_perfect.store(best.fuel == Some(most), Ordering::Relaxed);
                let elapsed_ms = started.elapsed().as_millis() as u64;
                threads.reach(if self.rollouts.is_some() { best.rollouts } else { elapsed_ms });
                threads.say(best.fuel.map_or("nothing has landed yet".to_owned(), |fuel| {
                    format!("best {fuel} l, bound {most} l")
                }));
            }
        });
        threads.end();
        started.elapsed()
    }
}

fn to_text(game: &Game, most: i32) -> String {
    let ending = wording::ending(game);
    match (game.verdict(), most - game.score()) {
        (Verdict::Landed, 0) => format!("{ending}That is the bound: no landing leaves more.\n"),
        (Verdict::Landed, gap) => {
            format!("{ending}The bound is {most} l, which is {gap} l more.\n")
        }
        _ => format!(
            "No landing was found. {}\nThe commands are those of the nearest miss. {ending}",
            match most {
                0 => "The bound shows that none leaves any fuel, so there may be none.",
                _ => "A longer search may find one.",
            }
        ),
    }
}
