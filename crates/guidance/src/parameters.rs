//! A pilot's adjustable numbers.

use downrange_flight::input::Limits;
use downrange_search::Range;

use crate::scales::Scales;

pub struct Parameter {
    pub name: &'static str,
    pub about: &'static str,
    /// What a pilot file may hold.
    pub limits: Limits,
    pub(crate) tuning: fn(&Scales) -> Tuning,
}

/// What suits a parameter in one scenario.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// A cautious value, which should land without any search.
    pub default: f64,
    /// Where a search should look. `None` where the parameter plays no part in the scenario.
    pub range: Option<Range>,
}

impl Tuning {
    pub(crate) fn linear(default: f64, low: f64, high: f64) -> Self {
        Self { default, range: Some(Range::linear(low, high)) }
    }

    pub(crate) fn logarithmic(default: f64, low: f64, high: f64) -> Self {
        Self { default, range: Some(Range::logarithmic(low, high)) }
    }

    pub(crate) fn only_if(self, matters: bool) -> Self {
        Self { range: self.range.filter(|_| matters), ..self }
    }
}

impl Parameter {
    /// The default and the range, both within the limits even for an outlandish scenario.
    pub(crate) fn tuning(&self, scales: &Scales) -> Tuning {
        use downrange_math::Real;
        let allowed = |value: f64| value.at_least(self.limits.0).at_most(self.limits.1);
        let Tuning { default, range } = (self.tuning)(scales);
        let range = range.map(|range| Range {
            low: allowed(range.low),
            high: allowed(range.high),
            ..range
        });
        Tuning { default: allowed(default), range: range.filter(|range| range.low < range.high) }
    }
}

/// The values of a pilot's parameters, by name.
pub(crate) struct Values<'a> {
    pub parameters: &'a [&'a Parameter],
    pub values: &'a [f64],
}

impl Values<'_> {
    pub fn of(&self, parameter: &Parameter) -> f64 {
        let place = self.parameters.iter().position(|each| each.name == parameter.name);
        self.values[place.expect("a pilot lists each parameter that it reads")]
    }
}
