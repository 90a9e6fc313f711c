//! Random surfaces, which may or may not turn out to be playable.

use crate::standalone::dice::Dice;
use crate::standalone::surface::Point;

const RIGHT: i32 = 6999;
/// The site's pads are at least this wide.
const PAD_WIDTH: i32 = 1000;

pub struct Sketch {
    pub points: Vec<[i32; 2]>,
    /// The places to pass, from the open sky to straight above the pad's middle.
    pub way: Vec<Point>,
}

/// From `low` to `high` in tens, as a person would draw them.
fn tens(dice: &mut Dice, low: i32, high: i32) -> i32 {
    low + 10 * dice.below(((high - low).max(0) / 10 + 1) as usize) as i32
}

/// Jagged ground from just beyond `from` to `to_x`, either way, and no higher than `top`.
fn hills(dice: &mut Dice, from: [i32; 2], to_x: i32, top: i32) -> Vec<[i32; 2]> {
    let (mut points, [mut x, mut y]) = (Vec::new(), from);
    let (stride, roughness) = (tens(dice, 400, 1200), tens(dice, 400, 1500));
    while x != to_x {
        let step = tens(dice, 150, stride);
        x = if (to_x - x).abs() < step + 150 { to_x } else { x + step * (to_x - x).signum() };
        y = tens(dice, (y - roughness).clamp(100, top - 300), (y + roughness).min(top));
        points.push([x, y]);
    }
    points
}

/// Joins hills on to both ends of `middle`.
fn across_the_map(dice: &mut Dice, middle: &[[i32; 2]], top: i32) -> Vec<[i32; 2]> {
    let mut points = hills(dice, middle[0], 0, top);
    points.reverse();
    points.extend(middle);
    points.extend(hills(dice, middle[middle.len() - 1], RIGHT, top));
    points
}

/// A pad under the open sky, in a valley or on high ground.
pub fn open(dice: &mut Dice) -> Sketch {
    let width = tens(dice, PAD_WIDTH, 1500);
    let highest = if dice.below(4) == 0 { 2100 } else { 700 };
    let (left, y) = (tens(dice, 200, 6800 - width), tens(dice, 100, highest));
    let top = tens(dice, 1400, 2500);
    let points = across_the_map(dice, &[[left, y], [left + width, y]], top);
    Sketch { points, way: vec![[f64::from(left + width / 2), 2750.0]] }
}

/// A pad under a roof that reaches out from the left, with its mouth on the right.
pub fn cave(dice: &mut Dice) -> Sketch {
    let (left, y) = (tens(dice, 900, 3800), tens(dice, 100, 400));
    let (right, ceiling) = (left + PAD_WIDTH, y + tens(dice, 800, 1500));
    let tip = right + tens(dice, -100, 900);
    let (lip, roof) = (ceiling + tens(dice, -150, 100), ceiling + tens(dice, 250, 500));
    let back = left - tens(dice, 50, 300);
    let floor = [tip + tens(dice, 300, 600), tens(dice, y + 50, lip - 500)];
    let rim = [floor[0] + tens(dice, 400, 800), floor[1] + tens(dice, 200, 900)];
    let middle = [
        [back - tens(dice, 150, 400), roof - tens(dice, 10, 400)],
        [(back + tip) / 2, roof],
        [tip - tens(dice, 0, 200), roof - tens(dice, 20, 150)],
        [tip, lip],
        [(back + tip) / 2 + tens(dice, -200, 200), ceiling + tens(dice, 10, 80)],
        [back + tens(dice, 0, 200), ceiling - tens(dice, 10, 200)],
        [back, (y + ceiling) / 2],
        [left, y],
        [right, y],
        floor,
        [rim[0].min(RIGHT - 200), rim[1]],
    ];
    let (outside, inside) = (f64::from(tip + 300), f64::from(lip + floor[1]) / 2.0 + 50.0);
    let way = vec![[outside, 2750.0], [outside, inside], [f64::from(left + 600), inside]];
    Sketch { points: across_the_map(dice, &middle, 2000), way }
}

impl Sketch {
    /// High up anywhere, and often fast and on its side.
    pub fn start(&self, dice: &mut Dice, fuel: i32) -> [i32; 7] {
        let h_speed = if dice.below(4) == 0 { 0 } else { tens(dice, -100, 100) };
        let angle = [0, 45, 90][dice.below(3)] * -h_speed.signum();
        [tens(dice, 300, 6700), tens(dice, 2400, 2850), h_speed, 0, fuel, angle, 0]
    }
}
