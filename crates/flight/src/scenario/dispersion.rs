//! Values that are drawn anew for each flight.

use std::fmt;

use downrange_math::{Real, Stream};

use super::keys::{KEYS, Key, Kind, START_HEIGHT};
use super::setup::Setup;
use crate::input::{Entry, InputError, Limits, Value, show_number};

const ANY: Limits = Limits(-1e21, 1e21);
const FORMS: &str = "must be one of { factor = [low, high] }, { offset = [low, high] }, \
    { uniform = [low, high] }, { normal = { mean = 0, sigma = 1, cut_sigmas = 3 } } or false";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Distribution {
    /// Multiplies the nominal value by a uniform draw.
    Factor([f64; 2]),
    /// Adds a uniform draw to the nominal value.
    Offset([f64; 2]),
    Uniform([f64; 2]),
    /// About the nominal value if there is no mean.
    Normal {
        mean: Option<f64>,
        sigma: f64,
        cut_sigmas: f64,
    },
}

impl Distribution {
    /// `None` for `false`, which takes a dispersion away.
    pub fn read(entry: &Entry) -> Result<Option<Self>, InputError> {
        let form = match &entry.value {
            Value::Switch(false) => return Ok(None),
            Value::Table(forms) if forms.len() == 1 => entry.children()?.remove(0),
            _ => return Err(entry.refuse(FORMS)),
        };
        let range = || match form.numbers(ANY)? {
            [low, high] if low <= high => Ok([low, high]),
            _ => Err(form.refuse("must be [low, high], the lower number first")),
        };
        Ok(Some(match form.key.rsplit('.').next() {
            Some("factor") => Self::Factor(range()?),
            Some("offset") => Self::Offset(range()?),
            Some("uniform") => Self::Uniform(range()?),
            Some("normal") => Self::read_normal(&form)?,
            _ => return Err(entry.refuse(FORMS)),
        }))
    }

    fn read_normal(form: &Entry) -> Result<Self, InputError> {
        let (mut mean, mut sigma, mut cut_sigmas) = (None, None, 3.0);
        for entry in form.children()? {
            match entry.key.rsplit('.').next() {
                Some("mean") => mean = Some(entry.number(ANY)?),
                Some("sigma") => sigma = Some(entry.number(Limits(0.0, ANY.1))?),
                Some("cut_sigmas") => cut_sigmas = entry.number(Limits(0.1, 10.0))?,
                _ => return Err(entry.refuse("no such key. Allowed: mean, sigma, cut_sigmas")),
            }
        }
        let sigma = sigma.ok_or_else(|| form.refuse("must have a sigma"))?;
        Ok(Self::Normal { mean, sigma, cut_sigmas })
    }

    /// Whether draws ignore the nominal value.
    pub fn replaces_value(self) -> bool {
        matches!(self, Self::Uniform(_) | Self::Normal { mean: Some(_), .. })
    }

    /// The lowest and the highest that can be drawn.
    pub fn bounds(self, nominal: f64) -> [f64; 2] {
        let [a, b] = match self {
            Self::Factor(range) => range.map(|factor| nominal * factor),
            Self::Offset(range) => range.map(|offset| nominal + offset),
            Self::Uniform(range) => range,
            Self::Normal { mean, sigma, cut_sigmas } => {
                [-cut_sigmas, cut_sigmas].map(|sigmas| mean.unwrap_or(nominal) + sigmas * sigma)
            }
        };
        [a.at_most(b), a.at_least(b)]
    }

    fn draw(self, nominal: f64, stream: &mut Stream) -> f64 {
        if let Self::Normal { mean, sigma, cut_sigmas } = self {
            loop {
                let sigmas = stream.normal();
                if sigmas.abs() <= cut_sigmas {
                    return mean.unwrap_or(nominal) + sigmas * sigma;
                }
            }
        }
        let [low, high] = self.bounds(nominal);
        stream.between(low, high)
    }
}

impl fmt::Display for Distribution {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (name, range) = match *self {
            Self::Factor(range) => ("factor", range),
            Self::Offset(range) => ("offset", range),
            Self::Uniform(range) => ("uniform", range),
            Self::Normal { mean, sigma, cut_sigmas } => {
                let mean = mean.map(|mean| format!("mean = {}, ", show_number(mean)));
                let (mean, sigma) = (mean.unwrap_or_default(), show_number(sigma));
                return write!(
                    f,
                    "{{ normal = {{ {mean}sigma = {sigma}, cut_sigmas = {cut_sigmas} }} }}"
                );
            }
        };
        write!(f, "{{ {name} = [{}, {}] }}", show_number(range[0]), show_number(range[1]))
    }
}

/// One number of a scenario: a key, or one component of a vector key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Target {
    key: usize,
    component: Option<usize>,
}

impl Target {
    /// The numbers that `name` stands for: `start.position_m` is three, `start.position_m[2]` one.
    pub fn named(name: &str) -> Result<Vec<Self>, String> {
        let (name, index) = match name.strip_suffix(']').and_then(|rest| rest.split_once('[')) {
            Some((name, index)) => (name, Some(index)),
            None => (name, None),
        };
        if name == START_HEIGHT || name.starts_with("terrain.") {
            return Err(
                "cannot be dispersed; start.altitude_m, latitude_deg and longitude_deg can".into(),
            );
        }
        if name.starts_with("sky.") {
            return Err("keys of [sky] are the same for all flights".into());
        }
        let key = KEYS.iter().position(|key| key.name == name);
        let key = key.ok_or_else(|| Key::explain_unknown(name))?;
        let components = match (&KEYS[key].kind, index.map(str::parse)) {
            _ if let table @ ("run" | "touchdown" | "target" | "orbit") = KEYS[key].table() => {
                return Err(format!("keys of [{table}] are the same for all flights"));
            }
            (Kind::Number(..), None) => vec![None],
            (Kind::Vector(..), None) => vec![Some(0), Some(1), Some(2)],
            (Kind::Vector(..), Some(Ok(component @ 0..3))) => vec![Some(component)],
            (_, Some(_)) => return Err("only a vector has components, [0], [1] and [2]".into()),
            (_, None) => return Err("only numbers can be dispersed".into()),
        };
        Ok(components.into_iter().map(|component| Self { key, component }).collect())
    }

    pub fn key(self) -> &'static Key {
        &KEYS[self.key]
    }

    pub fn limits(self) -> Limits {
        match self.key().kind {
            Kind::Number(limits, _) | Kind::Vector(limits, _) => limits,
            Kind::Switch(_) | Kind::Choice(..) => unreachable!("`named` admits only numbers"),
        }
    }

    pub fn slot(self, setup: &mut Setup) -> &mut f64 {
        match self.key().kind {
            Kind::Number(_, slot) => slot(setup),
            Kind::Vector(_, slot) => &mut slot(setup)[self.component.unwrap_or(0)],
            Kind::Switch(_) | Kind::Choice(..) => unreachable!("`named` admits only numbers"),
        }
    }

    pub fn get(self, setup: &Setup) -> f64 {
        *self.slot(&mut { *setup })
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.key().name)?;
        self.component.map_or(Ok(()), |component| write!(f, "[{component}]"))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Dispersion {
    pub target: Target,
    pub distribution: Distribution,
    /// The target's name, which keys its stream.
    pub name: String,
}

impl Dispersion {
    pub fn bounds(&self, nominal: &Setup) -> [f64; 2] {
        self.distribution.bounds(self.target.get(nominal))
    }

    pub(super) fn apply(&self, setup: &mut Setup, flight: super::FlightId) {
        let stream = &mut flight.stream(&self.name);
        let value = self.target.slot(setup);
        // A compass has no extremes.
        *value = if flight.extreme && self.name != "wind.towards_deg" {
            // Some draws stay inside, since a pilot's worst case need not be at a corner.
            let [low, high] = self.distribution.bounds(*value);
            [low, high, stream.between(low, high)][stream.index(3)]
        } else {
            self.distribution.draw(*value, stream)
        };
    }
}
