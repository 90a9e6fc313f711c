use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::{ArgGroup, Args};
use downrange_lab::DEFAULT_SEED;
use downrange_puzzle::{Level, Recording, Verdict, bound};
use downrange_report::puzzle_report;
use serde_json::{Value, json};

use crate::arguments::count;
use crate::console;
use crate::files::{Output, refuse_clashes};
use crate::puzzle::referee::{Bot, Refereed, Rules};
use crate::puzzle::{inputs, wording};
use crate::threads::fail_if_interrupted;
use crate::wording::{counted, written};

/// Many bots print their messages just after their answer.
const LINGER: Duration = Duration::from_millis(2);
const LAST_LINES_SHOWN: usize = 20;

#[derive(Args)]
#[command(group = ArgGroup::new("player").required(true).args(["commands", "bot"]))]
#[command(
    override_usage = "downrange puzzle referee [OPTIONS] <LEVEL> (--commands <FILE> | -- <BOT>...)"
)]
#[command(after_help = "Examples:
  downrange puzzle referee open-1 -- python3 bot.py
  downrange puzzle referee cave-2 --record game.json --report game.html -- downrange puzzle bot
  downrange puzzle referee level.txt --strict --commands plan.txt
  downrange puzzle referee level.txt --turns --first-turn-ms 5000 -- java Player")]
pub struct Arguments {
    /// A level file, or a built-in name: open-N or cave-N
    level: String,
    /// Play this file, with `rotate power` on each line, in place of a bot
    #[arg(long, value_name = "FILE")]
    commands: Option<String>,
    /// Write the game, with the bot's messages, for `downrange play`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Write an HTML report
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Print each turn's input, answer and messages
    #[arg(long, conflicts_with = "json")]
    turns: bool,
    /// Given to the bot in DOWNRANGE_SEED, and in place of {seed} in its arguments
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED, allow_negative_numbers = true, value_parser = count::<0, { u64::MAX }>)]
    seed: u64,
    /// Print one JSON object and nothing else
    #[arg(long)]
    json: bool,
    /// The bot's program, with its arguments
    #[arg(last = true)]
    bot: Vec<OsString>,
    #[command(flatten)]
    rules: Rules,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let level = inputs::level(&self.level)?;
        let bot_words = self.bot.iter().filter_map(|word| word.to_str());
        let read: Vec<&str> =
            bot_words.chain([&*self.level]).chain(self.commands.as_deref()).collect();
        refuse_clashes(&read, &[&self.record, &self.report])?;
        let (record, report) = (Output::optional(&self.record)?, Output::optional(&self.report)?);

        let (played, player, command) = self.play(&level)?;
        let recording = Recording::new(&played.game, &self.level, &player, played.turns.clone());
        let mut paths = Vec::new();
        if let Some(file) = record {
            paths.push(file.finish_with(&recording.to_json())?);
        }
        if let Some(file) = report {
            let page = puzzle_report(&played.game, &recording, bound(&level).fuel, &command);
            paths.push(file.finish_with(&page)?);
        }

        if self.json {
            console::show_json(&to_json(&played, &recording, self.seed))?;
        } else {
            console::show(&(self.to_text(&played, &recording) + &written(&paths)))?;
        }
        if played.early_answers > 0 && played.game.verdict() != Verdict::Flooded {
            console::tell(&format!(
                "warning: the bot gave {} before it had read that turn's input. Does it print more \
                 than one line a turn, or never read?",
                counted(played.early_answers, "answer")
            ));
        }
        fail_if_interrupted()
    }

    /// The game, who played it, and the command line that plays it again.
    fn play(&self, level: &Level) -> Result<(Refereed, String, String)> {
        let line = self.rules.command_line(&self.level);
        if let Some(bot) = Bot::from_words(&self.bot) {
            let played = Refereed::of_bot(level, self.rules, &bot, self.seed, LINGER)?;
            return Ok((played, bot.name(), bot.conclude(line, self.seed)));
        }
        let name = self.commands.as_ref().expect("clap requires a bot or commands");
        let commands = inputs::commands(name)?;
        let played = Refereed::of_commands(level, self.rules, &commands);
        if let unused @ 1.. = commands.len() - played.game.commands().len() {
            let unused = counted(unused as u64, "command");
            console::tell(&format!("note: the game ended with {unused} of {name} unused."));
        }
        Ok((played, name.clone(), line.option("--commands", name).0))
    }

    fn to_text(&self, played: &Refereed, recording: &Recording) -> String {
        let mut text = if self.turns { wording::turns(recording) + "\n" } else { String::new() };
        text += &wording::ending(&played.game);
        let Some(last) = played.turns.last() else { return text };
        text += &format!("\n  first turn      {:.1} ms\n", played.first_turn_ms());
        if played.turns.len() > 1 {
            text += &format!("  slowest other   {:.1} ms\n", played.slowest_ms(1));
        }
        if played.late_turns > 0 {
            text += &format!("  late            {}\n", counted(played.late_turns, "turn"));
        }
        let lines: Vec<&str> = last.messages.lines().collect();
        if !self.turns && !lines.is_empty() && played.game.verdict() != Verdict::Landed {
            let shown = &lines[lines.len().saturating_sub(LAST_LINES_SHOWN)..];
            text += &format!("\nIts last messages:\n{}", wording::quotation(shown.iter().copied()));
        }
        text
    }
}

fn to_json(played: &Refereed, recording: &Recording, seed: u64) -> Value {
    let (game, turns) = (&played.game, &recording.turns);
    json!({
        "outcome": game.verdict(),
        "reason": game.reason(),
        "fuel": game.lander().fuel,
        "score": game.score(),
        "turns": game.commands().len(),
        "strict": recording.strict,
        "seed": seed,
        "slowest_turn_ms": played.slowest_ms(0),
        "first_turn_ms": played.first_turn_ms(),
        "slowest_later_turn_ms": played.slowest_ms(1),
        "late_turns": played.late_turns,
        "early_answers": played.early_answers,
        "states": recording.states,
        "commands": turns.iter().filter_map(|turn| turn.command).collect::<Value>(),
        "turn_ms": turns.iter().filter_map(|turn| turn.ms).collect::<Value>(),
        "messages": played.turns.iter().map(|turn| &*turn.messages).collect::<Value>(),
    })
}
