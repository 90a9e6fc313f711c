//! The ways to get Downrange, each tried outside the checkout.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use downrange_page_build::programs;
use flate2::read::GzDecoder;
use serde_json::Value;
use tempfile::tempdir;

use crate::binary::{Binary, PAGE_SWITCH, percent_landed};
use crate::scorecard::Scorecard;
use crate::scorecard::Target::AtLeast;
use crate::setup::wheel::Installed;
use crate::{dist, setup, workspace};

/// Installs what is committed, from a clone.
pub fn from_git(card: &mut Scorecard) -> Result<()> {
    let folder = tempdir()?;
    let (clone, root) = (clone_into(folder.path())?, folder.path().join("installed"));
    let path = clone.display().to_string().replace('\\', "/");
    programs::run(
        workspace::cargo("install downrange --locked --git")
            .arg(format!("file:///{}", path.trim_start_matches('/')))
            .arg("--root")
            .arg(&root)
            .current_dir(folder.path())
            .env_remove(PAGE_SWITCH)
            .env_remove("CARGO_TARGET_DIR"),
    )?;
    fs::remove_dir_all(clone)?;
    try_out(card, "installed from git", &root.join("bin"))
}

/// `pip install .` in a clone of what is committed.
pub fn with_pip(card: &mut Scorecard) -> Result<()> {
    let folder = tempdir()?;
    let installed = Installed::new(&clone_into(folder.path())?)?;
    folder.close()?;
    card.check("installed by pip, it passes its tests", programs::run(&mut installed.tests()));
    try_out(card, "installed by pip", installed.python.commands())
}

fn clone_into(folder: &Path) -> Result<PathBuf> {
    // As the README has the user do, where rustup works.
    setup::page::toolchain()?;
    let clone = folder.join("clone");
    programs::run(
        Command::new("git").args(["clone", "--quiet"]).arg(workspace::root()).arg(&clone),
    )?;
    Ok(clone)
}

pub fn from_archive(card: &mut Scorecard) -> Result<()> {
    let folder = tempdir()?;
    tar::Archive::new(GzDecoder::new(File::open(dist::pack()?)?)).unpack(folder.path())?;
    let unpacked = folder.path().join(dist::name()?);
    for name in ["README.md", "docs", "examples/pilot.py"] {
        let found = fs::metadata(unpacked.join(name));
        card.check(&format!("the archive has {name}"), found.map(drop).map_err(Into::into));
    }
    try_out(card, "unpacked", &unpacked)
}

fn try_out(card: &mut Scorecard, how: &str, programs: &Path) -> Result<()> {
    let binary = Binary(programs.join(format!("downrange{}", std::env::consts::EXE_SUFFIX)));
    let desk = tempdir()?;
    let result = binary.json(desk.path(), "evolve mars-10km --rough")?;
    let landed = percent_landed(&result["verification"]);
    card.measure(&format!("{how}, the main job lands"), landed, AtLeast(99.9), "%");
    card.check(&format!("{how}, it writes pilot and report"), wrote_files(&result, desk.path()));
    card.check(&format!("{how}, it serves the page"), serves_page(&binary, desk.path()));
    Ok(())
}

fn wrote_files(result: &Value, desk: &Path) -> Result<()> {
    for key in ["pilot_file", "report_file"] {
        let name = result[key].as_str().with_context(|| format!("there is no {key}"))?;
        ensure!(desk.join(name).is_file(), "{name} is missing");
    }
    Ok(())
}

/// Every file that an export has, the server has too.
fn serves_page(binary: &Binary, desk: &Path) -> Result<()> {
    let export = binary.json(desk, "play --export site")?;
    let files: Vec<&str> =
        export["files"].as_array().into_iter().flatten().filter_map(Value::as_str).collect();
    for part in ["index.html", "launch.json", ".js", ".wasm"] {
        ensure!(files.iter().any(|name| name.ends_with(part)), "the page has no {part}");
    }
    let mut command = binary.command();
    command.current_dir(desk).args(["play", "--no-open", "--port", "0", "--json"]);
    let mut server = Server(command.stdout(Stdio::piped()).spawn()?);
    let port = server.port()?;
    for name in files {
        let exported = fs::read(desk.join("site").join(name))?;
        let response = get(port, name)?;
        let is_whole = response.starts_with(b"HTTP/1.1 200") && response.ends_with(&exported);
        ensure!(is_whole, "{name} is not served as it is exported");
    }
    Ok(())
}

struct Server(Child);

impl Server {
    fn port(&mut self) -> Result<u16> {
        let mut line = String::new();
        BufReader::new(self.0.stdout.take().context("no output")?).read_line(&mut line)?;
        let address: Value = serde_json::from_str(&line).context("the server gave no address")?;
        Ok(address["port"].as_u64().context("the server gave no port")?.try_into()?)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

fn get(port: u16, name: &str) -> Result<Vec<u8>> {
    let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port))?;
    stream.set_read_timeout(Some(Duration::from_secs(30)))?;
    write!(stream, "GET /{name} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")?;
    let mut response = Vec::new();
    stream.read_to_end(&mut response)?;
    Ok(response)
}
