//! A small contest, and a client that speaks plain JSON.

use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use downrange_arena::bots::{Gains, Style, Team};
use downrange_arena::messages::Command;
use downrange_arena::{Map, MapFile};
use downrange_arena_server::{Config, HTTP_PORT, Server, Venue};
use downrange_http::Site;
use downrange_terrain::flat::Heightfield;
use serde_json::{Value, json};

pub const RED: &str = "red-token";
pub const BLUE: &str = "blue-token";
pub const ORGANISER: &str = "organiser-token";
pub const RELAY: &str = "relay-token";
pub const BLUE_NAME: &str = "<script>alert(\"Blå\")</script>";
pub const PATIENCE: Duration = Duration::from_secs(60);

/// Two teams, in lockstep.
pub fn config() -> Config {
    let text = format!(
        "name = 'Trial'\nlockstep = true\nport = 0\nhttp_port = 0
         organiser_token = '{ORGANISER}'\nrelay_token = '{RELAY}'
         [[team]]\nname = 'Red'\ntoken = '{RED}'
         [[team]]\nname = '{BLUE_NAME}'\ntoken = '{BLUE}'"
    );
    Config::read(&text, Path::new("")).unwrap()
}

/// A gentle slope, with pads so close that a delivery takes a minute. A blind zone starts 140 m
/// north of them.
pub fn map() -> Arc<Map> {
    let file = json!({
        "pads": [
            { "x_m": 8000, "y_m": 8000, "fuel": true },
            { "x_m": 8150, "y_m": 8000, "fuel": true },
            { "x_m": 8300, "y_m": 8000 },
        ],
        "objects": [],
        "blind_zone": { "x_m": 8150, "y_m": 11_140, "radius_m": 3000 },
    });
    let ground = Heightfield::from_fn([17, 17], 1000.0, |x_m, _| 100.0 + x_m / 200.0).unwrap();
    let file = MapFile::read(file.to_string().as_bytes()).unwrap();
    Arc::new(Map::on_ground(&file, Arc::new(ground)).unwrap())
}

pub fn page() -> Site {
    Site::from([("index.html".to_owned(), "<!doctype html><title>Stand-in</title>".into())])
}

pub fn venue() -> Venue {
    Venue { listener: HTTP_PORT.listen(Ipv4Addr::LOCALHOST.into(), Some(0)).unwrap(), page: page() }
}

pub fn start(config: &Config) -> Server {
    Server::start(config, map(), page()).unwrap()
}

#[track_caller]
pub fn wait_until(what: &str, mut has_happened: impl FnMut() -> bool) {
    let since = Instant::now();
    while !has_happened() {
        assert!(since.elapsed() < PATIENCE, "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

pub fn connect(address: SocketAddr) -> TcpStream {
    let stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.set_write_timeout(Some(PATIENCE)).unwrap();
    stream.set_nodelay(true).unwrap();
    stream
}

pub struct Line {
    stream: BufReader<TcpStream>,
    pub welcome: Value,
    /// The last observation.
    pub seen: Value,
}

impl Line {
    pub fn open(server: &Server) -> Self {
        let stream = BufReader::new(connect(server.address()));
        Self { stream, welcome: Value::Null, seen: Value::Null }
    }

    pub fn logging_in(server: &Server, mut keys: Value) -> Self {
        let mut line = Self::open(server);
        keys["type"] = "login".into();
        line.send(&keys);
        line
    }

    /// With its first observation read.
    pub fn pilot(server: &Server, token: &str, seat: usize) -> Self {
        let mut line = Self::logging_in(server, json!({ "token": token, "seat": seat }));
        line.welcome = line.expect("welcome");
        line.expect("observation");
        line
    }

    pub fn send(&mut self, message: &Value) {
        self.send_bytes(format!("{message}\n").as_bytes());
    }

    /// A server that hangs up meanwhile is no fault.
    pub fn send_bytes(&mut self, bytes: &[u8]) {
        _ = self.stream.get_mut().write_all(bytes);
    }

    pub fn is_heard(&mut self) -> bool {
        (0..20).all(|_| self.stream.get_mut().write_all(b" ").is_ok())
    }

    /// `None` once the server has hung up.
    pub fn read(&mut self) -> Option<Value> {
        let mut line = String::new();
        self.stream.read_line(&mut line).unwrap();
        let message: Value = (!line.is_empty()).then(|| serde_json::from_str(&line).unwrap())?;
        if message["type"] == "observation" {
            self.seen = message.clone();
        }
        Some(message)
    }

    /// Skips other messages, but not errors.
    #[track_caller]
    pub fn expect(&mut self, kind: &str) -> Value {
        loop {
            let message = self.read().expect("the server hung up");
            if message["type"] == kind {
                return message;
            }
            assert_ne!(message["type"], "error", "{message}");
        }
    }

    /// All that was sent before has been taken in.
    #[track_caller]
    pub fn settle(&mut self) {
        self.send(&json!({ "type": "ping" }));
        self.expect("pong");
    }

    #[track_caller]
    pub fn is_refused(&mut self, code: &str, words: &str) -> bool {
        let error = self.expect("error");
        assert!(
            error["code"] == code && error["message"].as_str().unwrap().contains(words),
            "{error}"
        );
        error["fatal"].as_bool().unwrap()
    }

    #[track_caller]
    pub fn is_thrown_out(&mut self, code: &str, words: &str) {
        assert!(self.is_refused(code, words));
        assert_eq!(self.read(), None);
    }

    pub fn tick(&self) -> u64 {
        self.seen["tick"].as_u64().unwrap()
    }

    pub fn steer(&mut self, mut assist: Value) {
        (assist["type"], assist["tick"]) = ("assist".into(), self.seen["tick"].clone());
        self.send(&assist);
    }

    pub fn climb(&mut self, ticks: u64) {
        for _ in 0..ticks {
            self.steer(json!({ "climb_m_s": 2 }));
            self.expect("observation");
        }
    }

    pub fn events(&self, kind: &str) -> Vec<Value> {
        let events = self.seen["events"].as_array().into_iter().flatten();
        events.filter(|event| event["event"] == kind).cloned().collect()
    }
}

/// The stock bot, a tick at a time.
pub struct Courier {
    pub line: Line,
    team: Team,
    pub acknowledged: Vec<Value>,
}

impl Courier {
    pub fn new(server: &Server) -> Self {
        let line = Line::pilot(server, RED, 0);
        let mut team = Team::new(Style::Stock, Gains::tuned(Style::Stock));
        team.join(&serde_json::from_value(line.welcome.clone()).unwrap());
        Self { line, team, acknowledged: Vec::new() }
    }

    /// What it sent. `None` if the contest paused instead.
    pub fn step(&mut self) -> Option<Vec<Command>> {
        let seen = serde_json::from_value(self.line.seen.clone()).unwrap();
        let mut commands = self.team.answer(0, &seen);
        let steers =
            |command: &Command| !matches!(command, Command::Take { .. } | Command::Abandon {});
        commands.sort_by_key(steers);
        if !commands.last().is_some_and(steers) {
            commands.push(Command::assist(seen.tick, Default::default()));
        }
        commands.iter().for_each(|command| self.line.send(&json!(command)));
        (self.line.read().unwrap()["type"] == "observation").then_some(())?;
        self.acknowledged.extend(self.line.events("delivered"));
        Some(commands)
    }

    #[track_caller]
    pub fn fly_until(&mut self, mut is_done: impl FnMut(&Self) -> bool) {
        let since = Instant::now();
        while !is_done(self) {
            assert!(since.elapsed() < PATIENCE, "it flew in vain: {}", self.line.seen);
            self.step().unwrap();
        }
    }
}

/// One order, as the organiser.
pub fn order(server: &Server, order: Value) -> Value {
    let mut line = Line::logging_in(server, json!({ "token": ORGANISER }));
    line.expect("status");
    line.send(&order);
    line.read().unwrap()
}
