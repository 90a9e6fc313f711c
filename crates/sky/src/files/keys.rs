//! One TOML table whose keys are taken as they are read, so that those left over are mistakes.

use downrange_input::{Entry, InputError, Limits, nearest_name};
use downrange_math::Vec3;

use super::units::{Unit, Units};

const ANY: Limits = Limits(-1e60, 1e60);

pub struct Keys<'a> {
    entries: &'a [Entry],
    asked: Vec<String>,
}

impl<'a> Keys<'a> {
    pub fn new(entries: &'a [Entry]) -> Self {
        Self { entries, asked: Vec::new() }
    }

    pub fn take(&mut self, key: &str) -> Option<&'a Entry> {
        self.asked.push(key.to_owned());
        self.entries.iter().find(|entry| entry.key == key)
    }

    /// A quantity in whichever of its units it is given.
    pub fn measure(&mut self, stem: &str, units: Units) -> Result<Option<Measure<'a>>, InputError> {
        let given = units.iter().filter_map(|&(ending, unit)| {
            Some(Measure { entry: self.take(&format!("{stem}{ending}"))?, unit })
        });
        let given: Vec<Measure> = given.collect();
        at_most_one(given.iter().map(|measure| Some(measure.entry)))?;
        Ok(given.first().copied())
    }

    /// Refuses the first key that was never asked for.
    pub fn finish(self) -> Result<(), InputError> {
        let Some(entry) = self.entries.iter().find(|entry| !self.asked.contains(&entry.key)) else {
            return Ok(());
        };
        let hint = nearest_name(&entry.key, self.asked.iter().map(String::as_str))
            .map(|key| format!(" Did you mean `{key}`?"))
            .unwrap_or_default();
        Err(entry.refuse(format_args!("unknown key.{hint} Allowed: {}", self.asked.join(", "))))
    }
}

/// Refuses keys that are different ways to say one thing.
pub fn at_most_one<'a>(
    entries: impl IntoIterator<Item = Option<&'a Entry>>,
) -> Result<(), InputError> {
    let mut given = entries.into_iter().flatten();
    match (given.next(), given.next()) {
        (Some(first), Some(second)) => {
            Err(second.refuse(format_args!("cannot be given together with `{}`", first.key)))
        }
        _ => Ok(()),
    }
}

#[derive(Clone, Copy)]
pub struct Measure<'a> {
    pub entry: &'a Entry,
    unit: Unit,
}

impl Measure<'_> {
    /// In SI, as the limits are.
    pub fn number(self, limits: Limits) -> Result<f64, InputError> {
        let si = self.entry.number(ANY).map(|number| self.unit.to_si(number));
        si.ok().filter(|&si| limits.hold(si)).ok_or_else(|| {
            self.entry.refuse(format_args!("must be a number {}", self.shown(limits)))
        })
    }

    pub fn vector(self, limits: Limits) -> Result<Vec3, InputError> {
        let si = self.entry.numbers(ANY).map(|parts| parts.map(|part| self.unit.to_si(part)));
        let si = si.ok().filter(|parts| parts.iter().all(|&part| limits.hold(part)));
        si.map(Vec3::from).ok_or_else(|| {
            let limits = self.shown(limits);
            self.entry.refuse(format_args!("must be [x, y, z], each a number {limits}"))
        })
    }

    fn shown(self, Limits(low, high): Limits) -> String {
        let show = |si: f64| match si / self.unit.to_si(1.0) {
            0.0 => "0".to_owned(),
            value => format!("{value:.1e}").replace(".0e", "e"),
        };
        format!("from {} to {}", show(low), show(high))
    }
}
