//! Small worlds to fly in.

use std::sync::{Arc, LazyLock};

use downrange_arena::flight::HALF_HEIGHT_M;
use downrange_arena::map::SIZE_M;
use downrange_arena::messages::{Assist, Command, CrashCause, Event, Happening, Status};
use downrange_arena::{Game, Input, Map, MapFile, Placement, Settings};
use downrange_terrain::flat::Heightfield;

pub static MOUNTAINS: LazyLock<Arc<Map>> = LazyLock::new(|| Arc::new(Map::seeded(1)));
pub static PLAIN: LazyLock<Arc<Map>> = LazyLock::new(|| shaped(|_, _| PLAIN_M));
pub const PLAIN_M: f64 = 10.0;

/// Three pads, of which the first has fuel; a building and a tower; and a blind zone with a light.
pub const FIXTURE: &str = include_str!("../fixtures/map-1.json");

pub fn shaped(height_m: impl FnMut(f64, f64) -> f64) -> Arc<Map> {
    let ground = Heightfield::from_fn([161, 161], SIZE_M / 160.0, height_m).unwrap();
    Arc::new(Map::on_ground(&MapFile::read(FIXTURE.as_bytes()).unwrap(), Arc::new(ground)).unwrap())
}

/// One team, with no wind and no missions.
pub fn calm(map: &Arc<Map>) -> Game {
    let settings = Settings { teams: 1, wind_m_s: 0.0, missions: false, ..Settings::default() };
    Game::new(map.clone(), settings).unwrap()
}

/// Craft 0, over open ground on the plain.
pub fn aloft(height_m: f64) -> Game {
    let mut game = calm(&PLAIN);
    game.place(0, &Placement::at([8000.0, 8000.0, PLAIN_M + HALF_HEIGHT_M + height_m]));
    game
}

pub fn climb(climb_m_s: f64) -> Assist {
    Assist { climb_m_s, ..Assist::default() }
}

/// One tick, with these commands for craft 0.
pub fn send(game: &mut Game, commands: &[Command]) -> Vec<Happening> {
    game.step(&[Input::of(0, commands).unwrap()]).iter().map(|event| event.what).collect()
}

pub fn hold(game: &mut Game, wanted: Assist, ticks: u64) -> Vec<Happening> {
    (0..ticks).flat_map(|_| send(game, &[Command::assist(game.tick(), wanted)])).collect()
}

/// Sets craft 0 down on a pad, and stops at the tick that it is landed.
pub fn land_on(game: &mut Game, pad: usize, fuel_kg: f64) -> Vec<Happening> {
    let pad = game.map().pads()[pad];
    game.place(0, &Placement { fuel_kg, ..Placement::at([pad.x_m, pad.y_m, pad.z_m + 1.8]) });
    let mut happened = Vec::new();
    while game.view(0).status == Status::Flying {
        happened.extend(hold(game, climb(-1.0), 1));
    }
    happened
}

pub fn cause(what: &Happening) -> Option<CrashCause> {
    match *what {
        Happening::Crashed { cause, .. } => Some(cause),
        _ => None,
    }
}

pub fn crashes(events: &[Event]) -> Vec<(usize, CrashCause)> {
    events.iter().filter_map(|event| Some((event.craft, cause(&event.what)?))).collect()
}

#[track_caller]
pub fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!((value - expected).abs() <= tolerance, "{value} is not {expected} ± {tolerance}");
}
