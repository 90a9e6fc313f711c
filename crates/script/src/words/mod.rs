//! Everything that a script can name. Each module lists its words beside their code.

mod aids;
mod desk;
mod lander;
mod lists;
pub mod numbers;
mod outcome;
pub mod readings;
mod record;
mod vectors;

use std::cell::RefCell;
use std::rc::Rc;

use rhai::{Dynamic, Engine, EvalAltResult, Position};
use serde::Serialize;

pub use desk::Desk;
pub use lander::{Lander, out_of_operations};
pub use numbers::{CONSTANTS, number};
pub use outcome::flight_record;

/// A result whose error Rhai gives a line.
type Answer<T = Dynamic> = Result<T, Box<EvalAltResult>>;

/// An error that `try` cannot catch, for one whose making costs much more than an operation.
fn fatal(message: String) -> Box<EvalAltResult> {
    EvalAltResult::ErrorTerminated(message.into(), Position::NONE).into()
}

/// One name that scripts can use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Word {
    pub name: &'static str,
    /// What it follows after a dot.
    pub owner: Option<&'static str>,
    /// `reading`, `control` or `function`.
    pub kind: &'static str,
    pub usage: &'static str,
    pub about: &'static str,
}

impl Word {
    fn new(owner: Option<&'static str>, usage: &'static str, about: &'static str) -> Self {
        let kind = match usage {
            _ if usage.contains('=') => "control",
            _ if usage.contains('(') => "function",
            _ => "reading",
        };
        Self { name: name_in(usage), owner, kind, usage, about }
    }

    pub fn in_full(&self) -> String {
        self.owner.map_or(self.usage.to_owned(), |owner| format!("{owner}.{}", self.usage))
    }
}

fn name_in(usage: &str) -> &str {
    usage.split(['(', ' ']).next().unwrap_or(usage)
}

/// From pairs of usage and meaning.
fn words_of(
    owner: Option<&'static str>,
    entries: impl IntoIterator<Item = (&'static str, &'static str)>,
) -> Vec<Word> {
    entries.into_iter().map(|(usage, about)| Word::new(owner, usage, about)).collect()
}

pub fn vocabulary() -> Vec<Word> {
    let parts = [
        readings::words(),
        lander::words(),
        aids::words(),
        desk::words(),
        numbers::words(),
        vectors::words(),
        lists::words(),
        outcome::words(),
    ];
    parts.concat()
}

pub fn teach(engine: &mut Engine, desk: &Rc<RefCell<Desk>>) {
    numbers::teach(engine);
    vectors::teach(engine);
    lists::teach(engine);
    record::teach(engine);
    desk::teach(engine, desk);
    readings::teach(engine);
    lander::teach(engine);
    aids::teach(engine);
}
