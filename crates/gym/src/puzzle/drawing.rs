//! The whole level, under the readings.

use downrange_math::sin_cos_degrees;
use downrange_puzzle::standalone::rules::MAX_POWER;
use downrange_puzzle::standalone::surface::WIDTH;

use super::Round;
use crate::Picture;
use crate::picture::{DUST, GOOD, Lander, MARS, Point, length};
use crate::task::Play;

const BOTTOM_ROW: f64 = Picture::HEIGHT as f64;

fn pixel([x, y]: Point) -> Point {
    let pixels_per_m = Picture::WIDTH as f64 / (WIDTH - 1.0);
    [x * pixels_per_m, BOTTOM_ROW - 8.0 - y * pixels_per_m]
}

pub fn draw(round: &Round, score: f64) -> Picture {
    let ([x, y, h_speed, v_speed, fuel, angle, power], [soil, crust]) = (round.shown(), MARS);
    let level = &round.ground.level;
    let mut picture = Picture::sky(DUST);
    let skyline: Vec<Point> = level.surface().points().iter().copied().map(pixel).collect();
    let floor = [[Picture::WIDTH as f64, BOTTOM_ROW], [0.0, BOTTOM_ROW]];
    picture.polygon(&[&skyline[..], &floor].concat(), soil, 1.0);
    picture.path(&skyline, 2.0, crust, 1.0);
    for flat in level.surface().flats() {
        picture.path(&flat.map(pixel), 3.0, GOOD, 1.0);
    }
    picture.trail(round.game.states().iter().map(|at| pixel([at[0], at[1]].map(f64::from))));

    let power = power / f64::from(MAX_POWER);
    let rows = [
        ("TURN", round.game.commands().len().to_string()),
        ("TO PAD", length(round.way.1)),
        ("H SPEED", format!("{h_speed} m/s")),
        ("V SPEED", format!("{v_speed} m/s")),
        ("SCORE", format!("{score:.1}")),
    ];
    picture.panel(&rows, &[("FUEL", fuel / f64::from(level.start().fuel)), ("POWER", power)]);
    let (sin, cos) = sin_cos_degrees(angle);
    let flame = if round.ending().is_none() { power } else { 0.0 };
    picture.lander(&Lander { feet: pixel([x, y]), axis: [-sin, cos], flame, parachute: false });
    picture.verdict(round);
    picture
}
