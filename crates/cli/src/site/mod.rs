//! The page as a set of files in memory, to serve or to export.

pub mod export;
pub mod launch;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use downrange_http::Bytes;
pub use downrange_http::Site;

/// The page's files, or why the build script could not supply them.
const EMBEDDED: Result<&[(&str, &[u8])], &str> = include!(concat!(env!("OUT_DIR"), "/page.rs"));

pub fn embedded() -> Result<Site> {
    let files = EMBEDDED.map_err(|why| {
        anyhow!(
            "this copy of downrange was built without its page: {why}.\n\
             Supply what is missing and repeat your `cargo install` with `--force` (or your \
             `pip install` with `--force-reinstall`), or use `cargo xtask run play` in a checkout."
        )
    })?;
    Ok(files.iter().map(|&(name, bytes)| (name.to_owned(), Bytes::from_static(bytes))).collect())
}

/// A page that was built by other means.
pub fn from_folder(root: &Path) -> Result<Site> {
    let (mut site, mut folders) = (Site::new(), vec![String::new()]);
    let failed = || format!("cannot read the page in {}", root.display());
    while let Some(prefix) = folders.pop() {
        for entry in fs::read_dir(root.join(&prefix)).with_context(failed)? {
            let entry = entry.with_context(failed)?;
            let address = format!("{prefix}{}", entry.file_name().display());
            if entry.file_type()?.is_dir() {
                folders.push(address + "/");
            } else {
                site.insert(address, fs::read(entry.path()).with_context(failed)?.into());
            }
        }
    }
    Ok(site)
}
