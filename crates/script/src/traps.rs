//! What Rhai accepts, but nearly always in another sense than its writer's.

use downrange_flight::input::unknown_name;
use downrange_flight::{ParachuteState, Verdict};
use rhai::Token;

use crate::ScriptFault;
use crate::survey::Placed;

pub fn refuse(tokens: &[Placed]) -> Result<(), ScriptFault> {
    for (place, (token, at)) in tokens.iter().enumerate() {
        let after = &tokens[place + 1..];
        refuse_impossible_text(&tokens[place..])?;
        let is_negated = match token {
            Token::UnaryMinus => is_base_of_power(after),
            Token::IntegerConstant(whole) => *whole < 0 && is_power(after),
            Token::FloatConstant(real) => *real.0 < 0.0 && is_power(after),
            _ => false,
        };
        let advice = match token {
            _ if is_negated => "Rhai reads `-x ** 2` as `(-x) ** 2`; write that, or `-(x ** 2)`",
            Token::XOr | Token::XOrAssign => "`^` is not a power; write `**`",
            Token::SemiColon | Token::LeftBrace | Token::RightBrace
                if is_idle_comparison(after) =>
            {
                let advice = "`==` compares, and sets nothing; write `=`";
                return Err(ScriptFault::new(advice, after[0].1));
            }
            _ => continue,
        };
        return Err(ScriptFault::new(advice, *at));
    }
    Ok(())
}

/// A comparison such as `lander.parachute == "opened"` would be quietly false.
fn refuse_impossible_text(tokens: &[Placed]) -> Result<(), ScriptFault> {
    use Token::*;
    let (reading, typed, at) = match tokens {
        [a, b, c, (EqualsTo | NotEqualsTo, _), (StringConstant(typed), at), ..]
        | [(StringConstant(typed), at), (EqualsTo | NotEqualsTo, _), a, b, c, ..] => {
            ([&a.0, &b.0, &c.0], typed.as_str(), *at)
        }
        _ => return Ok(()),
    };
    let [Identifier(owner), Period, Identifier(name)] = reading else { return Ok(()) };
    let (what, possible) = match (owner.as_str(), name.as_str()) {
        ("lander" | "flight", "parachute") => ("parachute state", ParachuteState::NAMES),
        ("flight", "outcome") => ("outcome", Verdict::NAMES),
        _ => return Ok(()),
    };
    match possible.contains(&typed) {
        true => Ok(()),
        false => Err(ScriptFault::new(unknown_name(what, typed, possible).message, at)),
    }
}

fn is_power(tokens: &[Placed]) -> bool {
    matches!(tokens, [(Token::PowerOf, _), ..])
}

/// Whether one operand, such as `a.b(c)[d]`, is followed by `**`.
fn is_base_of_power(tokens: &[Placed]) -> bool {
    use Token::*;
    let mut depth = 0;
    for (token, _) in tokens {
        match token {
            LeftParen | LeftBracket => depth += 1,
            RightParen | RightBracket if depth > 0 => depth -= 1,
            _ if depth > 0 => {}
            Identifier(_) | IntegerConstant(_) | FloatConstant(_) | Period | Unit => {}
            other => return *other == PowerOf,
        }
    }
    false
}

/// Whether they open with a statement such as `lander.throttle == 1;`.
fn is_idle_comparison(tokens: &[Placed]) -> bool {
    use Token::*;
    let [(Identifier(_), _), (Period, _), (Identifier(name), _), (EqualsTo, _), rest @ ..] = tokens
    else {
        return false;
    };
    let end = rest.iter().find(|(token, _)| matches!(token, SemiColon | LeftBrace | RightBrace));
    ["throttle", "direction", "phase"].contains(&name.as_str())
        && matches!(end, Some((SemiColon, _)))
}
