//! Systems as CSV: a body a row.

use csv::{ReaderBuilder, StringRecord, Trim};
use downrange_input::{InputError, as_spreadsheet_text, from_spreadsheet_text, nearest_name};

use super::numerals::DecimalMark;
use super::units::{CUBIC_KILOMETRE, KILOMETRE, LENGTHS, MASSES, SPEEDS, Unit, Units};
use crate::{Body, System};

/// The columns that are written.
pub const COLUMNS: [&str; 9] =
    ["name", "gm_km3_s2", "radius_km", "x_km", "y_km", "z_km", "vx_km_s", "vy_km_s", "vz_km_s"];
/// How each column of numbers may be named: a stem, and an ending for its unit.
const QUANTITIES: [(&str, Units); 8] = [
    ("", MASSES),
    ("radius", LENGTHS),
    ("x", LENGTHS),
    ("y", LENGTHS),
    ("z", LENGTHS),
    ("vx", SPEEDS),
    ("vy", SPEEDS),
    ("vz", SPEEDS),
];
const RADIUS: usize = 1;
const NAMES_OF_TOTALS: [&str; 7] =
    ["total", "totals", "grandtotal", "sum", "summe", "gesamt", "ergebnis"];
const MOST_LINES_ABOVE_HEADER: usize = 100;

impl Body {
    /// The numbers of its row, in the order of [`COLUMNS`].
    pub fn cells(&self) -> [String; 8] {
        let ([x, y, z], [vx, vy, vz]) = (self.position_m.into(), self.velocity_m_s.into());
        let [radius, x, y, z, vx, vy, vz] =
            [self.radius_m, x, y, z, vx, vy, vz].map(|si| KILOMETRE.show(si));
        [CUBIC_KILOMETRE.show(self.mu_m3_s2), radius, x, y, z, vx, vy, vz]
    }
}

impl System {
    /// Reads back to the bit, but holds no date, relativity or oblateness.
    pub fn to_csv(&self) -> String {
        self.bodies.iter().fold(COLUMNS.join(",") + "\n", |text, body| {
            let mut name = as_spreadsheet_text(&body.name);
            if name.contains([',', ';', '"', '\n', '\t']) {
                name = format!("\"{}\"", name.replace('"', "\"\""));
            }
            text + &name + "," + &body.cells().join(",") + "\n"
        })
    }
}

/// The line of column names.
pub struct Header {
    /// Counted from 0.
    line: usize,
    offset: usize,
    delimiter: u8,
    titles: StringRecord,
}

impl Header {
    /// The first line with several of the names, under any delimiter.
    pub fn find(text: &str) -> Option<Self> {
        let mut end = 0;
        let mut lines = text.split_inclusive('\n').take(MOST_LINES_ABOVE_HEADER).enumerate();
        lines.find_map(|(line, content)| {
            end += content.len();
            b",;\t|".iter().filter(|_| !content.contains('=')).find_map(|&delimiter| {
                let titles = rows(content, delimiter).next()?;
                let is_known = |title: &&str| {
                    ["name", "x", "y", "z"].contains(&&*bare(title)) || quantity(title).is_some()
                };
                (titles.iter().filter(is_known).count() >= 3).then_some(Self {
                    line,
                    offset: end,
                    delimiter,
                    titles,
                })
            })
        })
    }

    /// The bodies below it. Columns that it does not know get a note.
    pub fn read(&self, text: &str, notes: &mut Vec<String>) -> Result<Vec<Body>, InputError> {
        let (name, numbers) = self.columns(notes).map_err(|e| e.at_line(Some(self.line + 1)))?;
        let text = &text[self.offset..];
        let is_remark = |row: &StringRecord| {
            let mut filled = row.iter().filter(|cell| !cell.is_empty());
            filled.next().is_none_or(|first| first.starts_with('#') && filled.next().is_none())
        };
        let rows = rows(text, self.delimiter).filter(|row| !is_remark(row) && *row != self.titles);
        let rows: Vec<StringRecord> = rows.take(System::MOST_BODIES + 1).collect();
        let columns = || numbers.iter().flatten();
        let cells = rows.iter().flat_map(|row| columns().filter_map(|(at, _)| row.get(*at)));
        let mark = DecimalMark::of(cells, self.delimiter);

        let read_row = |row: &StringRecord| {
            if row.iter().skip(self.width()).any(|cell| !cell.is_empty()) {
                return Err(InputError::new(
                    "the row has more cells than the header. Put names with commas in quotes; \
                     with decimal commas, part the cells by semicolons",
                ));
            }
            let mut values = [0.0; 8];
            for (value, column) in values.iter_mut().zip(numbers) {
                let Some((at, unit)) = column else { continue };
                *value = self.number(row, at, unit, mark)?;
            }
            let [mu, radius, x, y, z, vx, vy, vz] = values;
            let name = from_spreadsheet_text(self.cell(row, name)?);
            let body = Body::new(name, mu, radius, [x, y, z].into(), [vx, vy, vz].into());
            body.check().map(|()| body)
        };
        // A record's position is that of the blank lines before it.
        let line_of = |row: &StringRecord| {
            let start = row.position()?;
            let blank = text.bytes().skip(start.byte() as usize).take_while(|&c| c == b'\n');
            Some(self.line + 1 + start.line() as usize + blank.count())
        };
        let bodies = rows.iter().map(|row| read_row(row).map_err(|e| e.at_line(line_of(row))));
        let mut bodies = bodies.collect::<Result<Vec<Body>, _>>()?;
        if ends_in_totals(&bodies) {
            let note = |row: Body| format!("the row `{}` is a sum, and is not used", row.name);
            notes.extend(bodies.pop().map(note));
        }
        Ok(bodies)
    }

    pub fn has_names(&self) -> bool {
        self.titles.iter().any(|title| bare(title) == "name")
    }

    fn width(&self) -> usize {
        let titles: Vec<&str> = self.titles.iter().collect();
        titles.iter().rposition(|title| !title.is_empty()).map_or(0, |last| last + 1)
    }

    fn cell<'a>(&self, row: &'a StringRecord, at: usize) -> Result<&'a str, InputError> {
        let problem = match row.get(at) {
            Some("") => "is empty",
            Some(cell) => return Ok(cell),
            None => "is missing. Is the file cut short, or a quote left open?",
        };
        Err(InputError::new(format!("the cell for `{}` {problem}", &self.titles[at])))
    }

    fn number(
        &self,
        row: &StringRecord,
        at: usize,
        unit: Unit,
        mark: DecimalMark,
    ) -> Result<f64, InputError> {
        let cell = self.cell(row, at)?;
        let number = mark.plain(cell).and_then(|plain| unit.read(&plain).ok_or("must be a number"));
        number
            .map_err(|problem| InputError::of_key(&self.titles[at], format!("{cell:.60}"), problem))
    }

    /// Where the name is, and each of [`QUANTITIES`].
    fn columns(&self, notes: &mut Vec<String>) -> Result<(usize, Numbers), InputError> {
        let (mut name, mut numbers, mut unknown) = (None, [None; 8], Vec::new());
        for (at, title) in self.titles.iter().enumerate().filter(|(_, title)| !title.is_empty()) {
            let earlier = match quantity(title) {
                Some((which, unit)) => numbers[which].replace((at, unit)).map(|(at, _)| at),
                None if bare(title) == "name" => name.replace(at),
                None => {
                    unknown.push(title);
                    None
                }
            };
            if let Some(earlier) = earlier.map(|earlier| &self.titles[earlier]) {
                let problem = format!("the columns `{earlier}` and `{title}` give the same thing");
                return Err(InputError::new(problem));
            }
        }
        let missing = |wanted: &str| {
            let hint = nearest_name(wanted, unknown.iter().copied())
                .map(|typed| format!(" Is `{typed}` meant for it?"))
                .unwrap_or_default();
            let all = COLUMNS.join(",");
            InputError::new(format!("there is no column `{wanted}`.{hint} The header is: {all}"))
        };
        let name = name.ok_or_else(|| missing("name"))?;
        let lacks = |which: usize| numbers[which].is_none();
        let may_lack =
            |which| which == RADIUS && nearest_name("radius_km", unknown.iter().copied()).is_none();
        if let Some(which) = (0..numbers.len()).find(|&which| lacks(which) && !may_lack(which)) {
            return Err(missing(COLUMNS[which + 1]));
        }
        notes.extend(unknown.iter().map(|title| format!("the column `{title:.60}` is not used")));
        Ok((name, numbers))
    }
}

type Numbers = [Option<(usize, Unit)>; 8];

/// By its name and its mass, which a spreadsheet may have rounded.
fn ends_in_totals(rows: &[Body]) -> bool {
    let [above @ .., last] = rows else { return false };
    let sum: f64 = above.iter().map(|body| body.mu_m3_s2).sum();
    NAMES_OF_TOTALS.contains(&&*bare(&last.name)) && (last.mu_m3_s2 - sum).abs() <= 0.01 * sum
}

fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = StringRecord> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).trim(Trim::All);
    // Rows of any length, from text in memory, cannot fail.
    builder.from_reader(text.as_bytes()).into_records().flatten()
}

/// So that `GM (km³/s²)` is `gm_km3_s2`.
fn bare(title: &str) -> String {
    let title = title.to_lowercase().replace('²', "2").replace('³', "3");
    title.chars().filter(|c| c.is_alphanumeric()).collect()
}

fn quantity(title: &str) -> Option<(usize, Unit)> {
    let title = bare(title);
    QUANTITIES.iter().enumerate().find_map(|(which, (stem, units))| {
        let ending = title.strip_prefix(stem)?;
        units.iter().find(|(name, _)| bare(name) == ending).map(|&(_, unit)| (which, unit))
    })
}
