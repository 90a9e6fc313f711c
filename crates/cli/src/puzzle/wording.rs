//! The puzzle's results as text for people.

use std::time::Duration;

use downrange_puzzle::{Game, Recording, Verdict};

use crate::wording::counted;

/// To the microsecond.
pub fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e3
}

/// As in JSON.
pub fn outcome_name(verdict: Verdict) -> String {
    serde_json::json!(verdict).as_str().unwrap_or_default().to_owned()
}

/// One sentence on how a game ended.
pub fn ending(game: &Game) -> String {
    let (turns, reason) = (counted(game.commands().len() as u64, "turn"), game.reason());
    let opening = match game.verdict() {
        Verdict::Landed => format!("Landed after {turns} with {} l of fuel left", game.score()),
        Verdict::Flying => "Unfinished".to_owned(),
        Verdict::CrashedOnPad => format!("Crashed on the pad after {turns}"),
        Verdict::CrashedOffPad => format!("Crashed after {turns}"),
        Verdict::Lost => format!("Lost after {turns}"),
        Verdict::Timeout => "The bot timed out".to_owned(),
        Verdict::BadOutput | Verdict::Flooded | Verdict::Exited => "The bot failed".to_owned(),
    };
    format!("{opening}: {reason}{}\n", if reason.ends_with('?') { "" } else { "." })
}

/// A bot's words, indented, and unable to steer the terminal.
pub fn quotation<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let is_unsafe = |letter: char| letter.is_control() && letter != '\t';
    lines.map(|line| format!("    | {}\n", line.replace(is_unsafe, "\u{fffd}"))).collect()
}

/// Each turn's input, answer and messages.
pub fn turns(recording: &Recording) -> String {
    let heads = ["turn", "x", "y", "h_speed", "v_speed", "fuel", "rotate", "power", "answer", "ms"];
    let row = |cells: &[String]| {
        cells.iter().map(|cell| format!("{cell:>8}")).collect::<String>().trim_end().to_owned()
            + "\n"
    };
    let mut text = row(&heads.map(str::to_owned));
    for (place, state) in recording.states.iter().enumerate() {
        let turn = recording.turns.get(place);
        let mut cells = vec![turn.map_or("end".to_owned(), |_| (place + 1).to_string())];
        cells.extend(state.map(|value| value.to_string()));
        let Some(turn) = turn else { return text + &row(&cells) };
        cells.push(
            turn.command.map_or("none".to_owned(), |[angle, power]| format!("{angle} {power}")),
        );
        cells.extend(turn.ms.map(|ms| format!("{ms:.1}")));
        text += &(row(&cells) + &quotation(turn.messages.lines()));
    }
    text
}
