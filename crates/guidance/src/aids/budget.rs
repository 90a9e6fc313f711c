//! Work that can be put down and taken up again, so that a long prediction never holds up a frame.
//!
//! The aids are `async` for this alone: each reads as a plain loop, and the compiler keeps its place.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use downrange_flight::{Command, Forecast};

/// What looking for the ground costs, in steps over a sphere.
const GROUND_STEPS: i64 = 40;

/// And what other bodies add to each step.
const SKY_STEPS: i64 = 2;

/// The steps that a piece of work may still fly before it must pause.
#[derive(Clone, Default)]
pub struct Budget(Rc<Cell<i64>>);

impl Budget {
    /// Flies one step, when there is the budget for it.
    pub async fn step(&self, forecast: &mut Forecast, command: Command) {
        poll_fn(|_| if self.0.get() > 0 { Poll::Ready(()) } else { Poll::Pending }).await;
        self.charge(if forecast.step(&command) { GROUND_STEPS } else { 1 });
        self.charge(if forecast.rules().sky.is_some() { SKY_STEPS } else { 0 });
    }

    /// Counts other work, as so many steps.
    pub fn charge(&self, steps: i64) {
        self.0.set(self.0.get() - steps);
    }
}

/// A piece of work that has been started.
pub struct Task<T> {
    budget: Budget,
    work: Pin<Box<dyn Future<Output = T>>>,
}

impl<T> Task<T> {
    pub fn new<F: Future<Output = T> + 'static>(start: impl FnOnce(Budget) -> F) -> Self {
        let budget = Budget::default();
        Self { work: Box::pin(start(budget.clone())), budget }
    }

    /// Works on, and takes what that cost from `steps`. It must not be called after its result.
    pub fn resume(&mut self, steps: &mut i64) -> Option<T> {
        self.budget.0.set(*steps);
        let polled = self.work.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        *steps = self.budget.0.get();
        match polled {
            Poll::Ready(result) => Some(result),
            Poll::Pending => None,
        }
    }
}

/// Does a piece of work to its end.
pub fn at_once<T>(work: impl AsyncFnOnce(&Budget) -> T) -> T {
    let budget = Budget(Rc::new(Cell::new(i64::MAX)));
    match pin!(work(&budget)).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => result,
        Poll::Pending => unreachable!("the budget is endless"),
    }
}
