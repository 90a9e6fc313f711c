//! The arena's server as a process. Its own crate tests the protocol, the store and the web side.

mod commands;
#[cfg(unix)]
mod mishaps;
mod starter;

use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::time::Duration;

use serde_json::{Value, json};

use crate::desk::{Desk, Running};

/// On ports that the system chooses.
const ANYWHERE: &str = "--port 0 --http-port 0";

struct Arena {
    running: Running,
    /// What it printed on starting.
    details: Value,
}

impl Arena {
    fn start(desk: &Desk, words: &str) -> Self {
        Self::of(Running::start(
            &mut desk.command(&format!("arena serve {words} {ANYWHERE} --json")),
        ))
    }

    fn of(mut running: Running) -> Self {
        let mut line = String::new();
        BufReader::new(running.child().stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        Self { running, details: serde_json::from_str(&line).expect("one line of JSON") }
    }

    fn port(&self) -> u16 {
        self.details["port"].as_u64().unwrap() as u16
    }

    fn admin(&self, desk: &Desk, words: &str) -> Value {
        let (port, token) = (self.port(), self.details["organiser_token"].as_str().unwrap());
        desk.json(&format!("arena admin {words} --server {port} --token {token}"))
    }

    fn join(&self, seat: usize) -> Pilot {
        let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port())).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream.set_nodelay(true).unwrap();
        let mut pilot = Pilot(BufReader::new(stream));
        pilot.send(
            &json!({ "type": "login", "token": self.details["teams"][0]["token"], "seat": seat }),
        );
        pilot
    }
}

struct Pilot(BufReader<TcpStream>);

impl Pilot {
    fn send(&mut self, message: &Value) {
        self.0.get_mut().write_all(format!("{message}\n").as_bytes()).unwrap();
    }

    /// The next message of that type.
    fn next(&mut self, kind: &str) -> Value {
        let lines = (&mut self.0).lines().map(Result::unwrap);
        let mut messages = lines.map(|line| serde_json::from_str::<Value>(&line).unwrap());
        messages.find(|message| message["type"] == kind).expect("the server hung up")
    }
}
