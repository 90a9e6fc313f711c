//! Touching down, and crashing.

use downrange_arena::flight::HALF_HEIGHT_M;
use downrange_arena::messages::{Command, CrashCause, Happening, Status};
use downrange_arena::{Checkpoint, Game, Input, Placement, Settings};
use downrange_math::{Stream, sin_cos_degrees};

use crate::rig::{
    MOUNTAINS, PLAIN, PLAIN_M, aloft, assert_near, calm, cause, climb, crashes, hold, shaped,
};

fn fate(game: &mut Game, placement: Placement, climb_m_s: f64) -> Option<CrashCause> {
    game.place(0, &placement);
    hold(game, climb(climb_m_s), 40).iter().find_map(cause)
}

fn moving(position_m: [f64; 3], velocity_m_s: [f64; 3]) -> Placement {
    Placement { velocity_m_s, ..Placement::at(position_m) }
}

/// A tick in which every craft hovers.
fn hover_all(game: &mut Game) -> Vec<(usize, CrashCause)> {
    let hover = [Command::assist(game.tick(), climb(0.0))];
    crashes(game.step(&[0, 1, 2].map(|craft| Input::of(craft, &hover).unwrap())))
}

#[test]
fn a_touchdown_just_under_the_limit_lands_and_one_just_over_crashes() {
    let mut game = aloft(10.0);
    assert_eq!(hold(&mut game, climb(-2.9), 70), []);
    assert_eq!((game.observe(0).status, game.observe(0).pad), (Status::Landed, None));
    assert_near(game.view(0).position_m[2], PLAIN_M + HALF_HEIGHT_M, 0.03);

    let happened = hold(&mut aloft(10.0), climb(-3.1), 70);
    let [Happening::Crashed { cause, speed_m_s: Some(speed_m_s), limit_m_s, .. }] = happened[..]
    else {
        panic!("{happened:?}")
    };
    assert_eq!((cause, limit_m_s), (CrashCause::HitGround, Some(3.0)));
    assert_near(speed_m_s, 3.1, 0.05);
}

#[test]
fn a_running_landing_slides_to_a_stop_unless_it_is_too_fast() {
    // Across the edges of the ground's triangles, which must not trip it.
    let run = |speed_m_s| moving([8000.0, 7992.0, PLAIN_M + 2.0], [0.0, speed_m_s, -1.0]);
    let mut game = calm(&PLAIN);
    assert_eq!(fate(&mut game, run(7.5), -1.0), None);
    assert_eq!(game.view(0).status, Status::Landed);
    assert_eq!(fate(&mut game, run(8.5), -1.0), Some(CrashCause::HitGround));
}

#[test]
fn it_stands_on_a_gentle_slope_and_strikes_its_rotor_on_a_steep_one() {
    for (slope, expected) in [(0.15, None), (1.2, Some(CrashCause::RotorStrike))] {
        let mut game = calm(&shaped(|x_m, _| (x_m - 7000.0).clamp(1.0, 2000.0) * slope));
        let above = Placement::at([8050.0, 8020.0, 1050.0 * slope + 2.5 + 3.0 * slope]);
        assert_eq!(fate(&mut game, above, -1.0), expected);
        assert_eq!(game.view(0).status == Status::Landed, expected.is_none());
    }
}

#[test]
fn objects_are_solid_where_the_map_says_and_nowhere_else() {
    let mut game = calm(&PLAIN);
    let (sin, cos) = sin_cos_degrees(30.0);
    let onto_roof = |east_m: f64| Placement::at([5000.0 + east_m, 5000.0 + 80.0 * cos, 53.0]);
    assert_eq!(fate(&mut game, onto_roof(80.0 * sin), -1.0), None);
    assert_near(game.view(0).position_m[2], 50.0 + HALF_HEIGHT_M, 0.03);
    assert_eq!(fate(&mut game, onto_roof(-80.0 * sin), -1.0), None);
    assert_eq!(game.view(0).status, Status::Flying);

    let past_tower = |aside_m: f64| moving([6000.0 + aside_m, 4950.0, 80.0], [0.0, 70.0, 0.0]);
    assert_eq!(fate(&mut game, past_tower(8.4), 0.0), None);
    assert_eq!(fate(&mut game, past_tower(7.5), 0.0), Some(CrashCause::HitObject));
    assert_eq!(fate(&mut game, past_tower(0.0), 0.0), Some(CrashCause::HitObject));
}

#[test]
fn water_and_the_edge_of_the_map_are_crashes() {
    let mut game = calm(&shaped(|x_m, _| if x_m > 7000.0 { -30.0 } else { 5.0 }));
    assert_eq!(fate(&mut game, Placement::at([9e3, 9e3, 3.0]), -1.0), Some(CrashCause::Water));
    let outwards = moving([20.0, 9e3, 300.0], [-20.0, 0.0, 0.0]);
    assert_eq!(fate(&mut game, outwards, 0.0), Some(CrashCause::LeftMap));
}

fn head_on(place_m: [f64; 3], apart_m: f64, speed_m_s: f64) -> Game {
    let (mut game, [x_m, y_m, z_m]) = (calm(&PLAIN), place_m);
    game.place(0, &moving([x_m, y_m - apart_m / 2.0, z_m], [0.0, speed_m_s, 0.0]));
    game.place(1, &moving([x_m, y_m + apart_m / 2.0, z_m], [0.0, -speed_m_s / 2.0, 0.0]));
    game
}

#[test]
fn craft_that_meet_fast_both_crash_at_any_speed_but_pass_through_each_other_over_a_pad() {
    for speed_m_s in (10..100).step_by(7).map(f64::from) {
        let mut game = head_on([8000.0, 8000.0, 100.0], 40.0, speed_m_s);
        let happened: Vec<_> = (0..30).flat_map(|_| hover_all(&mut game)).collect();
        assert_eq!(happened, [(0, CrashCause::HitCraft), (1, CrashCause::HitCraft)]);
    }
    let mut game = head_on([2000.0, 2000.0, 100.0], 40.0, 20.0);
    assert_eq!((0..30).flat_map(|_| hover_all(&mut game)).count(), 0);
    assert!(game.view(0).position_m[1] > game.view(1).position_m[1]);
}

#[test]
fn a_nudge_harms_neither_craft_and_keeps_their_momentum() {
    let mut game = head_on([8000.0, 8000.0, 100.0], 15.0, 1.2);
    assert_eq!((0..30).flat_map(|_| hover_all(&mut game)).count(), 0);
    for craft in [0, 1] {
        assert_near(game.view(craft).velocity_m_s[1], (1.2 - 0.6) / 2.0, 0.04);
    }
}

#[test]
fn craft_that_leave_one_pad_together_do_not_collide() {
    let mut game = calm(&PLAIN);
    for craft in [0, 1] {
        game.place(craft, &moving([2000.0, 2000.0, 100.0], [0.0, 30.0, 0.0]));
    }
    assert_eq!((0..60).flat_map(|_| hover_all(&mut game)).count(), 0);
    assert!(game.view(0).position_m[1] > 2120.0);
}

#[test]
fn a_state_that_is_not_finite_is_a_crash_that_harms_nobody_else() {
    for bad in [f64::NAN, f64::INFINITY, -1e300] {
        let start = Placement::at([8000.0, 8013.0, 100.0]);
        for placement in [
            Placement { position_m: [8000.0, bad, 100.0], ..start },
            Placement { velocity_m_s: [0.0, 0.0, bad], ..start },
            Placement { roll_deg: bad * 1e300, ..start },
        ] {
            let (mut game, mut undisturbed) = (aloft(88.0), aloft(88.0));
            game.place(1, &placement);
            assert_eq!(crashes(game.events()), [(1, CrashCause::NonFinite)]);
            for _ in 0..101 {
                hold(&mut game, climb(1.0), 1);
                hold(&mut undisturbed, climb(1.0), 1);
            }
            assert_eq!(game.view(0), undisturbed.view(0));
            assert_eq!((game.view(1).status, game.standings()[0].score), (Status::Landed, -500));
        }
    }
}

#[test]
fn a_thousand_craft_dropped_on_the_steepest_cliffs_leave_every_state_finite() {
    let (ground, mut stream) = (MOUNTAINS.ground(), Stream::new(1, 0, "cliffs"));
    let mut places: Vec<_> =
        (0..200_000).map(|_| [(); 2].map(|()| stream.between(50.0, 15_950.0))).collect();
    places.sort_by_cached_key(|&[x_m, y_m]| ground.normal(x_m, y_m).z.to_bits());
    let settings = Settings { teams: 334, ..Settings::default() };
    let mut game = Game::new(MOUNTAINS.clone(), settings).unwrap();
    for (craft, &[x_m, y_m]) in places[..1002].iter().enumerate() {
        assert!(ground.normal(x_m, y_m).z < 0.71, "steeper than 45 degrees");
        // Some start inside the rock, and some inside each other.
        let position_m = [x_m, y_m, ground.height_m(x_m, y_m) + stream.between(-2.0, 30.0)];
        let velocity_m_s = [(); 3].map(|()| stream.between(-10.0, 10.0));
        let [pitch_deg, roll_deg, heading_deg] = [(); 3].map(|()| stream.between(-180.0, 180.0));
        game.place(
            craft,
            &Placement { position_m, velocity_m_s, pitch_deg, roll_deg, heading_deg, fuel_kg: 0.0 },
        );
    }
    let mut crashed = Vec::new();
    for tick in 0..200 {
        crashed.extend(crashes(game.step(&[])));
        if tick % 20 == 0 {
            // JSON writes a number that is not finite as null, which does not read back.
            assert_eq!(Checkpoint::read(&game.checkpoint().write()).unwrap(), game.checkpoint());
            assert!((0..1002).all(|craft| {
                !serde_json::to_string(&game.observe(craft)).unwrap().contains("null")
            }));
        }
    }
    assert_eq!(crashed.len(), 1002);
    assert!(crashed.iter().all(|&(_, cause)| cause != CrashCause::NonFinite));
    assert!((0..1002).all(|craft| game.observe(craft).pad.is_some()));
}
