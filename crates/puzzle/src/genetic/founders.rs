//! Genes that come from no parent.

use super::gene::{Gene, commands};
use crate::standalone::dice::Dice;
use crate::standalone::rules::{Command, MAX_POWER};

const OPENING_TURNS: [i8; 7] = [-15, 15, -8, 8, -3, 3, 0];
const OPENING_THROTTLES: [i8; 3] = [1, 0, -1];
pub const BUCKETS: usize = OPENING_TURNS.len() * OPENING_THROTTLES.len();
/// An opening move is repeated at least this often, which is enough to reach any power.
pub const OPENING_LENGTH: usize = 4;
/// Longer than most flights. One that outlasts its genes holds its controls.
const LENGTH: usize = 120;

/// The move that a bucket opens with.
pub fn opening(bucket: usize) -> Gene {
    let (turn, throttle) = (bucket % OPENING_TURNS.len(), bucket % BUCKETS / OPENING_TURNS.len());
    Gene { turn: OPENING_TURNS[turn], throttle: OPENING_THROTTLES[throttle] }
}

/// A member of a first population. Changes drawn one by one would cancel, and send every flight much
/// the same way; an opening move that is repeated sends each bucket a way of its own.
pub fn founder(bucket: usize, from: Command, dice: &mut Dice) -> Vec<Gene> {
    let mut genes = vec![opening(bucket); OPENING_LENGTH + dice.below(3)];
    genes.resize(genes.len() + dice.below(20), Gene::HOLD);
    wander(genes, from, dice)
}

/// Adds legs to `genes`: in each the lander goes to a random angle and power, and stays there.
pub fn wander(mut genes: Vec<Gene>, from: Command, dice: &mut Dice) -> Vec<Gene> {
    let mut now = commands(from, &genes).last().unwrap_or(from);
    while genes.len() < LENGTH {
        let wish = random_wish(dice);
        for _ in 0..3 + dice.below(25) {
            let gene = Gene::towards(now, wish);
            now = gene.applied_to(now);
            genes.push(gene);
        }
    }
    genes
}

/// Mostly near upright and at full power, since nothing less holds the lander up.
pub fn random_wish(dice: &mut Dice) -> Command {
    let angle = dice.between(-1.0, 1.0) * dice.between(0.0, 80.0);
    Command { angle: angle as i32, power: (dice.below(12) as i32).min(MAX_POWER) }
}
