//! A level in the puzzle's own input format: the surface, and the first state.

use std::fmt;

use downrange_flight::InputError;
use downrange_flight::input::unknown_name;

use crate::standalone::course::{Caution, Course};
use crate::standalone::rules::{Lander, MAX_ANGLE, MAX_POWER};
use crate::standalone::surface::{
    HEIGHT, Point, Surface, WIDTH, cross, distance, minus, nearest_on,
};

/// The site's levels have fewer than 30.
const MAX_POINTS: i32 = 200;
const RIGHT: i32 = WIDTH as i32 - 1;
const TOP: i32 = HEIGHT as i32 - 1;

/// A number's name, and the least and the most that it may be.
type Field = (&'static str, i32, i32);

const COUNT: [Field; 1] = [("the number of points", 2, MAX_POINTS)];
const POINT: [Field; 2] = [("x", 0, RIGHT), ("y", 0, TOP)];
const START: [Field; 7] = [
    ("x", 0, RIGHT),
    ("y", 0, TOP),
    ("h_speed", -500, 500),
    ("v_speed", -500, 500),
    ("fuel", 0, 10_000),
    ("rotate", -MAX_ANGLE, MAX_ANGLE),
    ("power", 0, MAX_POWER),
];

/// Any value of this type can be played: it has flat ground, and starts in the air.
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    /// As given, which is how a bot is told them.
    points: Vec<[i32; 2]>,
    surface: Surface,
    start: Lander,
}

/// A line's number, and its text without any comment.
type Line<'a> = (usize, &'a str);

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || c == ',' || c == ';').filter(|word| !word.is_empty())
}

/// A line as an error shows it: short, and with nothing that a terminal would act on.
pub(crate) fn excerpt(text: &str) -> String {
    let plain =
        text.trim().chars().map(|c| if c.is_control() && c != '\t' { '\u{fffd}' } else { c });
    format!("`{}`", plain.take(80).collect::<String>())
}

fn numbers<const N: usize>(
    (line, text): Line,
    fields: &[Field; N],
) -> Result<[i32; N], InputError> {
    let refuse = |problem: String| {
        InputError::new(format!("{}: {problem}", excerpt(text))).at_line(Some(line))
    };
    let given: Vec<&str> = words(text).collect();
    if given.len() != N {
        let names = fields.map(|field| field.0).join(" ");
        return Err(refuse(format!(
            "this line must be `{names}`, but it has {} values",
            given.len()
        )));
    }
    let mut numbers = [0; N];
    for ((number, word), (name, low, high)) in numbers.iter_mut().zip(given).zip(fields) {
        let value = word.parse().ok().filter(|value: &f64| value.fract() == 0.0);
        let value = value.filter(|value| (f64::from(*low)..=f64::from(*high)).contains(value));
        *number = value
            .ok_or_else(|| refuse(format!("{name} must be a whole number from {low} to {high}")))?
            as i32;
    }
    Ok(numbers)
}

impl Level {
    /// Reads the number of points, a line `x y` for each, and the first state. Blank lines, and
    /// whatever follows a `#`, play no part.
    pub fn from_text(text: &str) -> Result<Self, InputError> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('−', "-");
        let lines =
            text.split(['\n', '\r']).map(|line| line.split('#').next().unwrap_or(line).trim());
        let lines: Vec<Line> =
            (1..).zip(lines).filter(|line| words(line.1).next().is_some()).collect();
        let Some((&first, rest)) = lines.split_first() else {
            return Err(InputError::new(
                "the level is empty. It must begin with the number of its points",
            ));
        };
        if words(first.1).count() > 1 {
            let problem =
                "the first line must be the number of points, alone. A title needs a # before it";
            return Err(
                InputError::new(format!("{}: {problem}", excerpt(first.1))).at_line(Some(first.0))
            );
        }
        let [count] = numbers(first, &COUNT)?;
        let given = rest.iter().position(|line| words(line.1).count() > 2).unwrap_or(rest.len());
        let points = rest[..given].iter().map(|&line| numbers(line, &POINT));
        let points = points.collect::<Result<Vec<_>, _>>()?;
        let Some(&last) = rest.get(given) else {
            let problem = format!(
                "the level ends after {given} of its {count} points, without the line `{}`. Is it cut short?",
                START.map(|field| field.0).join(" ")
            );
            return Err(InputError::new(problem).at_line(lines.last().map(|line| line.0)));
        };
        if given < count as usize && words(last.1).count() != START.len() {
            numbers(last, &POINT)?;
        }
        if given != count as usize {
            let problem = format!("the number of points is given as {count}, but {given} follow");
            return Err(InputError::new(problem).at_line(Some(first.0)));
        }
        let start = numbers(last, &START)?;
        if let Some((line, text)) = rest.get(given + 1) {
            let problem = format!(
                "{}: the level must end after its one line of seven numbers",
                excerpt(text)
            );
            return Err(InputError::new(problem).at_line(Some(*line)));
        }
        let level =
            Self { surface: Surface::new(&points), points, start: Lander::from_shown(start) };
        match level.fault() {
            Some((place, problem)) => Err(InputError::new(problem).at_line(Some(lines[place].0))),
            None => Ok(level),
        }
    }

    /// Checked as a file would be, so an error's line is that of [`Level::to_string`].
    pub fn new(points: &[[i32; 2]], start: [i32; 7]) -> Result<Self, InputError> {
        Self::from_text(&format!("{}{}\n", surface_text(points), line_of(&start)))
    }

    /// `open-N` and `cave-N` are what the generator makes of the seed N.
    pub fn built_in(name: &str) -> Result<Self, InputError> {
        let lower = name.trim().to_lowercase();
        match lower.split_once('-').map(|(kind, seed)| (kind, seed.parse())) {
            Some((kind @ ("open" | "cave"), Ok(seed))) => {
                Ok(crate::generate(seed, kind == "cave").level)
            }
            _ => {
                let unknown = unknown_name("level", name, Self::BUILT_IN_NAMES);
                Err(InputError::new(format!("{unknown}, either kind with any other number")))
            }
        }
    }

    /// A sample of the names that [`Level::built_in`] knows.
    pub const BUILT_IN_NAMES: &[&str] =
        &["open-1", "open-2", "open-3", "open-4", "open-5", "cave-1", "cave-2"];

    pub fn points(&self) -> &[[i32; 2]] {
        &self.points
    }

    pub fn surface(&self) -> &Surface {
        &self.surface
    }

    pub fn start(&self) -> Lander {
        self.start
    }

    /// What a bot reads before its first turn.
    pub fn surface_text(&self) -> String {
        surface_text(&self.points)
    }

    pub fn course(&self, caution: Caution) -> Course {
        Course::new(&self.surface, &self.start, caution).expect("a level has flat ground")
    }

    /// With left and right swapped.
    #[must_use]
    pub fn mirrored(&self) -> Self {
        let points: Vec<[i32; 2]> =
            self.points.iter().rev().map(|&[x, y]| [RIGHT - x, y]).collect();
        let [x, y, h_speed, v_speed, fuel, angle, power] = self.start.shown();
        let start = Lander::from_shown([RIGHT - x, y, -h_speed, v_speed, fuel, -angle, power]);
        Self { surface: Surface::new(&points), points, start }
    }

    /// What is wrong, and at which of the level's lines, counted from 0.
    fn fault(&self) -> Option<(usize, String)> {
        let (points, count) = (&self.points, self.points.len());
        let ends = [points[0][0], points[count - 1][0]];
        if ends != [0, RIGHT] && ends != [RIGHT, 0] {
            let place = if ends[0] == 0 || ends[0] == RIGHT { count } else { 1 };
            let problem = format!(
                "the surface runs from x = {} to {}, but must run from 0 to {RIGHT}",
                ends[0], ends[1]
            );
            return Some((place, problem));
        }
        if let Some([earlier, later]) = self.crossing() {
            let [[ax, ay], [bx, by]] = [earlier, later].map(|ends| ends[0]);
            let place =
                points.iter().rposition(|point| point.map(f64::from) == later[0]).unwrap_or(0);
            let problem = format!(
                "the surface touches itself: the stretch from {bx} {by} meets that from {ax} {ay}"
            );
            return Some((1 + place, problem));
        }
        if self.surface.flats().is_empty() {
            let problem = "the surface has no flat ground. Two points in a row must have the same y, with the air above them";
            return Some((0, problem.to_owned()));
        }
        let Lander { x, y, .. } = self.start;
        (!self.is_in_air([x, y]))
            .then(|| (1 + count, format!("the start, at {x} {y}, is on or under the ground")))
    }

    fn segments(&self) -> impl Iterator<Item = [Point; 2]> {
        (0..self.surface.segment_count()).map(|segment| self.surface.segment(segment))
    }

    /// Two segments that meet, other than end to end.
    fn crossing(&self) -> Option<[[Point; 2]; 2]> {
        let segments: Vec<[Point; 2]> = self.segments().collect();
        let touches =
            |segment: [Point; 2], point: Point| distance(nearest_on(segment, point), point) < 1e-6;
        let splits = |[from, to]: [Point; 2], other: [Point; 2]| {
            let [a, b] = other.map(|point| cross(minus(to, from), minus(point, from)));
            a * b < 0.0
        };
        let mut pairs =
            (1..segments.len()).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
        pairs.find_map(|(earlier, later)| {
            let (a, b) = (segments[earlier], segments[later]);
            let far_ends = touches(a, b[1]) || touches(b, a[0]);
            let near_ends = later > earlier + 1 && (touches(a, b[0]) || touches(b, a[1]));
            (far_ends || near_ends || (splits(a, b) && splits(b, a))).then_some([a, b])
        })
    }

    /// The way straight up from the air crosses the ground an even number of times.
    pub fn is_in_air(&self, point: Point) -> bool {
        let x = point[0].clamp(1e-6, f64::from(RIGHT) - 1e-6);
        let is_above = |&[from, to]: &[Point; 2]| {
            (from[0] <= x) != (to[0] <= x)
                && from[1] + (to[1] - from[1]) * (x - from[0]) / (to[0] - from[0]) > point[1]
        };
        let is_on = |segment| distance(nearest_on(segment, point), point) < 1e-6;
        self.segments().filter(is_above).count().is_multiple_of(2) && !self.segments().any(is_on)
    }
}

pub(crate) fn line_of(numbers: &[i32]) -> String {
    numbers.iter().map(i32::to_string).collect::<Vec<_>>().join(" ")
}

fn surface_text(points: &[[i32; 2]]) -> String {
    points.iter().fold(format!("{}\n", points.len()), |text, point| text + &line_of(point) + "\n")
}

/// The text of a level file.
impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}{}", self.surface_text(), line_of(&self.start.shown()))
    }
}
