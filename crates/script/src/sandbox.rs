//! An engine that can reach nothing outside itself, and the limits on what it may use.
//!
//! It starts bare, with no files, clock, modules or `sleep`. The limits count operations and items,
//! never time or bytes, so that a script meets them at the same point everywhere.

use rhai::packages::{BasicIteratorPackage, BasicStringPackage, Package};
use rhai::{Dynamic, Engine, EvalAltResult, Position};

pub const MAX_SOURCE_BYTES: usize = 64 << 10;
pub const MAX_STEP_OPERATIONS: u64 = 100_000;
/// A flight may use this many, and the next for each of its steps.
pub const FLIGHT_OPERATIONS: i64 = 50_000_000;
pub const OPERATIONS_PER_STEP: i64 = 200;
pub const MAX_CALL_DEPTH: usize = 12;
pub const MAX_VARIABLES: usize = 128;
/// In one value, with all that is nested in it.
pub const MAX_ITEMS: usize = 1000;
const KEY_BYTES_PER_ITEM: usize = 16;
const MAX_NESTING: usize = 16;
const MAX_TEXT_BYTES: usize = 1000;
/// With the depth of calls, this bounds the stack that a script can take.
const MAX_EXPRESSION_DEPTH: usize = 64;
const MAX_FUNCTIONS: usize = 200;
/// Going through this many items is charged as one operation.
const ITEMS_PER_OPERATION: usize = 8;

/// Each can run or hold something that the limits would not see.
pub const BANNED: [&str; 5] = ["eval", "Fn", "call", "curry", "this"];

pub fn too_much_memory() -> String {
    format!(
        "the script uses too much memory: one value may hold {MAX_ITEMS} items, nested \
         {MAX_NESTING} deep, or {MAX_TEXT_BYTES} bytes of text"
    )
}

pub fn engine() -> Engine {
    // It fails if it has been set, which is as good.
    _ = rhai::config::hashing::set_hashing_seed(Some([0x646f, 0x776e, 0x7261, 0x6e67]));
    let mut engine = Engine::new_raw();
    engine
        .register_global_module(BasicStringPackage::new().as_shared_module())
        .register_global_module(BasicIteratorPackage::new().as_shared_module())
        // Rhai's fast operators cannot be replaced, and its `**` is the platform's.
        .set_fast_operators(false)
        .set_allow_anonymous_fn(false)
        .set_fail_on_invalid_map_property(true)
        .set_max_operations(MAX_STEP_OPERATIONS)
        .set_max_call_levels(MAX_CALL_DEPTH)
        .set_max_variables(MAX_VARIABLES)
        .set_max_functions(MAX_FUNCTIONS)
        .set_max_expr_depths(MAX_EXPRESSION_DEPTH, MAX_EXPRESSION_DEPTH)
        .set_max_string_size(MAX_TEXT_BYTES)
        .set_max_array_size(MAX_ITEMS)
        .set_max_map_size(MAX_ITEMS);
    for word in BANNED {
        engine.disable_symbol(word);
    }
    engine
}

/// Rhai weighs only the item that an assignment replaces, so `a[i] = b` could grow `a` without end.
/// This weighs a variable each time that it is named, and charges for its size.
pub fn watch_containers(engine: &mut Engine) {
    #[expect(deprecated, reason = "Rhai marks what is volatile so, and its version is pinned")]
    engine.on_var(|name, _, mut context| {
        let Some(value) = context.scope().get(name) else { return Ok(None) };
        let items = items_in(value, MAX_NESTING).filter(|&items| items <= MAX_ITEMS);
        let items = items.ok_or(EvalAltResult::ErrorDataTooLarge(String::new(), Position::NONE))?;
        context.global_runtime_state_mut().num_operations += (items / ITEMS_PER_OPERATION) as u64;
        Ok(None)
    });
}

/// `None` if it is nested deeper than `depth`.
fn items_in(value: &Dynamic, depth: usize) -> Option<usize> {
    let weigh = |item: &Dynamic| Some(1 + items_in(item, depth.checked_sub(1)?)?);
    if let Ok(array) = value.as_array_ref() {
        array.iter().map(weigh).sum()
    } else if let Ok(map) = value.as_map_ref() {
        // Text is shared between copies, but keys are not.
        map.iter().map(|(key, item)| Some(key.len() / KEY_BYTES_PER_ITEM + weigh(item)?)).sum()
    } else {
        Some(0)
    }
}
