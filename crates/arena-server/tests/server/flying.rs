use std::io::{self, Write};
use std::net::Shutdown;
use std::time::{Duration, Instant};

use downrange_arena::bots::{Gains, Style};
use downrange_arena_server::bot::{Bots, Plan};
use downrange_arena_server::protocol::{Code, Phase};
use downrange_arena_server::{Config, Server};
use serde_json::json;
use tokio_tungstenite::tungstenite::{self, Message};

use crate::rig::{BLUE, BLUE_NAME, Line, RED, config, connect, order, start, wait_until};

#[test]
fn the_newest_command_wins_in_whatever_order_they_come() {
    let server = start(&config());
    let mut pilot = Line::pilot(&server, RED, 0);
    pilot.climb(5);
    let mut timekeeper = Line::pilot(&server, BLUE, 0);
    for (tick, climb_m_s) in [(3, 1), (5, 3), (4, 2)] {
        pilot.send(&json!({ "type": "assist", "tick": tick, "climb_m_s": climb_m_s }));
    }
    pilot.settle();
    timekeeper.climb(1);
    let helm = &pilot.expect("observation")["helm"];
    assert_eq!((&helm["tick"], &helm["late_ticks"]), (&json!(5), &json!(0)));
    assert_eq!(helm["wanted"]["climb_m_s"], 3.0);
}

#[test]
fn a_tick_from_the_future_does_not_outrank_what_follows() {
    let server = start(&config());
    let (mut pilot, mut timekeeper) = (Line::pilot(&server, RED, 0), Line::pilot(&server, BLUE, 0));
    pilot.send(&json!({ "type": "assist", "tick": 999, "climb_m_s": 1 }));
    pilot.steer(json!({ "climb_m_s": 3 }));
    pilot.settle();
    timekeeper.climb(1);
    assert_eq!(pilot.expect("observation")["helm"]["wanted"]["climb_m_s"], 3.0);
}

#[test]
fn a_late_bot_is_told_how_late_and_catches_up_at_once() {
    let server = start(&config());
    let (mut late, mut prompt) = (Line::pilot(&server, RED, 0), Line::pilot(&server, BLUE, 0));
    prompt.climb(4);
    late.steer(json!({ "climb_m_s": 1 }));
    late.settle();
    prompt.climb(1);
    while late.tick() < 5 {
        late.expect("observation");
    }
    assert_eq!(
        (&late.seen["helm"]["tick"], &late.seen["helm"]["late_ticks"]),
        (&json!(0), &json!(4))
    );
    late.steer(json!({}));
    late.settle();
    prompt.climb(1);
    assert_eq!(late.expect("observation")["helm"]["late_ticks"], 0);
}

#[test]
fn the_failsafe_flies_for_a_dropped_client_until_the_same_token_is_back() {
    let server = start(&config());
    let mut pilot = Line::pilot(&server, RED, 1);
    pilot.climb(80);
    drop(pilot);
    wait_until("the seat to be free", || server.status().teams[0].connected == 0);
    let mut timekeeper = Line::pilot(&server, BLUE, 0);
    timekeeper.climb(1);
    drop(timekeeper);
    let mut pilot = Line::pilot(&server, RED, 1);
    assert_eq!(
        (&pilot.seen["helm"]["mode"], &pilot.seen["status"]),
        (&json!("failsafe"), &json!("flying"))
    );
    pilot.climb(1);
    assert_eq!(pilot.seen["helm"]["mode"], "assist");
}

#[test]
fn logging_in_again_takes_over_from_a_dead_connection() {
    let server = start(&config());
    let mut dead = Line::pilot(&server, BLUE, 2);
    let mut fresh = Line::logging_in(&server, json!({ "token": BLUE, "craft": 5, "protocol": 1 }));
    let welcome = fresh.expect("welcome");
    assert_eq!(
        (&welcome["seat"], &welcome["team"], &welcome["name"]),
        (&json!(2), &json!(1), &json!(BLUE_NAME))
    );
    dead.is_thrown_out("taken_over", "another login");
    drop(dead);
    fresh.expect("observation");
    fresh.climb(20);
    assert_eq!(fresh.seen["helm"]["mode"], "assist");
}

#[test]
fn a_login_from_a_pipe_that_closes_at_once_is_answered() {
    let server = start(&config());
    for _ in 0..20 {
        let mut pipe = connect(server.address());
        write!(pipe, "{}", json!({ "type": "login", "token": RED })).unwrap();
        pipe.shutdown(Shutdown::Write).unwrap();
        assert!(io::read_to_string(pipe).unwrap().contains(r#""type":"observation""#));
    }
}

#[test]
fn a_client_that_reads_nothing_delays_nobody_and_skips_to_the_present() {
    let server = start(&config());
    let (mut deaf, mut pilot) = (Line::pilot(&server, RED, 0), Line::pilot(&server, BLUE, 0));
    pilot.climb(1500);
    // Its refusal happens while its socket is full, and must not be skipped with the ticks.
    deaf.send(&json!({ "type": "take", "job": 999_999 }));
    pilot.climb(1500);
    let (mut observations, mut refusals) = (0, 0);
    while deaf.tick() < 3000 {
        deaf.expect("observation");
        (observations, refusals) = (observations + 1, refusals + deaf.events("refused").len());
    }
    assert!(observations < 1500, "{observations} were queued");
    assert_eq!(refusals, 1);
}

#[test]
fn silence_earns_pings_and_then_a_time_out() {
    let mut config = config();
    config.limits.timeout = Duration::from_millis(1500);
    let server = start(&config);
    let (mut silent, mut nameless) = (Line::pilot(&server, RED, 0), Line::open(&server));
    let (mut polite, since) = (Line::pilot(&server, RED, 1), Instant::now());
    while since.elapsed() < Duration::from_secs(2) {
        polite.expect("ping");
        polite.send(&json!({ "type": "pong" }));
    }
    polite.settle();
    silent.expect("ping");
    silent.is_thrown_out("timed_out", "1.5 s");
    nameless.is_thrown_out("timed_out", "1.5 s");
}

#[test]
fn in_real_time_the_clock_runs_by_itself_and_a_person_may_ask_for_fewer_lines() {
    let server =
        start(&Config { lockstep: false, start_paused: true, end_tick: Some(21), ..config() });
    let mut netcat = Line::open(&server);
    assert_eq!(
        netcat.read().unwrap(),
        json!({ "type": "hello", "protocol": 1, "contest": "Trial" })
    );
    netcat.send_bytes(
        format!("\r\n{{\"type\": \"login\", \"token\": \"{RED}\", \"every\": 10}}\r\n").as_bytes(),
    );
    netcat.send_bytes(b"{\"type\": \"assist\", \"climb_m_s\": 3, \"hold_s\": 30}\r\n");
    netcat.expect("phase");
    netcat.settle();
    let started = Instant::now();
    order(&server, json!({ "type": "resume" }));
    let messages =
        std::iter::from_fn(|| netcat.read()).take_while(|line| line["phase"] != "finished");
    assert!((1..=2).contains(&messages.filter(|line| line["type"] == "observation").count()));
    assert_eq!(netcat.seen["helm"]["mode"], "assist");
    assert!(started.elapsed() >= Duration::from_millis(2100));
    assert_eq!((server.status().tick, server.phase()), (21, Phase::Finished));
}

#[test]
fn a_websocket_speaks_the_same_protocol() {
    let server = start(&config());
    let url = format!("ws://{}/arena/fly", server.http_address());
    let (mut socket, _) = tungstenite::client(url, connect(server.http_address())).unwrap();
    let mut exchange = |sent: String, wanted: &str| {
        socket.send(Message::text(sent)).unwrap();
        loop {
            let text = socket.read().unwrap().into_text().unwrap();
            let message: serde_json::Value = serde_json::from_str(&text).unwrap();
            if message["type"] == wanted {
                break message;
            }
        }
    };
    let login = json!({ "type": "login", "token": RED });
    assert_eq!(exchange(login.to_string(), "observation")["tick"], 0);
    let climb = json!({ "type": "assist", "tick": 0, "climb_m_s": 3 });
    assert_eq!(exchange(climb.to_string(), "observation")["helm"]["wanted"]["climb_m_s"], 3.0);
    assert_eq!(exchange("x".repeat(5000), "error")["code"], "line_too_long");
}

fn stock_bots(server: &Server, token: &str) -> Bots {
    let (server, tokens) = (server.address().to_string(), vec![token.to_owned()]);
    let (style, gains) = (Style::Stock, Gains::tuned(Style::Stock));
    Bots::start(Plan { server, tokens, seats: vec![0], style, gains }).unwrap()
}

#[test]
fn the_stock_bot_outlasts_a_restart_and_stops_at_the_end_or_at_a_wrong_token() {
    let server = start(&config());
    let (bots, stranger) = (stock_bots(&server, RED), stock_bots(&server, "no-such-token"));
    wait_until("a delivery", || bots.tally().deliveries > 0 && stranger.ending().is_some());
    assert_eq!(stranger.ending().unwrap().unwrap_err().code, Code::WrongToken);
    let port = Some(server.address().port());
    drop(server);
    let _server = start(&Config { port, end_tick: Some(50), ..config() });
    wait_until("the end", || bots.ending() == Some(Ok(())));
    assert_eq!((bots.tally().logins, bots.tally().skipped_ticks), (2, 0));
}

#[test]
fn the_servers_own_bots_fly_in_lockstep_only_when_a_guest_does() {
    let mut config = config();
    config.teams[1].bot = true;
    let server = start(&config);
    wait_until("the bots", || server.status().teams[1].connected == 3);
    std::thread::sleep(Duration::from_millis(200));
    let mut guest = Line::pilot(&server, RED, 0);
    assert_eq!(guest.tick(), 0);
    guest.climb(300);
    assert!(server.status().teams[1].standing.score > 0);
}
