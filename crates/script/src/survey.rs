//! What a script's text declares, found from the tokens that Rhai's own parser reads.

use std::cell::RefCell;
use std::rc::Rc;

use rhai::{Position, Token};

use crate::fault::{OwnNames, plain_text};
use crate::sandbox::{self, MAX_SOURCE_BYTES};
use crate::{ScriptFault, Tunable};

const FORMAT: u64 = 1;
const MAX_TUNABLES: usize = 40;
const MAX_PLOTS: usize = 12;
const MAX_NAME_CHARS: usize = 40;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Survey {
    pub tunables: Vec<Tunable>,
    pub plots: Vec<String>,
    /// Those at the top, outside any function or block.
    pub variables: Vec<String>,
    /// Whether an array or a map can come to be.
    pub has_containers: bool,
    pub names_throttle: bool,
    /// The functions that the script itself never calls.
    pub uncalled: Vec<(String, Position)>,
}

pub type Placed = (Token, Position);

impl Survey {
    pub fn of(source: &str) -> Result<Self, ScriptFault> {
        let tokens = tokens_of(source)?;
        crate::traps::refuse(&tokens)?;
        let (mut survey, mut depth) = (Self::default(), 0);
        for (place, (token, at)) in tokens.iter().enumerate() {
            let (before, after) = (&tokens[..place], &tokens[place + 1..]);
            let is_call = matches!(after, [(Token::LeftParen | Token::Unit | Token::Bang, _), ..]);
            match token {
                Token::LeftBrace | Token::MapStart => depth += 1,
                Token::RightBrace => depth -= 1,
                Token::Let | Token::Const if depth == 0 => {
                    if let [(Token::Identifier(name), _), ..] = after {
                        survey.variables.push(name.to_string());
                    }
                }
                Token::Identifier(name) if matches!(before, [.., (Token::Fn, _)]) => {
                    let is_alone = before.iter().chain(after).all(|(other, _)| other != token);
                    survey.uncalled.extend(is_alone.then(|| (name.to_string(), *at)));
                }
                Token::Identifier(name) if is_call && name.as_str() == "tune" => {
                    let declared = (depth == 0).then_some((before, after));
                    survey.add_tunable(Tunable::read(source, declared, *at)?, *at)?;
                }
                Token::Identifier(name) if is_call && name.as_str() == "plot" => {
                    survey.add_plot(after, *at)?;
                }
                Token::Identifier(name) if name.as_str() == "throttle" => {
                    survey.names_throttle |= matches!(before, [.., (Token::Period, _)]);
                }
                _ => {}
            }
            survey.has_containers |=
                matches!(token, Token::LeftBracket | Token::MapStart | Token::Catch);
        }
        Ok(survey)
    }

    fn add_tunable(&mut self, tunable: Tunable, at: Position) -> Result<(), ScriptFault> {
        let problem = if self.tunables.iter().any(|known| known.name == tunable.name) {
            format!("`{}` is tuned twice", tunable.name)
        } else if self.tunables.len() == MAX_TUNABLES {
            format!("a script may tune up to {MAX_TUNABLES} numbers")
        } else {
            self.tunables.push(tunable);
            return Ok(());
        };
        Err(ScriptFault::new(problem, at))
    }

    fn add_plot(&mut self, after: &[Placed], at: Position) -> Result<(), ScriptFault> {
        let problem = match after {
            [_, (Token::StringConstant(name), _), (Token::Comma, _), ..] => {
                if self.plots.iter().any(|known| known == name.as_str()) {
                    return Ok(());
                } else if name.is_empty() || plain_text(name, MAX_NAME_CHARS) != name.as_str() {
                    format!("a plot's name must be 1 to {MAX_NAME_CHARS} characters on one line")
                } else if self.plots.len() == MAX_PLOTS {
                    format!("a script may plot up to {MAX_PLOTS} values")
                } else {
                    self.plots.push(name.to_string());
                    return Ok(());
                }
            }
            _ => "`plot` takes a name in quotes and a number, as in `plot(\"error\", e)`".into(),
        };
        Err(ScriptFault::new(problem, at))
    }
}

fn tokens_of(source: &str) -> Result<Vec<Placed>, ScriptFault> {
    if source.len() > MAX_SOURCE_BYTES {
        let problem = format!("a script may be up to {} KiB long", MAX_SOURCE_BYTES >> 10);
        return Err(ScriptFault::new(problem, Position::NONE));
    }
    check_format(source)?;
    let (mut engine, tokens) = (sandbox::engine(), Rc::new(RefCell::new(Vec::new())));
    let noted = Rc::clone(&tokens);
    #[expect(deprecated, reason = "Rhai marks what is volatile so, and its version is pinned")]
    engine.on_parse_token(move |token, at, _| {
        noted.borrow_mut().push((token.clone(), at));
        token
    });
    engine.compile(source).map_err(|error| ScriptFault::of_parsing(error, &OwnNames::default()))?;
    Ok(tokens.take())
}

/// A script may open with `// format = 1`.
fn check_format(source: &str) -> Result<(), ScriptFault> {
    let first_line = source.lines().next().unwrap_or_default().replace([' ', '\t'], "");
    match first_line.strip_prefix("//format=").and_then(|number| number.parse::<u64>().ok()) {
        None | Some(FORMAT) => Ok(()),
        Some(other) => {
            let problem = format!(
                "the script is in format {other}, and this version of Downrange reads format {FORMAT}"
            );
            Err(ScriptFault::new(problem, Position::START))
        }
    }
}
