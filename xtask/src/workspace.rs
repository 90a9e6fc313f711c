//! The checkout: its places, and its Cargo.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const REFERENCE_DIR: &str = "DOWNRANGE_REFERENCE_DIR";

pub fn root() -> PathBuf {
    // Cargo's word at run time holds even if the checkout has moved since the build.
    let package = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    Path::new(&package).parent().expect("the xtask is in a folder of the workspace").to_owned()
}

pub fn web() -> PathBuf {
    root().join("web")
}

/// The folder for something that a task installs or builds for its own use.
pub fn tool(name: &str) -> PathBuf {
    root().join("target").join("tools").join(name)
}

/// Other people's data, which is not in the repository. Absolute, since tests run in many folders.
pub fn reference_dir() -> Option<PathBuf> {
    env::var_os(REFERENCE_DIR).and_then(|folder| std::path::absolute(folder).ok())
}

/// `cargo WORDS`, in the root.
pub fn cargo(words: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(root()).args(words.split_whitespace());
    command.envs(reference_dir().map(|folder| (REFERENCE_DIR, folder)));
    command
}

pub fn rustc() -> Command {
    Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
}
