//! Reading levels, making them, and the distance field over them.

use downrange_puzzle::standalone::dice::Dice;
use downrange_puzzle::standalone::surface::distance;
use downrange_puzzle::{Caution, Game, Level, Reading, Verdict, generate};

const PLAIN: &str = "4\n0 500\n2000 100\n3500 100\n6999 900\n5000 2500 -10 0 600 45 0\n";

#[test]
fn a_level_reads_the_same_however_it_was_saved() {
    let level = Level::from_text(PLAIN).unwrap();
    assert_eq!(level.to_string(), PLAIN);
    let variants = [
        PLAIN.replace('\n', "\r\n"),
        PLAIN.replace('\n', "\r"),
        format!("\u{feff}{PLAIN}"),
        PLAIN.replace(' ', "\t"),
        PLAIN.replace(' ', ", "),
        PLAIN.replace('\n', " \n\n"),
        PLAIN.replace('-', "−"),
        PLAIN.trim_end().to_owned(),
        format!("# mine\n{}", PLAIN.replace("600", "600.0")),
    ];
    for text in variants {
        assert_eq!(Level::from_text(&text).as_ref(), Ok(&level), "{text:?}");
    }
}

#[test]
fn a_faulty_level_is_refused_with_its_line_and_cause() {
    let cases = [
        ("3500 100", "3500 110", 1, "no flat ground"),
        ("4\n", "5\n", 1, "given as 5, but 4 follow"),
        ("4\n", "\n\n3\n", 3, "given as 3, but 4 follow"),
        ("4\n", "4 points\n", 1, "A title needs a #"),
        ("4\n", "99999999999\n", 1, "from 2 to 200"),
        ("5000 2500", "5000 300", 6, "on or under the ground"),
        ("5000 2500", "3000 100", 6, "on or under the ground"),
        ("5000 2500", "6999 899", 6, "on or under the ground"),
        ("5000 2500", "5000 3000", 6, "y must be a whole number from 0 to 2999"),
        ("2000 100", "2000.5 100", 3, "x must be a whole number"),
        ("2000 100", "2000 100 7", 3, "must be `x y`"),
        ("2000 100", "2000", 3, "must be `x y`"),
        ("6999 900", "6000 900", 5, "must run from 0 to 6999"),
        ("4\n0 500\n", "6\n0 500\n3000 50\n3000 700\n", 4, "touches itself"),
        ("45 0", "45", 6, "has 6 values"),
        ("45 0", "nan 0", 6, "rotate must be"),
        ("45 0\n", "45 0\n0 4\n", 7, "must end after"),
        ("5000 2500 -10 0 600 45 0\n", "", 5, "cut short"),
    ];
    for (old, new, line, cause) in cases {
        let error = Level::from_text(&PLAIN.replacen(old, new, 1)).unwrap_err();
        assert!(error.line == Some(line) && error.message.contains(cause), "{new}: {error}");
    }
    assert!(Level::from_text(" \n").unwrap_err().message.contains("empty"));
}

#[test]
fn mangled_levels_are_refused_or_playable_and_never_panic() {
    let (mut dice, mut accepted) = (Dice::new(1, 0), 0);
    let words: Vec<String> = generate(1, true)
        .level
        .to_string()
        .split_inclusive([' ', '\n'])
        .map(str::to_owned)
        .collect();
    for _ in 0..300 {
        let mut words = words.clone();
        for _ in 0..=dice.below(3) {
            let (place, other) = (dice.below(words.len()), dice.below(words.len()));
            words[place] = words[place].replace(words[place].trim(), words[other].trim());
        }
        if let Ok(level) = Level::from_text(&words.concat()) {
            accepted += 1;
            assert!(crate::best::solved(&level, Caution::Both, 200).is_over(), "{level}");
        }
    }
    assert!((30..270).contains(&accepted), "{accepted}");
}

#[test]
fn every_generated_level_is_landed_by_its_proof_and_caves_have_a_roof() {
    for (seed, cave) in (0..150).flat_map(|seed| [(seed, false), (seed, true)]) {
        let made = generate(seed, cave);
        for reading in [Reading::Rounded, Reading::Strict] {
            assert_eq!(Game::played(&made.level, reading, &made.proof).verdict(), Verdict::Landed);
        }
        let [[left, y], [right, _]] = made.level.surface().flats()[0];
        let x = 0.5 * (left + right);
        let roof = made.level.surface().first_contact(u64::MAX, [x, y + 1.0], [x, 3000.0]);
        assert!(roof.is_some() == cave && right - left >= 1000.0, "{}", made.level);
    }
}

#[test]
fn built_in_levels_never_change() {
    let text: String = Level::BUILT_IN_NAMES
        .iter()
        .map(|name| Level::built_in(name).unwrap().to_string())
        .collect();
    assert_eq!(downrange_math::Digest::new().text(&text).to_string(), "b0d0bd74465e637f");
    assert_eq!(Level::built_in("Cave-77").unwrap(), generate(77, true).level);
    assert!(Level::built_in("cave1").unwrap_err().message.contains("cave-1"));
}

#[test]
fn the_distance_to_the_pad_goes_round_the_roof() {
    let points =
        [[0, 1300], [3000, 1200], [3000, 1000], [1500, 900], [2000, 100], [2500, 100], [6999, 200]];
    let field =
        Level::new(&points, [500, 2000, 0, 0, 500, 0, 0]).unwrap().course(Caution::Rounded).field;
    let round_the_tip = distance([500.0, 2000.0], [3000.0, 1200.0])
        + 200.0
        + distance([3000.0, 1000.0], [2500.0, 100.0]);
    for (place, expected) in
        [([500.0, 2000.0], round_the_tip), ([2200.0, 600.0], 500.0), ([5500.0, 500.0], 3026.5)]
    {
        assert!((field.at(place) - expected).abs() < 2.5, "{place:?}: {}", field.at(place));
    }
    assert!((field.on_ground(0, 0.5) - field.at([1500.0, 1251.0])).abs() < 1.0);
}
