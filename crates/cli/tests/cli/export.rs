use std::fs;

use crate::client::Served;
use crate::desk::Desk;

const EXPORT: &str = "play --page page --export";

#[test]
fn an_export_holds_what_the_server_serves() {
    let desk = Desk::with_page();
    let export = desk.json(&format!("{EXPORT} deep/site mars-orbit --rough"));
    let served = Served::start(&desk, "--port 0 mars-orbit --rough");
    let files = export["files"].as_array().unwrap();
    assert_eq!(files.len(), 5);
    for name in files.iter().map(|name| name.as_str().unwrap()) {
        let body = served.get(&format!("/{}", name.replace(' ', "%20"))).body;
        assert_eq!(body, desk.read(&format!("deep/site/{name}")).as_bytes());
    }
}

#[test]
fn a_folder_with_other_files_is_left_alone() {
    let desk = Desk::with_page();
    desk.write("blog/index.html", "mine");
    desk.refuses(&format!("{EXPORT} blog"), &["blog", "not an earlier export"]);
    desk.refuses(&format!("{EXPORT} blog/index.html"), &["needs a folder"]);
    assert_eq!(desk.list("blog"), ["index.html"]);
    assert_eq!(desk.read("blog/index.html"), "mine");
}

#[test]
fn a_second_export_removes_the_first_and_keeps_what_the_user_added() {
    let desk = Desk::with_page();
    fs::create_dir(desk.path("site")).unwrap();
    desk.json(&format!("{EXPORT} site"));
    desk.write("site/CNAME", "mine");
    fs::rename(desk.path("page/assets/main.js"), desk.path("page/assets/newer.js")).unwrap();
    desk.json(&format!("{EXPORT} site"));
    assert_eq!(desk.list("site/assets"), ["engine.wasm", "newer.js", "two words.css"]);
    assert_eq!(desk.read("site/CNAME"), "mine");

    desk.write("page/CNAME", "ours");
    desk.refuses(&format!("{EXPORT} site"), &["CNAME"]);
    assert_eq!(desk.read("site/CNAME"), "mine");
}

#[test]
fn an_edited_list_of_files_removes_nothing_outside_the_folder() {
    let desk = Desk::with_page();
    desk.write("notes.txt", "mine");
    desk.write("site/downrange-export.json", r#"{"format": 1, "files": ["../notes.txt"]}"#);
    desk.refuses(&format!("{EXPORT} site"), &["not an earlier export"]);
    assert_eq!(desk.read("notes.txt"), "mine");
}
