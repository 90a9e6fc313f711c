//! Folds the whole line onto 0..=1, so that a search without bounds can serve one with them.
//!
//! The map is the identity in the middle, bends into a parabola near each bound, and mirrors
//! beyond. An optimum on a bound thus becomes a smooth one at the parabola's vertex. Clamping would
//! instead leave a plateau outside to get lost on, and a penalty would need the scores' scale.
//! The price is that a narrow, straight valley is curved near a bound, and slower to follow there.

use downrange_math::Real;

/// Each vertex lies this far outside its bound, and the bend ends this far inside.
const MARGIN: f64 = 0.05;
const PERIOD: f64 = 2.0 * (1.0 + 2.0 * MARGIN);

pub fn fold(position: f64) -> f64 {
    let turns = (position + MARGIN) / PERIOD;
    let from_low = (turns - turns.round()).abs() * PERIOD;
    let from_high = PERIOD / 2.0 - from_low;
    if from_low < 2.0 * MARGIN {
        from_low.squared() / (4.0 * MARGIN)
    } else if from_high < 2.0 * MARGIN {
        1.0 - from_high.squared() / (4.0 * MARGIN)
    } else {
        from_low - MARGIN
    }
}

/// The position between the two vertices that folds to `unit`.
pub fn unfold(unit: f64) -> f64 {
    if unit < MARGIN {
        (4.0 * MARGIN * unit).sqrt() - MARGIN
    } else if unit > 1.0 - MARGIN {
        1.0 + MARGIN - (4.0 * MARGIN * (1.0 - unit)).sqrt()
    } else {
        unit
    }
}
