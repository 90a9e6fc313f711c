//! The `[outline]` table: the ground of a drawn world, as a seed or as control points.

use std::sync::Arc;

use downrange_terrain::{ControlPoint, Outline};

use crate::input::{Entry, InputError, Limits, Value, nearest_name};

pub(super) const SWITCH: &str = "outline";
pub(super) const SEED: &str = "outline.seed";
pub(super) const POINTS: &str = "outline.points";

const SEEDS: Limits = Limits(0.0, 1e15);
const PLACES: Limits = Limits(-1e11, 1e11);

type Field = (&'static str, Limits, fn(&mut ControlPoint) -> &mut f64);

/// The first two must be given. A point written as a list has them in this order.
const FIELDS: [Field; 4] = [
    ("x_m", PLACES, |point| &mut point.x_m),
    ("y_m", PLACES, |point| &mut point.y_m),
    ("hardness", Limits(0.0, ControlPoint::MAX_HARDNESS), |point| &mut point.hardness),
    ("pad_m", Limits(0.0, 1e11), |point| &mut point.pad_m),
];

#[derive(Clone, Debug, Default)]
pub(super) struct Drawn {
    /// What the outline is grown from, unless it was given point by point.
    seed: Option<u64>,
    pub outline: Option<Arc<Outline>>,
}

impl PartialEq for Drawn {
    fn eq(&self, other: &Self) -> bool {
        self.written() == other.written()
    }
}

impl Drawn {
    pub fn of(outline: Outline) -> Self {
        Self { seed: None, outline: Some(Arc::new(outline)) }
    }

    pub fn is_on(&self) -> bool {
        self.seed.is_some() || self.outline.is_some()
    }

    /// Returns false if `entry` is none of the table's keys.
    pub fn set(&mut self, entry: &Entry) -> Result<bool, InputError> {
        match entry.key.as_str() {
            SWITCH => match entry.switch() {
                Ok(true) if self.is_on() => {}
                Ok(on) => *self = Self { seed: on.then_some(1), outline: None },
                Err(_) => {
                    return Err(entry.refuse("must be false, or a table with a seed or points"));
                }
            },
            SEED => match entry.number(SEEDS) {
                Ok(seed) if seed.fract() == 0.0 => self.seed = Some(seed as u64),
                _ => return Err(entry.refuse(format_args!("must be a whole number {SEEDS}"))),
            },
            POINTS => *self = Self::of(read_outline(entry)?),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Brings a seeded outline up to date with the planet's size.
    pub fn build(&mut self, radius_m: f64) {
        if let Some(seed) = self.seed {
            self.outline = Some(Arc::new(Outline::from_seed(seed, radius_m)));
        }
    }

    /// Name, value and meaning of the key that a file needs.
    pub fn written(&self) -> Option<(&'static str, Value, &'static str)> {
        if let Some(seed) = self.seed {
            return Some((SEED, Value::Number(seed as f64), "picks the world's shape"));
        }
        let points = self.outline.as_ref()?.points().iter().copied().map(write_point).collect();
        Some((POINTS, Value::List(points), "in order round the centre"))
    }
}

fn write_point(mut point: ControlPoint) -> Value {
    let entries = FIELDS.iter().enumerate().filter_map(|(place, (name, _, slot))| {
        let number = *slot(&mut point);
        let entry = Entry { key: (*name).to_owned(), value: Value::Number(number), line: None };
        (place < 2 || number != 0.0).then_some(entry)
    });
    Value::Table(entries.collect())
}

/// An error of the whole list, which is too long to repeat.
pub(super) fn refuse_points(problem: impl std::fmt::Display) -> InputError {
    InputError::of_key(POINTS, "[...]", problem)
}

fn read_outline(entry: &Entry) -> Result<Outline, InputError> {
    let Value::List(values) = &entry.value else {
        return Err(entry.refuse("must be a list of points such as { x_m = 100, y_m = 0 }"));
    };
    let line_of = |index: usize| match &values[index] {
        Value::Table(fields) => fields.first().and_then(|field| field.line).or(entry.line),
        _ => entry.line,
    };
    let read = |(index, value)| {
        read_point(value).map_err(|problem| {
            refuse_points(format_args!("point {}: {problem}", index + 1)).at_line(line_of(index))
        })
    };
    let points = values.iter().enumerate().map(read).collect::<Result<Vec<_>, _>>()?;
    Outline::new(&points).map_err(|fault| {
        refuse_points(fault)
            .at_line(fault.points().iter().copied().min().map_or(entry.line, line_of))
    })
}

fn read_point(value: &Value) -> Result<ControlPoint, String> {
    let names = FIELDS.map(|field| field.0);
    let entries: Vec<Entry> = match value {
        Value::Table(entries) => entries.clone(),
        Value::List(values) if values.len() <= names.len() => {
            let name = |(value, key): (&Value, &str)| Entry {
                key: key.to_owned(),
                value: value.clone(),
                line: None,
            };
            values.iter().zip(names).map(name).collect()
        }
        _ => {
            return Err(format!("{value} must have the form {{ x_m = 100, y_m = 0 }} or [100, 0]"));
        }
    };
    let mut point = ControlPoint::default();
    for entry in &entries {
        let Some((_, limits, slot)) = FIELDS.iter().find(|field| field.0 == entry.key) else {
            let begun = names.into_iter().find(|name| name.starts_with(&entry.key));
            let hint = begun.or_else(|| nearest_name(&entry.key, names));
            let hint = hint.map(|name| format!(" Did you mean {name}?")).unwrap_or_default();
            return Err(format!(
                "no such key as {}.{hint} Allowed: {}",
                entry.key,
                names.join(", ")
            ));
        };
        *slot(&mut point) = entry.number(*limits).map_err(|error| error.message)?;
    }
    match names[..2].iter().find(|name| entries.iter().all(|entry| entry.key != **name)) {
        Some(missing) => Err(format!("{missing} is missing")),
        None => Ok(point),
    }
}
