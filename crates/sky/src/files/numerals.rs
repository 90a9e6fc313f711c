//! Numbers as spreadsheets save them: with a decimal point or comma, and digits in groups.

/// What parts the whole from the fraction, throughout one table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DecimalMark {
    Known(char),
    /// No number shows it. This one is usual with the table's delimiter.
    Likely(char),
}

impl DecimalMark {
    /// The mark that the first telling number shows.
    pub fn of<'a>(mut cells: impl Iterator<Item = &'a str>, delimiter: u8) -> Self {
        let likely = Self::Likely(if delimiter == b';' { ',' } else { '.' });
        cells.find_map(shown_mark).map_or(likely, Self::Known)
    }

    /// The number as Rust reads it, or what is wrong with it.
    pub fn plain(self, cell: &str) -> Result<String, &'static str> {
        let (Self::Known(mark) | Self::Likely(mark)) = self;
        let cell = cell.trim_start_matches('\'').replace('−', "-");
        let (whole, fraction) = cell.split_once(mark).unwrap_or((&cell, ""));
        let point = if cell.contains(mark) { "." } else { "" };
        let parts_groups = |c: char| c.is_whitespace() || ".,'’".contains(c);
        if !whole.contains(parts_groups) {
            return Ok(format!("{whole}{point}{fraction}"));
        }
        let groups: Vec<&str> = whole.split(parts_groups).collect();
        if !leads_groups(groups[0]) || groups[1..].iter().any(|group| group.len() != 3) {
            return Err(match mark {
                ',' => "must be a number, with a decimal comma like the others",
                _ => "must be a number, with a decimal point like the others",
            });
        }
        if self == Self::Likely(mark) && whole.contains(['.', ',']) {
            return Err("could have a decimal mark or a thousands mark; save the table without \
                        thousands marks, or with more decimals");
        }
        Ok(format!("{}{point}{fraction}", groups.concat()))
    }
}

fn shown_mark(cell: &str) -> Option<char> {
    let at = cell.rfind(['.', ','])?;
    let (before, after) = (&cell[..at], &cell[at + 1..]);
    let (mark, other) = if cell[at..].starts_with('.') { ('.', ',') } else { (',', '.') };
    if before.contains(mark) {
        return Some(other);
    }
    let could_be_thousands =
        leads_groups(before) && after.len() == 3 && after.bytes().all(|c| c.is_ascii_digit());
    (!could_be_thousands).then_some(mark)
}

fn leads_groups(text: &str) -> bool {
    let digits = text.trim_start_matches(['-', '+', '−']);
    (1..=3).contains(&digits.len()) && !digits.starts_with('0')
}
