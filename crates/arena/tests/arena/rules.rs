//! Jobs, fuel, fines and missions.

use downrange_arena::messages::{
    Assist, Command, CrashCause, Happening, Job, MissionKind, Refusal, Status,
};
use downrange_arena::{Game, Input, Placement, Settings};
use downrange_input::read_document;

use crate::rig::{MOUNTAINS, PLAIN, assert_near, calm, cause, climb, hold, land_on, send};

fn take_first(game: &mut Game) -> Job {
    let job = *game.offers().next().unwrap();
    assert_eq!(send(game, &[Command::Take { job: job.id }]), [Happening::Took { job: job.id }]);
    job
}

#[test]
fn cargo_weighs_on_the_craft_from_loading_until_it_is_paid_for() {
    let mut game = calm(&PLAIN);
    game.place(0, &Placement::at([8000.0, 8000.0, 100.0]));
    let Job { id, from, to, pay, cargo_kg, .. } = take_first(&mut game);
    let cargo_aboard_kg = |game: &Game| game.observe(0).mass_kg - game.observe(0).fuel_kg - 1440.0;
    land_on(&mut game, to, 60.0);
    assert_eq!(hold(&mut game, climb(0.0), 40), []);

    land_on(&mut game, from, 60.0);
    assert_eq!(hold(&mut game, climb(0.0), 28), []);
    assert_eq!(hold(&mut game, climb(0.0), 1), [Happening::Loaded { job: id }]);
    assert_near(cargo_aboard_kg(&game), cargo_kg.into(), 0.1);

    land_on(&mut game, to, 60.0);
    assert_eq!(hold(&mut game, climb(0.0), 99), [Happening::Delivered { job: id, from, to, pay }]);
    assert_near(cargo_aboard_kg(&game), 0.0, 0.1);
    assert_eq!((game.observe(0).score, game.standings()[0].deliveries), (pay, 1));
}

#[test]
fn a_job_that_is_late_or_abandoned_costs_a_quarter_of_its_pay() {
    let mut game = calm(&PLAIN);
    let late = take_first(&mut game);
    while game.tick() < late.deadline_tick {
        game.step(&[]);
    }
    assert_eq!(send(&mut game, &[]), [Happening::Failed { job: late.id, fine: late.pay / 4 }]);
    let given_up = take_first(&mut game);
    send(&mut game, &[Command::Abandon {}]);
    assert_eq!(send(&mut game, &[Command::Abandon {}]), []);
    assert_eq!(game.observe(0).score, -(late.pay / 4) - given_up.pay / 4);
}

#[test]
fn a_job_goes_to_the_nearest_that_asks_and_refusals_say_why() {
    let job = *calm(&PLAIN).offers().next().unwrap();
    let near = (0..3).find(|&craft| calm(&PLAIN).observe(craft).pad == Some(job.from)).unwrap();
    let take = |craft, job| Input::of(craft, &[Command::Take { job }]).unwrap();
    for order in [[0, 1, 2], [2, 1, 0], [1, 2, 0]] {
        let mut game = calm(&PLAIN);
        game.step(&order.map(|craft| take(craft, job.id)));
        for craft in 0..3 {
            let refused = Happening::Refused { job: job.id, reason: Refusal::NotOnOffer };
            let expected = if craft == near { Happening::Took { job: job.id } } else { refused };
            assert_eq!(game.observe(craft).events[0].what, expected);
        }
        let again = game.step(&[take(near, 2), take(999, 3)]);
        assert_eq!(again[0].what, Happening::Refused { job: 2, reason: Refusal::AlreadyHasJob });
    }
}

#[test]
fn jobs_average_5_km_and_the_board_keeps_its_size() {
    let mut game = calm(&MOUNTAINS);
    let mut jobs = std::collections::BTreeMap::new();
    for _ in 0..60 {
        (0..600).for_each(|_| _ = game.step(&[]));
        assert_eq!(game.offers().count(), 120);
        assert!(
            game.offers().all(|job| job.from != job.to && job.deadline_tick > game.tick() + 1800)
        );
        jobs.extend(
            game.offers().map(|job| (job.id, [job.from, job.to].map(|pad| MOUNTAINS.pads()[pad]))),
        );
    }
    let total_m: f64 = jobs.values().map(|[from, to]| from.distance_m(to.x_m, to.y_m)).sum();
    assert_near(total_m / jobs.len() as f64, 5000.0, 200.0);
}

#[test]
fn only_pads_with_fuel_refuel_and_an_empty_tank_elsewhere_is_a_crash() {
    let mut game = calm(&PLAIN);
    for (pad, start_kg, end_kg) in [(0, 0.0, 30.3), (1, 5.0, 5.0), (0, 50.0, 60.0)] {
        assert_eq!(land_on(&mut game, pad, start_kg), []);
        hold(&mut game, climb(0.0), 100);
        assert_near(game.observe(0).fuel_kg, end_kg, 0.05);
    }
    assert_eq!(land_on(&mut game, 1, 0.0).iter().find_map(cause), Some(CrashCause::OutOfFuel));
}

#[test]
fn a_crash_costs_the_fine_and_the_job_and_ten_seconds() {
    let mut game = calm(&PLAIN);
    take_first(&mut game);
    game.place(0, &Placement { fuel_kg: 0.0, ..Placement::at([2100.0, 3000.0, 30.0]) });
    while game.view(0).status != Status::Crashed {
        game.step(&[]);
    }
    assert_eq!(hold(&mut game, climb(0.0), 99), []);
    assert_eq!(hold(&mut game, climb(0.0), 1), [Happening::Reset { pad: 2 }]);
    let seen = game.observe(0);
    assert_eq!((seen.pad, seen.job, seen.score, seen.fuel_kg), (Some(2), None, -500, 60.0));
}

#[test]
fn the_missions_are_passed_in_order_and_only_by_doing_them() {
    let settings = Settings { teams: 1, wind_m_s: 0.0, ..Settings::default() };
    let mut game = Game::new(PLAIN.clone(), settings).unwrap();
    let next = |game: &Game| game.observe(0).mission.unwrap();
    for (wanted, ticks, expected) in [
        (climb(2.0), 30, MissionKind::LiftOff),
        (climb(3.0), 90, MissionKind::Hover),
        (climb(0.0), 20, MissionKind::Hover),
        (climb(0.0), 50, MissionKind::Turn),
        (Assist { turn_deg_s: 40.0, ..climb(0.0) }, 120, MissionKind::Turn),
        (climb(0.0), 30, MissionKind::FlyTo),
    ] {
        hold(&mut game, wanted, ticks);
        assert_eq!(next(&game).name, expected);
    }
    let [x_m, y_m, z_m] = next(&game).point_m.unwrap();
    for (below_m, expected) in [(26.0, MissionKind::FlyTo), (24.0, MissionKind::Land)] {
        game.place(0, &Placement::at([x_m, y_m, z_m - below_m]));
        hold(&mut game, climb(0.0), 1);
        assert_eq!(next(&game).name, expected);
    }
    let pad = next(&game).pad.unwrap();
    assert_eq!(land_on(&mut game, (pad + 1) % 3, 60.0), []);
    land_on(&mut game, pad, 60.0);
    let job = take_first(&mut game);
    for pad in [job.from, job.to] {
        assert_eq!(next(&game).name, MissionKind::Deliver);
        land_on(&mut game, pad, 60.0);
        hold(&mut game, climb(0.0), 30);
    }
    assert_eq!((game.observe(0).mission, game.observe(0).score), (None, 300 + job.pay));
}

#[test]
fn settings_are_checked_and_refused_by_name() {
    let set = |text: &str| {
        let mut settings = Settings::default();
        settings
            .set(&read_document(text).unwrap()[0])
            .map(|()| settings)
            .map_err(|error| error.to_string())
    };
    assert_eq!(set("wind_m_s = 7").unwrap().wind_m_s, 7.0);
    assert!(set("teams = 2.5").unwrap_err().contains("whole number"));
    assert!(set("crash_fin = 1").unwrap_err().contains("crash_fine"));
    assert!(Game::new(PLAIN.clone(), Settings { teams: 0, ..Settings::default() }).is_err());
    assert!(
        Game::new(PLAIN.clone(), Settings { wind_m_s: f64::NAN, ..Settings::default() }).is_err()
    );
}
