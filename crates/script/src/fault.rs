//! What went wrong in a script, in words that its writer can act on.

use std::fmt;

use downrange_flight::InputError;
use downrange_flight::input::nearest_name;
use rhai::{EvalAltResult, LexError, ParseError, ParseErrorType, Position};
use serde::Serialize;

use crate::sandbox::{MAX_CALL_DEPTH, MAX_STEP_OPERATIONS, MAX_VARIABLES, too_much_memory};
use crate::vocabulary;

const MAX_MESSAGE_CHARS: usize = 400;

/// Why a script cannot be read, or could not go on.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ScriptFault {
    /// The cause.
    pub message: String,
    /// Counted from 1.
    pub line: Option<usize>,
    /// Counted from 1, in characters.
    pub column: Option<usize>,
    /// The time in the flight, if that had begun.
    pub time_s: Option<f64>,
}

/// What a script itself has named, for hints.
#[derive(Default)]
pub(crate) struct OwnNames {
    pub variables: Vec<String>,
    pub functions: Vec<String>,
}

impl ScriptFault {
    pub(crate) fn new(message: impl AsRef<str>, at: Position) -> Self {
        let message = plain_text(message.as_ref(), MAX_MESSAGE_CHARS);
        Self { message, line: at.line(), column: at.position(), time_s: None }
    }

    pub(crate) fn of_parsing(ParseError(error, at): ParseError, own: &OwnNames) -> Self {
        let message = match *error {
            ParseErrorType::VariableUndefined(name) => unknown_variable(&name, own),
            ParseErrorType::ExprTooDeep => "this is nested too deeply; use a variable".to_owned(),
            ParseErrorType::BadInput(LexError::ImproperSymbol(symbol, _))
                if crate::sandbox::BANNED.contains(&symbol.as_str()) =>
            {
                format!("`{symbol}` is not available in these scripts")
            }
            // Pasted from a document, it may be invisible or look like the right one.
            ParseErrorType::BadInput(LexError::UnexpectedInput(text))
                if let Some(odd) = text.chars().find(|c| !c.is_ascii_graphic()) =>
            {
                format!("syntax error: unexpected character U+{:04X}; retype it", u32::from(odd))
            }
            ParseErrorType::BadInput(error) => format!("syntax error: {}", lowered(error)),
            other => format!("syntax error: {}", lowered(other)),
        };
        Self::new(message, at)
    }

    pub(crate) fn of_running(error: &EvalAltResult, own: &OwnNames) -> Self {
        use EvalAltResult::*;
        let message = match error {
            ErrorInFunctionCall(.., inner, at) => {
                let fault = Self::of_running(inner, own);
                return if fault.line.is_some() { fault } else { Self::new(fault.message, *at) };
            }
            ErrorTooManyOperations(_) => format!(
                "the script did over {MAX_STEP_OPERATIONS} operations at once. Is there an endless \
                 loop?"
            ),
            ErrorStackOverflow(_) => format!(
                "functions call each other over {MAX_CALL_DEPTH} deep. Is there endless recursion?"
            ),
            ErrorTooManyVariables(_) => format!("there are over {MAX_VARIABLES} variables"),
            ErrorDataTooLarge(..) => too_much_memory(),
            ErrorRuntime(value, _) | ErrorTerminated(value, _) => value.to_string(),
            ErrorVariableNotFound(name, _) if own.variables.contains(name) => format!(
                "`{name}` is not known here. A function that the script calls cannot see the \
                 variables at the top; pass it to this function as an argument"
            ),
            ErrorVariableNotFound(name, _) => unknown_variable(name, own),
            ErrorFunctionNotFound(call, _) => unknown_function(call, own),
            ErrorPropertyNotFound(name, _) => format!("there is no `{name}` here"),
            ErrorMismatchDataType(wanted, found, _) if wanted == "i64" && found == "f64" => {
                "a whole number is needed here; use `to_int`".to_owned()
            }
            ErrorMismatchDataType(wanted, found, _) => {
                format!("{} is needed here, not {}", kind_of(wanted), kind_of(found))
            }
            other => {
                let text = lowered(other);
                text.rsplit_once(" (line ").map_or(text.clone(), |(cause, _)| cause.to_owned())
            }
        };
        Self::new(message, error.position())
    }
}

/// Text from a script, fit for a terminal and of a bounded length.
pub(crate) fn plain_text(text: &str, max_chars: usize) -> String {
    text.chars().take(max_chars).map(|c| if c.is_control() { ' ' } else { c }).collect()
}

fn lowered(sentence: impl fmt::Display) -> String {
    let mut text = sentence.to_string();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_lowercase();
    }
    text
}

pub(crate) fn hint<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    nearest_name(typed, names).map(|name| format!(". Did you mean `{name}`?")).unwrap_or_default()
}

/// A type's name, with its article.
pub(crate) fn kind_of(type_name: &str) -> String {
    match type_name {
        "()" => "nothing".to_owned(),
        "i64" => "a whole number".to_owned(),
        "f64" => "a number".to_owned(),
        "bool" => "true or false".to_owned(),
        "array" => "an array".to_owned(),
        name if name.contains("Vec3") => "a vector".to_owned(),
        name if name.contains("tring") => "text".to_owned(),
        name => format!("a {}", name.rsplit(':').next().unwrap_or(name).to_lowercase()),
    }
}

fn unknown_variable(name: &str, own: &OwnNames) -> String {
    let words = vocabulary();
    let owner = words.iter().find(|word| word.name == name).and_then(|word| word.owner);
    let hint = match owner {
        Some(owner @ ("lander" | "flight")) => format!(". Did you mean `{owner}.{name}`?"),
        _ => hint(name, own.variables.iter().map(String::as_str).filter(|own| *own != name)),
    };
    format!("unknown variable `{name}`{hint}")
}

/// `call` is as Rhai gives it: `name (type, type)`.
fn unknown_function(call: &str, own: &OwnNames) -> String {
    let (name, types) = call.split_once(" (").unwrap_or((call, ")"));
    let types = types.strip_suffix(')').unwrap_or(types).split(", ");
    let kinds: Vec<String> = types.filter(|name| !name.is_empty()).map(kind_of).collect();
    let given = if kinds.is_empty() { "no arguments".to_owned() } else { kinds.join(" and ") };
    let words = vocabulary();
    if name == "contains" {
        return "`in` works only in a `for` loop; compare with `<` and `>`".to_owned();
    } else if name == "range" {
        return "`range` takes two numbers, and a step of the same kind: `range(0.0, 1.0, 0.1)`"
            .into();
    } else if !name.starts_with(char::is_alphabetic) || own.functions.iter().any(|own| own == name)
    {
        return format!("`{name}` cannot be used with {given}");
    }
    match words.iter().find(|word| word.name == name) {
        Some(word) => format!("`{name}` is used as in `{}`, and not with {given}", word.in_full()),
        None => {
            let functions = words.iter().filter(|word| word.kind == "function");
            let names = functions.map(|word| word.name);
            let hint = hint(name, names.chain(own.functions.iter().map(String::as_str)));
            format!("unknown function `{name}`{hint}")
        }
    }
}

impl fmt::Display for ScriptFault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let line = self.line.map(|line| format!("line {line}"));
        let time = self.time_s.map(|time_s| format!("at {} s", (time_s * 1e6).round() / 1e6));
        match line.into_iter().chain(time).collect::<Vec<_>>().join(", ") {
            place if place.is_empty() => f.write_str(&self.message),
            place => write!(f, "{place}: {}", self.message),
        }
    }
}

impl std::error::Error for ScriptFault {}

impl From<ScriptFault> for InputError {
    fn from(fault: ScriptFault) -> Self {
        Self::new(fault.message).at_line(fault.line)
    }
}
