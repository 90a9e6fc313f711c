//! The lines between `$$SOE` and `$$EOE`.

use downrange_input::InputError;
use downrange_math::Vec3;

use super::header::Layout;
use super::{Line, Row};
use crate::{from_ecliptic, read_date};

pub const LABELS: [&str; 6] = ["X", "Y", "Z", "VX", "VY", "VZ"];

pub fn read(lines: &[Line], layout: &Layout) -> Result<Vec<Row>, InputError> {
    let lines: Vec<Line> = lines.iter().copied().filter(|(_, line)| !line.is_empty()).collect();
    let has_date = |line: &str| line.contains("A.D.") || line.contains("B.C.");
    let records = lines.chunk_by(|_, (_, next)| !has_date(next) && !next.contains([',', ';']));
    let read = |record: &[Line]| read_row(record, layout).map_err(|e| e.at_line(Some(record[0].0)));
    let mut rows = records.map(read).collect::<Result<Vec<Row>, _>>()?;
    if rows.is_empty() {
        return Err(InputError::new("the Horizons table has no rows between $$SOE and $$EOE"));
    }
    rows.sort_by(|a, b| a.epoch_s.total_cmp(&b.epoch_s));
    Ok(rows)
}

fn read_row(record: &[Line], layout: &Layout) -> Result<Row, InputError> {
    let first = record[0].1;
    let (date, cells) = match [';', '\t', ','].into_iter().find(|&mark| first.contains(mark)) {
        Some(delimiter) if !first.contains('=') => delimited(first, delimiter, layout),
        _ => labelled(record)?,
    };
    if cells.len() < LABELS.len() {
        return Err(InputError::new(format!(
            "the row has {} numbers, and needs X, Y, Z, VX, VY and VZ. If the table has no \
             velocities, export it again with table type 2, the state vector",
            cells.len()
        )));
    }
    let number = |at: usize| {
        let unit = if at < 3 { layout.length } else { layout.speed };
        let refuse = || InputError::of_key(LABELS[at], &cells[at], "must be a number");
        unit.read(&cells[at]).ok_or_else(refuse)
    };
    let vector = |at: usize| {
        let vector = Vec3::new(number(at)?, number(at + 1)?, number(at + 2)?);
        Ok::<_, InputError>(if layout.ecliptic { from_ecliptic(vector) } else { vector })
    };
    let prefix = if date.parse::<f64>().is_ok() { "JD" } else { "" };
    let epoch_s = read_date(&format!("{prefix}{date} {}", layout.scale))?;
    Ok(Row { epoch_s, position_m: vector(0)?, velocity_m_s: vector(3)? })
}

/// The date and the numbers of `2459740.5, A.D. 2022-Jun-10 00:00:00.0000, -0.83, ...`.
fn delimited(line: &str, delimiter: char, layout: &Layout) -> (String, Vec<String>) {
    let mut cells =
        line.split(delimiter).map(|cell| cell.replace('"', "").trim().replace(',', "."));
    let date = cells.next().unwrap_or_default();
    let numbers = cells.skip_while(|cell| cell.contains([':', '/']));
    (date, numbers.skip(usize::from(layout.has_delta_t)).collect())
}

/// Those of `2459740.5 = A.D. ...` and the lines below it, whose labels may be switched off.
fn labelled(record: &[Line]) -> Result<(String, Vec<String>), InputError> {
    let date = record[0].1.split(['=', '[']).next().unwrap_or_default();
    let date = date.replace("TDB", "").replace("UT", "").trim().to_owned();
    let text: String = record[1..].iter().map(|(_, line)| line.replace('=', " = ") + " ").collect();
    let words: Vec<&str> = text.split_whitespace().collect();
    if !words.contains(&"=") {
        return Ok((date, words.into_iter().map(str::to_owned).collect()));
    }
    let value = |label: &str| {
        let found = words.windows(3).find(|w| w[0].eq_ignore_ascii_case(label) && w[1] == "=");
        found.map(|words| words[2].to_owned()).ok_or_else(|| {
            let what = if label.starts_with('V') { "velocities" } else { "positions" };
            InputError::new(format!("the row has no {label}; the table must have {what}"))
        })
    };
    Ok((date, LABELS.into_iter().map(value).collect::<Result<_, _>>()?))
}
