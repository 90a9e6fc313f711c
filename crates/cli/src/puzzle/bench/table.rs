//! A bench as text.

use super::comparison::Comparison;
use super::{GameResult, Results};
use crate::puzzle::wording::outcome_name;
use crate::wording::counted;

const HEADINGS: [&str; 10] = [
    "level", "landed", "score", "range", "bound", "below", "change", "first ms", "other ms", "late",
];
const FAILURES_SHOWN: usize = 5;

/// `replay` gives the command line for a level's name and a seed.
pub fn to_text(
    results: &Results,
    comparison: Option<&Comparison>,
    replay: impl Fn(&str, u64) -> String,
) -> String {
    let Some(total) = results.total_score() else { return "No game was finished.".to_owned() };
    let mut text = aligned(&rows(results, comparison));
    let runs = results.totals().len() as u64;
    text += &format!("\nTotal score {total}");
    if runs > 1 {
        text += &format!(", the median of {}", counted(runs, "run"));
    }
    if let Some(below) = results.below_bound() {
        text += &format!(": {below} below the bound");
    }
    text += ".\n";
    if results.is_unfinished() {
        let planned = results.levels.len() * results.seeds.len();
        text +=
            &format!("It was interrupted after {} of {planned} games.\n", results.games().count());
    }
    text + &comparison.map(Comparison::sentence).unwrap_or_default() + &failures(results, replay)
}

fn rows(results: &Results, comparison: Option<&Comparison>) -> Vec<[String; 10]> {
    let levels = results.levels.iter().enumerate().filter(|(_, level)| !level.games.is_empty());
    let mut rows: Vec<_> = levels
        .map(|(place, level)| {
            let scores: Vec<i64> = level.games.iter().map(|game| game.score.into()).collect();
            let change = comparison.and_then(|comparison| comparison.changes[place]);
            let figures = [level.score(), level.bound.map(f64::from), level.below_bound(), change];
            row(&level.name, level.games.iter(), &scores, figures)
        })
        .collect();
    let bound = results.total_bound().map(|bound| bound as f64);
    let change = comparison.map(|comparison| comparison.change);
    let figures = [results.total_score(), bound, results.below_bound(), change];
    rows.push(row("total", results.games(), &results.totals(), figures));
    rows
}

fn row<'a>(
    name: &str,
    games: impl Iterator<Item = &'a GameResult> + Clone,
    scores: &[i64],
    [score, bound, below, change]: [Option<f64>; 4],
) -> [String; 10] {
    let plain = |value: Option<f64>| value.map(|value| value.to_string()).unwrap_or_default();
    let slowest = |ms: fn(&GameResult) -> f64| {
        format!("{:.1}", games.clone().map(ms).max_by(f64::total_cmp).unwrap_or(0.0))
    };
    let range = scores.iter().min().zip(scores.iter().max()).filter(|(least, most)| least < most);
    let landed = games.clone().filter(|game| game.has_landed()).count();
    [
        name.to_owned(),
        format!("{landed}/{}", games.clone().count()),
        plain(score),
        range.map(|(least, most)| format!("{least}-{most}")).unwrap_or_default(),
        plain(bound),
        plain(below),
        change.map(|change| format!("{change:+}")).unwrap_or_default(),
        slowest(|game| game.first_turn_ms),
        slowest(|game| game.slowest_later_turn_ms),
        games.clone().map(|game| game.late_turns).sum::<u64>().to_string(),
    ]
}

/// Under their headings, without the columns that are empty.
fn aligned(rows: &[[String; 10]]) -> String {
    let widths: Vec<(usize, usize)> = (0..HEADINGS.len())
        .filter_map(|column| {
            let widest = rows.iter().map(|row| row[column].chars().count()).max()?;
            (widest > 0).then(|| (column, widest.max(HEADINGS[column].len())))
        })
        .collect();
    let line = |row: &[String; 10]| {
        let cell = |&(column, width): &(usize, usize)| match column {
            0 => format!("{:<width$}", row[column]),
            _ => format!("  {:>width$}", row[column]),
        };
        widths.iter().map(cell).collect::<String>() + "\n"
    };
    [HEADINGS.map(str::to_owned)].iter().chain(rows).map(line).collect()
}

fn failures(results: &Results, replay: impl Fn(&str, u64) -> String) -> String {
    let failed: Vec<_> = (results.levels.iter())
        .filter_map(|level| {
            Some((&level.name, level.games.iter().find(|game| !game.has_landed())?))
        })
        .collect();
    let mut text = if failed.is_empty() { String::new() } else { "\nNot landed:\n".to_owned() };
    for (name, game) in failed.iter().take(FAILURES_SHOWN) {
        let (outcome, command) = (outcome_name(game.outcome), replay(name, game.seed));
        text += &format!("  {name}, {outcome}: {}\n    {command}\n", game.reason);
    }
    if let more @ 1.. = failed.len().saturating_sub(FAILURES_SHOWN) {
        text += &format!("  and {}\n", counted(more as u64, "other level"));
    }
    text
}
