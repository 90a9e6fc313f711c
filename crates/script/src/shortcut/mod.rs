//! A faster way through the plain arithmetic of a function's body.
//!
//! Rhai looks up a function for every `+`, which is most of a typical step's time. A statement that
//! only works out numbers is done here instead, on Rhai's own variables. Anything else goes to Rhai,
//! and so does a statement that meets a surprise, before it has changed anything. So results and
//! errors are always Rhai's.

mod formula;

use rhai::{
    ASTFlags, BinaryExpr, Dynamic, EvalAltResult, EvalContext, Expr, ImmutableString, Position,
    Scope, Stmt, StmtBlock,
};

use crate::sandbox::MAX_VARIABLES;
use crate::words::Lander;
use formula::{Formula, Value, property_of};

pub struct Block(Vec<Statement>);

struct Statement {
    shortcut: Option<Shortcut>,
    /// The same statement, for Rhai.
    whole: Expr,
    /// What the shortcut is charged as.
    operations: u64,
}

enum Shortcut {
    Let(ImmutableString, Formula),
    Assign(ImmutableString, Formula),
    /// Of the lander in this variable.
    Throttle(ImmutableString, Formula),
    If(Formula, [Block; 2]),
}

impl Block {
    /// A script's `own_functions` come before the built-in ones of the same name.
    pub fn new(statements: &[Stmt], own_functions: &[String]) -> Self {
        let statement = |statement: &Stmt| {
            let shortcut = Shortcut::new(statement, own_functions);
            let operations = shortcut.as_ref().map_or(0, |it| 1 + it.formula().size());
            let alone = StmtBlock::new([statement.clone()], Position::NONE, Position::NONE);
            Statement { shortcut, whole: Expr::Stmt(alone.into()), operations }
        };
        Self(statements.iter().map(statement).collect())
    }

    /// Gives the value of the last statement, and drops the variables that the block made.
    pub fn run(&self, context: &mut EvalContext) -> Result<Dynamic, Box<EvalAltResult>> {
        let outside = context.scope().len();
        let result = self.0.iter().try_fold(Dynamic::UNIT, |_, statement| statement.run(context));
        context.scope_mut().rewind(outside);
        result
    }
}

impl Statement {
    fn run(&self, context: &mut EvalContext) -> Result<Dynamic, Box<EvalAltResult>> {
        context.global_runtime_state_mut().num_operations += self.operations;
        if let Some(shortcut) = &self.shortcut
            && let Some(value) = shortcut.formula().value(context.scope())
        {
            if let (Shortcut::If(_, [yes, no]), Value::Truth(holds)) = (shortcut, value) {
                return if holds { yes } else { no }.run(context);
            } else if shortcut.store(value, context.scope_mut()).is_some() {
                return Ok(Dynamic::UNIT);
            }
        }
        #[expect(deprecated, reason = "Rhai marks what is volatile so, and its version is pinned")]
        context.eval_expression_tree_raw(&(&self.whole).into(), false)
    }
}

impl Shortcut {
    fn new(statement: &Stmt, own_functions: &[String]) -> Option<Self> {
        let formula = |expression| Formula::new(expression, own_functions);
        match statement {
            Stmt::Var(declared, flags, _) if !flags.contains(ASTFlags::CONSTANT) => {
                // With a place, it takes over a variable of the same block.
                let (name, value, None) = &**declared else { return None };
                Some(Self::Let(name.name.clone(), formula(value)?))
            }
            Stmt::Assignment(assignment) => {
                let (operator, BinaryExpr { lhs, rhs }) = &**assignment;
                let value = match operator.get_op_assignment_info() {
                    Some((.., symbol)) => {
                        Formula::call(symbol, vec![formula(lhs)?, formula(rhs)?])?
                    }
                    None => formula(rhs)?,
                };
                match (lhs, property_of(lhs)) {
                    (Expr::Variable(variable, ..), _) => {
                        Some(Self::Assign(variable.1.clone(), value))
                    }
                    (_, Some((lander, "throttle"))) => Some(Self::Throttle(lander.clone(), value)),
                    _ => None,
                }
            }
            Stmt::If(flow, _) => {
                let block = |block: &StmtBlock| Block::new(block.statements(), own_functions);
                Some(Self::If(formula(&flow.expr)?, [&flow.body, &flow.branch].map(block)))
            }
            _ => None,
        }
    }

    fn formula(&self) -> &Formula {
        let (Self::Let(_, formula)
        | Self::Assign(_, formula)
        | Self::Throttle(_, formula)
        | Self::If(formula, _)) = self;
        formula
    }

    /// `None` if it has left that to Rhai.
    fn store(&self, value: Value, scope: &mut Scope) -> Option<()> {
        match self {
            Self::Let(name, _) if scope.len() < MAX_VARIABLES => {
                scope.push_dynamic(name.clone(), value.into());
            }
            Self::Assign(name, _) => *scope.get_mut(name)? = value.into(),
            Self::Throttle(name, _) => {
                scope.get_value_mut::<Lander>(name)?.set_throttle(value.real()?).ok()?;
            }
            _ => return None,
        }
        Some(())
    }
}
