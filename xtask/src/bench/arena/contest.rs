//! A server in a folder of its own, with its bots and viewers.

use std::fs;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::process::{Child, Command, Stdio};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tempfile::TempDir;
use wait4::{ResourceUsage, Wait4};

use crate::binary::{Binary, number};

const PATIENCE: Duration = Duration::from_secs(1800);

pub struct Contest<'a> {
    binary: &'a Binary,
    server: Process,
    details: Value,
    folder: TempDir,
}

/// It is killed when it is dropped.
pub struct Process(Option<Child>);

impl<'a> Contest<'a> {
    /// Paused.
    pub fn start(binary: &'a Binary, teams: usize, hours: f64, lockstep: bool) -> Result<Self> {
        let folder = TempDir::new()?;
        let config = format!(
            "hours = {hours}\nlockstep = {lockstep}\nstart_paused = true\nstore = 'contest.db'\n\
             port = 0\nhttp_port = 0\n{}",
            "[[team]]\n".repeat(teams)
        );
        fs::write(folder.path().join("contest.toml"), config)?;
        let (server, details) = (Process(None), Value::Null);
        let mut contest = Self { binary, server, details, folder };
        contest.restart()?;
        Ok(contest)
    }

    /// Gives the tick that it goes on from.
    pub fn restart(&mut self) -> Result<f64> {
        let mut command = self.binary.command();
        command.current_dir(&self.folder).args(["arena", "serve", "contest.toml", "--json"]);
        // Its log and its scores would bury the figures.
        command.stderr(std::fs::File::create(self.folder.path().join("server.log"))?);
        self.server = Process(Some(command.stdout(Stdio::piped()).spawn()?));
        let mut line = String::new();
        self.server.output()?.read_line(&mut line)?;
        self.details = serde_json::from_str(&line).context("the server did not start")?;
        Ok(number(&self.details["tick"]))
    }

    /// With no warning, as in a crash.
    pub fn kill(&mut self) -> Result<ResourceUsage> {
        let mut server = self.server.0.take().context("the server is not running")?;
        server.kill()?;
        Ok(server.wait4()?.rusage)
    }

    pub fn order(&self, verb: &str) -> Result<Value> {
        let token = self.details["organiser_token"].as_str().unwrap_or_default();
        let words = format!("arena admin {verb} --server {} --token {token}", self.details["port"]);
        self.binary.json(self.folder.path(), &words)
    }

    /// The first status that `is_so`.
    pub fn wait_for(&self, mut is_so: impl FnMut(&Value) -> bool) -> Result<Value> {
        let since = Instant::now();
        loop {
            let status = self.order("status")?;
            if is_so(&status) {
                return Ok(status);
            }
            ensure!(since.elapsed() < PATIENCE, "the contest is stuck at tick {}", status["tick"]);
            thread::sleep(Duration::from_millis(500));
        }
    }

    /// Returns once the first `teams` are connected.
    pub fn fly(&self, teams: usize) -> Result<Process> {
        let mut command = self.binary.command();
        command.args(["arena", "bot", "--json", "--server", &self.details["port"].to_string()]);
        command.args((0..teams).flat_map(|team| ["--token", self.token(team)]));
        let bots = Process(Some(command.stdout(Stdio::piped()).spawn()?));
        self.wait_for(|status| (0..teams).all(|team| status["teams"][team]["connected"] == 3))?;
        Ok(bots)
    }

    /// Returns after the first frame. The thread counts the ticks that it sees after that.
    pub fn watch_video(&self, team: usize) -> Result<JoinHandle<usize>> {
        let mut video = self.get(&format!("video/{}?token={}", 3 * team, self.token(team)))?;
        let mut last_tick = next_frame(&mut video).context("the video has no frame")?;
        Ok(thread::spawn(move || {
            let ticks = std::iter::from_fn(|| next_frame(&mut video));
            ticks.filter(|&tick| std::mem::replace(&mut last_tick, tick) != tick).count()
        }))
    }

    pub fn spectate(&self) -> Result<JoinHandle<()>> {
        let mut live = self.get("live")?;
        Ok(thread::spawn(move || _ = io::copy(&mut live, &mut io::sink())))
    }

    /// NaN where there is no `ps`.
    pub fn resident_mb(&self) -> f64 {
        let pid = self.server.0.as_ref().map_or(0, Child::id).to_string();
        let output = Command::new("ps").args(["-o", "rss=", "-p", &pid]).output();
        let kib =
            output.ok().and_then(|ps| String::from_utf8_lossy(&ps.stdout).trim().parse().ok());
        kib.map_or(f64::NAN, |kib: f64| kib * 1024.0 / 1e6)
    }

    fn token(&self, team: usize) -> &str {
        self.details["teams"][team]["token"].as_str().unwrap_or_default()
    }

    /// HTTP/1.0, so that the stream comes without chunks.
    fn get(&self, route: &str) -> Result<BufReader<TcpStream>> {
        let port = number(&self.details["http_port"]) as u16;
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port))?;
        stream.write_all(format!("GET /arena/{route} HTTP/1.0\r\n\r\n").as_bytes())?;
        Ok(BufReader::new(stream))
    }
}

/// Its tick, or `None` at the end.
fn next_frame(video: &mut BufReader<TcpStream>) -> Option<u64> {
    let mut header = |name: &str| {
        let mut lines = video.by_ref().lines().map_while(Result::ok);
        lines.find_map(|line| line.strip_prefix(name)?.parse::<u64>().ok())
    };
    let (length, tick) = (header("Content-Length: ")?, header("X-Tick: ")?);
    video.read_exact(&mut vec![0; "\r\n".len() + length as usize]).ok().map(|()| tick)
}

impl Process {
    fn output(&mut self) -> Result<impl BufRead> {
        self.0
            .as_mut()
            .and_then(|child| child.stdout.as_mut())
            .map(BufReader::new)
            .context("no pipe")
    }

    /// What the bots print at the contest's end.
    pub fn tally(mut self) -> Result<Value> {
        Ok(serde_json::from_reader(self.output()?)?)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Some(child) = &mut self.0 {
            _ = child.kill();
            _ = child.wait();
        }
    }
}
