//! A game played from its commands, for the page to show or to save.

use downrange_puzzle::standalone::rules::{MAX_H_SPEED, MAX_V_SPEED};
use downrange_puzzle::{
    Command, Game, Lander, Level, Reading, Recording, Turn, Verdict, write_commands,
};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

/// A fault of the bot's, with its reason.
type Forfeit = (Verdict, String);

#[derive(Deserialize)]
struct Request {
    level: String,
    strict: bool,
    commands: Vec<[i32; 2]>,
    forfeit: Option<Forfeit>,
}

#[derive(Serialize)]
struct Check {
    /// As the reading takes it.
    value: f64,
    limit: f64,
    passes: bool,
}

#[derive(Serialize)]
struct State {
    shown: [i32; 7],
    exact: [f64; 4],
    /// Horizontal speed, vertical speed and angle, were the lander to touch down now.
    checks: [Check; 3],
}

#[derive(Serialize)]
struct GameView {
    states: Vec<State>,
    verdict: Verdict,
    reason: String,
    score: i32,
}

pub fn reading(strict: bool) -> Reading {
    if strict { Reading::Strict } else { Reading::Rounded }
}

pub fn forfeit_of(recording: &Recording) -> Option<Forfeit> {
    let is_the_bots = matches!(
        recording.outcome,
        Verdict::Timeout | Verdict::BadOutput | Verdict::Flooded | Verdict::Exited
    );
    is_the_bots.then(|| (recording.outcome, recording.reason.clone()))
}

fn played(request: &str) -> Result<Game, JsError> {
    let Request { level, strict, commands, forfeit } = serde_json::from_str(request)?;
    let commands: Vec<Command> =
        commands.into_iter().map(|[angle, power]| Command { angle, power }).collect();
    let mut game = Game::played(&Level::from_text(&level)?, reading(strict), &commands);
    if let Some((verdict, reason)) = forfeit {
        game.forfeit(verdict, reason);
    }
    Ok(game)
}

#[wasm_bindgen]
pub fn puzzle_play(request: &str) -> Result<String, JsError> {
    let game = played(request)?;
    let check = |(value, limit): (f64, f64)| {
        let value = game.reading().of(value);
        Check { value, limit, passes: value.abs() <= limit }
    };
    let state = |(shown, lander): ([i32; 7], &Lander)| State {
        shown,
        exact: [lander.x, lander.y, lander.h_speed, lander.v_speed],
        checks: [
            (lander.h_speed, MAX_H_SPEED),
            (lander.v_speed, MAX_V_SPEED),
            (f64::from(lander.angle), 0.0),
        ]
        .map(check),
    };
    let states = game.states().into_iter().zip(game.landers()).map(state).collect();
    let view =
        GameView { states, verdict: game.verdict(), reason: game.reason(), score: game.score() };
    Ok(serde_json::to_string(&view)?)
}

/// The file that `downrange puzzle referee --record` would write.
#[wasm_bindgen]
pub fn puzzle_recording(
    request: &str,
    level_name: &str,
    bot: &str,
    turns: &str,
) -> Result<String, JsError> {
    let turns: Vec<Turn> = serde_json::from_str(turns)?;
    Ok(Recording::new(&played(request)?, level_name, bot, turns).to_json())
}

/// The file that `downrange puzzle referee --commands` reads.
#[wasm_bindgen]
pub fn puzzle_commands(request: &str) -> Result<String, JsError> {
    Ok(write_commands(played(request)?.commands()))
}
