//! The universe view's engine, in the shapes of `web/src/universe/engine/types.ts`.
//!
//! [`Universe`] moves the bodies, in a worker. [`chart::Chart`] says where they are from the
//! camera, on the thread that draws.

mod chart;
mod edits;
mod lines;
mod roster;
mod scenery;
mod tangle;
#[cfg(test)]
mod tests;
mod visit;

use downrange_flight::input::InputError;
use downrange_math::{OneThread, Vec3};
use downrange_sky::{BuiltIn, Galaxy, Settings, Sources, System, Timeline, barycentre, read_date};
use serde::Deserialize;
use serde_json::Value;
use wasm_bindgen::prelude::*;

use visit::Visit;

/// Each gets a frame, a dot and a row, many times a second.
const MOST_BODIES: usize = 2000;

#[derive(Deserialize)]
struct Source {
    name: String,
    text: Option<String>,
}

#[derive(Default, Deserialize)]
struct Wish {
    system: usize,
    time_s: f64,
    frame: Option<String>,
    favourite: Option<String>,
    lines: bool,
}

/// The galaxy's systems. Only the one that is looked at is moved; it catches up when it is next.
#[wasm_bindgen]
pub struct Universe {
    visits: Vec<Visit>,
    /// Each system as one body.
    galaxy: Timeline,
    galaxy_epoch_s: f64,
    wish: Wish,
    notes: Vec<String>,
}

fn flat(points: impl IntoIterator<Item = Vec3>) -> Vec<f64> {
    points.into_iter().flat_map(<[f64; 3]>::from).collect()
}

/// The system, and what was assumed in reading it.
fn joined(sources: &[Source]) -> Result<(System, Vec<String>), InputError> {
    let mut all = Sources::default();
    for Source { name, text } in sources {
        match text {
            Some(text) => all.add_text(name, text)?,
            // The galaxy is always there, so asking for it is asking for our part of it.
            None if BuiltIn::named(name)?.name == "galaxy" => {
                all.add_built_in(BuiltIn::named("solar-system")?)?;
            }
            None => all.add_built_in(BuiltIn::named(name)?)?,
        }
    }
    let assembled = all.join(&OneThread)?;
    let count = assembled.system.bodies.len();
    if count > MOST_BODIES {
        return Err(InputError::new(format!(
            "the system has {count} bodies, and the page shows at most {MOST_BODIES}; \
             `downrange sky propagate` takes more"
        )));
    }
    Ok((assembled.system, assembled.notes))
}

impl Universe {
    fn of(sources: &[Source]) -> Result<Self, InputError> {
        let (home, notes) = joined(sources)?;
        let galaxy = Galaxy::around(home);
        let (whole, visits) = (galaxy.as_system(), galaxy.systems.iter());
        Ok(Self {
            visits: visits.map(|each| Visit::new(&each.system)).collect::<Result<_, _>>()?,
            galaxy: Timeline::new(&whole, Settings::default())?,
            galaxy_epoch_s: whole.epoch_s,
            wish: Wish::default(),
            notes,
        })
    }

    fn visit(&self) -> &Visit {
        &self.visits[self.wish.system]
    }

    fn edit(&mut self, edited: Result<System, InputError>) -> Result<(), InputError> {
        self.visits[self.wish.system].restart(&edited?)
    }
}

#[wasm_bindgen]
impl Universe {
    #[wasm_bindgen(constructor)]
    pub fn new(sources: &str) -> Result<Universe, JsError> {
        Ok(Self::of(&serde_json::from_str::<Vec<Source>>(sources)?)?)
    }

    pub fn built_in_names() -> Vec<String> {
        BuiltIn::ALL.iter().map(|built_in| built_in.name.to_owned()).collect()
    }

    pub fn read_date(text: &str) -> Result<f64, JsError> {
        Ok(read_date(text)?)
    }

    /// What was assumed or left out in reading the sources.
    pub fn notes(&self) -> Vec<String> {
        self.notes.clone()
    }

    pub fn systems(&self) -> String {
        self.visits.iter().map(|visit| visit.entry.clone()).collect::<Value>().to_string()
    }

    pub fn wish(&mut self, wish: &str) -> Result<(), JsError> {
        let wish: Wish = serde_json::from_str(wish)?;
        if wish.system >= self.visits.len() {
            return Err(JsError::new("there is no such system"));
        }
        if wish.system != self.wish.system {
            self.visits[self.wish.system].leave();
        }
        self.wish = wish;
        Ok(())
    }

    /// Works for about a millisecond, and says whether there is no more to do.
    pub fn work_on_motion(&mut self) -> bool {
        self.visits[self.wish.system].seek(self.wish.time_s)
    }

    /// Takes stock after the motion, and before the lines.
    pub fn status(&mut self) -> String {
        let visit = &mut self.visits[self.wish.system];
        let mut status = visit.status();
        status["system"] = self.wish.system.into();
        let Wish { frame, favourite, lines, .. } = &self.wish;
        visit.plan_lines(*lines, frame.as_deref(), favourite.as_deref());
        // A step of the galaxy is many years long. Should two stars ever meet, they stop there.
        let _ = self.galaxy.seek(visit.time_s - self.galaxy_epoch_s, 200, &OneThread);
        status.to_string()
    }

    /// As [`Self::work_on_motion`].
    pub fn work_on_lines(&mut self) -> bool {
        self.visits[self.wish.system].extend_lines()
    }

    pub fn lined_bodies(&self) -> Vec<usize> {
        self.visit().lines.bodies()
    }

    pub fn line_m(&self, body: usize) -> Vec<f64> {
        flat(self.visit().lines.points_m(body))
    }

    pub fn systems_m(&self) -> Vec<f64> {
        let bodies = self.galaxy.present().system().bodies;
        flat(bodies[1..].iter().map(|body| body.position_m - bodies[0].position_m))
    }

    pub fn bodies_m(&self) -> Vec<f64> {
        let bodies = &self.visit().present.bodies;
        flat(bodies.iter().chain([&barycentre(bodies)]).map(|body| body.position_m))
    }

    pub fn add(&mut self, newcomer: &str) -> Result<(), JsError> {
        let newcomer = serde_json::from_str(newcomer)?;
        Ok(self.edit(edits::with_newcomer(self.visit().present.clone(), &newcomer))?)
    }

    pub fn set_mass(&mut self, name: &str, mass_kg: f64) -> Result<(), JsError> {
        Ok(self.edit(edits::with_mass(self.visit().present.clone(), name, mass_kg))?)
    }

    pub fn digest(&self) -> String {
        self.visit().present.digest().to_string()
    }

    pub fn toml(&self) -> String {
        self.visit().present.to_toml()
    }
}
