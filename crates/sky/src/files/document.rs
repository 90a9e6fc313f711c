//! Systems as TOML.

use std::collections::BTreeMap;

use downrange_input::{
    Entry, InputError, Limits, Value, check_format, quoted, read_document, sealed, show_number,
};
use downrange_math::Vec3;

use super::keys::{Keys, at_most_one};
use super::placement::Placement;
use super::units::{LENGTHS, MASSES};
use crate::{Body, BuiltIn, Oblateness, System, barycentre, read_date, show_date};

const FORMAT: u32 = 1;

/// What a file says of a body's physics, which overrules what its name implies.
#[derive(Clone, Debug, Default)]
pub struct Stated {
    pub relativistic: Option<bool>,
    pub oblateness: Option<Option<Oblateness>>,
}

/// A file whose bodies are not placed yet, since they may orbit those of other files.
#[derive(Clone, Debug)]
pub struct Document {
    pub name: Option<String>,
    pub base: Option<BuiltIn>,
    pub epoch_s: Option<f64>,
    plane: Option<Entry>,
    bodies: Vec<Vec<Entry>>,
}

impl Document {
    pub fn read(text: &str) -> Result<Self, InputError> {
        let entries = read_document(text)?;
        check_format(&entries, FORMAT)?;
        let mut keys = Keys::new(&entries);
        let [_, name, base, epoch, epoch_s, plane, bodies] =
            ["format", "name", "base", "epoch", "epoch_s", "plane", "body"].map(|k| keys.take(k));
        keys.finish()?;
        at_most_one([epoch, epoch_s])?;
        let read_base = |entry: &Entry| {
            BuiltIn::named(entry.text()?).map_err(|error| entry.refuse(error.message))
        };
        let read_epoch = |entry: &Entry| {
            let text = entry.text().map_or_else(|_| entry.value.to_string(), str::to_owned);
            read_date(&text).map_err(|error| entry.refuse(error.message))
        };
        let seconds = epoch_s.map(|entry| entry.number(Limits(-1e20, 1e20)));
        Ok(Self {
            name: name.map(|entry| entry.text().map(str::to_owned)).transpose()?,
            base: base.map(read_base).transpose()?,
            epoch_s: epoch.map(read_epoch).or(seconds).transpose()?,
            plane: plane.cloned(),
            bodies: bodies.map_or(Ok(Vec::new()), tables)?,
        })
    }

    /// Adds its bodies, or changes those of the same names that other files gave.
    pub fn add_to(
        &self,
        system: &mut System,
        stated: &mut BTreeMap<usize, Stated>,
    ) -> Result<(), InputError> {
        let names = system.bodies.iter().map(|body| body.name.to_lowercase());
        let mut inherited: BTreeMap<String, usize> = names.zip(0..).collect();
        let mut has_origin = !system.bodies.is_empty();
        for entries in &self.bodies {
            let line = entries.first().and_then(|entry| entry.line);
            let added = self.add_body(entries, system, &mut inherited, stated);
            has_origin |= added.map_err(|error| error.at_line(line))?;
        }
        if !has_origin {
            let centre = barycentre(&system.bodies);
            for body in &mut system.bodies {
                body.position_m = body.position_m - centre.position_m;
                body.velocity_m_s = body.velocity_m_s - centre.velocity_m_s;
            }
        }
        Ok(())
    }

    /// Returns whether the body's position counts from the origin.
    fn add_body(
        &self,
        entries: &[Entry],
        system: &mut System,
        inherited: &mut BTreeMap<String, usize>,
        stated: &mut BTreeMap<usize, Stated>,
    ) -> Result<bool, InputError> {
        let mut keys = Keys::new(entries);
        let name = keys.take("name");
        let (mass, radius) = (keys.measure("", MASSES)?, keys.measure("radius", LENGTHS)?);
        let placement = Placement::take(&mut keys, self.plane.as_ref())?;
        let [relativistic, j2, pole] = ["relativistic", "j2", "pole"].map(|key| keys.take(key));
        let j2_radius = keys.measure("j2_radius", LENGTHS)?;
        keys.finish()?;

        let name = name.map_or(Ok(""), Entry::text)?.trim();
        if name.is_empty() {
            return Err(InputError::new("each [[body]] needs a `name`"));
        }
        let lacks = |what| Err(InputError::new(format!("`{name}` needs {what}")));
        let old = inherited.remove(&name.to_lowercase());
        let new = || Body { name: name.to_owned(), ..Body::default() };
        let mut body = old.map_or_else(new, |place| system.bodies[place].clone());
        match mass {
            Some(mass) => body.mu_m3_s2 = mass.number(Body::MU_M3_S2)?,
            None if old.is_none() => {
                return lacks("a mass, such as `mass_suns`, `gm_km3_s2`, or `mass_kg = 0`");
            }
            None => {}
        }
        body.radius_m = radius.map_or(Ok(body.radius_m), |radius| radius.number(Body::RADIUS_M))?;
        match placement.state(body.mu_m3_s2, system)? {
            Some(_) if old.is_some() && self.base.is_none() => {
                return lacks("another name: an earlier file has placed a body of this one");
            }
            Some(state) => (body.position_m, body.velocity_m_s) = state,
            None if old.is_none() && !system.bodies.is_empty() => {
                return lacks(
                    "`position_km` and `velocity_km_s`, or an orbit such as `semi_major_axis_au`",
                );
            }
            None => {}
        }
        body.check()?;

        let place = old.unwrap_or(system.bodies.len());
        if let Some(entry) = relativistic {
            stated.entry(place).or_default().relativistic = Some(entry.switch()?);
        }
        if let Some(entry) = j2 {
            let j2 = entry.number(Limits(-0.5, 0.5))?;
            let radius_m = j2_radius.map_or(Ok(body.radius_m), |r| r.number(Body::RADIUS_M))?;
            if j2 != 0.0 && radius_m == 0.0 {
                return Err(entry.refuse("needs `j2_radius_km` or `radius_km`"));
            }
            let pole = placement.turned(pole.map_or(Ok(Vec3::new(0.0, 0.0, 1.0)), read_pole)?)?;
            let bulge = (j2 != 0.0).then_some(Oblateness { j2, radius_m, pole });
            stated.entry(place).or_default().oblateness = Some(bulge);
        } else if let Some(entry) = pole.or(j2_radius.map(|radius| radius.entry)) {
            return Err(entry.refuse("needs `j2` too"));
        }
        match old {
            Some(place) => system.bodies[place] = body,
            None => system.bodies.push(body),
        }
        Ok(placement.is_absolute())
    }
}

fn tables(entry: &Entry) -> Result<Vec<Vec<Entry>>, InputError> {
    let refuse = || entry.refuse("each body must begin with [[body]], in double brackets");
    let Value::List(values) = &entry.value else { return Err(refuse()) };
    let table = |value: &Value| match value {
        Value::Table(entries) => Ok(entries.clone()),
        _ => Err(refuse()),
    };
    values.iter().map(table).collect()
}

fn read_pole(entry: &Entry) -> Result<Vec3, InputError> {
    let pole = Vec3::from(entry.numbers(Limits(-1e9, 1e9))?);
    match pole.length() {
        ..1e-9 => Err(entry.refuse("must have a direction")),
        // One that was written out keeps its bits.
        length if (length - 1.0).abs() < 1e-15 => Ok(pole),
        _ => Ok(pole.unit()),
    }
}

impl System {
    /// Reads back to the bit, with the date and each body's physics.
    pub fn to_toml(&self) -> String {
        let date = show_date(self.epoch_s);
        let epoch = match read_date(&date) == Ok(self.epoch_s) {
            true => format!("epoch = \"{date}\""),
            false => format!("epoch_s = {} # {date}", show_number(self.epoch_s)),
        };
        let mut lines = vec![format!("format = {FORMAT}\nname = {}\n{epoch}", quoted(&self.name))];
        let mut implied = self.clone();
        for body in &mut implied.bodies {
            (body.relativistic, body.oblateness) = (false, None);
        }
        implied.add_known_physics();
        let list = |vector: Vec3| <[f64; 3]>::from(vector).map(show_number).join(", ");
        for (body, implied) in self.bodies.iter().zip(&implied.bodies) {
            lines.extend([
                format!("\n[[body]]\nname = {}", quoted(&body.name)),
                format!("gm_m3_s2 = {}", show_number(body.mu_m3_s2)),
                format!("radius_m = {}", show_number(body.radius_m)),
                format!("position_m = [{}]", list(body.position_m)),
                format!("velocity_m_s = [{}]", list(body.velocity_m_s)),
            ]);
            if body.relativistic || implied.relativistic {
                lines.push(format!("relativistic = {}", body.relativistic));
            }
            match body.oblateness {
                Some(Oblateness { j2, radius_m, pole }) => lines.extend([
                    format!("j2 = {}", show_number(j2)),
                    format!("j2_radius_m = {}", show_number(radius_m)),
                    format!("pole = [{}]", list(pole)),
                ]),
                None => lines.extend(implied.oblateness.map(|_| "j2 = 0".to_owned())),
            }
        }
        sealed(&lines.join("\n"))
    }
}
