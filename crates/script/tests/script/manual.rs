//! The manual lists every word, and its scripts and those of `examples/` work.

use std::fs;
use std::path::Path;

use downrange_script::{GoalScript, vocabulary};

use crate::rig::{fly, scenario};

fn texts_in(folder: &str, ending: &str) -> Vec<String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(folder);
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| path.extension().is_some_and(|found| found == ending));
    paths.map(|path| fs::read_to_string(path).unwrap()).collect()
}

#[test]
fn the_manual_has_a_row_for_every_word() {
    let page = include_str!("../../../../docs/scripts.md");
    let rows =
        vocabulary().into_iter().map(|it| format!("| `{}` | {} |\n", it.in_full(), it.about));
    let missing: String = rows.filter(|row| !page.contains(row.trim_end())).collect();
    assert!(missing.is_empty(), "\n{missing}");
}

#[test]
fn every_pilot_in_the_docs_and_the_examples_lands_and_every_goal_judges_a_landing() {
    let mut scripts = texts_in("examples", "rhai");
    for page in texts_in("docs", "md") {
        let blocks = page.split("```rhai").skip(1);
        scripts.extend(blocks.map(|rest| rest.split("```").next().unwrap().to_owned()));
    }
    let (goals, pilots): (Vec<_>, Vec<_>) = scripts.iter().partition(|it| it.contains("fn cost("));
    assert!(goals.len() >= 2 && pilots.len() >= 5);
    for pilot in pilots {
        let (outcome, _) = fly(pilot, &scenario("mars-10km", ""));
        let is_blank = pilot == include_str!("../../../../examples/blank.rhai");
        assert_eq!(outcome.verdict.name(), if is_blank { "crashed" } else { "landed" }, "{pilot}");
        for goal in goals.iter().filter(|_| !is_blank) {
            let judge = GoalScript::new(goal).unwrap().judge().unwrap();
            assert!(judge.cost(&outcome).unwrap() > outcome.fuel_used_kg, "{goal}");
            assert_ne!(judge.passed(&outcome).unwrap(), Some(false), "{goal} {pilot}");
        }
    }
}
