//! From TOML files and `key=value` changes to scenarios.

use std::sync::Arc;

use super::keys::{KEYS, Key, START_HEIGHT};
use super::{Distribution, FORMAT, Files, Scenario, Target, drawn, sky};
use crate::input::{
    Entry, InputError, Limits, Value, check_format, read_assignment, read_document,
};

const MAX_NAME_CHARS: usize = 200;

impl Scenario {
    /// Reads a scenario file. Keys that it leaves out come from its `base`, or from `mars-10km`.
    pub fn from_toml(text: &str) -> Result<Self, InputError> {
        Self::read(text, None)
    }

    /// Like [`Scenario::from_toml`], for a scenario that may name files.
    pub fn from_toml_with_files(text: &str, files: Arc<dyn Files>) -> Result<Self, InputError> {
        Self::read(text, Some(files))
    }

    /// Says where the files that later changes name come from.
    #[must_use]
    pub fn with_files(mut self, files: Arc<dyn Files>) -> Self {
        self.relief.files = Some(files);
        self
    }

    fn read(text: &str, files: Option<Arc<dyn Files>>) -> Result<Self, InputError> {
        let top_level = read_document(text)?;
        check_format(&top_level, FORMAT)?;
        let base = top_level.iter().find(|entry| entry.key == "base");
        let mut scenario = match base {
            Some(base) => {
                Self::built_in(base.text()?).map_err(|error| base.refuse(error.message))?
            }
            None => Self::untitled(),
        };
        scenario.relief.files = files;
        let mut entries = Vec::new();
        for entry in top_level.iter().filter(|entry| !matches!(&*entry.key, "format" | "base")) {
            flatten(entry, &mut entries)?;
        }
        refuse_conflicts(&entries)?;
        scenario.apply_all(&mut entries)?;
        if base.is_none() {
            refuse_fragment(&entries)?;
        }
        scenario.checked().map_err(|error| {
            // The dispersion of a whole vector is refused by one of its components.
            let key = error.key.as_deref().unwrap_or_default();
            let whole = key.split_once('[').map_or(key, |(whole, _)| whole);
            let at_fault = entries.iter().find(|entry| entry.key == key || entry.key == whole);
            // Terrain from the base clashes with this file's outline, or was switched on by a key.
            let ground =
                |entry: &&Entry| entry.key.starts_with("terrain.") || entry.key == drawn::SWITCH;
            let at_fault =
                at_fault.or(entries.iter().find(ground).filter(|_| key == "terrain.style"));
            error.at_line(at_fault.and_then(|entry| entry.line))
        })
    }

    /// Applies changes such as `vehicle.fuel_kg=80`, in order, with values written as in a file.
    ///
    /// Setting a key drops a dispersion that would replace its value, and keeps one that scales it.
    pub fn with<S: AsRef<str>>(
        mut self,
        changes: impl IntoIterator<Item = S>,
    ) -> Result<Self, InputError> {
        for change in changes {
            let mut entries = Vec::new();
            flatten(&read_assignment(change.as_ref())?, &mut entries)?;
            self.apply_all(&mut entries)?;
        }
        self.checked()
    }

    fn apply_all(&mut self, entries: &mut [Entry]) -> Result<(), InputError> {
        // The order of a file's lines plays no part: each key comes after those that it rests on.
        let late = ["terrain.", "terrain.style", START_HEIGHT, "dispersions."];
        entries.sort_by_key(|entry| {
            let stage = late.iter().rposition(|prefix| entry.key.starts_with(prefix));
            (stage, KEYS.iter().position(|key| key.name == entry.key))
        });
        entries.iter().try_for_each(|entry| self.apply(entry))
    }

    fn apply(&mut self, entry: &Entry) -> Result<(), InputError> {
        if entry.key == "name" {
            let name = entry.text()?;
            if name.chars().count() > MAX_NAME_CHARS || name.contains(char::is_control) {
                return Err(entry.refuse(format_args!(
                    "must be one line of at most {MAX_NAME_CHARS} characters"
                )));
            }
            name.clone_into(&mut self.name);
        } else if let Some(name) = entry.key.strip_prefix("dispersions.") {
            let targets = Target::named(name).map_err(|problem| entry.refuse(problem))?;
            let distribution = Distribution::read(entry)?;
            for target in targets {
                if distribution.is_some() && target.key().is_switched_off(&self.nominal) {
                    let table = target.key().table();
                    return Err(entry.refuse(format_args!("has no effect while {table} = false")));
                }
                self.set_dispersion(target, distribution);
            }
        } else if matches!(&*entry.key, "format" | "base") {
            return Err(entry.refuse("only a file can give this; name that scenario instead"));
        } else if entry.key == START_HEIGHT {
            let height_m = entry.number(Limits(self.nominal.touchdown.height_m, 1e12))?;
            self.survey()?;
            let value = Value::Number(self.start_altitude_at_m(height_m));
            self.apply(&Entry { key: "start.altitude_m".to_owned(), value, line: entry.line })?;
        } else if !self.relief.set(entry, &self.nominal.planet)?
            && !self.drawn.set(entry)?
            && !self.sky.set(entry, &mut self.nominal)?
        {
            let key = Key::find(&entry.key);
            let key = key.ok_or_else(|| entry.refuse(Key::explain_unknown(&entry.key)))?;
            key.set(&mut self.nominal, entry)?;
            self.dispersions.retain(|each| {
                let overruled =
                    each.target.key().name == key.name && each.distribution.replaces_value();
                !overruled && !each.target.key().is_switched_off(&self.nominal)
            });
        }
        Ok(())
    }
}

/// Turns nested tables into entries with full keys.
fn flatten(entry: &Entry, flat: &mut Vec<Entry>) -> Result<(), InputError> {
    let (name, is_dispersion) = match entry.key.strip_prefix("dispersions.") {
        Some(name) => (name, true),
        None => (entry.key.as_str(), false),
    };
    let is_table = matches!(name, "dispersions" | "terrain" | drawn::SWITCH | sky::SWITCH)
        || KEYS.iter().any(|key| key.table() == name);
    let is_switch = (Key::find(name).is_some() || matches!(name, drawn::SWITCH | sky::SWITCH))
        && !is_dispersion;
    let has_children = matches!(entry.value, Value::Table(_));
    if !is_table || (is_switch && !has_children) {
        flat.push(entry.clone());
        return Ok(());
    }
    if is_switch {
        flat.push(Entry { value: Value::Switch(true), ..entry.clone() });
    }
    entry.children()?.iter().try_for_each(|child| flatten(child, flat))
}

/// Refuses a file that says one thing twice.
fn refuse_conflicts(entries: &[Entry]) -> Result<(), InputError> {
    let find = |name| entries.iter().find(|entry| entry.key == name);
    let other_place = find("start.position_m").or(find("start.altitude_m"));
    let other_shape = find(drawn::SEED).zip(find(drawn::POINTS));
    if let Some((entry, rival)) = find(START_HEIGHT).zip(other_place).or(other_shape) {
        return Err(entry.refuse(format_args!("{} is given too; keep one of them", rival.key)));
    }
    let known = entries.iter().filter_map(|entry| Some((entry, Key::find(&entry.key)?)));
    for (entry, key) in known {
        let rival = match key.name {
            "start.local_velocity_m_s" => "start.velocity_m_s",
            _ if key.is_geographic() => "start.position_m",
            _ => key.name,
        };
        if entries.iter().any(|other| other.key == rival && !std::ptr::eq(other, entry)) {
            return Err(entry.refuse(format_args!("{rival} is given too; keep one of them")));
        }
    }
    Ok(())
}

/// Refuses a file without a base that looks like the first part of a longer one.
fn refuse_fragment(entries: &[Entry]) -> Result<(), InputError> {
    let has = |names: &[&str]| entries.iter().any(|entry| names.contains(&entry.key.as_str()));
    let problem = if entries.iter().all(|entry| entry.key == "name") {
        "this scenario sets nothing. It must have a `base`, such as base = \"mars-10km\", or \
         tables such as [planet], [vehicle] and [start]"
    } else if has(&["planet.mu_m3_s2", "planet.radius_m"])
        && !has(&["start.position_m", "start.altitude_m", START_HEIGHT])
    {
        "[start] is missing. A scenario with its own planet and no `base` must have \
         start.position_m or start.altitude_m"
    } else {
        return Ok(());
    };
    Err(InputError::new(format!("{problem}. Is the file cut short?")))
}
