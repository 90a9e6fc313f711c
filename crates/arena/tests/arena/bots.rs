//! The bots, in short matches. `cargo xtask accept arena` plays long ones.

use std::sync::Arc;

use downrange_arena::bots::{Contest, Gains, Style, Team, course_s};
use downrange_arena::map::BlindZone;
use downrange_arena::messages::{Command, Standing};
use downrange_arena::{Game, Map, MapFile, Placement, Settings};

use crate::rig::{MOUNTAINS, PLAIN, calm, crashes};

fn tuned(style: Style) -> impl Fn(usize) -> (Style, Gains) {
    move |_| (style, Gains::tuned(style))
}

fn play(contest: &mut Contest, minutes: u64) -> Vec<Standing> {
    (0..minutes * 600).for_each(|_| assert_eq!(crashes(contest.step()), []));
    contest.game().standings().to_vec()
}

#[test]
fn both_bots_pass_the_missions_refuel_and_deliver_and_the_stock_one_earns_more() {
    let styles = [Style::Stock, Style::Simple];
    let settings = Settings { teams: 2, ..Settings::default() };
    let mut contest =
        Contest::new(MOUNTAINS.clone(), settings, |team| tuned(styles[team])(team)).unwrap();
    // Longer than a tank lasts.
    let teams = play(&mut contest, 40);
    assert!(teams.iter().all(|team| team.missions == 18 && team.deliveries >= 18), "{teams:?}");
    assert!(teams[0].score > teams[1].score && teams[0].failures == 0, "{teams:?}");
}

#[test]
fn the_stock_bot_copes_with_a_gale_a_blind_zone_and_a_slow_network() {
    let file = MapFile { blind_zone: Some(BlindZone::USUAL), ..MapFile::seeded(1) };
    let map = Arc::new(Map::on_ground(&file, MOUNTAINS.ground().clone()).unwrap());
    let settings = Settings { teams: 1, wind_m_s: 10.0, missions: false, ..Settings::default() };
    let mut game = Game::new(map, settings).unwrap();
    let BlindZone { x_m, y_m, radius_m } = BlindZone::USUAL;
    game.place(0, &Placement::at([x_m - radius_m + 300.0, y_m, 1500.0]));
    let mut contest = Contest::resume(game, tuned(Style::Stock)).late_by(2);
    assert!(play(&mut contest, 12)[0].deliveries >= 6);
    assert!(contest.game().observe(0).position_m.is_some());
}

#[test]
fn new_bots_take_over_in_mid_flight() {
    let mut game = calm(&MOUNTAINS);
    for _ in 0..12 {
        let mut contest = Contest::resume(game, tuned(Style::Stock));
        play(&mut contest, 1);
        game = contest.game().clone();
    }
    assert!(game.standings()[0].deliveries >= 6);
}

#[test]
fn a_team_asks_for_a_different_job_for_each_craft() {
    let (mut game, mut team) = (calm(&PLAIN), Team::new(Style::Stock, Gains::tuned(Style::Stock)));
    let (mut seen, mut asked) = (game.observe(0), Vec::new());
    while seen.offers.is_empty() {
        game.step(&[]);
        seen = game.observe(0);
    }
    // All three are told the same, as if they stood on one pad.
    for craft in 0..3 {
        team.join(&game.welcome(craft));
        asked.extend(
            team.answer(craft, &seen)
                .into_iter()
                .filter(|command| matches!(command, Command::Take { .. })),
        );
    }
    assert!(
        asked.len() == 3 && asked[0] != asked[1] && asked[1] != asked[2] && asked[0] != asked[2]
    );
}

#[test]
fn the_tuning_course_is_repeatable_and_tells_good_gains_from_poor() {
    let good = Gains::tuned(Style::Stock);
    let time_s = |gains: &Gains| course_s(&MOUNTAINS, 1, Style::Stock, gains);
    assert_eq!(time_s(&good), time_s(&good));
    assert!(time_s(&good.read("cruise_m_s = 30").unwrap()) > 1.2 * time_s(&good));
}

#[test]
fn gains_read_back_and_faulty_ones_are_refused_by_name() {
    let (stock, simple) = (Gains::tuned(Style::Stock), Gains::tuned(Style::Simple));
    assert_eq!(simple.read(&stock.write()).unwrap(), stock);
    assert!(stock.read("pich_p = 0.1").unwrap_err().message.contains("pitch_p"));
    assert!(stock.read("pitch_p = 9").unwrap_err().message.contains("from 0.02 to 0.2"));
    assert!(stock.read(&stock.write()[..120]).is_err());
}
