//! A plain controller that flies slowly from place to place, and then straight down.

use downrange_math::{Real, atan2};

use crate::standalone::rules::GRAVITY;
use crate::standalone::surface::Point;
use crate::{Command, Game, Lander, Level, Reading};

/// The commands, up to the end of the game, whatever that is.
pub fn fly(level: &Level, way: &[Point]) -> Vec<Command> {
    let (mut game, mut way) = (Game::new(level, Reading::Strict), way);
    let pad_y = level.surface().flats()[0][0][1];
    let mut over_x = 0.0;
    while !game.is_over() {
        let lander = game.lander();
        let wanted = match way.split_first() {
            Some((&[x, y], rest)) => {
                // The first place is in the open sky, where any height will do.
                let at_height = y > 2500.0 || (y - lander.y).abs() < 100.0;
                if (x - lander.x).abs() < 200.0 && lander.h_speed.abs() < 18.0 && at_height {
                    way = rest;
                }
                over_x = x;
                [approach(x - lander.x, 0.8, 55.0), approach(y - lander.y, 0.15, 20.0)]
            }
            None => [approach(over_x - lander.x, 0.8, 15.0), -33.0],
        };
        let command = steer(&lander, wanted);
        let is_close = way.is_empty() && lander.y - pad_y < 110.0;
        game.play(if is_close { Command { angle: 0, ..command } } else { command });
    }
    game.commands().to_vec()
}

/// The speed from which an even slowing stops after `gap`.
fn approach(gap: f64, slowing: f64, fastest: f64) -> f64 {
    (2.0 * slowing * gap.abs()).sqrt().at_most(0.1 * gap.abs()).at_most(fastest).copysign(gap)
}

fn steer(lander: &Lander, [h_speed, v_speed]: [f64; 2]) -> Command {
    let up = (GRAVITY + 0.4 * (v_speed - lander.v_speed)).clamp(2.0, 4.0);
    // Full power carries the weight up to a lean of 22 degrees.
    let sinks =
        lander.v_speed < v_speed - 3.0 && lander.v_speed < 0.0 && lander.h_speed.abs() < 60.0;
    let most = if sinks { 1.0 } else { 1.55 };
    let right = (0.3 * (h_speed - lander.h_speed)).clamp(-most, most);
    let power = (right.squared() + up.squared()).sqrt().round().at_most(4.0);
    Command { angle: atan2(-right, up).to_degrees().round() as i32, power: power as i32 }
}
