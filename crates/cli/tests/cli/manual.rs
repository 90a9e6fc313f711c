//! The command lines of the README and the manual.

use std::fs;
use std::path::{Path, PathBuf};

use crate::desk::Desk;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The words after `downrange` in each example, and the file that its output goes to.
fn examples(page: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    let in_block = ["    downrange ", "downrange ", "    cargo xtask run "];
    let lines = page.lines().flat_map(move |line| {
        let is_in_table = line.starts_with('|');
        let spans = line.split('`').skip(1).step_by(2).filter(move |_| is_in_table);
        let whole = in_block.iter().find_map(|start| line.strip_prefix(start));
        spans.filter_map(|span| span.strip_prefix("downrange ")).chain(whole)
    });
    // A line with brackets is a synopsis.
    lines.filter(|line| !line.contains(" [")).map(|line| {
        let line = line.split(" #").next().unwrap().trim();
        line.split_once(" > ").map_or((line, None), |(words, file)| (words, Some(file)))
    })
}

fn block<'a>(page: &'a str, with: &str) -> &'a str {
    let mut blocks = page.split("```rhai").skip(1).map(|rest| rest.split("```").next().unwrap());
    blocks.find(|block| block.contains(with)).unwrap()
}

#[test]
fn the_examples_on_scripts_lessons_and_aids_run_as_written() {
    let [scripts, lessons, aids] = ["scripts", "lessons", "aids"]
        .map(|name| fs::read_to_string(root().join(format!("docs/{name}.md"))).unwrap());
    let desk = Desk::new();
    desk.write("mine.rhai", block(&scripts, "fn step("));
    desk.write("class/mine.rhai", block(&scripts, "fn step("));
    desk.write("goal.rhai", block(&scripts, "fn cost("));
    for page in [scripts, lessons, aids] {
        assert!(examples(&page).count() >= 2);
        for (words, file) in examples(&page) {
            let ran = desk.run(words).ended_with(0);
            assert!(!ran.out.is_empty() && !ran.out.contains("Errors:"), "{words}: {}", ran.out);
            file.into_iter().for_each(|file| desk.write(file, &ran.out));
        }
    }
}

/// Many of the others serve until they are stopped, or need files of the user's.
#[test]
fn every_example_has_commands_options_and_values_that_exist() {
    let pages = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.is_file()).chain([root().join("README.md")]);
    let mut checked = 0;
    for page in pages.map(|path| fs::read_to_string(path).unwrap()) {
        for (words, _) in examples(&page) {
            let all = ["downrange"].into_iter().chain(words.split_whitespace());
            downrange::check_words(all.map(Into::into)).expect(words);
            checked += 1;
        }
    }
    assert!(checked >= 40, "{checked}");
    assert!(downrange::check_words(["downrange", "fly", "a", "--pilto"].map(Into::into)).is_err());
}
