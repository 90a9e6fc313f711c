//! One bot on many levels: the results, which are also the saved file, and what follows from them.

pub mod comparison;
pub mod table;

use std::path::Path;

use downrange_lab::InputError;
use downrange_puzzle::Verdict;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::referee::Refereed;
use crate::files::read_text;
use crate::inputs::MAX_RECORDING_BYTES;
use crate::mixups::Kind;

/// The newest format.
const FORMAT: u64 = 1;
const KIND: &str = "puzzle_bench";

#[derive(Serialize, Deserialize)]
pub struct Results {
    pub bot: String,
    pub strict: bool,
    /// One for each run over the levels.
    pub seeds: Vec<u64>,
    pub levels: Vec<LevelResults>,
}

#[derive(Serialize, Deserialize)]
pub struct LevelResults {
    pub name: String,
    /// A whole level file. Names change, so this is what a comparison goes by.
    pub level: String,
    pub bound: Option<i32>,
    /// Fewer than there are seeds, after an interrupt.
    pub games: Vec<GameResult>,
}

#[derive(Serialize, Deserialize)]
pub struct GameResult {
    pub seed: u64,
    pub outcome: Verdict,
    pub reason: String,
    pub score: i32,
    pub turns: usize,
    pub first_turn_ms: f64,
    pub slowest_later_turn_ms: f64,
    pub late_turns: u64,
}

impl GameResult {
    pub fn new(played: &Refereed, seed: u64) -> Self {
        Self {
            seed,
            outcome: played.game.verdict(),
            reason: played.game.reason(),
            score: played.game.score(),
            turns: played.game.commands().len(),
            first_turn_ms: played.first_turn_ms(),
            slowest_later_turn_ms: played.slowest_ms(1),
            late_turns: played.late_turns,
        }
    }

    pub fn has_landed(&self) -> bool {
        self.outcome == Verdict::Landed
    }
}

impl LevelResults {
    /// The median over its games.
    pub fn score(&self) -> Option<f64> {
        median(self.games.iter().map(|game| game.score.into()).collect())
    }

    pub fn below_bound(&self) -> Option<f64> {
        Some(f64::from(self.bound?) - self.score()?)
    }
}

impl Results {
    pub fn read(name: &str) -> Result<Self, InputError> {
        let text = read_text(Path::new(name), MAX_RECORDING_BYTES)?;
        Self::from_json(&text)
            .map_err(|error| Kind::PuzzleBench.explain(name, error.from_source(name)))
    }

    fn from_json(text: &str) -> Result<Self, InputError> {
        let refuse = |error: serde_json::Error| {
            let state = if error.is_eof() { "cut short" } else { "damaged, or no saved bench" };
            InputError::new(format!(
                "the file is {state}: {error}. It must be the whole file that `downrange puzzle \
                 bench --save` writes"
            ))
        };
        let json: Value = serde_json::from_str(text).map_err(refuse)?;
        if let Some(format) = json["format"].as_u64().filter(|format| *format > FORMAT) {
            let problem = format!(
                "this version of Downrange reads formats up to {FORMAT}; a later one may read the file"
            );
            return Err(InputError::of_key("format", format, problem));
        }
        serde_json::from_value(json).map_err(refuse)
    }

    /// With the figures that follow from the games, which reading ignores.
    pub fn to_json(&self) -> Value {
        let level = |level: &LevelResults| {
            json!({
                "name": level.name,
                "score": level.score(),
                "bound": level.bound,
                "below_bound": level.below_bound(),
                "games": level.games,
                "level": level.level,
            })
        };
        json!({
            "format": FORMAT,
            "kind": KIND,
            "bot": self.bot,
            "strict": self.strict,
            "seeds": self.seeds,
            "interrupted": self.is_unfinished(),
            "games": self.games().count(),
            "landed": self.games().filter(|game| game.has_landed()).count(),
            "late_turns": self.games().map(|game| game.late_turns).sum::<u64>(),
            "totals": self.totals(),
            "total_score": self.total_score(),
            "total_bound": self.total_bound(),
            "below_bound": self.below_bound(),
            "levels": self.levels.iter().map(level).collect::<Value>(),
        })
    }

    pub fn games(&self) -> impl Iterator<Item = &GameResult> + Clone {
        self.levels.iter().flat_map(|level| &level.games)
    }

    /// The levels that have a game.
    pub fn played(&self) -> impl Iterator<Item = &LevelResults> {
        self.levels.iter().filter(|level| !level.games.is_empty())
    }

    pub fn is_unfinished(&self) -> bool {
        self.games().count() < self.levels.len() * self.seeds.len()
    }

    /// The score of each run that covers all of the levels played.
    pub fn totals(&self) -> Vec<i64> {
        let score = |level: &LevelResults, seed: u64| {
            level.games.iter().find(|game| game.seed == seed).map(|game| i64::from(game.score))
        };
        let total =
            |&seed: &u64| self.played().map(|level| score(level, seed)).sum::<Option<i64>>();
        self.seeds.iter().filter(|_| self.played().next().is_some()).filter_map(total).collect()
    }

    /// The median of [`Results::totals`].
    pub fn total_score(&self) -> Option<f64> {
        median(self.totals().into_iter().map(|total| total as f64).collect())
    }

    pub fn total_bound(&self) -> Option<i64> {
        self.played().map(|level| level.bound.map(i64::from)).sum()
    }

    pub fn below_bound(&self) -> Option<f64> {
        Some(self.total_bound()? as f64 - self.total_score()?)
    }
}

fn median(mut values: Vec<f64>) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    let last = values.len().checked_sub(1)?;
    Some(f64::midpoint(values[last / 2], values[last.div_ceil(2)]))
}
