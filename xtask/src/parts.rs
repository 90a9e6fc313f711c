//! Picking parts of a task by name.

use std::ffi::OsString;

use anyhow::{Result, bail};

/// The named parts, in their own order; all of them if none is named.
pub fn pick<T: Copy>(
    parts: &[(&'static str, T)],
    names: &[OsString],
) -> Result<Vec<(&'static str, T)>> {
    let known: Vec<&str> = parts.iter().map(|(name, _)| *name).collect();
    if let Some(unknown) = names.iter().find(|name| !known.iter().any(|known| name == known)) {
        bail!("there is no part `{}`; the parts are {}", unknown.display(), known.join(", "));
    }
    let is_wanted = |part: &str| names.is_empty() || names.iter().any(|name| name == part);
    Ok(parts.iter().copied().filter(|(part, _)| is_wanted(part)).collect())
}
