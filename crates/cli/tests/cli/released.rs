//! Every command, option and JSON key that has been released must keep working.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::desk::{BRIEF_EVOLVE, Desk};

/// A name, and a command that is over in a moment. Later ones read what earlier ones wrote.
const RESULTS: [(&str, &str); 19] = [
    ("scenarios", "scenarios"),
    ("scenarios NAME", "scenarios mars-10km"),
    ("fly", "fly mars-10km --record flight.json"),
    ("replay", "replay flight.json"),
    ("trial", "trial mars-10km --rough --runs 10"),
    ("evolve", BRIEF_EVOLVE),
    ("grade", "grade mars-10km classic --runs 2"),
    ("lesson", "lesson"),
    ("lesson NAME", "lesson hover"),
    ("lesson NAME PILOT", "lesson hover predictive"),
    ("predict", "predict moon-10km"),
    ("plan", "plan mars-pinpoint"),
    ("play --export", "play --page page --export site"),
    ("puzzle solve", "puzzle solve open-1 --rollouts 2000 --out plan.txt"),
    ("puzzle referee", "puzzle referee open-1 --commands plan.txt"),
    ("puzzle bound", "puzzle bound open-1"),
    ("arena match", "arena match --teams 1 --minutes 1"),
    ("sky systems", "sky systems"),
    ("sky propagate", "sky propagate solar-system --seconds 1000"),
];

/// From the help of a command, and of those under it.
fn options_of(desk: &Desk, command: &str, found: &mut BTreeSet<String>) {
    let help = desk.run(&format!("{command} --help")).ended_with(0).out;
    let named = |word: &str| format!("{command} {word}").trim().to_owned();
    let listed = help.split("\n\n").filter_map(|part| part.strip_prefix("Commands:\n"));
    for line in listed.flat_map(str::lines).filter(|line| !line.starts_with("   ")) {
        match line.split_whitespace().next() {
            None | Some("help") => {}
            Some(word) => options_of(desk, &named(word), found),
        }
    }
    for line in help.lines().filter(|line| line.starts_with("  -") || line.starts_with("      --"))
    {
        let flags = line.split_whitespace().take_while(|word| word.starts_with('-'));
        found.extend(flags.map(|flag| named(flag.trim_end_matches(','))));
    }
}

fn keys_of(value: &Value, path: &str, found: &mut BTreeSet<String>) {
    match value {
        Value::Object(entries) if !entries.is_empty() => {
            entries.iter().for_each(|(key, value)| keys_of(value, &format!("{path}.{key}"), found));
        }
        Value::Array(items) if !items.is_empty() => {
            items.iter().for_each(|item| keys_of(item, &format!("{path}[]"), found));
        }
        _ => _ = found.insert(path.to_owned()),
    }
}

#[test]
fn nothing_released_is_lost_and_whatever_is_new_is_listed() {
    let (desk, mut found) = (Desk::with_page(), BTreeSet::new());
    options_of(&desk, "", &mut found);
    for (name, words) in RESULTS {
        keys_of(&desk.json(words), &format!("{name}: "), &mut found);
    }
    let listed: BTreeSet<String> =
        include_str!("../fixtures/released.txt").lines().map(str::to_owned).collect();
    let lost: Vec<_> = listed.difference(&found).collect();
    assert!(lost.is_empty(), "programs may rely on these: {lost:#?}");
    if found != listed {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("released.txt");
        fs::write(&path, found.iter().map(|line| format!("{line}\n")).collect::<String>()).unwrap();
        panic!("there are new options or keys; copy {} to tests/fixtures/", path.display());
    }
}
