//! A whole flight as genes, and its score.

use super::gene::{Gene, commands, controls, following, step};
use crate::standalone::course::{Arrival, CELL, COLUMNS, Course, ROWS};
use crate::standalone::lanes::Lanes;
use crate::standalone::rules::{Command, Lander, MAX_TURN};

/// A flight that is still in the air by then is judged where it is.
const MAX_TURNS: usize = 500;

// What a fault costs, in litres. Each is more than the fuel that the fault can save.
const PER_METRE: f64 = 1.0;
const PER_SPEED: f64 = 8.0;
const PER_DEGREE: f64 = 1.0;
/// Speed and tilt cost half as much this far from the pad, or a gentle crash outside a cave would
/// beat every hasty try at its mouth.
const HALF_PRICE_M: f64 = 1000.0;

/// The fuel left, less a price on each thing that keeps the flight from being a landing. Each price
/// falls to nothing as its fault does, so there is no step between a crash and a landing.
pub fn score(course: &Course, Arrival { lander, distance, .. }: &Arrival) -> f64 {
    let [h_limit, v_limit] = course.speed_limits();
    let speeding = (lander.h_speed.abs() - h_limit).at_least(0.0)
        + (lander.v_speed.abs() - v_limit).at_least(0.0);
    // The repair of the last gene takes off one turn's worth.
    let tilt = (lander.angle.abs() - MAX_TURN).max(0);
    let roughness = PER_SPEED * speeding + PER_DEGREE * f64::from(tilt);
    f64::from(lander.fuel) - PER_METRE * distance - roughness / (1.0 + distance / HALF_PRICE_M)
}

#[derive(Clone, Debug, PartialEq)]
pub struct Chromosome {
    /// One for each turn, up to the one that ends the flight.
    pub genes: Vec<Gene>,
    pub arrival: Arrival,
    pub score: f64,
    /// Whether the last gene was changed to stand the lander upright.
    pub is_repaired: bool,
}

impl Chromosome {
    /// Flies `genes`. Those past the ground are dropped, and if they run out the controls are held.
    pub fn flown(course: &Course, start: &Lander, mut genes: Vec<Gene>) -> Self {
        let (mut lander, mut now) = (*start, controls(start));
        let (mut turns, mut repaired) = (0, None);
        let arrival = loop {
            if turns == MAX_TURNS {
                break course.still_flying(&lander, turns as u32);
            }
            if turns == genes.len() {
                genes.push(Gene::HOLD);
            }
            let gene = &mut genes[turns];
            turns += 1;
            let mut command = gene.applied_to(now);
            let mut next = step(&lander, command);
            let mut end = ending(course, &lander, &next, turns);
            if end.is_some_and(|end| end.distance == 0.0)
                && command.angle != 0
                && now.angle.abs() <= MAX_TURN
            {
                // Upright, it may clear the ground for this turn, and then it flies on.
                (gene.turn, command.angle, repaired) = (-now.angle as i8, 0, Some(turns));
                next = step(&lander, command);
                end = ending(course, &lander, &next, turns);
            }
            if let Some(arrival) = end {
                break arrival;
            }
            (lander, now) = (next, command);
        };
        genes.truncate(turns);
        Self {
            genes,
            arrival,
            score: score(course, &arrival),
            is_repaired: repaired == Some(turns),
        }
    }

    /// Any landing is better than any other flight, whatever their scores.
    pub fn is_better_plan_than(&self, other: &Self) -> bool {
        (self.arrival.landed, self.score) > (other.arrival.landed, other.score)
    }

    pub fn commands(&self, start: &Lander) -> Vec<Command> {
        commands(controls(start), &self.genes).collect()
    }

    /// The same wishes from the second turn on, for a lander that has gone from `before` to `now`.
    #[must_use]
    pub fn advanced(&self, course: &Course, before: &Lander, now: &Lander) -> Self {
        let wishes = commands(controls(before), &self.genes).skip(1);
        Self::flown(course, now, following(controls(now), wishes).collect())
    }
}

/// Only a move that comes near the ground or the map's edge needs the exact test.
#[inline(always)]
fn ending(course: &Course, before: &Lander, after: &Lander, turns: usize) -> Option<Arrival> {
    let place = |from: f64, to: f64, cells: usize| {
        (((from + to) * (0.5 / CELL) + 0.5) as i32).clamp(0, cells as i32 - 1)
    };
    let cell = place(before.y, after.y, ROWS) as usize * COLUMNS
        + place(before.x, after.x, COLUMNS) as usize;
    let (dx, dy) = (after.x - before.x, after.y - before.y);
    let moved = dx * dx + dy * dy;
    if moved < f64::from(course.free_moves[cell]) {
        return None;
    }
    course.arrival(course.near(cell, moved), before, after, turns as u32)
}
