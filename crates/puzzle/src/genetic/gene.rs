//! One turn of a plan, and the table of accelerations that flies it.

use crate::standalone::rules::{Command, GRAVITY, Lander, MAX_ANGLE, MAX_POWER, MAX_TURN};
use crate::standalone::sines::PUSHES;

const ANGLES: usize = 2 * MAX_ANGLE as usize + 1;
const POWERS: usize = MAX_POWER as usize + 1;

/// For each angle and power, with gravity. The bits are those of [`Lander::after`].
static ACCELERATIONS: [[[f64; 2]; POWERS]; ANGLES] = {
    let mut table = [[[0.0; 2]; POWERS]; ANGLES];
    let mut entry = 0;
    while entry < ANGLES * POWERS {
        let (angle, power) = (entry / POWERS, entry % POWERS);
        table[angle][power] =
            [power as f64 * PUSHES[angle][0], power as f64 * PUSHES[angle][1] - GRAVITY];
        entry += 1;
    }
    table
};

/// A change of angle and of power, within what the rules allow in one turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gene {
    /// From -15 to 15 degrees.
    pub turn: i8,
    /// From -1 to 1.
    pub throttle: i8,
}

impl Gene {
    pub const HOLD: Self = Self { turn: 0, throttle: 0 };

    /// The change that goes as far towards `wish` as one turn can.
    #[inline(always)]
    pub fn towards(from: Command, wish: Command) -> Self {
        let turn =
            (wish.angle.clamp(-MAX_ANGLE, MAX_ANGLE) - from.angle).clamp(-MAX_TURN, MAX_TURN);
        let throttle = (wish.power.clamp(0, MAX_POWER) - from.power).clamp(-1, 1);
        Self { turn: turn as i8, throttle: throttle as i8 }
    }

    #[inline(always)]
    pub fn applied_to(self, from: Command) -> Command {
        Command {
            angle: (from.angle + i32::from(self.turn)).clamp(-MAX_ANGLE, MAX_ANGLE),
            power: (from.power + i32::from(self.throttle)).clamp(0, MAX_POWER),
        }
    }
}

/// The angle and the power that a lander has now.
#[inline(always)]
pub fn controls(lander: &Lander) -> Command {
    Command { angle: lander.angle, power: lander.power }
}

/// The angle and the power after each gene.
pub fn commands(from: Command, genes: &[Gene]) -> impl Iterator<Item = Command> {
    genes.iter().scan(from, |now, gene| {
        *now = gene.applied_to(*now);
        Some(*now)
    })
}

/// The genes that follow `wishes` as closely as the rules allow.
pub fn following(
    mut now: Command,
    wishes: impl Iterator<Item = Command>,
) -> impl Iterator<Item = Gene> {
    wishes.map(move |wish| {
        let gene = Gene::towards(now, wish);
        now = gene.applied_to(now);
        gene
    })
}

/// The state one turn later, for a command that is within one gene's reach.
#[inline(always)]
pub fn step(lander: &Lander, Command { angle, power }: Command) -> Lander {
    let power = if lander.fuel > 0 { power } else { 0 };
    let acceleration = ACCELERATIONS[(angle + MAX_ANGLE) as usize][power as usize];
    lander.accelerated(acceleration, Command { angle, power })
}
