//! One game between a level and a bot, over the site's protocol.

use std::ffi::OsString;
use std::time::Duration;

use clap::Args;
use downrange_lab::{DEFAULT_SEED, InputError};
use downrange_puzzle::{Command, Game, Level, Reading, Turn, Verdict, read_command};

use super::contestant::{Contestant, Reply};
use super::wording::milliseconds;
use crate::arguments::{CommandLine, count};
use crate::program::cannot_start;

/// The site's, for the first turn and for the others.
const SITE_LIMITS_MS: [u64; 2] = [1000, 100];
pub const MAX_TURN_MS: u64 = 86_400_000;
const SEED_VARIABLE: &str = "DOWNRANGE_SEED";
const SEED_PLACEHOLDER: &str = "{seed}";

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Rules")]
pub struct Rules {
    /// Judge contact and speeds on unrounded values, as most public simulators do
    #[arg(long)]
    pub strict: bool,
    /// The time limit of the first turn, which includes the bot's start
    #[arg(long, value_name = "MS", default_value_t = SITE_LIMITS_MS[0], allow_negative_numbers = true, value_parser = count::<1, MAX_TURN_MS>)]
    pub first_turn_ms: u64,
    /// The time limit of each other turn
    #[arg(long, value_name = "MS", default_value_t = SITE_LIMITS_MS[1], allow_negative_numbers = true, value_parser = count::<1, MAX_TURN_MS>)]
    pub turn_ms: u64,
}

impl Rules {
    pub fn reading(self) -> Reading {
        if self.strict { Reading::Strict } else { Reading::Rounded }
    }

    fn limits_ms(self) -> [u64; 2] {
        [self.first_turn_ms, self.turn_ms]
    }

    /// The start of a command line that referees a level under these rules.
    pub fn command_line(self, level_name: &str) -> CommandLine {
        let line = CommandLine("downrange puzzle referee".to_owned()).word(level_name);
        let line = if self.strict { line.word("--strict") } else { line };
        let limits = ["--first-turn-ms", "--turn-ms"].into_iter().zip(self.limits_ms());
        let changed = limits.zip(SITE_LIMITS_MS).filter(|((_, ms), site_ms)| ms != site_ms);
        changed.fold(line, |line, ((option, ms), _)| line.option(option, ms))
    }
}

/// A program and its arguments.
pub struct Bot {
    pub program: OsString,
    pub arguments: Vec<OsString>,
}

impl Bot {
    pub fn from_words(words: &[OsString]) -> Option<Self> {
        let (program, arguments) = words.split_first()?;
        Some(Self { program: program.clone(), arguments: arguments.to_vec() })
    }

    fn words(&self) -> impl Iterator<Item = &OsString> {
        [&self.program].into_iter().chain(&self.arguments)
    }

    pub fn name(&self) -> String {
        self.words().map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ")
    }

    /// Ends a command line with this bot.
    pub fn conclude(&self, line: CommandLine, seed: u64) -> String {
        let line = if seed == DEFAULT_SEED { line } else { line.option("--seed", seed) };
        self.words().fold(line.word("--"), |line, word| line.word(word.display())).0
    }

    fn start(&self, seed: u64) -> Result<Contestant, InputError> {
        let seeded = |word: &OsString| match word.to_str() {
            Some(word) => word.replace(SEED_PLACEHOLDER, &seed.to_string()).into(),
            None => word.clone(),
        };
        let mut command = std::process::Command::new(&self.program);
        command.args(self.arguments.iter().map(seeded)).env(SEED_VARIABLE, seed.to_string());
        // The site's Python bots do not flush.
        command.env("PYTHONUNBUFFERED", "1");
        Contestant::start(command).map_err(|error| cannot_start(&self.program, &error, "bot.py"))
    }
}

/// A game, and how its bot behaved. One that is not over was interrupted, or ran out of commands.
pub struct Refereed {
    pub game: Game,
    pub turns: Vec<Turn>,
    /// Turns that took longer than the site allows, or than a lower limit that was set.
    pub late_turns: u64,
    pub early_answers: u64,
}

impl Refereed {
    pub fn of_commands(level: &Level, rules: Rules, commands: &[Command]) -> Self {
        let game = Game::played(level, rules.reading(), commands);
        Self { game, turns: Vec::new(), late_turns: 0, early_answers: 0 }
    }

    /// What the bot writes within `linger` after an answer still counts among that turn's messages.
    pub fn of_bot(
        level: &Level,
        rules: Rules,
        bot: &Bot,
        seed: u64,
        linger: Duration,
    ) -> Result<Self, InputError> {
        let mut contestant = bot.start(seed)?;
        let (mut game, mut turns, mut late_turns) =
            (Game::new(level, rules.reading()), Vec::new(), 0);
        let mut preamble = level.surface_text();
        while !game.is_over() {
            let which = turns.len().min(1);
            let limit = Duration::from_millis(rules.limits_ms()[which]);
            let input = std::mem::take(&mut preamble) + &game.input_line() + "\n";
            let (reply, taken) = contestant.ask(input, limit);
            std::thread::sleep(linger);
            let messages = contestant.take_messages();
            let answer = match (reply, contestant.flood()) {
                (Reply::Interrupted, _) => break,
                (_, Some(reason)) => Err((Verdict::Flooded, reason)),
                (Reply::Fault(verdict, reason), _) => Err((verdict, reason)),
                (Reply::Line(line), _) => {
                    read_answer(&line).map_err(|why| (Verdict::BadOutput, why))
                }
            };
            match answer {
                Ok(command) => game.play(command),
                Err((verdict, why)) => {
                    game.forfeit(verdict, format!("in turn {}, {why}", turns.len() + 1));
                }
            }
            late_turns +=
                u64::from(taken > limit.min(Duration::from_millis(SITE_LIMITS_MS[which])));
            turns.push(Turn { command: None, ms: Some(milliseconds(taken)), messages });
        }
        let early_answers = contestant.early_answers;
        contestant.dismiss();
        Ok(Self { game, turns, late_turns, early_answers })
    }

    /// The longest of the turns from number `first` on, counted from 0. With none, it is 0.
    pub fn slowest_ms(&self, first: usize) -> f64 {
        let times = self.turns.iter().skip(first).filter_map(|turn| turn.ms);
        times.max_by(f64::total_cmp).unwrap_or(0.0)
    }

    pub fn first_turn_ms(&self) -> f64 {
        self.turns.first().and_then(|turn| turn.ms).unwrap_or(0.0)
    }
}

fn read_answer(line: &[u8]) -> Result<Command, String> {
    match str::from_utf8(line) {
        Err(_) => Err(format!(
            "its output `{:.80}` is not UTF-8 text",
            line.trim_ascii().escape_ascii().to_string()
        )),
        Ok(text) if text.trim().is_empty() => {
            Err("it printed an empty line in place of `rotate power`".to_owned())
        }
        Ok(text) => read_command(text).map_err(|why| match text.contains(char::is_alphabetic) {
            true => format!("its output {why}. Messages belong on standard error"),
            false => format!("its output {why}"),
        }),
    }
}
