//! The same game from the same inputs: afresh, from a checkpoint, and from a log.

use std::sync::Arc;

use downrange_arena::bots::{Contest, Gains, Style};
use downrange_arena::messages::{Assist, Command, Controls, Happening};
use downrange_arena::{
    Checkpoint, Game, Input, Map, Placement, Settings, decode_inputs, encode_inputs,
};
use downrange_math::Stream;

use crate::rig::{MOUNTAINS, PLAIN, calm, climb, hold};

fn any_input(craft: usize, tick: u64, stream: &mut Stream) -> Input {
    let mut input = Input::new(craft);
    for _ in 0..stream.index(3) {
        let tick =
            [None, Some(tick), Some(tick), Some(tick / 2), Some(stream.word())][stream.index(5)];
        let hold_s = stream.chance(0.1).then(|| stream.between(0.0, 70.0));
        let [a, b, c, d] = [(); 4].map(|()| stream.between(-1.2, 1.2));
        let command = match stream.index(40) {
            0 => Command::Take { job: stream.index(150) as u32 },
            1 => Command::Abandon {},
            2 => {
                return {
                    input.release();
                    input
                };
            }
            3..15 => {
                Command::Controls { tick, collective: a + 0.5, pitch: b, roll: c, pedal: d, hold_s }
            }
            _ => Command::Assist {
                tick,
                pitch_deg: 30.0 * a,
                roll_deg: 30.0 * b,
                climb_m_s: 6.0 * c,
                turn_deg_s: 60.0 * d,
                hold_s,
            },
        };
        input.add(&command).unwrap();
    }
    input
}

/// Twelve craft that blunder about near the ground, and so are often in contact.
fn blundering(ticks: u64) -> (Game, Vec<Vec<Input>>) {
    let mut stream = Stream::new(1, 0, "blundering");
    let log =
        (0..ticks).map(|tick| (0..12).map(|craft| any_input(craft, tick, &mut stream)).collect());
    (Game::new(MOUNTAINS.clone(), Settings::default()).unwrap(), log.collect())
}

#[test]
fn a_game_restored_at_every_tick_stays_the_same_to_the_bit() {
    let (mut game, log) = blundering(150);
    let (mut restored, mut crashes) = (game.clone(), 0);
    for inputs in &log {
        crashes += game
            .step(inputs)
            .iter()
            .filter(|event| matches!(event.what, Happening::Crashed { .. }))
            .count();
        let checkpoint = Checkpoint::read(&restored.checkpoint().write()).unwrap();
        restored = Game::restore(MOUNTAINS.clone(), checkpoint).unwrap();
        restored.step(&inputs.iter().rev().copied().collect::<Vec<_>>());
        assert_eq!(restored.digest(), game.digest());
        assert_eq!(restored.observe(5), game.observe(5));
    }
    assert!(crashes > 0);
    // Pinned, so that another platform or another version of a library cannot differ unnoticed.
    assert_eq!(game.digest().to_string(), "8de34bc5beacca67");
}

#[test]
fn one_step_of_one_control_changes_the_digest() {
    let digest = |collective| {
        let mut game = calm(&PLAIN);
        game.place(0, &Placement::at([8e3, 8e3, 100.0]));
        let command = Command::controls(0, Controls { collective, ..Controls::default() });
        game.step(&[Input::of(0, &[command]).unwrap()]);
        hold(&mut game, Assist::default(), 50);
        game.digest()
    };
    assert_eq!(digest(0.5), digest(0.5004));
    assert_ne!(digest(0.5), digest(0.501));
}

#[test]
fn any_inputs_come_back_from_their_log_and_a_damaged_log_never_panics() {
    let (_, mut log) = blundering(300);
    log[7].clear();
    log[9].reverse();
    let bytes = encode_inputs(&log);
    assert_eq!(decode_inputs(&bytes).unwrap(), log);
    assert!(decode_inputs(&bytes[..bytes.len() - 1]).is_err());
    let mut stream = Stream::new(3, 0, "damage");
    for _ in 0..300 {
        let mut damaged = bytes[..400].to_vec();
        damaged[stream.index(400)] = stream.word() as u8;
        let mut game = calm(&PLAIN);
        decode_inputs(&damaged).iter().flatten().take(3).for_each(|inputs| _ = game.step(inputs));
    }
}

#[test]
fn a_match_replays_from_a_checkpoint_and_a_log_of_a_few_bytes_an_input() {
    let bot = |_| (Style::Stock, Gains::tuned(Style::Stock));
    let mut contest =
        Contest::new(MOUNTAINS.clone(), Settings { teams: 1, ..Settings::default() }, bot).unwrap();
    (0..300).for_each(|_| _ = contest.step());
    let mut replay = Game::restore(MOUNTAINS.clone(), contest.game().checkpoint()).unwrap();
    let log: Vec<_> = (0..2000)
        .map(|_| {
            contest.step();
            contest.inputs().to_vec()
        })
        .collect();
    let runs: Vec<_> = log.chunks(10).map(encode_inputs).collect();
    for inputs in runs.iter().flat_map(|run| decode_inputs(run).unwrap()) {
        replay.step(&inputs);
    }
    assert_eq!(replay.digest(), contest.game().digest());
    assert!(runs.concat().len() < 6 * 3 * 2000);
}

#[test]
fn a_stored_checkpoint_and_log_of_format_1_still_play() {
    let text = include_str!("../fixtures/checkpoint-1.json");
    let mut game = Game::restore(PLAIN.clone(), Checkpoint::read(text).unwrap()).unwrap();
    let mut flown = game.clone();
    let log = decode_inputs(include_bytes!("../fixtures/inputs-1.bin")).unwrap();
    log.iter().for_each(|inputs| _ = game.step(inputs));
    hold(&mut flown, climb(3.0), 20);
    assert_eq!(game.digest(), flown.digest());
    assert!(game.observe(0).height_m > 5.0 && game.observe(0).job.is_some());

    let refusal = |map: &Arc<Map>, text: &str| {
        Checkpoint::read(text)
            .and_then(|read| Game::restore(map.clone(), read))
            .unwrap_err()
            .message
    };
    assert!(refusal(&MOUNTAINS, text).contains("is of map"));
    assert!(
        refusal(&PLAIN, &text.replace(r#""format":1"#, r#""format":2"#)).contains("format = 2")
    );
    assert!(refusal(&PLAIN, &text.replace(r#""teams":1"#, r#""teams":2"#)).contains("damaged"));
    assert!(refusal(&PLAIN, &text.replace(r#""from":2"#, r#""from":3"#)).contains("damaged"));
}
