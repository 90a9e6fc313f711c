use std::io::{Read, Write};

use flate2::read::GzDecoder;

use crate::client::Served;
use crate::desk::{Desk, assert_says};

#[test]
fn each_file_is_served_whole_with_its_type() {
    let desk = Desk::with_page();
    let served = Served::start(&desk, "--port 0");
    for (path, file, media_type) in [
        ("/", "index.html", "text/html; charset=utf-8"),
        ("/?from=a-link", "index.html", "text/html; charset=utf-8"),
        ("/assets/main.js", "assets/main.js", "text/javascript; charset=utf-8"),
        ("/assets/engine.wasm", "assets/engine.wasm", "application/wasm"),
        ("/assets/two%20words.css", "assets/two words.css", "text/css; charset=utf-8"),
    ] {
        let answer = served.get(path);
        assert_eq!((answer.status, answer.header("content-type")), (200, Some(media_type)));
        assert_eq!(answer.body, desk.read(&format!("page/{file}")).as_bytes());
    }
    assert_eq!(served.get("/launch.json").header("content-type"), Some("application/json"));
}

#[test]
fn gzip_goes_to_those_who_accept_it() {
    let desk = Desk::with_page();
    let served = Served::start(&desk, "--port 0 --json");
    let ask =
        |accepted| served.ask("GET /assets/main.js", &format!("Accept-Encoding: {accepted}\r\n"));
    let (answer, mut unpacked) = (ask("br, gzip;q=0.8"), String::new());
    assert_eq!(answer.header("content-encoding"), Some("gzip"));
    GzDecoder::new(&answer.body[..]).read_to_string(&mut unpacked).unwrap();
    assert_eq!(unpacked, desk.read("page/assets/main.js"));
    for accepted in ["identity", "gzip;q=0"] {
        assert_eq!(ask(accepted).header("content-encoding"), None);
    }
}

#[test]
fn nothing_but_the_page_can_be_had() {
    let desk = Desk::with_page();
    desk.write("notes.txt", "not part of the page");
    let served = Served::start(&desk, "--port 0");
    for path in [
        "/notes.txt",
        "/../notes.txt",
        "/%2e%2e/notes.txt",
        "/..%5cnotes.txt",
        "/assets/",
        "/%ff%00",
    ] {
        assert_eq!(served.get(path).status, 404, "{path}");
    }
    assert_eq!(served.ask("POST /", "").status, 405);
    let head = served.ask("HEAD /assets/engine.wasm", "");
    assert_eq!((head.header("content-length"), head.body.len()), (Some("8"), 0));
}

#[test]
fn slow_and_broken_clients_hold_up_nobody() {
    let desk = Desk::with_page();
    desk.write("page/large.bin", vec![0; 16 << 20]);
    let served = Served::start(&desk, "--port 0");
    let beginnings =
        ["", "GET / HT", "nonsense\r\n\r\n", "GET /large.bin HTTP/1.1\r\nHost: a\r\n\r\n"];
    let stalled = beginnings.repeat(5).into_iter().map(|sent| {
        let mut stream = served.connect();
        stream.write_all(sent.as_bytes()).unwrap();
        stream
    });
    let stalled: Vec<_> = stalled.collect();
    assert_eq!(served.get("/").status, 200);
    drop(stalled);
    assert_eq!(served.get("/").status, 200);
}

#[test]
fn a_chosen_port_that_is_taken_is_an_error_but_the_default_moves_on() {
    let desk = Desk::with_page();
    let first = Served::start(&desk, "");
    let second = Served::start(&desk, "");
    assert_ne!(first.port, second.port);
    assert_eq!(second.get("/").status, 200);

    let ran = desk.run(&format!("play --page page --no-open --port {}", first.port)).ended_with(1);
    assert_says(&ran.err, &[&first.port.to_string(), "in use", "--port"]);
}

#[test]
fn a_build_without_the_page_says_what_to_do() {
    let ran = Desk::new().run("play --export site");
    // Release builds have it, and so does any build that is given one.
    if ran.status != Some(0) {
        assert_says(&ran.ended_with(1).err, &["without its page", "cargo xtask run play"]);
    }
}
