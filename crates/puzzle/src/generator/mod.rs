//! New levels, each with a landing that proves it can be solved.

mod escort;
mod sketch;

use crate::standalone::dice::Dice;
use crate::{Command, Game, Level, Reading, Verdict};

/// Enough for any flight that the escort would finish.
const FULL_TANK: i32 = 2000;

pub struct Generated {
    pub level: Level,
    /// A slow landing, under both readings, by a plain controller that has no part in any bot.
    pub proof: Vec<Command>,
}

/// The level for this seed. With `cave`, its pad is under a roof.
pub fn generate(seed: u64, cave: bool) -> Generated {
    let mut dice = Dice::new(seed, u64::from(cave));
    loop {
        let sketch = if cave { sketch::cave(&mut dice) } else { sketch::open(&mut dice) };
        let mut start = sketch.start(&mut dice, FULL_TANK);
        let Ok(level) = Level::new(&sketch.points, start) else { continue };
        let mut proof = escort::fly(&level, &sketch.way);
        // The escort's fuel, up to the next fifty litres.
        let used = FULL_TANK - Game::played(&level, Reading::Rounded, &proof).lander().fuel;
        start[4] = (used / 50 + 1) * 50;
        let Ok(mut level) = Level::new(&sketch.points, start) else { continue };
        if dice.below(2) == 1 {
            level = level.mirrored();
            proof.iter_mut().for_each(|command| command.angle = -command.angle);
        }
        let lands = |reading| Game::played(&level, reading, &proof).verdict() == Verdict::Landed;
        if start[4] <= FULL_TANK
            && level.surface().flats().len() == 1
            && lands(Reading::Rounded)
            && lands(Reading::Strict)
        {
            return Generated { level, proof };
        }
    }
}
