//! The argument of `step`, and its controls.

use std::cell::{RefCell, RefMut};
use std::rc::Rc;

use downrange_flight::{Belief, Command, Observation, Scenario, Status};
use downrange_guidance::{engine_trouble, lean_against_drift};
use downrange_math::{Real, Vec3};
use rhai::{Dynamic, Engine, ImmutableString};

use super::{Answer, Word, fatal, number, words_of};
use crate::fault::{hint, kind_of, plain_text};
use crate::sandbox::{FLIGHT_OPERATIONS, OPERATIONS_PER_STEP};
use crate::vocabulary;

const MAX_PHASE_CHARS: usize = 60;

/// A handle, so that any function that is given the lander can work its controls.
#[derive(Clone)]
pub struct Lander(Rc<RefCell<Cabin>>);

pub(super) struct Cabin {
    pub belief: Belief,
    pub operations_left: i64,
    command: Command,
    phase: Option<ImmutableString>,
}

pub fn out_of_operations() -> String {
    format!(
        "the script is too slow: a flight may take {} million operations, and \
         {OPERATIONS_PER_STEP} more for each step. Each step that an aid flies ahead is one",
        FLIGHT_OPERATIONS / 1_000_000
    )
}

impl Lander {
    pub fn new(scenario: &Scenario) -> Self {
        Self(Rc::new(RefCell::new(Cabin {
            belief: Belief::new(scenario),
            operations_left: FLIGHT_OPERATIONS,
            command: Command::new(0.0, Vec3::ZERO, false),
            phase: None,
        })))
    }

    pub(super) fn cabin(&self) -> RefMut<'_, Cabin> {
        self.0.borrow_mut()
    }

    pub fn begin_step(&self, seen: &Observation) {
        let mut cabin = self.cabin();
        cabin.belief.follow(seen);
        (cabin.command, cabin.phase) = (Command::new(0.0, seen.up, false), None);
    }

    /// Whether the flight could afford them.
    pub fn spend(&self, operations: i64) -> bool {
        let mut cabin = self.cabin();
        cabin.operations_left -= operations;
        cabin.operations_left >= 0
    }

    pub fn read<T>(&self, reading: fn(&Observation) -> T) -> T {
        reading(&self.cabin().belief.seen())
    }

    pub fn set_throttle(&self, throttle: f64) -> Answer<()> {
        if !throttle.is_finite() {
            return Err(format!("the throttle is {throttle}. {NAN_CAUSES}").into());
        }
        self.cabin().command.throttle = throttle.at_least(0.0).at_most(1.0);
        Ok(())
    }

    pub fn command(&self) -> Command {
        self.cabin().command
    }

    pub fn status(&self) -> Status {
        let cabin = self.cabin();
        let (seen, is_burning) = (cabin.belief.seen(), cabin.command.throttle > 0.0);
        let mut status = match &cabin.phase {
            Some(phase) => Status::new(plain_text(phase, MAX_PHASE_CHARS)),
            None if is_burning => Status::new("burning"),
            None if seen.parachute_open => Status::new("under the parachute"),
            None => Status::new("coasting"),
        };
        status.hindrance = engine_trouble(&seen, is_burning);
        status
    }
}

pub fn words() -> Vec<Word> {
    let entries = [
        ("throttle = share", "From 0 to 1; more or less is cut off. It is 0 unless set"),
        ("direction = vector", "Where the engine pushes, of any length. It is up unless set"),
        ("phase = text", "A few words on what the pilot is doing"),
        ("open_parachute()", "Opens it for good. It tears if that is not safe"),
        (
            "lean_against_drift(gain, most)",
            "Sets the direction: the sine of the lean is `gain` for each m/s, up to `most`",
        ),
    ];
    words_of(Some("lander"), entries)
}

pub fn teach(engine: &mut Engine) {
    engine
        .register_type_with_name::<Lander>("Lander")
        .register_get("throttle", |lander: &mut Lander| lander.command().throttle)
        .register_set("throttle", set_throttle)
        .register_get("direction", |lander: &mut Lander| lander.command().direction)
        .register_set("direction", set_direction)
        .register_get("phase", |lander: &mut Lander| lander.status().phase.into_owned())
        .register_set("phase", |lander: &mut Lander, phase: Dynamic| -> Answer<()> {
            let text = phase.into_immutable_string();
            lander.cabin().phase = Some(text.map_err(|found| wrong("phase", "text", found))?);
            Ok(())
        })
        .register_fn("open_parachute", |lander: &mut Lander| {
            lander.cabin().command.parachute = true;
        })
        .register_fn("lean_against_drift", lean)
        // Rhai turns to the indexers for a property that has no getter or setter.
        .register_indexer_get(|_: &mut Lander, name: &str| -> Answer { Err(fatal(misnamed(name))) })
        .register_indexer_set(|_: &mut Lander, name: &str, _: Dynamic| -> Answer<()> {
            Err(fatal(misnamed(name)))
        });
}

fn wrong(control: &str, wanted: &str, type_name: &str) -> String {
    format!("the {control} must be {wanted}, not {}", kind_of(type_name))
}

const NAN_CAUSES: &str = "Look for a division by 0, or the root of a negative number";

fn set_throttle(lander: &mut Lander, value: Dynamic) -> Answer<()> {
    let throttle = number(&value).map_err(|_| wrong("throttle", "a number", value.type_name()))?;
    lander.set_throttle(throttle)
}

fn set_direction(lander: &mut Lander, value: Dynamic) -> Answer<()> {
    let type_name = value.type_name();
    let direction: Vec3 =
        value.try_cast().ok_or_else(|| wrong("direction", "a vector", type_name))?;
    match direction.length() {
        1e-100..1e100 => lander.cabin().command.direction = direction,
        ..1.0 => return Err("the direction is zero, and so points nowhere".into()),
        length => return Err(format!("the direction's length is {length}. {NAN_CAUSES}").into()),
    }
    Ok(())
}

fn lean(lander: &mut Lander, gain: Dynamic, most: Dynamic) -> Answer<()> {
    let (gain, most) = (number(&gain)?, number(&most)?);
    if !((0.0..1e100).contains(&gain) && (0.0..=1.0).contains(&most)) {
        let limits = "the gain must be 0 or more, and the most from 0 to 1";
        return Err(format!("cannot lean by {gain} up to {most}: {limits}").into());
    }
    let mut cabin = lander.cabin();
    cabin.command.direction = lean_against_drift(&cabin.belief.seen(), gain, most);
    Ok(())
}

fn misnamed(name: &str) -> String {
    let mut words = vocabulary();
    words.retain(|word| word.owner == Some("lander"));
    match words.iter().find(|word| word.name == name) {
        Some(_) if name == "parachute" => "open it with `lander.open_parachute()`".to_owned(),
        Some(word) if word.kind == "reading" => format!("`{name}` is a reading, and cannot be set"),
        Some(word) => format!("`{name}` is used as in `{}`", word.in_full()),
        None => format!("the lander has no `{name}`{}", hint(name, words.iter().map(|w| w.name))),
    }
}
