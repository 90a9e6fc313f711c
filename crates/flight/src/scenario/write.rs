//! Scenarios as TOML, to edit or to store, and as JSON, for other programs.

use serde_json::{Map, json};

use super::{FORMAT, KEYS, Scenario};
use crate::input::{Value, quoted, sealed};

impl Scenario {
    /// A complete, commented file that reads back as exactly this scenario.
    pub fn to_toml(&self) -> String {
        let mut text = format!("format = {FORMAT}\nname = {}\n", quoted(&self.name));
        let mut table = "";
        for (name, value, about) in self.written() {
            let (own_table, key) = name.rsplit_once('.').unwrap_or_default();
            if own_table != table {
                table = own_table;
                text += &format!("\n[{table}]\n");
            }
            if let Value::List(rows) = &value
                && matches!(rows.first(), Some(Value::Table(_)))
            {
                let rows: String = rows.iter().map(|row| format!("    {row},\n")).collect();
                text += &format!("{:<34} # {about}\n{rows}]\n", format!("{key} = ["));
                continue;
            }
            let line = match &value {
                Value::Text(words) => format!("{key} = {}", quoted(words)),
                _ => format!("{key} = {value}"),
            };
            text += &format!("{line:<34} # {about}\n");
        }
        if !self.dispersions.is_empty() {
            text += "\n# Drawn once for each flight.\n[dispersions]\n";
        }
        for dispersion in &self.dispersions {
            text += &format!("\"{}\" = {}\n", dispersion.name, dispersion.distribution);
        }
        sealed(&text)
    }

    /// The nominal values, in the tables of the file. It leaves out the dispersions.
    #[doc(hidden)]
    pub fn to_json(&self) -> serde_json::Value {
        let mut root = json!({ "format": FORMAT, "name": self.name });
        for (name, value, _) in self.written() {
            *name.split('.').fold(&mut root, |table, name| &mut table[name]) = to_json(&value);
        }
        root
    }

    /// Name, value and meaning of each key that describes the scenario.
    fn written(&self) -> Vec<(&'static str, Value, &'static str)> {
        let keys = KEYS.iter().filter(|key| key.is_written(&self.nominal));
        keys.map(|key| (key.name, key.get(&self.nominal), key.about))
            .chain(self.relief.written())
            .chain(self.drawn.written())
            .chain(self.sky.written())
            .collect()
    }
}

fn to_json(value: &Value) -> serde_json::Value {
    match value {
        Value::Number(number) => json!(number),
        Value::Switch(on) => json!(on),
        Value::Text(text) => json!(text),
        Value::List(values) => values.iter().map(to_json).collect(),
        Value::Table(entries) => {
            let pairs = entries.iter().map(|entry| (entry.key.clone(), to_json(&entry.value)));
            pairs.collect::<Map<_, _>>().into()
        }
    }
}
