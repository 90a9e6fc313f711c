//! `let name = tune(value, low, high);`. The value lives in the text, so that a script is all of a
//! pilot, whether a person, a slider or a search last changed it.

use std::ops::Range as Span;

use downrange_flight::input::show_number;
use downrange_search::Range;
use rhai::{Position, Token};

use crate::ScriptFault;
use crate::fault::plain_text;
use crate::survey::Placed;

/// A positive range this wide or wider is searched by ratio.
const WIDE_RATIO: f64 = 20.0;
const MAX_MAGNITUDE: f64 = 1e100;
const MAX_ABOUT_CHARS: usize = 200;

/// A number of a script that a slider or a search may change.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tunable {
    /// Its variable.
    pub name: String,
    /// The comment at the end of its line.
    pub about: String,
    /// Within the range.
    pub value: f64,
    /// The least value.
    pub low: f64,
    /// The greatest value.
    pub high: f64,
    /// The bytes of the script that give the value.
    pub span: Span<usize>,
}

impl Tunable {
    /// Whether equal ratios, and not equal differences, count as equal changes.
    pub fn is_logarithmic(&self) -> bool {
        self.low > 0.0 && self.high >= WIDE_RATIO * self.low
    }

    #[doc(hidden)]
    pub fn range(&self) -> Range {
        let range = if self.is_logarithmic() { Range::logarithmic } else { Range::linear };
        range(self.low, self.high)
    }

    /// From the tokens before and after a `tune`, which are `None` inside a block.
    pub(crate) fn read(
        source: &str,
        around: Option<(&[Placed], &[Placed])>,
        at: Position,
    ) -> Result<Self, ScriptFault> {
        let tunable = around.and_then(|(before, after)| Self::declared(source, before, after));
        let tunable = tunable.ok_or_else(|| {
            let usage = "`tune` takes three plain numbers, outside any function, as in \
                         `let gain = tune(0.5, 0.1, 2);`: a value, its least and its greatest";
            ScriptFault::new(usage, at)
        })?;
        tunable.check().map_err(|problem| ScriptFault::new(problem, at))?;
        Ok(tunable)
    }

    fn declared(source: &str, before: &[Placed], mut after: &[Placed]) -> Option<Self> {
        use Token::*;
        let [.., (Let | Const, _), (Identifier(name), _), (Equals, _)] = before else {
            return None;
        };
        after = after.split_first().filter(|(first, _)| first.0 == LeftParen)?.1;
        let start = offset_of(source, after.first()?.1)?;
        let [value, low, high] = [Comma, Comma, RightParen].map(|end| number(&mut after, &end));
        let [(SemiColon | EOF, end), ..] = after else { return None };
        let in_number = |c: char| c.is_ascii_alphanumeric() || "+-._ \t".contains(c);
        let written = source[start..].split(|c| !in_number(c)).next()?.trim_end();
        let rest = offset_of(source, *end).and_then(|end| source[end..].lines().next());
        let about = rest.and_then(|rest| rest.split_once("//")).map_or("", |(_, about)| about);
        // A sign that is parted from its digits could not be written over.
        written.ends_with(|c: char| c.is_ascii_alphanumeric() || c == '.').then_some(Self {
            name: name.to_string(),
            about: plain_text(about.trim(), MAX_ABOUT_CHARS),
            value: value?,
            low: low?,
            high: high?,
            span: start..start + written.len(),
        })
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        let name = &self.name;
        let [value, low, high] = [self.value, self.low, self.high].map(show_number);
        if !(self.low.abs() < MAX_MAGNITUDE && self.high.abs() < MAX_MAGNITUDE) {
            Err(format!("the range of `{name}` must lie within ±{MAX_MAGNITUDE:e}"))
        } else if self.low >= self.high {
            Err(format!(
                "the range of `{name}` is {low} to {high}, but it must go from low to high"
            ))
        } else if !(self.low..=self.high).contains(&self.value) {
            Err(format!("`{name}` is {value}, which is outside its range of {low} to {high}"))
        } else {
            Ok(())
        }
    }
}

/// Takes a number and the token `end` off the front.
fn number(tokens: &mut &[Placed], end: &Token) -> Option<f64> {
    let (sign, rest) = match *tokens {
        [(Token::UnaryMinus | Token::Minus, _), rest @ ..] => (-1.0, rest),
        [(Token::UnaryPlus | Token::Plus, _), rest @ ..] | rest => (1.0, rest),
    };
    let [(number, _), (found, _), rest @ ..] = rest else { return None };
    *tokens = rest;
    match number {
        _ if found != end => None,
        Token::IntegerConstant(whole) => Some(sign * *whole as f64),
        Token::FloatConstant(real) => Some(sign * *real.0),
        _ => None,
    }
}

fn offset_of(source: &str, at: Position) -> Option<usize> {
    let line: usize = source.split_inclusive('\n').take(at.line()? - 1).map(str::len).sum();
    Some(line + source[line..].char_indices().nth(at.position()? - 1)?.0)
}

/// `source` with these values in place of those of its tunables, which are moved to match.
pub fn write_values(source: &str, tunables: &mut [Tunable], values: &[f64]) -> String {
    let (mut text, mut copied) = (String::new(), 0);
    for (tunable, &value) in tunables.iter_mut().zip(values) {
        text += &source[copied..tunable.span.start];
        copied = tunable.span.end;
        let written = match value == tunable.value {
            true => source[tunable.span.clone()].to_owned(),
            // Adding 0 turns -0 into 0, which reads back as itself.
            false => show_number(value + 0.0),
        };
        (tunable.value, tunable.span) = (value + 0.0, text.len()..text.len() + written.len());
        text += &written;
    }
    text + &source[copied..]
}
