//! Crossover and mutation.
//!
//! A gene is a change, so altering one alone would swing all the rest of the flight. Both operators
//! therefore work on the angles and powers that the genes add up to, and write the result back as genes.

use std::ops::Range;

use super::founders::random_wish;
use super::gene::{Gene, commands, following};
use crate::standalone::dice::Dice;
use crate::standalone::rules::{Command, round};

/// A child may lie this far beyond either parent, or blending would only ever narrow the population.
const OVERSHOOT: f64 = 0.4;

/// The first parent's share of a child.
pub fn random_share(dice: &mut Dice) -> f64 {
    dice.between(-OVERSHOOT, 1.0 + OVERSHOOT)
}

/// The weighted mean of two parents, turn by turn. What rounding takes from one turn goes to the next,
/// so that a mean power of 3.5 is flown as 3, 4, 3, 4.
pub fn blend(from: Command, parents: [&[Gene]; 2], share: f64) -> Vec<Gene> {
    let (mut now, mut owed) = ([from; 2], [0.0; 2]);
    let wishes = (0..parents[0].len().max(parents[1].len())).map(|turn| {
        let next = |parent: usize| {
            parents[parent].get(turn).map_or(now[parent], |gene| gene.applied_to(now[parent]))
        };
        now = [next(0), next(1)];
        let mut mix = |control: usize, first: i32, second: i32| {
            if first == second {
                return first;
            }
            let due = f64::from(second) + share * f64::from(first - second) + owed[control];
            let whole = round(due);
            owed[control] = due - f64::from(whole);
            whole
        };
        Command {
            angle: mix(0, now[0].angle, now[1].angle),
            power: mix(1, now[0].power, now[1].power),
        }
    });
    following(from, wishes).collect()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    /// Degrees are added to the angle.
    Tilt(i32),
    /// So much is added to the power.
    Throttle(i32),
    /// A new angle and power take the place of the old.
    Replace(Command),
    /// The controls are held for these turns, and all that follows comes later.
    Delay,
    /// These turns are cut out, and all that follows comes sooner.
    Skip,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mutation {
    /// Places among the genes.
    pub turns: Range<usize>,
    pub change: Change,
}

impl Mutation {
    /// For a chromosome of `length` genes. Small ones are the most likely, and large ones do happen.
    pub fn random(length: usize, dice: &mut Dice) -> Self {
        let up_to = |most: usize, dice: &mut Dice| {
            let share = dice.between(0.0, 1.0);
            1 + (most as f64 * share * share * share) as usize
        };
        let sign = if dice.below(2) == 0 { 1 } else { -1 };
        let (change, longest) = match dice.below(10) {
            0..4 => (Change::Tilt(sign * up_to(30, dice) as i32), 2 * length),
            4..7 => (Change::Throttle(sign * up_to(4, dice) as i32), length / 2),
            7 => (Change::Replace(random_wish(dice)), length),
            8 => (Change::Delay, length / 8),
            _ => (Change::Skip, length / 8),
        };
        // It may hang over either end, so that the first and last turns change as often as any.
        let span = up_to(longest, dice);
        let end = 1 + dice.below(length + span - 1);
        Self { turns: end.saturating_sub(span)..end.min(length), change }
    }

    pub fn apply(&self, from: Command, genes: &mut Vec<Gene>) {
        let mut wishes: Vec<Command> = commands(from, genes).collect();
        let turns = self.turns.clone();
        match self.change {
            Change::Tilt(degrees) => {
                wishes[turns].iter_mut().for_each(|wish| wish.angle += degrees);
            }
            Change::Throttle(power) => {
                wishes[turns].iter_mut().for_each(|wish| wish.power += power);
            }
            Change::Replace(wish) => wishes[turns].fill(wish),
            Change::Delay => {
                let held = turns.start.checked_sub(1).map_or(from, |before| wishes[before]);
                wishes.splice(turns.start..turns.start, turns.map(|_| held));
            }
            Change::Skip => drop(wishes.drain(turns)),
        }
        genes.clear();
        genes.extend(following(from, wishes.into_iter()));
    }
}

/// Mutates with this `chance`, then again with the same chance, and so on. `seen` is told of each.
pub fn mutate(
    from: Command,
    genes: &mut Vec<Gene>,
    chance: f64,
    dice: &mut Dice,
    mut seen: impl FnMut(Mutation),
) {
    const MOST: usize = 8;
    for _ in 0..MOST {
        if genes.is_empty() || dice.between(0.0, 1.0) >= chance {
            return;
        }
        let mutation = Mutation::random(genes.len(), dice);
        mutation.apply(from, genes);
        seen(mutation);
    }
}
