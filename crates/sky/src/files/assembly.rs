//! Puts sources together, moving what is there already to the date of what comes next.

use std::collections::{BTreeMap, BTreeSet};

use downrange_input::InputError;
use downrange_math::Host;

use super::document::Stated;
use super::horizons::{Export, check_distinct, place_exports};
use super::{Content, Part, Sources};
use crate::{Body, JULIAN_YEAR_S, Motion, Settings, System, show_date};

/// Reading a file must end soon, so it moves a system no further than this.
const LONGEST_MOVE_YEARS: f64 = 10_000.0;
const MOST_STEPS: u64 = 20_000_000;

#[derive(Clone, Debug)]
pub struct Assembled {
    pub system: System,
    /// False if no source has a date, so that the system's is merely the start of 2000.
    pub is_dated: bool,
    /// What was assumed or left out, for the user to see.
    pub notes: Vec<String>,
}

pub struct Assembly<'a> {
    sources: &'a Sources,
    host: &'a dyn Host,
    system: System,
    is_dated: bool,
    /// A file whose bodies came with no date.
    undated: Option<&'a str>,
    /// By the body's place.
    stated: BTreeMap<usize, Stated>,
    notes: Vec<String>,
}

impl<'a> Assembly<'a> {
    pub fn new(sources: &'a Sources, host: &'a dyn Host) -> Self {
        let system = System { name: sources.names.join(" + "), ..System::default() };
        let (stated, notes) = (BTreeMap::new(), sources.notes.clone());
        Self { sources, host, system, is_dated: false, undated: None, stated, notes }
    }

    pub fn run(mut self) -> Result<Assembled, InputError> {
        let (built_in, files): (Vec<&Part>, Vec<&Part>) =
            self.sources.parts.iter().partition(|part| part.is_built_in);
        for part in built_in.into_iter().chain(files) {
            self.add(part).map_err(|error| error.from_source(&part.source))?;
        }
        let exports = &self.sources.exports;
        if let Some(epoch_s) = self.sources.epoch_s.or(Export::first_shared_instant(exports)) {
            self.add_exports(exports, epoch_s)?;
            self.move_to(epoch_s)?;
        }
        self.settle_physics();
        self.system.check().map_err(|error| error.from_source(&self.system.name))?;
        if !exports.is_empty() && self.system.find("Sun").is_none() {
            self.notes
                .push("the Sun is not among the bodies; add `solar-system` for its pull".into());
        }
        Ok(Assembled { system: self.system, is_dated: self.is_dated, notes: self.notes })
    }

    fn add(&mut self, part: &'a Part) -> Result<(), InputError> {
        let own_epoch_s = match &part.content {
            Content::Document(document) => document.epoch_s,
            Content::Table(bodies) => {
                known_epoch_s(bodies).filter(|_| self.sources.epoch_s.is_none())
            }
        };
        match own_epoch_s.or(self.sources.epoch_s) {
            Some(epoch_s) => self.move_to(epoch_s)?,
            None if part.is_built_in => {}
            None if !self.is_dated => self.undated = Some(&part.source),
            None if matches!(&part.content, Content::Document(d) if d.base.is_some()) => {}
            None => self.notes.push(format!(
                "{} has no date, and is taken to hold at {}",
                part.source,
                show_date(self.system.epoch_s)
            )),
        }
        match &part.content {
            Content::Table(bodies) => self.system.bodies.extend_from_slice(bodies),
            Content::Document(document) => document.add_to(&mut self.system, &mut self.stated)?,
        }
        let mut names = BTreeSet::new();
        let repeated =
            self.system.bodies.iter().find(|body| !names.insert(body.name.to_lowercase()));
        repeated.map_or(Ok(()), |body| {
            Err(InputError::new(format!("two bodies are named `{}`; rename one", body.name)))
        })
    }

    /// Each enters at its row nearest to `epoch_s`, the furthest first.
    fn add_exports(&mut self, exports: &[Export], epoch_s: f64) -> Result<(), InputError> {
        check_distinct(exports)?;
        let enters_s = |export: &Export| match export.nearest_row(epoch_s) {
            row if row.is_at(epoch_s) => epoch_s,
            row => row.epoch_s,
        };
        if self.system.bodies.is_empty() && exports.iter().any(|e| enters_s(e) != epoch_s) {
            let dates: Vec<String> = exports.iter().map(Export::dates).collect();
            let problem = match self.sources.epoch_s {
                Some(_) => format!("an export has no row at the epoch {}", show_date(epoch_s)),
                None => "the exports have no epoch in common".to_owned(),
            };
            return Err(InputError::new(format!(
                "{problem}: {}. Export them for one date, or add `solar-system`, which carries \
                 each body from its own",
                dates.join("; ")
            )));
        }
        let mut exports: Vec<&Export> = exports.iter().collect();
        let gap_s = |export: &Export| (enters_s(export) - epoch_s).abs();
        exports.sort_by(|a, b| gap_s(b).total_cmp(&gap_s(a)));
        for group in exports.chunk_by(|a, b| enters_s(a) == enters_s(b)) {
            self.move_to(enters_s(group[0])).map_err(|e| e.from_source(&group[0].source))?;
            place_exports(group, &mut self.system, &mut self.notes)?;
        }
        Ok(())
    }

    fn move_to(&mut self, epoch_s: f64) -> Result<(), InputError> {
        let (from, to) = (show_date(self.system.epoch_s), show_date(epoch_s));
        if let Some(undated) = self.undated {
            return Err(InputError::new(format!(
                "this holds at {to}, but {undated} has no date. Give the date of its states with \
                 --epoch"
            )));
        }
        let span_s = epoch_s - self.system.epoch_s;
        if self.is_dated && span_s != 0.0 {
            let refuse = |cause: &str| {
                InputError::new(format!("the bodies cannot be moved from {from} to {to}: {cause}"))
            };
            if self.system.bodies.len() < 2 || !self.system.bodies.iter().any(Body::has_mass) {
                return Err(refuse("nothing pulls on them. Name the file with the Sun first"));
            }
            if span_s.abs() > LONGEST_MOVE_YEARS * JULIAN_YEAR_S {
                return Err(refuse(&format!("the limit is {LONGEST_MOVE_YEARS} years")));
            }
            self.settle_physics();
            let mut motion = Motion::new(&self.system, Settings::default())?;
            match motion.advance(span_s, MOST_STEPS, self.host) {
                Ok(true) => self.take_bodies(motion.system().bodies),
                Ok(false) if self.host.cancelled() => return Err(refuse("it was interrupted")),
                Ok(false) => return Err(refuse(&format!("it takes over {MOST_STEPS} steps"))),
                Err(singularity) => return Err(refuse(&singularity.to_string())),
            }
            self.notes.push(format!("the system was first moved from {from} to {to}"));
        }
        (self.system.epoch_s, self.is_dated) = (epoch_s, true);
        Ok(())
    }

    /// Collisions may have taken bodies away, which shifts the places of the others.
    fn take_bodies(&mut self, bodies: Vec<Body>) {
        let old = std::mem::replace(&mut self.system.bodies, bodies);
        if old.len() != self.system.bodies.len() {
            let moved =
                |(place, stated): (usize, _)| Some((self.system.find(&old[place].name)?, stated));
            self.stated = std::mem::take(&mut self.stated).into_iter().filter_map(moved).collect();
        }
    }

    /// By name, then as the files state, then as the switches allow.
    fn settle_physics(&mut self) {
        self.system.add_known_physics();
        for (&place, stated) in &self.stated {
            let body = &mut self.system.bodies[place];
            body.relativistic = stated.relativistic.unwrap_or(body.relativistic);
            body.oblateness = stated.oblateness.unwrap_or(body.oblateness);
        }
        for body in &mut self.system.bodies {
            body.relativistic &= !self.sources.without_relativity;
            body.oblateness = body.oblateness.filter(|_| !self.sources.without_oblateness);
        }
    }
}

/// CSV holds no date, but a table that has the built-in Earth, to a kilometre, has its date too.
fn known_epoch_s(bodies: &[Body]) -> Option<f64> {
    let earth = bodies.iter().find(|body| body.name.eq_ignore_ascii_case("Earth"))?;
    let real = System::built_in("solar-system").ok()?;
    let apart_m = (real.bodies[real.find("Earth")?].position_m - earth.position_m).length();
    (apart_m < 1e3).then_some(real.epoch_s)
}
