//! The files that the user has handed to the page. Each module has its own store, and its own export.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use downrange_lab::{Files, InputError, Scenario};
use wasm_bindgen::prelude::*;

/// By name without folders, in lower case: a browser does not say where a dropped file was.
static ADDED: Mutex<BTreeMap<String, Vec<u8>>> = Mutex::new(BTreeMap::new());

fn plain_name(name: &str) -> String {
    name.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase()
}

#[wasm_bindgen]
pub fn add_file(name: &str, bytes: Vec<u8>) {
    ADDED.lock().unwrap_or_else(PoisonError::into_inner).insert(plain_name(name), bytes);
}

struct Added;

impl Files for Added {
    fn read(&self, name: &str) -> Result<Vec<u8>, String> {
        let added = ADDED.lock().unwrap_or_else(PoisonError::into_inner);
        let bytes = added.get(&plain_name(name)).cloned();
        bytes.ok_or_else(|| "the page does not have this file; drop it here first".to_owned())
    }
}

pub fn added() -> Arc<dyn Files> {
    Arc::new(Added)
}

pub fn scenario(toml: &str) -> Result<Scenario, InputError> {
    Scenario::from_toml_with_files(toml, added())
}
