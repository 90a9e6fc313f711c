//! An expression of numbers, variables and readings, which changes nothing.

use downrange_flight::Observation;
use rhai::{BinaryExpr, Dynamic, Expr, ImmutableString, Scope};

use crate::words::{Lander, numbers, readings};

#[derive(Clone, Copy)]
pub enum Value {
    Real(f64),
    Whole(i64),
    Truth(bool),
}

pub enum Formula {
    Constant(Value),
    Variable(ImmutableString),
    Reading(ImmutableString, fn(&Observation) -> f64),
    Switch(ImmutableString, fn(&Observation) -> bool),
    OfOne(fn(f64) -> f64, Box<Self>),
    OfTwo(fn(f64, f64) -> f64, Box<[Self; 2]>),
    Comparison(fn(&f64, &f64) -> bool, Box<[Self; 2]>),
    Not(Box<Self>),
    /// `||` stops at the first that is true, and `&&` at the first that is false.
    Until(bool, Vec<Self>),
}

/// The two names of `variable.property`.
pub fn property_of(expression: &Expr) -> Option<(&ImmutableString, &str)> {
    let Expr::Dot(sides, ..) = expression else { return None };
    match &**sides {
        BinaryExpr { lhs: Expr::Variable(variable, ..), rhs: Expr::Property(property, _) } => {
            Some((&variable.1, &property.2))
        }
        _ => None,
    }
}

impl Formula {
    pub fn new(expression: &Expr, own_functions: &[String]) -> Option<Self> {
        let all = |parts: &[Expr]| -> Option<Vec<Self>> {
            parts.iter().map(|part| Self::new(part, own_functions)).collect()
        };
        match expression {
            Expr::FloatConstant(real, _) => Some(Self::Constant(Value::Real(**real))),
            Expr::IntegerConstant(whole, _) => Some(Self::Constant(Value::Whole(*whole))),
            Expr::BoolConstant(truth, _) => Some(Self::Constant(Value::Truth(*truth))),
            Expr::Variable(variable, ..) => Some(Self::Variable(variable.1.clone())),
            Expr::Or(parts, _) => Some(Self::Until(true, all(parts)?)),
            Expr::And(parts, _) => Some(Self::Until(false, all(parts)?)),
            Expr::FnCall(call, _) if own_functions.iter().all(|own| *own != *call.name) => {
                Self::call(&call.name, all(&call.args)?)
            }
            _ => {
                let (lander, name) = property_of(expression)?;
                let reading =
                    readings::number_named(name).map(|it| Self::Reading(lander.clone(), it));
                reading
                    .or_else(|| Some(Self::Switch(lander.clone(), readings::switch_named(name)?)))
            }
        }
    }

    pub fn call(name: &str, mut arguments: Vec<Self>) -> Option<Self> {
        if arguments.len() == 1 {
            let only = Box::new(arguments.pop()?);
            return Some(match name {
                "!" => Self::Not(only),
                _ => Self::OfOne(numbers::of_one_named(name)?, only),
            });
        }
        let both = Box::new(arguments.try_into().ok()?);
        Some(match numbers::comparison_named(name) {
            Some(compare) => Self::Comparison(compare, both),
            None => Self::OfTwo(numbers::of_two_named(name)?, both),
        })
    }

    pub fn size(&self) -> u64 {
        let parts = match self {
            Self::OfOne(_, only) | Self::Not(only) => std::slice::from_ref(&**only),
            Self::OfTwo(_, both) | Self::Comparison(_, both) => &both[..],
            Self::Until(_, parts) => parts,
            _ => &[],
        };
        1 + parts.iter().map(Self::size).sum::<u64>()
    }

    /// `None` for what only Rhai knows: arithmetic on whole numbers alone, other types, and errors.
    pub fn value(&self, scope: &Scope) -> Option<Value> {
        use Value::*;
        let lander = |name| scope.get(name)?.read_lock::<Lander>();
        let reals = |[a, b]: &[Self; 2]| match (a.value(scope)?, b.value(scope)?) {
            (Whole(_), Whole(_)) => None,
            (a, b) => Some((a.real()?, b.real()?)),
        };
        Some(match self {
            Self::Constant(value) => *value,
            Self::Variable(name) => {
                let value = scope.get(name)?;
                let number = value.as_float().map(Real).or_else(|_| value.as_int().map(Whole));
                number.or_else(|_| value.as_bool().map(Truth)).ok()?
            }
            Self::Reading(name, read) => Real(lander(name)?.read(*read)),
            Self::Switch(name, read) => Truth(lander(name)?.read(*read)),
            Self::OfOne(function, only) => match only.value(scope)? {
                Real(real) => Real(function(real)),
                _ => return None,
            },
            Self::OfTwo(function, both) => reals(both).map(|(a, b)| Real(function(a, b)))?,
            Self::Comparison(compare, both) => reals(both).map(|(a, b)| Truth(compare(&a, &b)))?,
            Self::Not(only) => Truth(!only.value(scope)?.truth()?),
            Self::Until(stop, parts) => {
                for part in parts {
                    if part.value(scope)?.truth()? == *stop {
                        return Some(Truth(*stop));
                    }
                }
                Truth(!stop)
            }
        })
    }
}

impl Value {
    pub fn real(self) -> Option<f64> {
        match self {
            Self::Real(real) => Some(real),
            Self::Whole(whole) => Some(whole as f64),
            Self::Truth(_) => None,
        }
    }

    fn truth(self) -> Option<bool> {
        if let Self::Truth(truth) = self { Some(truth) } else { None }
    }
}

impl From<Value> for Dynamic {
    fn from(value: Value) -> Self {
        match value {
            Value::Real(real) => real.into(),
            Value::Whole(whole) => whole.into(),
            Value::Truth(truth) => truth.into(),
        }
    }
}
