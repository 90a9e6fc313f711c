use std::io::{self, BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::process::{Command, Stdio};

use serde_json::Value;

use super::Arena;
use crate::desk::{Desk, Running};
use crate::programs::PYTHON;

/// From the server, as a contestant gets it.
fn download(arena: &Arena) -> String {
    let port = arena.details["http_port"].as_u64().unwrap() as u16;
    let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).unwrap();
    stream.write_all(b"GET /arena_bot.py HTTP/1.0\r\n\r\n").unwrap();
    io::read_to_string(stream).unwrap().split_once("\r\n\r\n").unwrap().1.to_owned()
}

#[test]
fn the_python_starter_passes_the_intro_missions_and_delivers() {
    let desk = Desk::new();
    // The contest's end bounds the test: 20 minutes of flying.
    desk.write("a.toml", "hours = 0.33\n[[team]]\ntoken = 'practice'");
    let arena = Arena::start(&desk, "a.toml --lockstep");
    desk.write("arena_bot.py", download(&arena));
    let mut python = Command::new(*PYTHON);
    python.arg(desk.path("arena_bot.py")).args([
        "practice",
        "127.0.0.1",
        &arena.port().to_string(),
    ]);
    let mut bot = Running::start(python.stdout(Stdio::piped()));
    let lines = BufReader::new(bot.child().stdout.as_mut().unwrap()).lines();
    let mut story = Vec::new();
    for event in lines.map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap()) {
        story.push(event.get("mission").unwrap_or(&event["event"]).as_str().unwrap().to_owned());
        if story.iter().filter(|name| name.starts_with("deliver")).count() == 2 {
            break;
        }
    }
    if let Some(in_one_tick) = story.get_mut(7..) {
        in_one_tick.sort();
    }
    assert_eq!(story.join(" "), "lift_off hover turn fly_to land took loaded deliver delivered");
    let team = &arena.admin(&desk, "status")["teams"][0];
    assert!(team["missions"] == 6 && team["crashes"] == 0, "{team}");
}
