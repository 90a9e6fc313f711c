//! Finds the bottom of a cost that falls and then rises, such as fuel against flight time.

use downrange_math::{Real, exp, ln};

/// 2 less the golden ratio.
const GOLDEN_SHARE: f64 = 0.381_966_011_250_105;
const MAX_STRIDES: usize = 12;

/// A search over positive numbers. Strides and widths are logarithms, so 0.01 is about 1%.
#[derive(Clone, Copy, Debug)]
pub struct Valley {
    pub guess: f64,
    pub bounds: [f64; 2],
    pub first_stride: f64,
    /// It stops once the bottom is known to lie in a stretch this wide.
    pub width: f64,
}

impl Valley {
    /// Walks downhill in growing strides until the cost rises, then closes in by golden sections.
    /// Returns the cheapest answer that `attempt` gave.
    pub fn bottom<T>(self, mut attempt: impl FnMut(f64) -> Option<(f64, T)>) -> Option<T> {
        let [lowest, highest] = self.bounds.map(ln);
        let mut best: Option<(f64, T)> = None;
        let mut improves = |place: f64| {
            let least = best.as_ref().map_or(f64::INFINITY, |best| best.0);
            let better = attempt(exp(place)).filter(|found| found.0 < least);
            better.map(|better| best = Some(better)).is_some()
        };
        let mut middle = ln(self.guess).at_least(lowest).at_most(highest);
        improves(middle);

        let mut ends = [middle; 2];
        for (side, mut stride) in [(1, self.first_stride), (0, -self.first_stride)] {
            let start = middle;
            for _ in 0..MAX_STRIDES {
                ends[side] = (middle + stride).at_least(lowest).at_most(highest);
                if ends[side] == middle || !improves(ends[side]) {
                    break;
                }
                (ends[1 - side], middle, stride) = (middle, ends[side], stride * 1.6);
            }
            if middle != start {
                break;
            }
        }
        while ends[1] - ends[0] > self.width {
            let wider = usize::from(ends[1] - middle > middle - ends[0]);
            let place = middle + (ends[wider] - middle) * GOLDEN_SHARE;
            match improves(place) {
                true => (ends[1 - wider], middle) = (middle, place),
                false => ends[wider] = place,
            }
        }
        best.map(|best| best.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_a_kink_on_either_side_and_stops_at_a_bound() {
        for (kink, expected) in [(3.0, 3.0), (10.2, 10.2), (70.0, 70.0), (500.0, 100.0)] {
            let valley =
                Valley { guess: 10.0, bounds: [1.0, 100.0], first_stride: 0.1, width: 1e-4 };
            let found = valley.bottom(|x| Some(((x - kink).at_least(50.0 * (kink - x)), x)));
            assert!((found.unwrap() / expected - 1.0).abs() < 1e-4, "{found:?}");
        }
    }
}
