//! The puzzle's real levels, and games on them through the referee.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use downrange_page_build::programs;
use serde_json::Value;

use crate::binary::Binary;
use crate::workspace;

/// For games whose bot is not what is being timed.
pub const PATIENT: &str = "--first-turn-ms 60000 --turn-ms 60000";

/// The site's levels whose names start with `prefix`, in order. `None` if they are not at hand.
pub fn real_levels(prefix: &str) -> Result<Option<Vec<PathBuf>>> {
    let Some(reference) = workspace::reference_dir() else { return Ok(None) };
    let folder = reference.join("puzzle").join("levels");
    let entries = folder.read_dir().with_context(|| format!("cannot read {}", folder.display()))?;
    let mut levels: Vec<PathBuf> = entries
        .flatten()
        .filter(|entry| entry.file_name().to_string_lossy().starts_with(prefix))
        .map(|entry| entry.path())
        .collect();
    ensure!(!levels.is_empty(), "{} has no level {prefix}*", folder.display());
    levels.sort();
    Ok(Some(levels))
}

/// What `downrange puzzle bench LEVELS OPTIONS --json -- downrange puzzle bot BOT_OPTIONS` prints.
pub fn bench(
    binary: &Binary,
    levels: &[PathBuf],
    options: &str,
    bot_options: &str,
) -> Result<Value> {
    let mut command = binary.command();
    command.args(["puzzle", "bench", "--json", "--no-bound"]).args(levels);
    command.args(options.split_whitespace()).arg("--").arg(&binary.0);
    command.args(["puzzle", "bot", "--seed", "{seed}"]).args(bot_options.split_whitespace());
    Ok(serde_json::from_str(&programs::read(&mut command)?)?)
}

/// Each level of a bench's JSON, with its name less any folder and ending.
pub fn levels_of(bench: &Value) -> impl Iterator<Item = (String, &Value)> {
    bench["levels"].as_array().into_iter().flatten().map(|level| {
        let path = PathBuf::from(level["name"].as_str().unwrap_or_default());
        (path.file_stem().unwrap_or_default().display().to_string(), level)
    })
}
