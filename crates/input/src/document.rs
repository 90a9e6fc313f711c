//! TOML as a tree of entries that remember their lines.

use std::fmt;

use toml::de::{DeTable, DeValue};

use super::{InputError, Limits, quoted, show_number};

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// Whole numbers and reals alike.
    Number(f64),
    Switch(bool),
    Text(String),
    List(Vec<Value>),
    Table(Vec<Entry>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// In lower case.
    pub key: String,
    pub value: Value,
    pub line: Option<usize>,
}

impl Entry {
    /// The error `key = value: problem`, at this entry's line.
    pub fn refuse(&self, problem: impl fmt::Display) -> InputError {
        InputError::of_key(&self.key, &self.value, problem).at_line(self.line)
    }

    pub fn number(&self, limits: Limits) -> Result<f64, InputError> {
        match self.value {
            Value::Number(number) if limits.hold(number) => Ok(number),
            _ => Err(self.refuse(format_args!("must be a number {limits}"))),
        }
    }

    pub fn numbers<const N: usize>(&self, limits: Limits) -> Result<[f64; N], InputError> {
        let within = |value: &Value| match *value {
            Value::Number(number) if limits.hold(number) => Some(number),
            _ => None,
        };
        let numbers = match &self.value {
            Value::List(values) => values.iter().map(within).collect::<Option<Vec<f64>>>(),
            _ => None,
        };
        numbers.and_then(|numbers| numbers.try_into().ok()).ok_or_else(|| {
            self.refuse(format_args!("must be a list of {N} numbers in brackets, each {limits}"))
        })
    }

    pub fn switch(&self) -> Result<bool, InputError> {
        match &self.value {
            Value::Switch(on) => Ok(*on),
            Value::Text(text) if let Ok(on) = text.to_lowercase().parse() => Ok(on),
            _ => Err(self.refuse("must be true or false")),
        }
    }

    pub fn text(&self) -> Result<&str, InputError> {
        match &self.value {
            Value::Text(text) => Ok(text),
            _ => Err(self.refuse("must be text in quotes")),
        }
    }

    /// The place of the value among `names`, whatever its letter case.
    pub fn choice(&self, names: &[&str]) -> Result<usize, InputError> {
        let typed = self.text().unwrap_or_default().trim();
        names.iter().position(|name| name.eq_ignore_ascii_case(typed)).ok_or_else(|| {
            let names: Vec<String> = names.iter().map(|name| quoted(name)).collect();
            self.refuse(format_args!("must be one of {}", names.join(", ")))
        })
    }

    /// The entries of a table, each with this entry's key before its own.
    pub fn children(&self) -> Result<Vec<Entry>, InputError> {
        let Value::Table(entries) = &self.value else {
            return Err(self.refuse(format_args!("must be a table, written [{}]", self.key)));
        };
        let nest = |entry: &Entry| Entry {
            key: format!("{}.{}", self.key, entry.key),
            value: entry.value.clone(),
            line: entry.line,
        };
        Ok(entries.iter().map(nest).collect())
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const SHOWN: usize = 8;
        let joined = |mut parts: Vec<String>| {
            if parts.len() > SHOWN {
                parts.splice(SHOWN.., ["...".to_owned()]);
            }
            parts.join(", ")
        };
        match self {
            Self::Number(number) => f.write_str(&show_number(*number)),
            Self::Switch(on) => write!(f, "{on}"),
            Self::Text(text) => write!(f, "{:.80}", quoted(text)),
            Self::List(values) => {
                write!(f, "[{}]", joined(values.iter().map(Self::to_string).collect()))
            }
            Self::Table(entries) => {
                let pairs = entries.iter().map(|entry| format!("{} = {}", entry.key, entry.value));
                write!(f, "{{ {} }}", joined(pairs.collect()))
            }
        }
    }
}

/// The top-level entries of a TOML text.
pub fn read_document(text: &str) -> Result<Vec<Entry>, InputError> {
    let text = text.trim_start_matches('\u{feff}');
    let line_ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    let line_of = |offset: usize| Some(line_ends.partition_point(|&end| end < offset) + 1);
    let table = DeTable::parse(text).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start).min(text.trim_end().len());
        let line = line_of(offset);
        let shown = line.and_then(|line| text.lines().nth(line - 1)).unwrap_or_default().trim();
        let last = line == line_of(text.trim_end().len());
        // Word processors and web pages put these in, and they look like the plain ones.
        let hint = if shown.contains(['\u{a0}', '\u{202f}', '\u{200b}']) {
            " The line has a no-break or invisible space; type it again."
        } else if shown.contains(['“', '”', '‘', '’', '−']) {
            " The line has curly quotes or a typographic minus; type it again."
        } else if last {
            " Is the file cut short?"
        } else {
            ""
        };
        let cause = error.message().trim();
        let form = "Lines must be `[table]` or `key = value`";
        InputError::new(format!("`{shown:.80}` is not valid TOML: {cause}. {form}.{hint}"))
            .at_line(line)
    })?;
    let has_line = |wanted| text.lines().any(|line| line.trim() == wanted);
    if has_line(OPENING) && !has_line(CLOSING) {
        let last = text.trim_end().lines().last().unwrap_or_default().trim();
        return Err(InputError::new(format!(
            "the file is cut short after `{last:.80}`: it must have the line `{CLOSING}`. If you \
             shortened it on purpose, add that line or remove the one that announces it"
        ))
        .at_line(line_of(text.trim_end().len())));
    }
    read_table(table.get_ref(), &line_of)
}

const OPENING: &str = "# This file is whole if it has its end-of-values line.";
const CLOSING: &str = "# end of values";

/// `toml` between two comments that show if it is cut short, which defaults would otherwise hide.
pub fn sealed(toml: &str) -> String {
    format!("{OPENING}\n{toml}\n{CLOSING}\n")
}

/// One `table.key=value`, as typed on a command line. Text needs no quotes there.
pub fn read_assignment(assignment: &str) -> Result<Entry, InputError> {
    let Some((key, value)) = assignment.split_once('=') else {
        return Err(InputError::new(format!("`{assignment}` must have the form table.key=value")));
    };
    let key = key.trim().replace(['"', '\''], "").to_lowercase();
    let value = value.trim();
    let value = match (DeValue::parse(value), value.parse()) {
        (Ok(parsed), _) => read_value(parsed.get_ref(), &|_| None)?,
        (_, Ok(number)) => Value::Number(number),
        _ => Value::Text(value.to_owned()),
    };
    Ok(Entry { key, value, line: None })
}

/// Refuses a `format` entry that is newer than this program reads.
pub fn check_format(entries: &[Entry], newest: u32) -> Result<(), InputError> {
    let Some(entry) = entries.iter().find(|entry| entry.key == "format") else { return Ok(()) };
    match entry.value {
        Value::Number(format) if (1..=newest).any(|known| f64::from(known) == format) => Ok(()),
        Value::Text(_) | Value::Switch(_) | Value::List(_) | Value::Table(_) => {
            Err(entry.refuse(format_args!("must be a whole number up to {newest}, without quotes")))
        }
        Value::Number(_) => Err(entry.refuse(format_args!(
            "this version of Downrange reads formats up to {newest}; a later one may read the file"
        ))),
    }
}

type LineOf<'a> = &'a dyn Fn(usize) -> Option<usize>;

fn read_table(table: &DeTable, line_of: LineOf) -> Result<Vec<Entry>, InputError> {
    let mut seen = std::collections::BTreeSet::new();
    let read_entry = |(key, value): (&toml::Spanned<_>, &toml::Spanned<DeValue>)| {
        let entry = Entry {
            key: str::to_lowercase(AsRef::<str>::as_ref(key.get_ref())),
            value: read_value(value.get_ref(), line_of)?,
            line: line_of(key.span().start),
        };
        if seen.insert(entry.key.clone()) { Ok(entry) } else { Err(entry.refuse("is given twice")) }
    };
    table.iter().map(read_entry).collect()
}

fn read_value(value: &DeValue, line_of: LineOf) -> Result<Value, InputError> {
    let real = |text: &str| text.parse().unwrap_or(f64::NAN);
    Ok(match value {
        DeValue::Integer(whole) if whole.radix() == 10 => Value::Number(real(whole.as_str())),
        DeValue::Integer(whole) => Value::Number(
            i64::from_str_radix(whole.as_str(), whole.radix()).map_or(f64::NAN, |n| n as f64),
        ),
        DeValue::Float(number) => Value::Number(real(number.as_str())),
        DeValue::Boolean(on) => Value::Switch(*on),
        DeValue::String(text) => Value::Text(text.to_string()),
        DeValue::Datetime(date) => Value::Text(date.to_string()),
        DeValue::Array(values) => Value::List(
            values.iter().map(|v| read_value(v.get_ref(), line_of)).collect::<Result<_, _>>()?,
        ),
        DeValue::Table(table) => Value::Table(read_table(table, line_of)?),
    })
}
