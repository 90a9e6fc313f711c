//! The pilots that `grade` was given, with folders opened.

use std::fs;
use std::path::{Path, PathBuf};

use downrange_lab::{AnyPilot, InputError, PilotKind};

use crate::files::read_text;
use crate::inputs::{self, MAX_TEXT_BYTES};
use crate::mixups::Kind;

const MAX_ENTRIES: usize = 10_000;
/// Course software gives each student a folder, and some students add their own.
const MAX_DEPTH: usize = 4;
/// A folder within that holds more is something else, such as a student's packages.
const MAX_IN_SUBFOLDER: usize = 1000;

pub struct Entry {
    /// As typed, or the path within the one folder that was given.
    pub name: String,
    /// A kind or a path.
    pub source: PathBuf,
}

impl Entry {
    pub fn read(&self) -> Result<AnyPilot, InputError> {
        match self.source.to_str() {
            Some(name) => inputs::pilot(Some(name)),
            // An archive from another system may hold names that are not Unicode.
            None => inputs::pilot_of_text(&read_text(&self.source, MAX_TEXT_BYTES)?),
        }
    }
}

#[derive(Default)]
pub struct Roster {
    pub entries: Vec<Entry>,
    /// What the folders hold besides.
    pub skipped: Vec<String>,
}

impl Roster {
    /// The files of `others`, such as the scenario's, may lie in a folder and are no entries.
    pub fn of(typed: &[String], others: &[&str]) -> Result<Self, InputError> {
        let others: Vec<PathBuf> = others.iter().flat_map(fs::canonicalize).collect();
        let is_folder =
            |name: &&String| name.parse::<PilotKind>().is_err() && Path::new(name).is_dir();
        let has_one_folder = typed.iter().filter(is_folder).count() == 1;
        let mut roster = Self::default();
        for name in typed {
            if !is_folder(&name) {
                let entry = Entry { name: name.clone(), source: name.into() };
                // A file that was never handed in is ranked. A misspelt kind or folder is not.
                if entry.source.extension().is_none() && !entry.source.exists() {
                    entry.read()?;
                }
                roster.entries.push(entry);
                continue;
            }
            let mut paths = Vec::new();
            gather(Path::new(name), MAX_DEPTH, &mut paths);
            if paths.len() > MAX_ENTRIES {
                let problem = format!("a folder to grade may hold up to {MAX_ENTRIES} files");
                return Err(InputError::new(problem).from_source(name));
            }
            paths.retain(|path| !fs::canonicalize(path).is_ok_and(|path| others.contains(&path)));
            for path in paths {
                let short = path.strip_prefix(name).ok().filter(|_| has_one_folder);
                let name = short.unwrap_or(&path).display().to_string();
                match is_entry(&path) {
                    true => roster.entries.push(Entry { name, source: path }),
                    false => roster.skipped.push(name),
                }
            }
        }
        if roster.entries.is_empty() {
            let problem = "there is no script (.rhai) or pilot file (.toml) in this folder";
            return Err(InputError::new(problem).from_source(typed.join(", ")));
        }
        Ok(roster)
    }
}

fn is_entry(path: &Path) -> bool {
    // Reading a pipe would wait for ever.
    path.is_file()
        && match Kind::guess(&path.display().to_string()) {
            Some(Kind::Script | Kind::Pilot) => true,
            _ => path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("rhai")),
        }
}

/// In the order of their names, without hidden files. A folder that is too deep or too full, or
/// cannot be read, is listed itself.
fn gather(folder: &Path, depth: usize, paths: &mut Vec<PathBuf>) {
    let Some(listing) = fs::read_dir(folder).ok().filter(|_| depth > 0) else {
        return paths.push(folder.to_owned());
    };
    let mut names: Vec<_> = listing.flatten().map(|entry| entry.file_name()).collect();
    names.retain(|name| !name.as_encoded_bytes().starts_with(b".") && name != "__MACOSX");
    names.sort();
    let before = paths.len();
    for path in names.iter().map(|name| folder.join(name)) {
        if path.is_dir() {
            gather(&path, depth - 1, paths);
        } else {
            paths.push(path);
        }
        if depth < MAX_DEPTH && paths.len() > before + MAX_IN_SUBFOLDER {
            paths.truncate(before);
            return paths.push(folder.to_owned());
        } else if paths.len() > MAX_ENTRIES + MAX_IN_SUBFOLDER {
            return;
        }
    }
}
