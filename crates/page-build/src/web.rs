//! The web project: its packages, its scripts and its files.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::engine::bindings_folder;
use crate::programs;

/// What Vite needs.
const OLDEST_NODE: [u32; 2] = [20, 19];

/// A Node.js that is new enough, with its npm.
pub struct Node {
    npm: PathBuf,
}

impl Node {
    pub fn find() -> Result<Self> {
        let [major, minor] = OLDEST_NODE;
        let need = format!("it needs Node.js {major}.{minor} or later, with npm");
        let find = |name| {
            programs::find(name).with_context(|| format!("{need}, and `{name}` is not on PATH"))
        };
        let (node, npm) = (find("node")?, find("npm")?);
        let version = programs::read(Command::new(node).arg("--version"))?;
        let numbers =
            version.trim_start_matches('v').split('.').map_while(|part| part.parse::<u32>().ok());
        ensure!(numbers.ge(OLDEST_NODE), "{need}, and this is {version}");
        Ok(Self { npm })
    }

    /// Runs `npm ci`, unless it has already run for this lock file.
    pub fn install_packages(&self, web: &Path) -> Result<()> {
        let lock = web.join("package-lock.json");
        let wanted = fs::read(&lock).with_context(|| format!("cannot read {}", lock.display()))?;
        let stamp = web.join("node_modules").join(".downrange-lock");
        if fs::read(&stamp).is_ok_and(|installed| installed == wanted) {
            return Ok(());
        }
        // Vite is a development package, which NODE_ENV=production would leave out.
        programs::run(self.npm(web).args(["ci", "--include=dev", "--no-audit", "--no-fund"]))?;
        Ok(fs::write(stamp, wanted)?)
    }

    /// `npm run SCRIPT`.
    pub fn script(&self, web: &Path, script: &str) -> Command {
        let mut command = self.npm(web);
        command.args(["run", script]);
        command
    }

    fn npm(&self, web: &Path) -> Command {
        let mut command = Command::new(&self.npm);
        command.current_dir(web).env("npm_config_update_notifier", "false");
        command
    }
}

/// The files that the page is built from, relative to `web`.
pub fn sources(web: &Path) -> Result<Vec<String>> {
    files_under(web, &|path| {
        let is_top_folder = !path.contains('/') && web.join(path).is_dir();
        (is_top_folder && !["src", "public"].contains(&path))
            || web.join(path) == bindings_folder(web)
            || path.ends_with(".test.ts")
    })
}

/// The sorted paths of the files below `root`, with `/` between their parts on every system.
pub fn files_under(root: &Path, leave_out: &dyn Fn(&str) -> bool) -> Result<Vec<String>> {
    let (mut files, mut folders) = (Vec::new(), vec![String::new()]);
    while let Some(prefix) = folders.pop() {
        let folder = root.join(&prefix);
        for entry in
            fs::read_dir(&folder).with_context(|| format!("cannot read {}", folder.display()))?
        {
            let entry = entry?;
            let path = format!("{prefix}{}", entry.file_name().display());
            match entry.path().is_dir() {
                _ if leave_out(&path) => {}
                true => folders.push(path + "/"),
                false => files.push(path),
            }
        }
    }
    files.sort();
    Ok(files)
}

/// Makes `copy` hold just these `sources` of `web`, and whatever packages it already has.
pub fn mirror(web: &Path, sources: &[String], copy: &Path) -> Result<()> {
    fs::create_dir_all(copy)?;
    for stale in files_under(copy, &|path| path == "node_modules")? {
        fs::remove_file(copy.join(stale))?;
    }
    for source in sources {
        let to = copy.join(source);
        fs::create_dir_all(to.parent().unwrap_or(copy))?;
        // Not `fs::copy`, which would carry over a read-only checkout's permissions.
        fs::write(to, fs::read(web.join(source))?)?;
    }
    Ok(())
}
