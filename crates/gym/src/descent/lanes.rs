//! A fleet of descents in vector lanes. A flight leaves its lane only to end, or to be looked at.

use std::sync::Arc;

use downrange_flight::Formation;
use downrange_flight::wire::{WholeFlight, WholeFlightId};
use downrange_lab::{Flight, FlightId};
use downrange_math::{Kernel, Mask, Real};
use serde_json::Value;

use super::controls::Levers;
use super::readings::{MOST_FEATURES, Sight};
use super::{Descent, Sortie};
use crate::episode::{damaged, pack, report, unpack};
use crate::fleet::Crew;
use crate::task::Play;
use crate::{Picture, Refusal, Step, Steps};

/// Two registers of AVX-512.
const MOST_LANES: usize = 16;
type Column = [f64; MOST_LANES];

pub fn crew(task: Arc<Descent>, count: usize) -> Box<dyn Crew> {
    task.instructions.run(Muster { task, count })
}

struct Muster {
    task: Arc<Descent>,
    count: usize,
}

impl Kernel for Muster {
    type Output = Box<dyn Crew>;

    fn run<R: Real>(self, like: R) -> Box<dyn Crew> {
        let (Self { task, count }, id) = (self, FlightId::new(0, 0));
        let formation = Formation::new(&Flight::new(&task.scenario, id), like);
        Box::new(InLanes {
            formations: vec![formation; count.div_ceil(R::LANES)],
            seats: vec![Seat { id, paid: 0.0, ended: None }; count],
            task,
            like,
        })
    }
}

struct InLanes<R: Real> {
    task: Arc<Descent>,
    formations: Vec<Formation<R>>,
    seats: Vec<Seat>,
    like: R,
}

#[derive(Clone)]
struct Seat {
    id: FlightId,
    paid: f64,
    /// Its lane then flies on unheeded.
    ended: Option<Box<Flight>>,
}

impl<R: Real> InLanes<R> {
    fn sortie(&self, index: usize) -> Sortie {
        let Seat { id, ended, .. } = &self.seats[index];
        let flight = match ended {
            Some(flight) => Flight::clone(flight),
            None => self.formations[index / R::LANES].flight(index % R::LANES, &self.task.rules),
        };
        Sortie::new(self.task.clone(), *id, flight)
    }

    fn seat(&mut self, index: usize, id: FlightId, paid: f64, flight: Flight) {
        self.formations[index / R::LANES].put(index % R::LANES, &flight);
        let ended = flight.outcome().is_some().then(|| Box::new(flight));
        self.seats[index] = Seat { id, paid, ended };
    }

    /// Holds the levers of the formation that begins at episode `first`, and pays those that end.
    fn fly(&mut self, first: usize, levers: &[Column; 4], steps: &mut Steps) {
        let (like, terms, rules) = (self.like, &self.task.terms, &self.task.rules);
        for _ in 0..terms.manner.hold_steps {
            let formation = &mut self.formations[first / R::LANES];
            let ended = like.accelerated(
                #[inline(always)]
                || {
                    let [a, b, c, d] = levers;
                    let levers = Levers([like.load(a), like.load(b), like.load(c), like.load(d)]);
                    formation.step(&levers.command(formation.observe(rules).up), rules).bits()
                },
            );
            for lane in (0..R::LANES).filter(|lane| ended >> lane & 1 == 1) {
                let seat = self.seats.get_mut(first + lane).filter(|seat| seat.ended.is_none());
                let Some(seat) = seat else { continue };
                let Some(flight) = formation.settle(lane, rules) else { continue };
                let last = Sortie::new(self.task.clone(), seat.id, flight);
                last.observe(steps.observation(first + lane, terms.features.len()));
                steps.set(first + lane, Step::paying(&mut seat.paid, last.score(), last.ending()));
                seat.ended = Some(Box::new(last.flight));
            }
        }
    }

    /// Writes a column for each feature, and returns the scores.
    fn survey(&self, first: usize, columns: &mut [Column; MOST_FEATURES]) -> Column {
        let (task, formation) = (&*self.task, &self.formations[first / R::LANES]);
        let mut scores = [0.0; MOST_LANES];
        self.like.accelerated(
            #[inline(always)]
            || {
                let sight = Sight::new(formation.observe(&task.rules), task.target);
                task.running_score(&sight, formation.fuel_used_kg()).store(&mut scores);
                let mut readings = [self.like; MOST_FEATURES];
                sight.read(&mut readings);
                for (place, feature) in task.terms.features.iter().enumerate() {
                    feature.shown(readings[place]).store(&mut columns[place]);
                }
            },
        );
        scores
    }
}

impl<R: Real> Crew for InLanes<R> {
    fn start(&mut self, index: usize, id: FlightId) {
        self.seat(index, id, 0.0, Flight::new(&self.task.scenario, id));
    }

    fn step(&mut self, actions: &[f32], steps: &mut Steps) {
        let (action_size, size) = (self.task.terms.actions.size(), self.task.terms.features.len());
        let (mut levers, mut columns) =
            ([[0.0; MOST_LANES]; 4], [[0.0; MOST_LANES]; MOST_FEATURES]);
        for first in (0..self.seats.len()).step_by(R::LANES) {
            let indices = first..self.seats.len().min(first + R::LANES);
            if !indices.clone().any(|index| self.is_flying(index)) {
                continue;
            }
            for (lane, index) in indices.clone().enumerate() {
                let Levers(values) = Levers::of(&actions[index * action_size..][..action_size]);
                levers.iter_mut().zip(values).for_each(|(column, value)| column[lane] = value);
            }
            self.fly(first, &levers, steps);
            let scores = self.survey(first, &mut columns);
            for (lane, index) in indices.enumerate() {
                let Seat { paid, ended: None, .. } = &mut self.seats[index] else { continue };
                steps.set(index, Step::paying(paid, scores[lane], None));
                for (shown, column) in steps.observation(index, size).iter_mut().zip(&columns) {
                    *shown = column[lane] as f32;
                }
            }
        }
    }

    fn is_flying(&self, index: usize) -> bool {
        self.seats[index].ended.is_none()
    }

    fn observe(&self, index: usize, observation: &mut [f32]) {
        self.sortie(index).observe(observation);
    }

    fn report(&self, index: usize) -> Value {
        report(&self.sortie(index), self.seats[index].id, self.seats[index].paid)
    }

    fn draw(&self, index: usize) -> Picture {
        self.sortie(index).draw(self.seats[index].paid)
    }

    fn save(&self, index: usize) -> Vec<u8> {
        let Seat { id, paid, .. } = self.seats[index];
        pack(&(WholeFlightId::from(id), paid, WholeFlight::of(&self.sortie(index).flight)))
    }

    fn resume(&mut self, index: usize, saved: &[u8]) -> Result<(), Refusal> {
        let (id, paid, flight): (WholeFlightId, f64, WholeFlight) = unpack(saved)?;
        self.seat(index, id.into(), paid, flight.resume(&self.task.scenario).ok_or_else(damaged)?);
        Ok(())
    }
}
