//! A Chromium for the browser tests.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use downrange_page_build::programs;

use crate::workspace;

const NAMES: [&str; 4] = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/// Where the systems that keep browsers off `PATH` have them.
const PLACES: [&str; 4] = [
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
];

/// The web project's packages must be installed first.
pub fn chromium() -> Result<PathBuf> {
    let chosen = env::var_os("CHROMIUM").filter(|path| !path.is_empty()).map(PathBuf::from);
    if let Some(found) = chosen.or_else(installed) {
        return Ok(found);
    }
    let installed = if may_use_apt() { from_apt() } else { from_playwright() };
    installed.context("cannot install Chromium; install it yourself, or set CHROMIUM to its path")
}

fn installed() -> Option<PathBuf> {
    let placed = || PLACES.into_iter().map(PathBuf::from).find(|path| path.is_file());
    NAMES.into_iter().find_map(programs::find).or_else(placed)
}

/// As in a container, which also lacks the libraries that Playwright's download would need.
fn may_use_apt() -> bool {
    programs::find("apt-get").is_some()
        && programs::read(Command::new("id").arg("-u")).is_ok_and(|user| user == "0")
}

fn from_apt() -> Result<PathBuf> {
    // Stale lists may still do, and the installation says so if they do not.
    _ = programs::run(Command::new("apt-get").args(["update", "--quiet"]));
    programs::run(
        Command::new("apt-get")
            .env("DEBIAN_FRONTEND", "noninteractive")
            .args(["install", "--yes", "--quiet", "--no-install-recommends"])
            .args(["chromium", "fonts-liberation"]),
    )?;
    installed().context("the package put no Chromium on PATH")
}

fn from_playwright() -> Result<PathBuf> {
    let node = || {
        let mut node = Command::new("node");
        node.current_dir(workspace::web());
        node.env("PLAYWRIGHT_BROWSERS_PATH", workspace::tool("browsers"));
        node
    };
    let install = ["node_modules/playwright-core/cli.js", "install", "--no-shell", "chromium"];
    programs::run(node().args(install))?;
    let path = ["--print", "require('playwright-core').chromium.executablePath()"];
    programs::read(node().args(path)).map(PathBuf::from)
}
