//! Commands, their lateness, the assist and the failsafe.

use downrange_arena::messages::{Assist, Command, Controls, Mode, Status};
use downrange_arena::{Game, Input, Placement, Settings};
use downrange_math::{Stream, sin_cos_degrees};

use crate::rig::{MOUNTAINS, PLAIN, aloft, assert_near, calm, climb, crashes, hold, send};

fn pull(tick: u64, collective: f64) -> Command {
    Command::controls(tick, Controls { collective, ..Controls::default() })
}

fn typed(text: &str) -> Command {
    serde_json::from_str(text).unwrap()
}

#[test]
fn the_newest_command_wins_and_the_observation_says_how_late_it_was() {
    let mut game = aloft(500.0);
    hold(&mut game, climb(0.0), 10);
    let mut applied = |commands: &[Command]| {
        send(&mut game, commands);
        let helm = game.observe(0).helm;
        (helm.output.collective, helm.tick.unwrap(), helm.late_ticks.unwrap())
    };
    assert_eq!(applied(&[pull(10, 0.51)]), (0.51, 10, 0));
    assert_eq!(applied(&[]), (0.51, 10, 1));
    assert_eq!(applied(&[pull(9, 0.9)]), (0.51, 10, 2));
    assert_eq!(applied(&[pull(11, 0.52), pull(12, 0.53), pull(11, 0.54)]), (0.53, 12, 1));
    assert_eq!(applied(&[pull(u64::MAX, 0.55)]), (0.55, 14, 0));
    assert_eq!(applied(&[pull(15, 7.0)]), (1.0, 15, 0));
    assert_eq!(applied(&[typed(r#"{"type":"controls","collective":0.12345}"#)]), (0.123, 16, 0));
}

#[test]
fn commands_that_are_not_finite_or_are_misspelt_are_refused_by_name() {
    let mut input = Input::new(0);
    let error = input.add(&Command::assist(0, climb(f64::NAN))).unwrap_err();
    assert_eq!(error.key.as_deref(), Some("climb_m_s"));
    assert!(input.add(&pull(0, f64::INFINITY)).is_err() && input.is_empty());
    for text in [r#"{"type":"controls","colective":1}"#, r#"{"type":"abandon","colective":1}"#] {
        assert!(
            serde_json::from_str::<Command>(text).unwrap_err().to_string().contains("colective")
        );
    }
}

#[test]
fn steering_holds_as_long_as_asked_or_until_the_client_goes() {
    for (text, ticks) in [(r#"{"type":"assist"}"#, 20), (r#"{"type":"assist","hold_s":7.5}"#, 75)] {
        let mut game = aloft(100.0);
        send(&mut game, &[typed(text)]);
        while game.view(0).mode == Mode::Assist {
            game.step(&[]);
        }
        assert_eq!((game.tick(), game.view(0).mode), (ticks + 1, Mode::Failsafe));

        send(&mut game, &[typed(text)]);
        assert_eq!(game.view(0).mode, Mode::Assist);
        let mut gone = Input::new(0);
        gone.release();
        game.step(&[gone]);
        assert_eq!(game.view(0).mode, Mode::Failsafe);
    }
}

#[test]
fn the_assist_settles_on_what_is_asked_within_three_seconds() {
    let mut stream = Stream::new(1, 0, "assist");
    for _ in 0..30 {
        let [pitch_deg, roll_deg] = [(); 2].map(|()| stream.between(-15.0, 15.0).round());
        let [climb_m_s, turn_deg_s] = [3.0, 30.0].map(|most| stream.between(-most, most).round());
        let (wanted, mut game) =
            (Assist { pitch_deg, roll_deg, climb_m_s, turn_deg_s }, aloft(300.0));
        hold(&mut game, wanted, 30);
        let seen = game.observe(0);
        assert_eq!(seen.helm.wanted, Some(wanted));
        assert_near(seen.pitch_deg, pitch_deg, 0.5);
        assert_near(seen.roll_deg, roll_deg, 0.5);
        assert_near(seen.climb_m_s, climb_m_s, 0.2);
        assert_near(seen.turn_deg_s, turn_deg_s, 1.0);
    }
}

#[test]
fn a_craft_that_nobody_flies_stays_as_it_is() {
    let mut game = calm(&PLAIN);
    let before = game.snapshot().craft;
    (0..3000).for_each(|_| assert_eq!(game.step(&[]), []));
    assert_eq!(game.snapshot().craft, before);
}

#[test]
fn the_failsafe_brings_a_craft_from_fast_flight_in_the_mountains_to_a_pad_and_earns_nothing() {
    let settings = Settings { teams: 12, wind_m_s: 8.0, ..Settings::default() };
    let (mut game, mut stream) =
        (Game::new(MOUNTAINS.clone(), settings).unwrap(), Stream::new(1, 0, "failsafe"));
    for craft in 0..36 {
        let [x_m, y_m] = [craft % 6, craft / 6].map(|step| 1500.0 + 2500.0 * step as f64);
        let (heading_deg, speed_m_s) = (stream.between(0.0, 360.0), stream.between(0.0, 65.0));
        let (sin, cos) = sin_cos_degrees(heading_deg);
        let top_m =
            MOUNTAINS.ground().highest_m([x_m - 150.0, y_m - 150.0], [x_m + 150.0, y_m + 150.0]);
        let position_m = [x_m, y_m, top_m.clamp(0.0, 9e3) + 50.0];
        let (velocity_m_s, roll_deg) =
            ([sin * speed_m_s, cos * speed_m_s, 0.0], stream.between(-45.0, 45.0));
        game.place(
            craft,
            &Placement { velocity_m_s, heading_deg, roll_deg, ..Placement::at(position_m) },
        );
    }
    (0..4500).for_each(|_| assert_eq!(crashes(game.step(&[])), []));
    for seen in (0..36).map(|craft| game.observe(craft)) {
        assert_eq!((seen.status, seen.pad.is_some(), seen.score), (Status::Landed, true, 0));
    }
}

#[test]
fn no_thrashing_of_the_controls_makes_a_state_that_is_not_finite() {
    let (mut game, mut stream) = (calm(&MOUNTAINS), Stream::new(2, 0, "thrashing"));
    for _ in 0..40 {
        game.place(0, &Placement::at([8000.0, 8000.0, 4000.0]));
        for _ in 0..10 {
            let [collective, pitch, roll, pedal] = [(); 4].map(|()| stream.between(-2.0, 2.0));
            let command =
                Command::controls(game.tick(), Controls { collective, pitch, roll, pedal });
            (0..20).for_each(|_| assert_eq!(send(&mut game, &[command]), []));
        }
    }
}
