//! What stands above a Horizons table: the body, the centre, the plane and the units.

use downrange_input::InputError;

use super::rows::LABELS;
use super::{Line, unquoted};
use crate::files::units::{CUBIC_KILOMETRE, KILOMETRE, Unit};
use crate::{AU_M, DAY_S};

pub struct Header<'a>(pub &'a [Line<'a>]);

/// How to read the rows.
pub struct Layout {
    pub length: Unit,
    pub speed: Unit,
    pub ecliptic: bool,
    /// The time scale, as [`crate::read_date`] names it.
    pub scale: &'static str,
    /// Whether a column of TDB - UT comes before the state, in CSV.
    pub has_delta_t: bool,
}

/// A target or a centre.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    /// `Ceres` for `1 Ceres (A801 AA)`, and `Mars` for `Mars Barycenter (4)`.
    pub name: String,
    pub is_barycentre: bool,
}

impl Header<'_> {
    /// The value of a line `Key : value {remark}`, and the line's number.
    fn field(&self, key: &str) -> Option<Line<'_>> {
        self.0.iter().rev().find_map(|&(number, line)| {
            let (found, value) = line.split_once(':')?;
            found
                .trim()
                .eq_ignore_ascii_case(key)
                .then_some((number, value.split('{').next()?.trim()))
        })
    }

    fn required(&self, key: &str) -> Result<Line<'_>, InputError> {
        self.field(key).ok_or_else(|| {
            InputError::new(format!(
                "the Horizons export has no line `{key}`; save it whole, with its header"
            ))
        })
    }

    pub fn label(&self, key: &str) -> Result<Label, InputError> {
        let (_, full) = self.required(key)?;
        let before = full.split('(').next().unwrap_or(full).trim();
        let is_number = |word: &str| word.bytes().all(|c| c.is_ascii_digit());
        let name = match before.split_once(' ') {
            Some((number, name)) if is_number(number) && name.contains(char::is_lowercase) => name,
            // Small bodies with no name have a designation in brackets.
            _ if is_number(before) => full.split(['(', ')']).nth(1).unwrap_or(full),
            _ => before,
        };
        let planet = name.strip_suffix(" Barycenter");
        Ok(Label { name: planet.unwrap_or(name).to_owned(), is_barycentre: planet.is_some() })
    }

    pub fn layout(&self) -> Result<Layout, InputError> {
        self.check_kind()?;
        self.check_columns()?;
        let (line, units) = self.required("Output units")?;
        let (length, speed) = match &*units.to_uppercase() {
            "KM-S" => (KILOMETRE, KILOMETRE),
            "KM-D" => (KILOMETRE, Unit::Times(1e3 / DAY_S)),
            "AU-D" => (Unit::Times(AU_M), Unit::Times(AU_M / DAY_S)),
            _ => {
                return Err(refuse(
                    line,
                    format!("the units `{units}` must be KM-S, KM-D or AU-D"),
                ));
            }
        };
        let titles = self.0.iter().rev().find(|(_, line)| line.starts_with("JD"));
        let titles = titles.map_or("", |(_, line)| line);
        let start = self.field("Start time").map_or("", |(_, start)| start);
        let is_civil = titles.starts_with("JDUT") || (titles.is_empty() && start.contains(" UT"));
        if let Some((line, start)) =
            self.field("Start time").filter(|_| start.contains(" UT+") || start.contains(" UT-"))
        {
            return Err(refuse(
                line,
                format!("`{start}` has a time zone; export the table in TDB"),
            ));
        }
        Ok(Layout {
            length,
            speed,
            ecliptic: self.is_ecliptic()?,
            scale: if is_civil { "UTC" } else { "TDB" },
            has_delta_t: titles.contains("delta-T") || titles.contains("TDB-UT"),
        })
    }

    /// Rows are read by position, so columns that were moved in a spreadsheet would be misread.
    fn check_columns(&self) -> Result<(), InputError> {
        let cells = |line: &str| -> Vec<String> {
            line.split([',', ';', '\t']).map(|cell| unquoted(cell).to_uppercase()).collect()
        };
        let is_state = |cell: &String| LABELS.contains(&cell.as_str());
        let Some(&(line, titles)) =
            self.0.iter().rev().find(|(_, line)| cells(line).iter().any(is_state))
        else {
            return Ok(());
        };
        let mut rest = cells(titles).into_iter().peekable();
        let times: [&[&str]; 3] = [&["JD"], &["CALENDAR"], &["DELTA-T", "TDB-UT"]];
        for starts in times {
            rest.next_if(|title| starts.iter().any(|start| title.starts_with(start)));
        }
        if rest.take(LABELS.len()).eq(LABELS) {
            return Ok(());
        }
        let problem = "the columns must be as Horizons wrote them: the dates, then X, Y, Z, VX, VY \
                       and VZ. Any others go after these";
        Err(refuse(line, problem.to_owned()))
    }

    /// Refuses tables that do not hold true states from a body's centre.
    fn check_kind(&self) -> Result<(), InputError> {
        let marks = ["Date__(", "R.A._", "Atmos refraction", "RA format"];
        if self.0.iter().any(|(_, line)| marks.iter().any(|mark| line.contains(mark))) {
            return Err(InputError::new(
                "this is a Horizons observer table, of directions in the sky, not a vector table. \
                 Export it again with the ephemeris type Vector Table",
            ));
        }
        if let Some((line, kind)) = self.field("Output type") {
            if kind.contains("elements") {
                let problem = "this is a Horizons table of osculating elements, not a vector \
                               table. Export it again with the ephemeris type Vector Table";
                return Err(refuse(line, problem.to_owned()));
            }
            if !kind.to_uppercase().starts_with("GEOMETRIC") {
                return Err(refuse(
                    line,
                    format!(
                        "`{kind}` are shifted by light time; export geometric states, with no correction"
                    ),
                ));
            }
        }
        if let Some((line, format)) = self.field("Output format") {
            let lacking = match format.trim_start_matches('0').chars().next() {
                Some('1' | '4') => Some("velocities"),
                Some('5') => Some("positions"),
                Some('6') => Some("positions and no velocities"),
                _ => None,
            };
            if let Some(lacking) = lacking {
                return Err(refuse(
                    line,
                    format!(
                        "the Horizons table has no {lacking}: its output format is `{format}`. Export \
                     it again with table type 2, the state vector"
                    ),
                ));
            }
        }
        match self.field("Center-site name") {
            Some((line, site))
                if !["BODY CENTER", "GEOCENTRIC"].contains(&&*site.to_uppercase()) =>
            {
                Err(refuse(
                    line,
                    format!(
                        "the centre is the site `{site}`, which turns with its body; export the table \
                     about a body's centre, such as @sun"
                    ),
                ))
            }
            _ => Ok(()),
        }
    }

    /// Older exports name the plane on a line of its own.
    fn is_ecliptic(&self) -> Result<bool, InputError> {
        let (line, frame) = self.required("Reference frame")?;
        let older = self.field("Coordinate systm").or_else(|| self.field("Coordinate system"));
        let (line, plane) = older.unwrap_or((line, frame));
        let words = format!("{frame} {plane}").to_lowercase();
        let has = |wanted: &[&str]| wanted.iter().any(|word| words.contains(word));
        let is_equator = older.is_none() && !has(&["equator"]) || has(&["earth mean equator"]);
        match has(&["icrf", "j2000"]) && !has(&["of date", "body", "1950"]) {
            true if has(&["ecliptic"]) => Ok(true),
            true if is_equator => Ok(false),
            _ => Err(refuse(
                line,
                format!(
                    "the frame `{}` cannot be converted; export the table in the ICRF or the ecliptic \
                 of J2000",
                    if has(&["1950"]) { frame } else { plane }
                ),
            )),
        }
    }

    /// From `GM= 62.6`, `GM (km^3/s^2) = 22031.8` and the like.
    pub fn mu_m3_s2(&self) -> Option<f64> {
        self.properties().find_map(|(before, value)| {
            let unit = before.rsplit_once("gm")?.1.replace(['(', ')', ',', '^', ' '], "");
            let is_plain = ["", "km3/s2", "km3s-2", "planetkm3/s2"].contains(&&*unit);
            CUBIC_KILOMETRE.read(value).filter(|_| is_plain)
        })
    }

    pub fn radius_m(&self) -> Option<f64> {
        self.properties().find_map(|(before, value)| {
            let key = before.rsplit("  ").next()?.trim();
            let is_mean = key.contains("mean radius") && key.contains("km");
            let is_only = key == "rad" || key.starts_with("radius (km");
            KILOMETRE.read(value).filter(|_| is_mean || is_only)
        })
    }

    /// For each `=`, of which a line has several: what is before it, in lower case, and the number.
    fn properties(&self) -> impl Iterator<Item = (String, &str)> {
        self.0.iter().flat_map(|(_, line)| {
            line.match_indices('=').filter_map(|(at, _)| {
                let value = line[at + 1..].split_whitespace().next()?.split("+-").next()?;
                Some((line[..at].trim_end().to_lowercase(), value.trim_start_matches('~')))
            })
        })
    }
}

fn refuse(line: usize, problem: String) -> InputError {
    InputError::new(problem).at_line(Some(line))
}
