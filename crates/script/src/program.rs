//! A script made ready to run on one thread, and one run of it.

use std::cell::RefCell;
use std::rc::Rc;

use rhai::{
    AST, ASTNode, Caches, Dynamic, Engine, EvalAltResult, EvalContext, GlobalRuntimeState,
    ImmutableString, Position, Scope,
};

use crate::fault::OwnNames;
use crate::shortcut::Block;
use crate::survey::Survey;
use crate::words::{self, Desk};
use crate::{ScriptFault, sandbox};

pub struct Program {
    engine: Engine,
    ast: AST,
    own_names: OwnNames,
    pub desk: Rc<RefCell<Desk>>,
}

/// One of a script's functions, with one argument.
pub struct Function {
    argument: ImmutableString,
    body: Block,
    /// Where its last statement is.
    pub end: Position,
}

/// The variables of one run. Rhai's own `call_fn` would look up every function again in each step.
pub struct Run {
    scope: Scope<'static>,
    state: GlobalRuntimeState,
    caches: Caches,
}

impl Program {
    pub fn compile(source: &str, survey: &Survey) -> Result<Self, ScriptFault> {
        let (mut engine, desk) = (sandbox::engine(), Rc::default());
        words::teach(&mut engine, &desk);
        if survey.has_containers {
            sandbox::watch_containers(&mut engine);
        }
        // So that a misspelt variable is found at once, even in a branch that is seldom taken.
        let mut known = Scope::new();
        for name in survey.variables.iter().map(String::as_str).chain(words::CONSTANTS) {
            known.push(name, ());
        }
        let mut own_names = OwnNames { variables: survey.variables.clone(), functions: Vec::new() };
        let ast = engine.set_strict_variables(true).compile_with_scope(&known, source);
        let ast = ast.map_err(|error| ScriptFault::of_parsing(error, &own_names))?;
        own_names.functions = ast.iter_functions().map(|own| own.name.to_owned()).collect();
        // They come in the order of their hashes, which differ from one platform to another.
        own_names.functions.sort();
        Ok(Self { engine, ast, own_names, desk })
    }

    /// It must take one argument, which is usually called `argument`.
    pub fn function(&self, name: &str, argument: &str) -> Result<Option<Function>, ScriptFault> {
        let named = || self.ast.iter_fn_def().filter(|own| own.name == name);
        if let Some(found) = named().find(|own| own.params.len() == 1) {
            let (start, end) = (found.body.start_position(), found.body.end_position());
            // A walk is the one public way to a function's statements.
            let mut statements = Vec::new();
            self.ast.walk(&mut |path| {
                if let [ASTNode::Stmt(statement)] = path
                    && (start..=end).contains(&statement.position())
                {
                    statements.push((*statement).clone());
                }
                true
            });
            return Ok(Some(Function {
                argument: found.params[0].clone(),
                body: Block::new(&statements, &self.own_names.functions),
                end: statements.last().map_or(end, |last| last.position()),
            }));
        }
        let Some(at) = named().map(|own| own.body.start_position()).min() else { return Ok(None) };
        Err(ScriptFault::new(format!("`{name}` takes one argument: `fn {name}({argument})`"), at))
    }

    pub fn required_function(&self, name: &str, argument: &str) -> Result<Function, ScriptFault> {
        self.function(name, argument)?.ok_or_else(|| {
            let problem = format!("the script needs a function `fn {name}({argument}) {{ ... }}`");
            ScriptFault::new(problem, Position::NONE)
        })
    }

    /// Runs what is outside the functions. Each `tune` gives the next of `values`.
    pub fn start(&self, values: &[f64]) -> Result<Run, ScriptFault> {
        self.desk.borrow_mut().tuned = values.iter().rev().copied().collect();
        let mut scope = Scope::new();
        let ran = self.engine.run_ast_with_scope(&mut scope, &self.ast);
        ran.map_err(|error| ScriptFault::of_running(&error, &self.own_names))?;
        let (mut state, mut caches) = (self.engine.new_global_runtime_state(), Caches::new());
        state.lib.push(self.ast.shared_lib().clone());
        caches.push_fn_resolution_cache();
        Ok(Run { scope, state, caches })
    }

    /// Runs a function's body among the variables at the top, which it may change. A real call
    /// would lose the line on which a limit was met.
    pub fn call(
        &self,
        Run { scope, state, caches }: &mut Run,
        function: &Function,
        argument: Dynamic,
    ) -> Result<Dynamic, ScriptFault> {
        state.num_operations = 0;
        let at_the_top = scope.len();
        scope.push_dynamic(function.argument.clone(), argument);
        let result =
            function.body.run(&mut EvalContext::new(&self.engine, state, caches, scope, None));
        scope.rewind(at_the_top);
        result.or_else(|error| match *error {
            EvalAltResult::Return(value, _) => Ok(value),
            other => Err(ScriptFault::of_running(&other, &self.own_names)),
        })
    }
}

impl Run {
    /// Those of the last call.
    pub fn operations(&self) -> u64 {
        self.state.num_operations
    }
}
