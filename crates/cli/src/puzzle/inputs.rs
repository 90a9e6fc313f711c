//! From what the user named to levels and commands.

use std::path::{Path, PathBuf};

use downrange_lab::InputError;
use downrange_puzzle::{Command, Level, read_commands};

use crate::files::read_text;
use crate::inputs::{MAX_TEXT_BYTES, built_in_or_file};
use crate::mixups::Kind;

/// A built-in level or a file.
pub fn level(name: &str) -> Result<Level, InputError> {
    built_in_or_file(Kind::PuzzleLevel, name, Level::built_in(name), Level::from_text)
}

/// The name itself, or for a folder those of its `.txt` files, in order.
pub fn level_names(name: &str) -> Result<Vec<String>, InputError> {
    if !Path::new(name).is_dir() || Level::built_in(name).is_ok() {
        return Ok(vec![name.to_owned()]);
    }
    let refuse = |problem: String| InputError::new(problem).from_source(name);
    let paths =
        std::fs::read_dir(name).and_then(|entries| entries.map(|e| Ok(e?.path())).collect());
    let mut paths: Vec<PathBuf> =
        paths.map_err(|error| refuse(format!("cannot read the folder: {error}")))?;
    paths.retain(|path| {
        let is_hidden =
            path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'));
        !is_hidden && path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("txt"))
    });
    if paths.is_empty() {
        return Err(refuse("the folder has no levels, whose names must end in .txt".to_owned()));
    }
    paths.sort();
    Ok(paths.iter().map(|path| path.display().to_string()).collect())
}

pub fn commands(name: &str) -> Result<Vec<Command>, InputError> {
    read_commands(&read_text(Path::new(name), MAX_TEXT_BYTES)?)
        .map_err(|error| Kind::PuzzleCommands.explain(name, error.from_source(name)))
}
