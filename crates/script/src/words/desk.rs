//! Tuned numbers, plots, prints and the PID block: the words that need something from the caller.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use downrange_flight::Remarks;
use downrange_math::{Pid, PidGains};
use rhai::{Dynamic, Engine};

use super::numbers::limits;
use super::{Answer, Word, number, words_of};
use crate::fault::plain_text;

const MAX_PRINTS: usize = 200;
const MAX_PRINT_CHARS: usize = 400;

#[derive(Default)]
pub struct Desk {
    /// What the calls of `tune` will give, the last first.
    pub tuned: Vec<f64>,
    /// `None` outside `step`.
    pub step_s: Option<f64>,
    pub remarks: Remarks,
}

/// Copies share their memory, so that a function can be given one to update.
#[derive(Clone)]
struct Controller {
    memory: Rc<Cell<Pid>>,
    gains: PidGains,
    limits: [f64; 2],
}

pub fn words() -> Vec<Word> {
    let free = [
        ("tune(value, low, high)", "A number that sliders and `evolve` may change"),
        ("plot(name, value)", "Draws a value over time. The name is text in quotes"),
        ("print(value)", "Notes a line, with the time. The first 200 are kept"),
        ("pid(kp, ki, kd, low, high)", "A PID block. Without `low` and `high` it has no limits"),
    ];
    let methods = [
        ("update(error, feedforward)", "The output for this step. `feedforward` may be left out"),
        ("reset()", "Forgets the integral and the last error"),
    ];
    [words_of(None, free), words_of(Some("pid"), methods)].concat()
}

pub fn teach(engine: &mut Engine, desk: &Rc<RefCell<Desk>>) {
    let [tuning, plotting, printing, debugging, free, limited, plain, fed] =
        [(); 8].map(|()| Rc::clone(desk));
    engine
        .register_fn("tune", move |_: Dynamic, _: Dynamic, _: Dynamic| -> Answer<f64> {
            Ok(tuning.borrow_mut().tuned.pop().ok_or("this `tune` has no value")?)
        })
        .register_fn("plot", move |name: &str, value: Dynamic| {
            plotting.borrow_mut().plot(name, &value)
        })
        .on_print(move |text| printing.borrow_mut().print(text))
        .on_debug(move |text, _, _| debugging.borrow_mut().print(text))
        .register_fn("+", |text: &str, number: f64| format!("{text}{}", Dynamic::from(number)))
        .register_fn("+", |text: &str, number: i64| format!("{text}{number}"))
        .register_fn("+", |text: &str, truth: bool| format!("{text}{truth}"))
        .register_fn("+", |number: f64, text: &str| format!("{}{text}", Dynamic::from(number)))
        .register_fn("+", |number: i64, text: &str| format!("{number}{text}"))
        .register_type_with_name::<Controller>("PID block")
        .register_fn("pid", move |p: Dynamic, i: Dynamic, d: Dynamic| {
            Controller::new([p, i, d], [f64::NEG_INFINITY, f64::INFINITY], &free.borrow())
        })
        .register_fn(
            "pid",
            move |p: Dynamic, i: Dynamic, d: Dynamic, low: Dynamic, high: Dynamic| {
                Controller::new([p, i, d], limits(&low, &high)?, &limited.borrow())
            },
        )
        .register_fn("reset", |pid: &mut Controller| pid.memory.set(Pid::default()))
        .register_fn("update", move |pid: &mut Controller, error: Dynamic| {
            pid.update(number(&error)?, 0.0, plain.borrow().step_s)
        })
        .register_fn("update", move |pid: &mut Controller, error: Dynamic, ahead: Dynamic| {
            pid.update(number(&error)?, number(&ahead)?, fed.borrow().step_s)
        });
}

impl Desk {
    fn plot(&mut self, name: &str, value: &Dynamic) -> Answer<()> {
        let value = value.as_bool().map(f64::from).or_else(|_| number(value))?;
        if let Some(plotted) = self.remarks.plotted.iter_mut().find(|each| each.0 == name) {
            plotted.1 = value.is_finite().then_some(value);
        }
        Ok(())
    }

    fn print(&mut self, text: &str) {
        if self.remarks.printed.len() < MAX_PRINTS {
            self.remarks.printed.push(plain_text(text, MAX_PRINT_CHARS));
        }
    }
}

impl Controller {
    fn new([p, i, d]: [Dynamic; 3], limits: [f64; 2], desk: &Desk) -> Answer<Self> {
        if desk.step_s.is_some() {
            return Err("make a PID block at the top, or it forgets everything in each step".into());
        }
        let gains =
            PidGains { proportional: number(&p)?, integral: number(&i)?, derivative: number(&d)? };
        Ok(Self { memory: Rc::default(), gains, limits })
    }

    fn update(&mut self, error: f64, feedforward: f64, step_s: Option<f64>) -> Answer<f64> {
        let step_s = step_s.ok_or("a PID block can be updated only inside `step`")?;
        let PidGains { proportional, integral, derivative } = self.gains;
        // The block's limits would hide a NaN.
        if !(error + feedforward + proportional + integral + derivative).is_finite() {
            return Err("the PID block was given NaN or infinity".into());
        }
        let mut memory = self.memory.get();
        let output = memory.update(&self.gains, error, feedforward, self.limits, step_s);
        self.memory.set(memory);
        Ok(output)
    }
}
