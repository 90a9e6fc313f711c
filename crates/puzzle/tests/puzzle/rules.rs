//! The rules, on small levels whose answers can be worked out by hand.

use downrange_puzzle::standalone::rules::round;
use downrange_puzzle::standalone::sines::PUSHES;
use downrange_puzzle::{
    Command, Game, Level, Reading, Recording, Turn, Verdict, read_command, read_commands,
};

/// A pad from 2000 to 4000 at a height of 100, under a roof from 1000 to 3000 that is flat too.
const SURFACE: [[i32; 2]; 8] = [
    [0, 900],
    [1000, 1300],
    [3000, 1200],
    [2900, 1000],
    [1500, 1000],
    [2000, 100],
    [4000, 100],
    [6999, 700],
];

fn played(start: [i32; 7], reading: Reading, commands: &[[i32; 2]]) -> Game {
    let commands: Vec<Command> =
        commands.iter().map(|&[angle, power]| Command { angle, power }).collect();
    Game::played(&Level::new(&SURFACE, start).unwrap(), reading, &commands)
}

#[test]
fn rounding_is_javas() {
    let cases = [
        (0.499_999_999_999_999_94, 0),
        (0.5, 1),
        (-0.5, 0),
        (-0.500_000_000_000_000_1, -1),
        (2.5, 3),
        (-2.5, -2),
    ];
    assert_eq!(cases.map(|case| round(case.0)), cases.map(|case| case.1));
}

#[test]
fn the_table_holds_sines_and_cosines_to_the_last_bit_or_two() {
    for degrees in -90..=90 {
        let (radians, [right, up]) =
            (f64::from(degrees).to_radians(), PUSHES[(degrees + 90) as usize]);
        assert!(
            (right + downrange_math::sin(radians)).abs() < 3e-16
                && (up - downrange_math::cos(radians)).abs() < 3e-16
        );
    }
    assert_eq!(PUSHES[60][0], 0.499_999_999_999_999_94);
}

#[test]
fn angle_and_power_change_at_their_rates_and_an_empty_tank_gives_no_power() {
    let game = played([5000, 2500, 0, 0, 4, 20, 0], Reading::Rounded, &[[-90, 4]; 4]);
    let controls: Vec<[i32; 3]> =
        game.states().iter().map(|state| [state[4], state[5], state[6]]).collect();
    assert_eq!(controls, [[4, 20, 0], [3, 5, 1], [1, -10, 2], [0, -25, 3], [0, -40, 0]]);
    assert_eq!(game.verdict(), Verdict::Flying);
}

#[test]
fn each_limit_is_judged_as_its_reading_says() {
    use Verdict::*;
    // At a power of 4 the vertical speed gains 0.289, and at 3 it loses 0.711.
    let cases = [
        ([3500, 130, 20, -40, 50, 0, 4], [0, 4], [Landed, Landed]),
        ([3500, 130, 21, -40, 50, 0, 4], [0, 4], [CrashedOnPad, CrashedOnPad]),
        ([3500, 130, 0, -40, 50, 0, 4], [0, 3], [CrashedOnPad, CrashedOnPad]),
        ([3500, 130, 0, -37, 50, 0, 0], [0, 0], [CrashedOnPad, CrashedOnPad]),
        ([3500, 130, 0, -30, 50, 15, 0], [0, 0], [Landed, Landed]),
        ([3500, 130, 0, -30, 50, 16, 0], [0, 0], [CrashedOnPad, CrashedOnPad]),
        ([3500, 130, 0, -30, 50, 0, 4], [0, 4], [Landed, Flying]),
        ([3990, 120, 20, -40, 50, 0, 4], [0, 4], [Landed, CrashedOffPad]),
        ([3991, 120, 20, -40, 50, 0, 4], [0, 4], [CrashedOffPad, CrashedOffPad]),
        ([2500, 990, 0, 15, 50, 0, 4], [0, 4], [CrashedOffPad, CrashedOffPad]),
        ([6990, 2000, 10, 0, 50, 0, 0], [0, 0], [Lost, Lost]),
        ([6999, 705, 0, -10, 50, -10, 1], [-10, 2], [CrashedOffPad, CrashedOffPad]),
        ([10, 2000, -10, 0, 50, 0, 0], [0, 0], [Flying, Flying]),
        ([500, 2990, 0, 10, 50, 0, 4], [0, 3], [Lost, Flying]),
        ([500, 2000, 0, 0, 50, 0, 0], [91, 0], [BadOutput, BadOutput]),
    ];
    for (start, command, verdicts) in cases {
        let verdict = |reading| played(start, reading, &[command]).verdict();
        assert_eq!([Reading::Rounded, Reading::Strict].map(verdict), verdicts, "{start:?}");
    }
    let [shown, exact] = [Reading::Rounded, Reading::Strict]
        .map(|reading| played([3500, 170, 0, -40, 50, 0, 4], reading, &[[0, 3], [0, 4]]));
    assert_eq!((shown.verdict(), shown.score(), exact.score()), (Verdict::Landed, 43, 0));
    assert_eq!(exact.reason(), "vertical speed -40.422 is beyond the limit of 40");
}

#[test]
fn a_fast_move_meets_the_first_ground_on_its_way() {
    let game = played([2500, 1300, 0, -500, 50, 0, 0], Reading::Rounded, &[[0, 0]; 3]);
    assert_eq!(game.states()[1..], [[2500, 1225, 0, -504, 50, 0, 0]]);
    assert_eq!(game.reason(), "it hit ground that is not flat, at 2500 1225");
}

#[test]
fn commands_are_read_strictly_from_a_bot_and_kindly_from_a_file() {
    assert_eq!(read_command(" -15\t4\r"), Ok(Command { angle: -15, power: 4 }));
    for line in ["", "0", "0 4 1", "0.0 4", "0,4", "0 5", "-91 0", "99999999999 0", "left 4"] {
        assert!(read_command(line).is_err(), "{line}");
    }
    assert_eq!(read_commands("\u{feff}# mine\r\n0 1\r\n\r\n5,2"), read_commands("0 1\n5 2\n"));
    assert_eq!(
        read_commands("0 1\n\n0 7").unwrap_err().to_string(),
        "line 3: power 7 must be from 0 to 4"
    );
}

#[test]
fn a_recording_plays_again_and_a_damaged_one_is_refused() {
    let mut game = played([5000, 2500, 0, 0, 400, 20, 0], Reading::Strict, &[[-90, 4]; 2]);
    game.forfeit(Verdict::Timeout, "no answer in 100 ms".to_owned());
    let turn = Turn { command: None, ms: Some(1.5), messages: "thinking\n".to_owned() };
    let text = Recording::new(&game, "mine.txt", "./bot", vec![turn; 3]).to_json();
    // The sample of format 1 never changes.
    let stored = include_str!("../fixtures/recording-1.json");
    for text in [&text, stored] {
        let recording = Recording::from_json(text).unwrap();
        let again = recording.game().unwrap();
        assert_eq!((again.states(), again.reason()), (game.states(), game.reason()));
        assert_eq!((recording.turns.len(), &*recording.turns[2].messages), (3, "thinking\n"));
    }
    let refusal = |text: &str| Recording::from_json(text).unwrap_err().to_string();
    assert!(Recording::is_one(&text[..100]) && refusal(&text[..100]).contains("cut short"));
    assert!(refusal(&text.replace("\"format\":1", "\"format\":2")).contains("formats up to 1"));
    assert!(refusal(&text.replace("6999 700", "6999")).contains("in the recorded level, line 9"));
}
