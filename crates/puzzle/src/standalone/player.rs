//! Plays the puzzle's protocol with any search, and keeps track of the state that it rounds away.

use std::io::{self, BufRead, Write};

use super::course::{Caution, Course};
use super::rules::{Command, Lander, MAX_ANGLE, MAX_POWER, round};
use super::surface::Surface;

/// A way to find commands, which works a little at a time.
pub trait Search {
    /// Works for well under a millisecond, and returns how many flights it tried.
    fn improve(&mut self) -> u64;

    /// The best commands known, from the present turn on.
    fn plan(&self) -> &[Command];

    /// The plan's first command has been flown. In a surprise, `lander` is not where that led.
    fn advance(&mut self, lander: Lander, is_surprise: bool);
}

/// The state to go on from when `expected` is shown as `shown`: the nearest one that is.
pub fn reconciled(expected: &Lander, shown: [i32; 7]) -> Lander {
    let seen = Lander::from_shown(shown);
    let nearest = |own: f64, seen: f64| match round(own).abs_diff(seen as i32) {
        0 => own,
        // A near miss is a difference of rounding. Anything more says nothing of the fraction.
        1 => own.clamp(seen - 0.49, seen + 0.49),
        _ => seen,
    };
    Lander {
        x: nearest(expected.x, seen.x),
        y: nearest(expected.y, seen.y),
        h_speed: nearest(expected.h_speed, seen.h_speed),
        v_speed: nearest(expected.v_speed, seen.v_speed),
        ..seen
    }
}

fn bad_input(problem: String) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, problem)
}

/// The next line that is not blank, or `None` at the end of the input.
fn read<const N: usize>(input: &mut impl BufRead, form: &str) -> io::Result<Option<[i32; N]>> {
    let mut line = String::new();
    while line.trim().is_empty() {
        if input.read_line(&mut line)? == 0 {
            return Ok(None);
        }
    }
    let text = line.trim().trim_start_matches('\u{feff}');
    let number =
        |word: &str| word.parse().ok().filter(|number: &i32| number.unsigned_abs() <= 1_000_000);
    let numbers: Option<Vec<i32>> = text.split_whitespace().map(number).collect();
    let numbers = numbers.and_then(|numbers| numbers.try_into().ok());
    numbers
        .map(Some)
        .ok_or_else(|| bad_input(format!("`{text:.80}` must be {form}, in whole numbers")))
}

fn read_state(input: &mut impl BufRead) -> io::Result<Option<[i32; 7]>> {
    let state = read::<7>(input, "`x y h_speed v_speed fuel rotate power`")?;
    match state {
        Some([.., angle, power])
            if angle.abs() > MAX_ANGLE || !(0..=MAX_POWER).contains(&power) =>
        {
            Err(bad_input(format!(
                "rotate {angle} must be from -90 to 90, and power {power} from 0 to 4"
            )))
        }
        _ => Ok(state),
    }
}

fn read_surface(input: &mut impl BufRead) -> io::Result<Surface> {
    let cut_short = || bad_input("the input ends inside the surface".to_owned());
    let [count] = read(input, "the number of surface points")?.ok_or_else(cut_short)?;
    let points = (0..count).map(|_| read(input, "`x y`")?.ok_or_else(cut_short));
    Ok(Surface::new(&points.collect::<io::Result<Vec<[i32; 2]>>>()?))
}

/// The streams of a game. What goes to `remarks` is for people.
pub struct Streams<I, O, R> {
    pub input: I,
    pub output: O,
    pub remarks: R,
}

/// Plays until the input ends.
///
/// `allowance` is called when a turn's line has come, with the turn's number from 0. What it returns
/// is asked, with the flights tried in that turn, whether to search on.
pub fn play<S: Search, More: FnMut(u64) -> bool>(
    Streams { mut input, mut output, mut remarks }: Streams<impl BufRead, impl Write, impl Write>,
    caution: Caution,
    new_search: impl FnOnce(Course, Lander) -> S,
    mut allowance: impl FnMut(u32) -> More,
) -> io::Result<()> {
    let surface = read_surface(&mut input)?;
    let first = read_state(&mut input)?
        .ok_or_else(|| bad_input("the input ends before the first turn".to_owned()))?;
    let (mut lander, mut more) = (Lander::from_shown(first), allowance(0));
    let course = Course::new(&surface, &lander, caution);
    let mut search = new_search(
        course.ok_or_else(|| bad_input("the surface has no flat ground".to_owned()))?,
        lander,
    );
    for turn in 1.. {
        let mut tried = search.improve();
        while more(tried) {
            tried += search.improve();
        }
        let (plan, upright) = (search.plan(), Command { angle: 0, power: MAX_POWER });
        let end = plan.iter().fold(lander, |lander, &command| lander.after(command));
        writeln!(
            remarks,
            "{tried} flights tried; the best ends in turn {} with {} l",
            turn as usize - 1 + plan.len(),
            end.fuel
        )?;
        let command = plan.first().copied().unwrap_or(upright);
        writeln!(output, "{} {}", command.angle, command.power)?;
        output.flush()?;

        let Some(shown) = read_state(&mut input)? else { break };
        more = allowance(turn);
        let expected = lander.after(command);
        if expected.shown() != shown {
            writeln!(remarks, "expected {:?} but was shown {shown:?}", expected.shown())?;
        }
        lander = reconciled(&expected, shown);
        search.advance(lander, lander != expected);
    }
    Ok(())
}
