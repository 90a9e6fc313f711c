//! Vector tables from JPL's Horizons service, labelled or as CSV.

mod centres;
mod header;
mod rows;

use downrange_input::InputError;
use downrange_math::Vec3;

pub use centres::place_exports;
use header::{Header, Label};

use crate::{System, show_date};

/// Rows this near in time are at one instant. Horizons prints dates to 0.1 ms.
const SAME_INSTANT_S: f64 = 2e-4;

/// A state from the export's centre, in SI and the ICRF.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub epoch_s: f64,
    position_m: Vec3,
    velocity_m_s: Vec3,
}

impl Row {
    pub fn is_at(&self, epoch_s: f64) -> bool {
        (self.epoch_s - epoch_s).abs() <= SAME_INSTANT_S
    }
}

/// One body's table.
#[derive(Clone, Debug)]
pub struct Export {
    /// The file that it came from.
    pub source: String,
    target: Label,
    centre: Label,
    mu_m3_s2: Option<f64>,
    radius_m: Option<f64>,
    /// In order of time, and never empty.
    pub rows: Vec<Row>,
}

impl Export {
    pub fn is_one(text: &str) -> bool {
        let marks = ["$$SOE", "Target body name", "JPL/HORIZONS", "API SOURCE", "Ephemeris /"];
        let begins = |line: &str| marks.iter().any(|mark| unquoted(line).starts_with(mark));
        text.lines().any(begins) || (text.trim_start().starts_with('{') && text.contains("$$SOE"))
    }

    /// Every export in a text, which may hold several one after another.
    pub fn read_all(source: &str, text: &str) -> Result<Vec<Self>, InputError> {
        // The service's JSON has the same text as one string.
        let unescaped = text.trim_start().starts_with('{').then(|| text.replace("\\n", "\n"));
        let lines: Vec<Line> =
            (1..).zip(unescaped.as_deref().unwrap_or(text).lines().map(unquoted)).collect();
        let marks = |mark: &'static str| move |(_, line): &Line| line.starts_with(mark);
        let (mut exports, mut rest) = (Vec::new(), &lines[..]);
        while let Some(start) = rest.iter().position(marks("$$SOE")) {
            let header = Header(&rest[..start]);
            let layout = header.layout()?;
            let table = &rest[start + 1..];
            let end = table.iter().position(marks("$$EOE")).ok_or_else(|| {
                InputError::new("the Horizons table has no closing $$EOE: the file is cut short")
            })?;
            exports.push(Self {
                source: source.to_owned(),
                target: header.label("Target body name")?,
                centre: header.label("Center body name")?,
                mu_m3_s2: header.mu_m3_s2(),
                radius_m: header.radius_m(),
                rows: rows::read(&table[..end], &layout)?,
            });
            rest = &table[end..];
        }
        if exports.is_empty() || rest.iter().any(marks("Target body name")) {
            return Err(InputError::new(
                "this Horizons export has no table between $$SOE and $$EOE. It is cut short, or \
                 the request failed; ask for a Vector Table of one body",
            ));
        }
        Ok(exports)
    }

    pub fn nearest_row(&self, epoch_s: f64) -> &Row {
        let next = self.rows.partition_point(|row| row.epoch_s < epoch_s).min(self.rows.len() - 1);
        let (before, after) = (&self.rows[next.saturating_sub(1)], &self.rows[next]);
        if epoch_s - before.epoch_s <= after.epoch_s - epoch_s { before } else { after }
    }

    /// Its file, body and dates, for an error.
    pub fn dates(&self) -> String {
        let [first, last] = [0, self.rows.len() - 1].map(|at| show_date(self.rows[at].epoch_s));
        let span = match self.rows.len() {
            1 => format!("at {first}"),
            count => format!("at {count} instants from {first} to {last}"),
        };
        format!("{} has {} {span}", self.source, self.target.name)
    }

    /// The first instant that all have, or else the latest at which one begins.
    pub fn first_shared_instant(exports: &[Self]) -> Option<f64> {
        let shared = |&at: &f64| exports.iter().all(|export| export.nearest_row(at).is_at(at));
        let starts = exports.iter().map(|export| export.rows[0].epoch_s);
        exports
            .first()?
            .rows
            .iter()
            .map(|row| row.epoch_s)
            .find(shared)
            .or(starts.max_by(f64::total_cmp))
    }
}

/// A line's number and its text.
type Line<'a> = (usize, &'a str);

/// Without what a spreadsheet adds round a line.
fn unquoted(line: &str) -> &str {
    line.trim_matches(|c: char| c.is_whitespace() || ",;\"".contains(c))
}

/// The solar system's bodies, for the masses and radii that an export leaves out.
fn solar_system() -> System {
    System::built_in("solar-system").expect("the built-in systems are valid")
}

/// Refuses a body that two exports give.
pub fn check_distinct(exports: &[Export]) -> Result<(), InputError> {
    let mut seen = std::collections::BTreeMap::new();
    exports.iter().try_for_each(|export| {
        seen.insert(&export.target.name, &export.source).map_or(Ok(()), |earlier| {
            let problem = format!("{} is in {earlier} already", export.target.name);
            Err(InputError::new(problem).from_source(&export.source))
        })
    })
}
