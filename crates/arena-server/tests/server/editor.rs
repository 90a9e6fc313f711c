use std::sync::mpsc::channel;

use downrange_arena::{Map, MapFile};
use downrange_arena_server::Editor;
use serde_json::{Value, json};

use crate::rig::venue;
use crate::web::{Reply, ask, get};

fn post(editor: &Editor, route: &str, headers: &str, draft: &Value) -> Reply {
    let body = draft.to_string();
    let head = format!("POST /arena/{route} HTTP/1.0\r\n{headers}Content-Length: {}", body.len());
    ask(editor.http_address(), &format!("{head}\r\n\r\n{body}"))
}

#[test]
fn drafts_are_checked_by_the_engine_and_only_good_ones_are_saved() {
    const OURS: &str = "Host: localhost:1\r\nContent-Type: application/json\r\n";
    let (sender, saved) = channel();
    let save = Box::new(move |text: &str| Ok(sender.send(text.to_owned())?));
    let editor = Editor::start(&MapFile::seeded(1), None, "a.json", save, venue()).unwrap();
    let ground = get(editor.http_address(), "arena/contest").json()["ground"].clone();
    let pads = json!([{ "x_m": 900, "y_m": 900, "fuel": true }, { "x_m": 2000, "y_m": 900 }]);

    let checked = post(&editor, "check", OURS, &json!({ "pads": pads })).json();
    assert_eq!(checked["contest"]["ground"], ground);
    assert_eq!(checked["map"], get(editor.http_address(), "arena/map").json());
    for (draft, words) in [
        (json!({ "pads": [pads[0], pads[0]] }), "60 m apart"),
        (json!({ "pods": [] }), "unknown field `pods`"),
        (json!({ "elevation": { "file": "other.hgt" } }), "cannot be changed"),
    ] {
        let reply = post(&editor, "save", OURS, &draft);
        assert_eq!(reply.status, 400);
        assert!(reply.json()["message"].as_str().unwrap().contains(words), "{draft}");
    }
    for headers in [OURS.replace("localhost", "site.invalid"), OURS.replace("application", "text")]
    {
        assert_eq!(post(&editor, "save", &headers, &json!({})).status, 403);
    }
    assert!(saved.try_recv().is_err());

    let answer = post(&editor, "save", OURS, &json!({ "seed": 2, "pads": pads })).json();
    assert_ne!(answer["contest"]["ground"], ground);
    let file = MapFile::read(saved.try_recv().unwrap().as_bytes()).unwrap();
    assert_eq!(json!(Map::new(&file, None).unwrap().file()), answer["map"]);
}
