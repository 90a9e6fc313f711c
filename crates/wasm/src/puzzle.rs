//! The puzzle's debugger. Values cross as JSON, in the shapes of `web/src/puzzle/types.ts`.

mod field;
mod game;
mod search;

use downrange_flight::input::decode_text;
use downrange_math::InstructionSet;
use downrange_puzzle::genetic::Settings;
use downrange_puzzle::standalone::rules::{
    MAX_ANGLE, MAX_H_SPEED, MAX_POWER, MAX_TURN, MAX_V_SPEED,
};
use downrange_puzzle::standalone::surface::{HEIGHT, WIDTH};
use downrange_puzzle::{Caution, Command, Level, Recording, Solver, bound, read_commands};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

/// A search for the strict reading lands under both, as `downrange puzzle bot --strict` does.
fn caution(strict: bool) -> Caution {
    if strict { Caution::Both } else { Caution::Rounded }
}

fn pairs(commands: &[Command]) -> Vec<[i32; 2]> {
    commands.iter().map(|command| [command.angle, command.power]).collect()
}

fn level_view(level: &Level) -> Value {
    json!({
        "text": level.to_string(),
        "points": level.points(),
        "start": level.start().shown(),
        "flats": level.surface().flats(),
    })
}

#[wasm_bindgen]
pub fn puzzle_rules() -> String {
    let Settings { population, elite, tournament, mutation, patience } = Settings::default();
    let rules = json!({
        "width": WIDTH,
        "height": HEIGHT,
        "max_angle": MAX_ANGLE,
        "max_turn": MAX_TURN,
        "max_power": MAX_POWER,
        "max_h_speed": MAX_H_SPEED,
        "max_v_speed": MAX_V_SPEED,
        "level_names": Level::BUILT_IN_NAMES,
        "settings": {
            "population": population,
            "elite": elite,
            "tournament": tournament,
            "mutation": mutation,
            "patience": patience,
        },
    });
    rules.to_string()
}

#[wasm_bindgen]
pub fn puzzle_level(text: &str) -> Result<String, JsError> {
    Ok(level_view(&Level::from_text(text)?).to_string())
}

#[wasm_bindgen]
pub fn puzzle_built_in(name: &str) -> Result<String, JsError> {
    Ok(level_view(&Level::built_in(name)?).to_string())
}

/// A recording, a level or a list of commands, told apart by how they begin.
#[wasm_bindgen]
pub fn puzzle_file(bytes: &[u8]) -> Result<String, JsError> {
    let text = decode_text(bytes)?;
    let first_line =
        text.lines().find(|line| !line.trim().is_empty() && !line.trim().starts_with('#'));
    let file = if text.trim_start().starts_with('{') {
        let recording = Recording::from_json(&text)?;
        let game = recording.game()?;
        json!({
            "kind": "recording",
            "level": level_view(game.level()),
            "level_name": recording.level_name,
            "bot": recording.bot,
            "strict": recording.strict,
            "turns": recording.turns,
            "forfeit": game::forfeit_of(&recording),
            "replays_exactly": game.states() == recording.states,
        })
    } else if first_line.is_some_and(|line| read_commands(line).is_ok()) {
        json!({ "kind": "commands", "commands": pairs(&read_commands(&text)?) })
    } else {
        json!({ "kind": "level", "level": level_view(&Level::from_text(&text)?) })
    };
    Ok(file.to_string())
}

/// The commands that the search `best` finds in so many rollouts.
#[wasm_bindgen]
pub fn puzzle_best(level: &str, strict: bool, rollouts: u32) -> Result<String, JsError> {
    let solver = Solver::new(&Level::from_text(level)?, caution(strict), 1, u64::from(rollouts));
    solver.work(InstructionSet::fastest(), &|| false);
    let solution = solver.solution();
    Ok(json!({ "commands": pairs(&solution.commands), "fuel": solution.fuel }).to_string())
}

#[wasm_bindgen]
pub fn puzzle_bound(level: &str) -> Result<i32, JsError> {
    Ok(bound(&Level::from_text(level)?).fuel)
}
