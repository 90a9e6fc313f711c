//! The page as static files.

use std::collections::BTreeSet;
use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Component, Path};

use anyhow::{Context, Result};
use downrange_lab::InputError;
use serde::{Deserialize, Serialize};

use super::Site;
use crate::files::Output;

/// Marks a folder as an export, and says which of its files the next export may remove.
const MANIFEST: &str = "downrange-export.json";
const FORMAT: u64 = 1;

#[derive(Serialize, Deserialize)]
struct Manifest {
    format: u64,
    files: BTreeSet<String>,
}

/// Writes into a new or empty folder, or over an earlier export. Whatever the user has added to
/// that, such as `.git`, stays.
pub fn export(site: &Site, folder: &Path) -> Result<()> {
    let refuse = |problem: String| InputError::new(problem).from_source(folder.display());
    let earlier = earlier_files(folder).map_err(refuse)?;
    let current: BTreeSet<String> = site.keys().cloned().collect();
    if let Some(name) = current.difference(&earlier).find(|name| folder.join(name).exists()) {
        return Err(refuse(format!("{name} is not from the earlier export; move it away")).into());
    }
    fs::create_dir_all(folder)
        .map_err(|error| refuse(format!("cannot make the folder: {error}")))?;

    // Listing both sets first leaves a folder that can be exported to again, wherever this stops.
    write_manifest(folder, &earlier | &current)?;
    for (address, bytes) in site {
        write(&folder.join(address), bytes)?;
    }
    for stale in earlier.difference(&current) {
        _ = fs::remove_file(folder.join(stale));
    }
    write_manifest(folder, current)
}

fn earlier_files(folder: &Path) -> Result<BTreeSet<String>, String> {
    let is_empty = match fs::read_dir(folder) {
        Ok(mut entries) => entries.next().is_none(),
        Err(error) if error.kind() == ErrorKind::NotFound => true,
        Err(_) if folder.is_file() => return Err("it is a file; --export needs a folder".into()),
        Err(error) => return Err(format!("cannot read the folder: {error}")),
    };
    if is_empty {
        return Ok(BTreeSet::new());
    }
    let stays_inside = |name: &String| {
        Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
    };
    fs::read(folder.join(MANIFEST))
        .ok()
        .and_then(|bytes| serde_json::from_slice::<Manifest>(&bytes).ok())
        .filter(|manifest| manifest.format == FORMAT && manifest.files.iter().all(stays_inside))
        .map(|manifest| manifest.files)
        .ok_or(
            "the folder holds files that are not an earlier export; choose a new or empty one"
                .into(),
        )
}

fn write_manifest(folder: &Path, files: BTreeSet<String>) -> Result<()> {
    write(&folder.join(MANIFEST), &serde_json::to_vec_pretty(&Manifest { format: FORMAT, files })?)
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let failed = || format!("cannot write {}", path.display());
    path.parent().map_or(Ok(()), fs::create_dir_all).with_context(failed)?;
    let mut output = Output::named(path)?;
    output.write_all(bytes).with_context(failed)?;
    output.finish().map(drop)
}
