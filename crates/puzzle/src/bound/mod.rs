//! The most fuel that any landing can leave, by branch and bound over convex problems.
//!
//! Each branch is a number of turns, a pad, and some sides of obstacles that the lander keeps to at
//! given times. Every real landing with fuel left is a solution of some open branch, so the least
//! that any of them uses is a bound at every stage.

mod obstacles;
mod relaxation;

use downrange_math::Real;
use serde::Serialize;

use self::obstacles::Obstacles;
use self::relaxation::{Branch, ROUNDING};
use crate::standalone::rules::{GRAVITY, MAX_POWER, MAX_V_SPEED};
use crate::standalone::surface::Point;
use crate::{Command, Lander, Level};

/// The work that a bound may take, as the sum of its problems' turns times their long rows: a second
/// or two.
const MAX_WORK: usize = 400_000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Bound {
    /// No landing leaves more, under either reading of the rules.
    pub fuel: i32,
    /// The same before it is rounded down. It is `None` if no landing leaves any.
    pub relaxed_fuel: Option<f64>,
    /// Of the easier problem's best flight.
    pub turns: Option<u32>,
}

struct Open {
    branch: Branch,
    /// No flight of the branch uses less.
    used: f64,
    /// Its best flight, once that has been sought. It is empty if the solver failed.
    path: Option<Vec<Point>>,
}

pub fn bound(level: &Level) -> Bound {
    let (start, obstacles) = (level.start(), Obstacles::of(level.surface()));
    let tank = f64::from(start.fuel);
    // Gravity has to be paid for, but for the speed that may be left.
    let holding_up =
        |turns| (GRAVITY * f64::from(turns) - start.v_speed - MAX_V_SPEED - ROUNDING).at_least(0.0);
    let unsought = |branch, used| Open { branch, used, path: None };
    let mut open = Vec::new();
    let floor =
        level.surface().points().iter().map(|point| point[1]).fold(f64::INFINITY, Real::at_most);
    // No flight is ever higher than this one, so none outlasts its fall through the lowest ground.
    let mut highest = start;
    for turns in (1..).take_while(|&turns| holding_up(turns) < tank) {
        if highest.y < floor - ROUNDING {
            break;
        }
        highest = Lander { fuel: 1, ..highest }.after(Command { angle: 0, power: MAX_POWER });
        let branches =
            level.surface().flats().into_iter().map(|pad| Branch { turns, pad, keeps: Vec::new() });
        open.extend(branches.map(|branch| unsought(branch, holding_up(turns))));
    }
    let mut work = 0;
    while let Some(least) = (0..open.len()).min_by(|&a, &b| open[a].used.total_cmp(&open[b].used)) {
        let Open { branch, used, path } = open.swap_remove(least);
        if used >= tank {
            break;
        }
        let sides = path.as_ref().map(|path| obstacles.ways_round(path));
        if work > MAX_WORK || sides.as_ref().is_some_and(Vec::is_empty) {
            let left = tank - used;
            return Bound {
                fuel: left.floor() as i32,
                relaxed_fuel: Some(left),
                turns: Some(branch.turns),
            };
        } else if let Some(sides) = sides {
            open.extend(sides.into_iter().map(|side| unsought(branch.keeping(side), used)));
        } else {
            work += branch.turns as usize * (8 + branch.keeps.len());
            let (least, path) = branch.solve(&start);
            open.push(Open { branch, used: least.at_least(used), path: Some(path) });
        }
    }
    Bound { fuel: 0, relaxed_fuel: None, turns: None }
}
