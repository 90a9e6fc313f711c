//! Flights side by side in lanes, stepped under commands that come from outside.

use std::sync::Arc;

use downrange_math::{PerLane, Real};

use crate::lander::{Lander, Stride};
use crate::{Command, Flight, Observation, Rules, ThrottleQueue};

/// One flight of the same scenario in each lane. A lane goes on to the bit as its [`Flight`] would.
#[derive(Clone, Debug)]
pub struct Formation<R: Real> {
    landers: Lander<R>,
    queue: ThrottleQueue<R>,
    /// The last step.
    stride: Stride<R>,
}

impl<R: Real> Formation<R> {
    /// With `flight` in every lane of `like`.
    pub fn new(flight: &Flight, like: R) -> Self {
        let mut formation = Self {
            landers: Lander::spread(&flight.lander, like),
            queue: ThrottleQueue::new(&flight.rules, like),
            stride: Stride::spread(&Stride::default(), like),
        };
        (0..R::LANES).for_each(|lane| formation.put(lane, flight));
        formation
    }

    pub fn put(&mut self, lane: usize, flight: &Flight) {
        self.landers.set_lane(lane, &flight.lander);
        self.queue.set_history(lane, flight.queue.history(0));
    }

    /// A copy of one lane's flight.
    pub fn flight(&self, lane: usize, rules: &Arc<Rules>) -> Flight {
        let mut queue = ThrottleQueue::new(rules, 0.0);
        queue.set_history(0, self.queue.history(lane));
        Flight::of_parts(rules.clone(), self.landers.lane(lane), queue)
    }

    #[inline(always)]
    pub fn observe<'a>(&'a self, rules: &'a Rules) -> Observation<'a, R> {
        self.landers.observe(&self.queue, rules)
    }

    #[inline(always)]
    pub fn fuel_used_kg(&self) -> R {
        self.landers.fuel_used_kg()
    }

    /// Flies one step under a finite command with a unit direction. Returns the lanes to
    /// [`settle`](Self::settle) before the next.
    #[inline(always)]
    pub fn step(&mut self, command: &Command<R>, rules: &Rules) -> R::Mask {
        self.stride = self.landers.step(command, &mut self.queue, rules);
        self.landers.ended(&self.stride, rules)
    }

    /// The lane's flight with its outcome, or `None` if it has yet to lift off and so goes on.
    pub fn settle(&mut self, lane: usize, rules: &Arc<Rules>) -> Option<Flight> {
        let (mut flight, stride) = (self.flight(lane, rules), self.stride.lane(lane));
        if flight.lander.keeps_standing(&stride, rules) {
            self.landers.set_lane(lane, &flight.lander);
            return None;
        }
        flight.outcome = Some(flight.lander.finish(&stride, rules));
        Some(flight)
    }
}
