//! Against the site's own levels and recorded games, which are not ours to ship.

use std::path::PathBuf;

use downrange_puzzle::{Caution, Command, Game, Level, Reading, Verdict, bound};

use crate::best::solved;

/// The files of a folder of the reference data, by name. There are none if it is not at hand.
fn files(folder: &str) -> Vec<(String, String)> {
    let Some(root) = std::env::var_os("DOWNRANGE_REFERENCE_DIR") else {
        eprintln!("skipped: DOWNRANGE_REFERENCE_DIR is unset");
        return Vec::new();
    };
    let entries = PathBuf::from(root).join("puzzle").join(folder).read_dir().unwrap();
    let mut files: Vec<(String, String)> = entries
        .map(|entry| entry.unwrap().path())
        .map(|path| {
            (
                path.file_name().unwrap().display().to_string(),
                std::fs::read_to_string(path).unwrap(),
            )
        })
        .collect();
    files.sort();
    assert!(!files.is_empty());
    files
}

fn levels() -> Vec<(String, Level)> {
    files("levels")
        .into_iter()
        .map(|(name, text)| (name, Level::from_text(&text).unwrap()))
        .collect()
}

#[test]
fn every_recorded_game_matches_value_for_value() {
    let levels = levels();
    for (name, text) in files("traces") {
        let prefix = name.split("__").next().unwrap();
        let mut game = Game::new(
            &levels.iter().find(|level| level.0.starts_with(prefix)).unwrap().1,
            Reading::Rounded,
        );
        for (turn, row) in text.lines().skip(1).enumerate() {
            let cells: Vec<&str> = row.split(',').collect();
            if turn > 0 {
                game.play(Command {
                    angle: cells[1].parse().unwrap(),
                    power: cells[2].parse().unwrap(),
                });
            }
            let verdict = serde_json::json!(game.verdict()).as_str().unwrap().to_owned();
            let ours =
                game.states()[turn].map(|value| value.to_string()).into_iter().chain([verdict]);
            for (ours, theirs) in ours.zip(&cells[3..]).filter(|pair| !pair.1.is_empty()) {
                assert_eq!(ours, *theirs, "{name}, turn {turn}");
            }
        }
    }
}

#[test]
fn a_short_search_comes_near_the_published_scores_and_never_passes_the_bound() {
    // The best published, and for the caves the least that is asked of us.
    let published = [324, 341, 372, 517, 545, 728, 745, 725];
    let mut total_bound = 0;
    for ((name, level), known) in levels().iter().zip(published) {
        let (fuel, most) = (solved(level, Caution::Rounded, 150_000).score(), bound(level).fuel);
        assert!((known - 3..=most).contains(&fuel) && known <= most, "{name}: {fuel} of {most}");
        total_bound += if name.starts_with("ep2") { most } else { 0 };
    }
    assert!(total_bound <= 2525, "{total_bound}");
}

#[test]
fn the_real_levels_are_landed_mirrored_and_shifted() {
    for (name, level) in levels() {
        let shifted = |[right, up]: [i32; 2]| {
            let moved =
                |&[x, y]: &[i32; 2]| [if x == 0 || x == 6999 { x } else { x + right }, y + up];
            let mut start = level.start().shown();
            [start[0], start[1]] = moved(&[start[0], start[1]]);
            Level::new(&level.points().iter().map(moved).collect::<Vec<_>>(), start).unwrap()
        };
        for changed in [level.mirrored(), shifted([173, -61]), shifted([-250, 97]).mirrored()] {
            assert_eq!(
                solved(&changed, Caution::Both, 60_000).verdict(),
                Verdict::Landed,
                "{name}: {changed}"
            );
        }
    }
}
