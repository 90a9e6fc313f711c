//! From values to places along an axis, with round ticks.

use downrange_math::{Real, ln, pow};

use crate::number::{chosen, decade, fixed};

const MAX_INTERVALS: f64 = 5.0;
/// Narrower ranges, as a share of their values, would need labels too long for a margin.
const NARROWEST: f64 = 2e-4;
/// Keeps all arithmetic on ranges finite.
const LARGEST: f64 = 1e150;
/// The least share of a logarithmic axis between two labels.
const TICK_GAP: f64 = 0.085;

#[derive(Clone, Copy, Debug)]
pub struct Scale {
    low: f64,
    high: f64,
    spacing: Spacing,
}

#[derive(Clone, Copy, Debug)]
enum Spacing {
    Linear { step: f64 },
    Logarithmic { unit: f64 },
}

/// The least and greatest finite values, or zeros if there are none.
pub fn extent(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    let finite = values.into_iter().filter(|value| value.is_finite());
    let ranges = finite.map(|value| value.clamp(-LARGEST, LARGEST)).map(|value| (value, value));
    ranges.reduce(|a, b| (a.0.at_most(b.0), a.1.at_least(b.1))).unwrap_or((0.0, 0.0))
}

impl Scale {
    /// From the least value to the greatest.
    pub fn tight(values: impl IntoIterator<Item = f64>) -> Self {
        let (mut low, mut high) = extent(values);
        let size = low.abs().at_least(high.abs());
        if size < LARGEST.inverse() {
            (low, high) = (0.0, 1.0);
        } else if high - low < NARROWEST * size {
            (low, high) = (low - 0.01 * size, high + 0.01 * size);
        }
        let step = round_up((high - low) / MAX_INTERVALS);
        Self { low, high, spacing: Spacing::Linear { step } }
    }

    /// From the tick below the values to the tick above them.
    pub fn rounded(values: impl IntoIterator<Item = f64>) -> Self {
        let tight = Self::tight(values);
        let Spacing::Linear { step } = tight.spacing else { return tight };
        // A slight dip below zero is not worth a whole empty interval.
        let dip = tight.low < 0.0 && tight.low > -0.3 * step;
        let low = if dip { tight.low } else { (tight.low / step + 1e-9).floor() * step };
        Self { low, high: (tight.high / step - 1e-9).ceil() * step, ..tight }
    }

    pub fn from_zero(values: impl IntoIterator<Item = f64>) -> Self {
        Self::rounded(values.into_iter().chain([0.0]))
    }

    /// With ticks on whole numbers only.
    pub fn whole(self) -> Self {
        match self.spacing {
            Spacing::Linear { step } if step < 1.0 => {
                Self { spacing: Spacing::Linear { step: 1.0 }, ..self }
            }
            _ => self,
        }
    }

    /// Logarithmic beyond about `unit` and linear within it, so it has room for zero and below.
    pub fn logarithmic(values: impl IntoIterator<Item = f64>, unit: f64) -> Self {
        let unit = pow(10.0, decade(unit).clamp(-9, 9).into());
        let (low, high) = extent(values.into_iter().chain([0.0, unit]));
        Self { low, high: round_up(high), spacing: Spacing::Logarithmic { unit } }
    }

    /// 0 at the low end and 1 at the high end.
    pub fn share(&self, value: f64) -> f64 {
        let warp = |value: f64| match self.spacing {
            Spacing::Linear { .. } => value,
            Spacing::Logarithmic { unit } => ln(1.0 + 3.0 * value.abs() / unit).copysign(value),
        };
        (warp(value) - warp(self.low)) / (warp(self.high) - warp(self.low))
    }

    /// Values and their labels, in rising order.
    pub fn ticks(&self) -> Vec<(f64, String)> {
        match self.spacing {
            Spacing::Linear { step } => {
                let first = (self.low / step - 1e-6).ceil() as i64;
                let last = (self.high / step + 1e-6).floor() as i64;
                let values = (first..=last).map(|multiple| multiple as f64 * step);
                values.map(|value| (value, label(value, step, self.high - self.low))).collect()
            }
            Spacing::Logarithmic { unit } => {
                let mut values = self.powers_of_ten(-unit);
                values.reverse();
                values.push(0.0);
                values.extend(self.powers_of_ten(unit));
                values.into_iter().map(|value| (value, label(value, value, value))).collect()
            }
        }
    }

    /// Outwards from `first`, without those that would crowd the one before.
    fn powers_of_ten(&self, first: f64) -> Vec<f64> {
        let mut previous = self.share(0.0);
        (0..)
            .map(|power| first * pow(10.0, power.into()))
            .take_while(|&value| (-1e-9..1.0 + 1e-9).contains(&self.share(value)))
            .filter(|&value| {
                let roomy = (self.share(value) - previous).abs() >= TICK_GAP;
                previous = if roomy { self.share(value) } else { previous };
                roomy
            })
            .collect()
    }
}

/// The next 1, 2 or 5 times a power of ten.
fn round_up(value: f64) -> f64 {
    let power = pow(10.0, decade(value).into());
    let enough = |factor: &f64| factor * power >= value * (1.0 - 1e-12);
    [1.0, 2.0, 5.0].into_iter().find(enough).unwrap_or(10.0) * power
}

fn label(value: f64, step: f64, span: f64) -> String {
    let decimals = (-decade(step * 1.001)).max(0) as usize;
    if value == 0.0 {
        "0".to_owned()
    } else if value.abs() >= 1e6 || span.abs() >= 1e6 || decimals > 5 {
        let exponent = decade(value * 1.000_001);
        let mantissa = chosen(value / pow(10.0, exponent.into()));
        format!("{mantissa}e{}", fixed(exponent.into(), 0))
    } else {
        fixed(value, decimals)
    }
}

#[cfg(test)]
mod tests {
    use downrange_math::Stream;

    use super::*;

    #[test]
    fn scales_hold_their_data_and_have_a_few_distinct_ticks() {
        let mut stream = Stream::new(1, 0, "scales");
        for _ in 0..3000 {
            let start = stream.normal() * pow(10.0, stream.between(-30.0, 30.0));
            let values = [start, start + start.abs() * pow(10.0, stream.between(-18.0, 3.0))];
            let linear = [Scale::tight(values), Scale::rounded(values), Scale::from_zero(values)];
            for scale in linear.into_iter().chain([Scale::logarithmic(values, 1.0)]) {
                let ticks = scale.ticks();
                assert!((2..=13).contains(&ticks.len()), "{scale:?}");
                assert!(ticks.windows(2).all(|two| two[0].0 < two[1].0 && two[0].1 != two[1].1));
                for value in ticks.iter().map(|tick| tick.0).chain(values) {
                    assert!((-1e-5..1.0 + 1e-5).contains(&scale.share(value)), "{scale:?}");
                }
                for (value, label) in ticks {
                    let read: f64 = label.replace('−', "-").replace(',', "").parse().unwrap();
                    assert!((read - value).abs() <= 1e-9 * value.abs(), "{label} for {value}");
                }
            }
        }
    }

    #[test]
    fn ticks_are_round() {
        let labels = |scale: Scale| scale.ticks().into_iter().map(|t| t.1).collect::<Vec<_>>();
        assert_eq!(labels(Scale::from_zero([0.73])), ["0", "0.2", "0.4", "0.6", "0.8"]);
        assert_eq!(labels(Scale::logarithmic([900.0], 1.0)), ["0", "1", "10", "100", "1,000"]);
    }

    #[test]
    fn useless_data_still_give_an_axis() {
        for values in [vec![], vec![0.0], vec![f64::NAN], vec![f64::MAX, f64::MIN], vec![5e-324]] {
            for scale in [Scale::rounded(values.clone()), Scale::logarithmic(values, 0.0)] {
                assert!(scale.ticks().len() >= 2 && scale.share(0.0).is_finite(), "{scale:?}");
            }
        }
    }
}
