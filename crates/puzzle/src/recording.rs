//! A game as a file: its level and commands, which play it again, and what the bot said.

use downrange_flight::InputError;
use serde::{Deserialize, Serialize};

use crate::{Command, Game, Level, Reading, Verdict};

/// The newest format.
const FORMAT: u64 = 1;
const KIND: &str = "puzzle";

/// What a bot did in one turn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    /// Rotate and power. A turn in which the bot failed has none.
    pub command: Option<[i32; 2]>,
    /// From the turn's input to its answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ms: Option<f64>,
    /// Its standard error.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub messages: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recording {
    format: u64,
    kind: String,
    /// What the level and the bot were called.
    pub level_name: String,
    pub bot: String,
    /// A whole level file.
    level: String,
    pub strict: bool,
    pub outcome: Verdict,
    pub reason: String,
    pub turns: Vec<Turn>,
    /// As shown at the start and after each turn. They outlast a correction of the rules.
    pub states: Vec<[i32; 7]>,
}

impl Recording {
    /// `turns` may be empty, for a game with no bot behind it.
    pub fn new(game: &Game, level_name: &str, bot: &str, mut turns: Vec<Turn>) -> Self {
        turns.resize(turns.len().max(game.commands().len()), Turn::default());
        for (turn, command) in turns.iter_mut().zip(game.commands()) {
            turn.command = Some([command.angle, command.power]);
        }
        Self {
            format: FORMAT,
            kind: KIND.to_owned(),
            level_name: level_name.to_owned(),
            bot: bot.to_owned(),
            level: game.level().to_string(),
            strict: game.reading() == Reading::Strict,
            outcome: game.verdict(),
            reason: game.reason(),
            turns,
            states: game.states(),
        }
    }

    /// Whether a text is meant as a puzzle's recording, even one that is cut short.
    pub fn is_one(text: &str) -> bool {
        let opening: String = text.chars().filter(|c| !c.is_whitespace()).take(80).collect();
        let has_kind = || {
            serde_json::from_str::<serde_json::Value>(text).is_ok_and(|json| json["kind"] == KIND)
        };
        opening.contains(r#""kind":"puzzle""#) || (text.contains(r#""puzzle""#) && has_kind())
    }

    pub fn from_json(text: &str) -> Result<Self, InputError> {
        let refuse = |error: serde_json::Error| {
            let state =
                if error.is_eof() { "cut short" } else { "damaged, or no puzzle recording" };
            InputError::new(format!(
                "the file is {state}: {error}. It must be the whole file that `downrange puzzle referee --record` writes"
            ))
        };
        let json: serde_json::Value =
            serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(refuse)?;
        if let Some(format) =
            json["format"].as_u64().filter(|format| !(1..=FORMAT).contains(format))
        {
            let problem = format!(
                "this version of Downrange reads formats up to {FORMAT}; a later one may read the file"
            );
            return Err(InputError::of_key("format", format, problem));
        }
        let recording: Self = serde_json::from_value(json).map_err(refuse)?;
        recording.game()?;
        Ok(recording)
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("every map has text for keys") + "\n"
    }

    /// The game, played again.
    pub fn game(&self) -> Result<Game, InputError> {
        let level = Level::from_text(&self.level)
            .map_err(|error| InputError::new(format!("in the recorded level, {error}")))?;
        let commands = self.turns.iter().map_while(|turn| turn.command);
        let commands: Vec<Command> =
            commands.map(|[angle, power]| Command { angle, power }).collect();
        let mut game = Game::played(
            &level,
            if self.strict { Reading::Strict } else { Reading::Rounded },
            &commands,
        );
        if matches!(
            self.outcome,
            Verdict::Timeout | Verdict::BadOutput | Verdict::Flooded | Verdict::Exited
        ) {
            game.forfeit(self.outcome, self.reason.clone());
        }
        Ok(game)
    }
}
