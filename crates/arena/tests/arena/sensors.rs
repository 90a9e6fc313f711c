//! What a helicopter is told.

use std::collections::BTreeSet;

use downrange_arena::messages::{Observation, Snapshot, Welcome};
use downrange_arena::{Game, Placement, Settings};
use downrange_math::Stream;

use crate::rig::{MOUNTAINS, PLAIN, aloft, calm, climb, hold};

/// The sectors of the next `ticks`, by their numbers east and north.
fn swept(game: &mut Game, ticks: usize) -> Vec<[i32; 2]> {
    let sectors = (0..ticks).map(|_| {
        let sector = game.observe(0).terrain.unwrap();
        hold(game, climb(0.0), 1);
        [sector.x_m, sector.y_m].map(|at_m| at_m as i32 / 400)
    });
    sectors.collect()
}

#[test]
fn the_terrain_radar_spirals_out_over_every_sector_once_and_skips_those_off_the_map() {
    let mut game = calm(&PLAIN);
    game.place(0, &Placement::at([8200.0, 8200.0, 100.0]));
    let sectors = swept(&mut game, 170);
    let rings: Vec<_> = sectors.iter().map(|[x, y]| (x - 20).abs().max((y - 20).abs())).collect();
    assert!(rings[..169].is_sorted() && rings[168] == 6 && rings[169] == 0);
    assert_eq!(sectors.iter().collect::<BTreeSet<_>>().len(), 169);

    game.place(0, &Placement::at([15_900.0, 100.0, 100.0]));
    assert_eq!(swept(&mut game, 49).iter().collect::<BTreeSet<_>>().len(), 49);
}

#[test]
fn nothing_in_a_cell_is_higher_than_the_terrain_radar_says() {
    let (mut game, mut stream) = (calm(&MOUNTAINS), Stream::new(1, 0, "cells"));
    let objects = MOUNTAINS.objects().iter().map(|object| [object.x_m, object.y_m, object.top_m()]);
    let pads = MOUNTAINS.pads().iter().map(|pad| [pad.x_m + 14.9, pad.y_m - 14.9, pad.z_m]);
    let ground = (0..5000).map(|_| [(); 2].map(|()| stream.between(0.0, 16e3)));
    let ground = ground.map(|[x_m, y_m]| [x_m, y_m, MOUNTAINS.surface_m(x_m, y_m)]);
    for [x_m, y_m, z_m] in objects.chain(pads).chain(ground) {
        game.place(0, &Placement::at([x_m, y_m, 2000.0]));
        let sector = game.observe(0).terrain.unwrap();
        let [column, row] =
            [x_m as u32 - sector.x_m, y_m as u32 - sector.y_m].map(|m| m / sector.cell_m);
        let top_m = f64::from(sector.top_m[row as usize][column as usize]);
        assert!(top_m >= z_m && top_m < z_m + 220.0, "{top_m} over {z_m}");
    }
}

#[test]
fn the_radar_shows_the_eight_nearest_craft_within_a_kilometre() {
    let mut game = Game::new(PLAIN.clone(), Settings { teams: 4, ..Settings::default() }).unwrap();
    let mut seen = |spacing_m: f64| {
        (0..12)
            .for_each(|n| game.place(n, &Placement::at([8e3 + n as f64 * spacing_m, 8e3, 100.0])));
        game.observe(11).radar.iter().map(|blip| blip.craft).collect::<Vec<_>>()
    };
    assert_eq!(seen(50.0), [10, 9, 8, 7, 6, 5, 4, 3]);
    assert_eq!(seen(499.0), [10, 9]);
    assert_eq!(seen(501.0), [10]);
}

#[test]
fn the_blind_zone_gives_away_no_position() {
    let mut game = calm(&PLAIN);
    game.place(0, &Placement::at([13_000.0, 12_010.0, 100.0]));
    game.place(1, &Placement::at([13_000.0, 11_950.0, 100.0]));
    let mut offers = 0;
    for _ in 0..10 {
        hold(&mut game, climb(0.0), 1);
        let (inside, outside) = (serde_json::to_value(game.observe(0)).unwrap(), game.observe(1));
        for key in ["position_m", "velocity_m_s", "radar", "terrain", "offers"] {
            assert_eq!(inside.get(key), None, "{key}");
        }
        assert!(outside.position_m.is_some() && outside.radar.is_empty());
        offers += outside.offers.len();
    }
    assert_eq!(offers, 24);
    assert_eq!(
        game.welcome(0).lights.iter().map(|light| light.colour).collect::<Vec<_>>(),
        [[255, 0, 0]]
    );
}

#[test]
fn messages_read_back_as_they_were_and_an_observation_is_short() {
    let mut game = aloft(1.0);
    for _ in 0..150 {
        hold(&mut game, climb(-9.0), 1);
        let seen = game.observe(0);
        let text = serde_json::to_string(&seen).unwrap();
        assert_eq!(serde_json::from_str::<Observation>(&text).unwrap(), seen);
        assert!(text.len() < 1100 + 80 * seen.offers.len() && !text.contains("-0.0,"), "{text}");
    }
    let text = serde_json::to_string(&(game.welcome(1), game.snapshot())).unwrap();
    assert_eq!(
        serde_json::from_str::<(Welcome, Snapshot)>(&text).unwrap(),
        (game.welcome(1), game.snapshot())
    );
}
