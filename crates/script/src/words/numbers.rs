//! Arithmetic with the same bits everywhere. NaN always carries through, so that it is reported.

use std::f64::consts::PI;

use downrange_math as math;
use rhai::{Dynamic, Engine, Module};

use super::{Answer, Word, name_in, words_of};
use crate::fault::kind_of;

pub const CONSTANTS: [&str; 1] = ["PI"];

type Entry<F> = (&'static str, &'static str, F);
type OfOne = fn(f64) -> f64;
type OfTwo = fn(f64, f64) -> f64;

const OF_ONE: [Entry<OfOne>; 19] = [
    ("abs(x)", "Its size", f64::abs),
    ("sign(x)", "-1, 0 or 1", |x| if x == 0.0 { 0.0 } else { x.signum() }),
    ("sqrt(x)", "The square root", f64::sqrt),
    ("cbrt(x)", "The cube root", math::cbrt),
    ("exp(x)", "e to this power", exp),
    ("ln(x)", "The natural logarithm", ln),
    ("log10(x)", "The logarithm to base 10", math::log10),
    ("sin(x)", "Of radians", math::sin),
    ("cos(x)", "Of radians", math::cos),
    ("tan(x)", "Of radians", math::tan),
    ("asin(x)", "In radians", math::asin),
    ("acos(x)", "In radians", math::acos),
    ("atan(x)", "In radians", |x| math::atan2(x, 1.0)),
    ("tanh(x)", "A smooth step from -1 to 1", tanh),
    ("to_radians(x)", "From degrees", f64::to_radians),
    ("to_degrees(x)", "From radians", f64::to_degrees),
    ("floor(x)", "Rounded down", f64::floor),
    ("ceiling(x)", "Rounded up", f64::ceil),
    ("round(x)", "Rounded to the nearest, and halves away from 0", f64::round),
];

const OF_TWO: [Entry<OfTwo>; 4] = [
    ("min(a, b)", "The lesser", lesser),
    ("max(a, b)", "The greater", greater),
    ("atan2(y, x)", "The angle of a point, in radians", math::atan2),
    ("hypot(x, y)", "The distance of a point", |x, y| (x * x + y * y).sqrt()),
];

/// These always give a real number, so that `1 / 2` is not 0.
const REAL_OPERATORS: [(&str, OfTwo); 2] = [("/", |a, b| a / b), ("**", math::pow)];

const OTHERS: [(&str, &str); 3] = [
    ("clamp(x, low, high)", "The nearest number within the limits"),
    ("to_int(x)", "A whole number, for an index. It drops the fraction"),
    ("PI", "Half a turn, in radians"),
];

type Comparison = (&'static str, fn(&f64, &f64) -> bool);

/// Rhai's own take numbers that nearly agree to be equal, and unlike things to be quietly unequal.
const COMPARISONS: [Comparison; 6] = [
    ("<", f64::lt),
    ("<=", f64::le),
    (">", f64::gt),
    (">=", f64::ge),
    ("==", f64::eq),
    ("!=", f64::ne),
];

pub fn words() -> Vec<Word> {
    let ones = OF_ONE.map(|(usage, about, _)| (usage, about));
    let twos = OF_TWO.map(|(usage, about, _)| (usage, about));
    words_of(None, ones.into_iter().chain(twos).chain(OTHERS))
}

/// What a function or an operator does to a real number.
pub fn of_one_named(name: &str) -> Option<fn(f64) -> f64> {
    match name {
        "-" => Some(|x| -x),
        _ => OF_ONE.iter().find(|entry| name_in(entry.0) == name).map(|entry| entry.2),
    }
}

/// And to two numbers, of which one at least is real.
pub fn of_two_named(name: &str) -> Option<fn(f64, f64) -> f64> {
    match name {
        "+" => Some(|a, b| a + b),
        "-" => Some(|a, b| a - b),
        "*" => Some(|a, b| a * b),
        "/" | "**" => REAL_OPERATORS.iter().find(|entry| entry.0 == name).map(|entry| entry.1),
        _ => OF_TWO.iter().find(|entry| name_in(entry.0) == name).map(|entry| entry.2),
    }
}

pub fn comparison_named(name: &str) -> Option<fn(&f64, &f64) -> bool> {
    COMPARISONS.iter().find(|entry| entry.0 == name).map(|entry| entry.1)
}

/// A whole number does wherever a real one is wanted.
pub fn number(value: &Dynamic) -> Answer<f64> {
    let real = value.as_float().or_else(|_| value.as_int().map(|whole| whole as f64));
    real.map_err(|found| format!("a number is needed here, not {}", kind_of(found)).into())
}

pub fn teach(engine: &mut Engine) {
    for (usage, _, function) in OF_ONE {
        engine.register_fn(name_in(usage), move |x: Dynamic| number(&x).map(function));
    }
    for (usage, _, function) in OF_TWO {
        engine.register_fn(name_in(usage), move |a: Dynamic, b: Dynamic| -> Answer<f64> {
            Ok(function(number(&a)?, number(&b)?))
        });
    }
    for (symbol, compare) in COMPARISONS {
        engine.register_fn(symbol, move |a: f64, b: f64| compare(&a, &b));
        engine.register_fn(symbol, move |a: f64, b: i64| compare(&a, &(b as f64)));
        engine.register_fn(symbol, move |a: i64, b: f64| compare(&(a as f64), &b));
        engine
            .register_fn(symbol, move |a: i64, b: i64| compare(&f64::from(a.cmp(&b) as i8), &0.0));
        engine.register_fn(symbol, move |a: Dynamic, b: Dynamic| compare_others(symbol, &a, &b));
    }
    for (symbol, function) in REAL_OPERATORS {
        teach_operator(engine, symbol, function);
    }
    engine
        .register_fn("-", |x: f64| -x)
        .register_fn("-", |x: i64| x.wrapping_neg())
        .register_fn("+", |x: Dynamic| x)
        .register_fn("!", |x: bool| !x)
        .register_fn("min", |a: i64, b: i64| a.min(b))
        .register_fn("max", |a: i64, b: i64| a.max(b))
        .register_fn("clamp", clamp)
        .register_fn("to_int", to_int);
    let mut constants = Module::new();
    constants.set_var(CONSTANTS[0], PI);
    engine.register_global_module(constants.into());
}

fn teach_operator(engine: &mut Engine, symbol: &str, function: fn(f64, f64) -> f64) {
    let assigning = format!("{symbol}=");
    engine
        .register_fn(symbol, move |a: f64, b: f64| function(a, b))
        .register_fn(symbol, move |a: f64, b: i64| function(a, b as f64))
        .register_fn(symbol, move |a: i64, b: f64| function(a as f64, b))
        .register_fn(symbol, move |a: i64, b: i64| function(a as f64, b as f64))
        .register_fn(&assigning, move |a: &mut f64, b: f64| *a = function(*a, b))
        .register_fn(&assigning, move |a: &mut f64, b: i64| *a = function(*a, b as f64));
    let whole = std::any::TypeId::of::<i64>();
    // Raw, because the variable changes its type.
    engine.register_raw_fn(assigning, [whole, whole], move |_, arguments| {
        *arguments[0] = function(number(arguments[0])?, number(arguments[1])?).into();
        Ok(())
    });
}

fn compare_others(symbol: &str, a: &Dynamic, b: &Dynamic) -> Answer<bool> {
    let is_plain = a.is_bool() || a.is_string() || a.is_char();
    let are_equal = match (a.as_bool(), b.as_bool()) {
        (Ok(a), Ok(b)) => Some(a == b),
        _ if a.is_unit() || b.is_unit() => Some(a.is_unit() == b.is_unit()),
        _ => (is_plain && a.type_id() == b.type_id()).then(|| a.to_string() == b.to_string()),
    };
    match (symbol, are_equal) {
        ("==", Some(equal)) => Ok(equal),
        ("!=", Some(equal)) => Ok(!equal),
        _ => {
            let [a, b] = [a, b].map(|value| kind_of(value.type_name()));
            Err(format!("`{symbol}` cannot be used with {a} and {b}").into())
        }
    }
}

fn lesser(a: f64, b: f64) -> f64 {
    if a < b || a.is_nan() { a } else { b }
}

fn greater(a: f64, b: f64) -> f64 {
    if a > b || a.is_nan() { a } else { b }
}

fn clamp(x: Dynamic, low: Dynamic, high: Dynamic) -> Answer<f64> {
    let [low, high] = limits(&low, &high)?;
    Ok(lesser(greater(number(&x)?, low), high))
}

pub fn limits(low: &Dynamic, high: &Dynamic) -> Answer<[f64; 2]> {
    match (number(low)?, number(high)?) {
        (low, high) if low <= high => Ok([low, high]),
        (low, high) => Err(format!("the limits are {low} and {high}; the low comes first").into()),
    }
}

fn to_int(x: Dynamic) -> Answer<i64> {
    match number(&x)? {
        x if x.abs() < 9e15 => Ok(x as i64),
        x => Err(format!("{x:e} cannot be made a whole number").into()),
    }
}

/// That of `math` holds from e^-700 to e^700.
fn exp(x: f64) -> f64 {
    if x.abs() <= 700.0 { math::exp(x) } else { math::pow(std::f64::consts::E, x) }
}

fn ln(x: f64) -> f64 {
    if x > 0.0 && x.is_normal() { math::ln(x) } else { math::log10(x) * std::f64::consts::LN_10 }
}

fn tanh(x: f64) -> f64 {
    if x.abs() < 20.0 {
        let grown = 2.0 * x * math::exp_m1_over(2.0 * x);
        grown / (grown + 2.0)
    } else {
        x.signum()
    }
}
