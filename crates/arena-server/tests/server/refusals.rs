use downrange_arena::messages::{Assist, Command};
use downrange_arena::{Game, Input, Settings};
use downrange_arena_server::Server;
use downrange_arena_server::protocol::Request;
use serde_json::json;

use crate::rig::{BLUE, Line, ORGANISER, RED, RELAY, config, map, start, wait_until};
use crate::web::get;

/// Red misbehaves, while Blue flies on and sees just what a game with no network would show it.
fn unnoticed(misbehave: impl Fn(&Server)) {
    let server = start(&config());
    let mut bystander = Line::pilot(&server, BLUE, 0);
    bystander.climb(10);
    misbehave(&server);
    wait_until("Red to leave", || server.status().teams[0].connected == 0);
    bystander.climb(10);

    let mut game = Game::new(map(), Settings { teams: 2, ..Settings::default() }).unwrap();
    for tick in 0..20 {
        let climb = Command::assist(tick, Assist { climb_m_s: 2.0, ..Assist::default() });
        game.step(&[Input::of(3, &[climb]).unwrap()]);
    }
    bystander.seen.as_object_mut().unwrap().remove("type");
    assert_eq!(bystander.seen, json!(game.observe(3)));
}

#[test]
fn a_wrong_token_or_version_is_refused() {
    unnoticed(|server| {
        for token in ["", "red-toke", "red-token ", "RED-TOKEN"] {
            Line::logging_in(server, json!({ "token": token }))
                .is_thrown_out("wrong_token", "token");
        }
        Line::logging_in(server, json!({ "token": RELAY, "seat": 0 }))
            .is_thrown_out("wrong_token", "the relay's token, and not a team's");
        Line::logging_in(server, json!({ "token": BLUE, "role": "organiser" }))
            .is_thrown_out("wrong_token", "a team's token, and not the organiser's");
        Line::logging_in(server, json!({ "token": RED, "protocol": 2, "new": 1 }))
            .is_thrown_out("wrong_protocol", "protocol 1, not 2");
    });
}

#[test]
fn another_teams_helicopter_and_camera_are_refused() {
    unnoticed(|server| {
        for keys in [json!({ "craft": 3 }), json!({ "craft": u64::MAX }), json!({ "seat": 3 })] {
            let mut keys = keys;
            keys["token"] = RED.into();
            Line::logging_in(server, keys).is_thrown_out("not_yours", "0, 1 and 2");
        }
        let mut pilot = Line::pilot(server, RED, 0);
        pilot.send(&json!({ "type": "assist", "craft": 3, "climb_m_s": -9 }));
        assert!(!pilot.is_refused("bad_message", "unknown field `craft`"));
        for route in ["video", "frame"] {
            let ask = |rest: &str| get(server.http_address(), &format!("arena/{route}/{rest}"));
            let refusal = ask(&format!("3?token={RED}"));
            assert_eq!((refusal.status, &refusal.json()["code"]), (403, &json!("not_yours")));
            let others =
                ["3", "3?token=guess", &format!("3?token={RELAY}"), &format!("6?token={RED}")];
            assert_eq!(others.map(|rest| ask(rest).status), [401, 401, 401, 404]);
        }
    });
}

#[test]
fn an_organisers_verb_from_a_team_or_a_stranger_is_refused() {
    unnoticed(|server| {
        let mut lines =
            [(Line::pilot(server, RED, 0), "only the organiser"), (Line::open(server), "log in")];
        for (line, words) in &mut lines {
            for verb in ["status", "pause", "resume"] {
                line.send(&json!({ "type": verb }));
                assert!(!line.is_refused("not_allowed", words));
            }
            for verb in ["kick", "admit", "reissue"] {
                line.send(&json!({ "type": verb, "team": 1 }));
                assert!(!line.is_refused("not_allowed", words));
            }
        }
        let mut organiser = Line::logging_in(server, json!({ "token": ORGANISER }));
        organiser.send(&json!({ "type": "assist" }));
        assert!(!organiser.is_refused("not_allowed", "flies no helicopter"));
    });
}

#[test]
fn numbers_that_are_not_finite_are_refused_however_they_are_spelt() {
    unnoticed(|server| {
        let mut pilot = Line::pilot(server, RED, 0);
        for number in ["NaN", "nan", "-NaN", "Infinity", "-Infinity", "inf", "1e999", "null"] {
            for (kind, key) in [("controls", "collective"), ("assist", "roll_deg")] {
                pilot
                    .send_bytes(format!("{{\"type\":\"{kind}\",\"{key}\":{number}}}\n").as_bytes());
                assert!(!pilot.is_refused("not_finite", "finite"), "{number}");
            }
        }
        pilot.settle();
    });
}

#[test]
fn slips_are_explained_and_the_connection_stays() {
    unnoticed(|server| {
        let mut pilot = Line::pilot(server, RED, 0);
        for (line, words) in [
            (r#"{"type": "asist"}"#, "Did you mean `assist`?"),
            (r#"{"type": "assist", "climb": 1}"#, "`climb_m_s`"),
            (r#"{"type": "assist", "climb_m_s": "1"}"#, "`climb_m_s` must be a finite number"),
            (r#"{"type": "assist", "tick": 1.5}"#, "`tick` must be a whole number"),
            (r#"{"type": "take", "job": "7"}"#, "`job` must be a whole number"),
            (r#"{"type": "take"}"#, "`job`"),
            (r#"{"climb_m_s": 1}"#, "\"type\""),
            (r#"["assist"]"#, "one JSON object"),
            ("{'type': 'assist'}", "one JSON object"),
            ("help", "one JSON object"),
        ] {
            pilot.send_bytes(format!("{line}\n").as_bytes());
            assert!(!pilot.is_refused("bad_message", words), "{line}");
        }
    });
}

#[test]
fn whole_numbers_may_be_written_as_reals() {
    for line in [
        r#"{"type":"login","token":"a","protocol":1.0,"seat":2.0,"every":10.0}"#,
        r#"{"type":"assist","tick":12.0,"climb_m_s":1}"#,
        r#"{"type":"take","job":7.0}"#,
    ] {
        let read = |line: &str| Request::read(line.as_bytes()).unwrap();
        assert_eq!(read(line), read(&line.replace(".0", "")));
    }
}

#[test]
fn a_huge_line_binary_junk_and_a_flood_end_the_connection() {
    unnoticed(|server| {
        let junk: Vec<u8> =
            (0..2000u32).map(|n| (n.wrapping_mul(2_654_435_761) >> 13) as u8).collect();
        let cases = [
            (vec![b'x'; 5 << 20], "line_too_long", "4096 bytes"),
            (junk, "not_text", "UTF-8"),
            (b"\0\0\0\n".to_vec(), "not_text", "UTF-8"),
            (b"GET / HTTP/1.1\r\n\r\n".to_vec(), "wrong_protocol", "HTTP port"),
            (b"{\"type\":\"pong\"}\n".repeat(50_000), "too_fast", "100 messages a second"),
            (b"\n".repeat(50_000), "too_fast", "100 messages a second"),
        ];
        for (bytes, code, words) in cases {
            for mut line in [Line::open(server), Line::pilot(server, RED, 0)] {
                line.send_bytes(&bytes);
                line.is_thrown_out(code, words);
            }
        }
    });
}

#[test]
fn connections_are_limited_but_helicopters_do_not_count() {
    let mut config = config();
    config.limits.connections_per_address = 4;
    let server = start(&config);
    let _pilots = [RED, BLUE].map(|token| [0, 1, 2].map(|seat| Line::pilot(&server, token, seat)));
    let mut idle = [(); 4].map(|()| Line::open(&server));
    idle.iter_mut().for_each(|line| _ = line.expect("hello"));
    Line::open(&server).is_thrown_out("too_many_connections", "4 connections");
    drop(idle);
    wait_until("room", || Line::open(&server).read().unwrap()["type"] == "hello");

    let streams = [(); 4].map(|()| get(server.http_address(), "arena/live"));
    assert_eq!(get(server.http_address(), "arena/contest").status, 429);
    drop(streams);
    wait_until("room", || get(server.http_address(), "arena/contest").status == 200);
}

#[test]
fn connections_that_were_taken_over_do_not_pile_up_and_each_is_told() {
    let mut config = config();
    config.limits.connections_per_address = 4;
    let server = start(&config);
    let mut lines: Vec<Line> = (0..41).map(|_| Line::pilot(&server, RED, 0)).collect();
    lines.pop();
    lines.iter_mut().for_each(|line| line.is_thrown_out("taken_over", "another login"));
    // Writing fails only once the server has closed its end altogether.
    let open = lines.iter_mut().map(Line::is_heard).filter(|&heard| heard).count();
    assert!(open < 20, "{open} are still open");
}

#[test]
fn no_damage_to_a_line_panics_or_lets_a_number_through_that_is_not_finite() {
    let whole = r#"{"type":"controls","tick":12,"collective":0.5e0,"pitch":-1,"hold_s":2} é"#;
    let letters = "{}[]\":,-+.e9nNI\\ \té\0".as_bytes();
    let mut accepted = 0;
    for place in 0..whole.len() {
        for &letter in letters {
            for length in [place + 1, whole.len() - 3, whole.len()] {
                let mut line = whole.as_bytes().to_vec();
                line[place] = letter;
                match Request::read(&line[..length]) {
                    Ok(Request::Command(command)) => {
                        accepted += Input::of(0, &[command]).map(|_| 1).unwrap();
                    }
                    Ok(_) => {}
                    Err(refusal) => assert!(refusal.message.len() > 20),
                }
            }
        }
    }
    assert!(accepted > 20);
}
