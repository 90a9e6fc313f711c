//! Named figures that a script can read and not change.

use std::rc::Rc;

use rhai::{Dynamic, Engine};

use super::{Answer, fatal};
use crate::fault::hint;

#[derive(Clone)]
struct Record(Rc<[(&'static str, Dynamic)]>);

pub fn record(fields: impl IntoIterator<Item = (&'static str, Dynamic)>) -> Dynamic {
    Dynamic::from(Record(fields.into_iter().collect()))
}

pub fn teach(engine: &mut Engine) {
    // Rhai turns to the indexer for a property that has no getter.
    engine.register_type_with_name::<Record>("Record").register_indexer_get(field);
    for name in ["to_string", "to_debug", "print", "debug"] {
        engine.register_fn(name, |Record(fields): &mut Record| {
            let shown = fields.iter().map(|(name, value)| format!("{name} = {value}"));
            shown.collect::<Vec<_>>().join(", ")
        });
    }
}

fn field(Record(fields): &mut Record, name: &str) -> Answer {
    match fields.iter().find(|field| field.0 == name) {
        Some((_, value)) if value.is_unit() => Err(format!("`{name}` needs a target").into()),
        Some((_, value)) => Ok(value.clone()),
        None => {
            let hint = hint(name, fields.iter().map(|field| field.0));
            Err(fatal(format!("there is no `{name}` here{hint}")))
        }
    }
}
