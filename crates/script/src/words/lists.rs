//! Arrays, for a short history or a table.

use rhai::{Array, Dynamic, Engine};

use super::{Word, words_of};

pub fn words() -> Vec<Word> {
    let entries = [
        ("len(array)", "How many items it has"),
        ("push(array, item)", "Adds an item at the end"),
        ("pop(array)", "Takes the last item off, or gives `()`"),
        ("shift(array)", "Takes the first item off, or gives `()`"),
    ];
    words_of(None, entries)
}

pub fn teach(engine: &mut Engine) {
    engine
        .register_iterator::<Array>()
        .register_fn("len", |array: &mut Array| array.len() as i64)
        .register_get("len", |array: &mut Array| array.len() as i64)
        .register_fn("push", |array: &mut Array, item: Dynamic| array.push(item))
        .register_fn("pop", |array: &mut Array| array.pop().unwrap_or_default())
        .register_fn("shift", |array: &mut Array| match array.is_empty() {
            true => Dynamic::UNIT,
            false => array.remove(0),
        });
}
