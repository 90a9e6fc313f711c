//! Many flights at once, one in each lane. A lane whose flight ends takes the next at once.

use downrange_math::{InstructionSet, Kernel, Mask, PerLane, Real};

use crate::lander::{Lander, Stride};
use crate::wind::steps_between_gusts;
use crate::{Flight, FlightId, Outcome, Pilot, Reflex, Rules, Scenario, ThrottleQueue};

/// A pilot for one flight that has a form for any number of lanes.
pub trait Vectorised: Copy {
    type Wide<R: Real>: Reflex<R> + PerLane<R, One = Self>;
}

/// One flight to fly.
#[derive(Clone, Copy, Debug)]
pub struct Job {
    /// The caller's name for it, which comes back with the outcome.
    pub tag: usize,
    pub flight: FlightId,
    /// Which of the batch's pilots flies it.
    pub pilot: usize,
}

/// Where a batch gets its flights and leaves their outcomes, which come in no fixed order.
pub trait Jobs {
    fn next(&mut self) -> Option<Job>;
    fn finish(&mut self, tag: usize, outcome: Outcome);
    /// Asked every few milliseconds. True drops the flights in progress.
    fn cancelled(&self) -> bool;
}

const STEPS_BETWEEN_POLLS: u64 = 1 << 14;

/// Flies every job. The outcomes are those of single flights, to the bit, on any `instructions`.
pub fn fly_batch<P: Vectorised>(
    scenario: &Scenario,
    pilots: &[P],
    instructions: InstructionSet,
    jobs: &mut dyn Jobs,
) {
    instructions.run(Batch { scenario, rules: &Rules::new(scenario), pilots, jobs });
}

/// Flies every job, one at a time. `make` gives a fresh pilot for a job's `pilot`.
pub fn fly_singly(
    scenario: &Scenario,
    make: &dyn Fn(usize) -> Box<dyn Pilot>,
    jobs: &mut dyn Jobs,
) {
    while let Some(job) = jobs.next() {
        let (mut flight, mut pilot) = (Flight::new(scenario, job.flight), make(job.pilot));
        let outcome = loop {
            let outcome = flight.step_with(&mut *pilot).cloned();
            if jobs.cancelled() {
                return;
            } else if let Some(outcome) = outcome {
                break outcome;
            }
        };
        jobs.finish(job.tag, outcome);
    }
}

struct Batch<'a, P> {
    scenario: &'a Scenario,
    rules: &'a Rules,
    pilots: &'a [P],
    jobs: &'a mut dyn Jobs,
}

impl<P: Vectorised> Batch<'_, P> {
    fn launch(&self, job: Job) -> (Lander, P) {
        let setup = self.scenario.draw(job.flight);
        (Lander::new(&setup, job.flight, self.rules), self.pilots[job.pilot])
    }
}

impl<P: Vectorised> Kernel for Batch<'_, P> {
    type Output = ();

    fn run<R: Real>(self, like: R) {
        let rules = self.rules;
        let mut first = self.jobs.next();
        // A lane with no job flies this one, unheeded, so that it starts from sane numbers.
        let Some(spare) = first.map(|job| self.launch(job)) else { return };
        let mut lanes = Lanes {
            landers: Lander::<R>::spread(&spare.0, like),
            pilots: P::Wide::<R>::spread(&spare.1, like),
            queue: ThrottleQueue::new(rules, like),
            stride: Stride::spread(&Stride::default(), like),
            flying: like.mask(false),
        };
        let mut tags = vec![0; R::LANES];
        let mut free_lanes: Vec<usize> = (0..R::LANES).collect();
        // Flights start only on the beat of the gusts, so that all lanes draw theirs together.
        let beat = if rules.has_wind { steps_between_gusts(&rules.nominal) as u64 } else { 1 };
        let mut clock = 0;

        while !self.jobs.cancelled() {
            if clock % beat == 0 || !lanes.flying.any() {
                clock = 0;
                for lane in free_lanes.drain(..) {
                    let job = first.take().or_else(|| self.jobs.next());
                    let (lander, pilot) = job.map_or(spare, |job| self.launch(job));
                    lanes.landers.set_lane(lane, &lander);
                    lanes.pilots.set_lane(lane, &pilot);
                    lanes.queue.clear_lane(lane);
                    lanes.flying.set_lane(lane, &job.is_some());
                    tags[lane] = job.map_or(0, |job| job.tag);
                }
                if !lanes.flying.any() {
                    return;
                }
            }
            let wait = if free_lanes.is_empty() { u64::MAX } else { beat - clock % beat };
            clock += lanes.fly(rules, wait.min(STEPS_BETWEEN_POLLS));
            for lane in lanes.ended(rules).true_lanes() {
                let (mut lander, stride) = (lanes.landers.lane(lane), lanes.stride.lane(lane));
                if lander.keeps_standing(&stride, rules) {
                    lanes.landers.set_lane(lane, &lander);
                    continue;
                }
                self.jobs.finish(tags[lane], lander.finish(&stride, rules));
                lanes.flying.set_lane(lane, &false);
                free_lanes.push(lane);
            }
        }
    }
}

struct Lanes<R: Real, P> {
    landers: Lander<R>,
    pilots: P,
    queue: ThrottleQueue<R>,
    /// The last step.
    stride: Stride<R>,
    /// The lanes that have a job.
    flying: R::Mask,
}

impl<R: Real, P: Reflex<R>> Lanes<R, P> {
    /// Flies until a flight ends, or for `max_steps`. Returns the steps flown.
    fn fly(&mut self, rules: &Rules, max_steps: u64) -> u64 {
        let like = self.landers.steps;
        if rules.is_plain() {
            like.accelerated(
                #[inline(always)]
                || self.repeat_step(&rules.known_to_be_plain(), max_steps),
            )
        } else {
            like.accelerated(
                #[inline(always)]
                || self.repeat_step(rules, max_steps),
            )
        }
    }

    #[inline(always)]
    fn repeat_step(&mut self, rules: &Rules, max_steps: u64) -> u64 {
        for step in 1..max_steps + 1 {
            let command = self.pilots.react(&self.landers.observe(&self.queue, rules));
            self.stride = self.landers.step(&command, &mut self.queue, rules);
            if self.ended(rules).any() {
                return step;
            }
        }
        max_steps
    }

    #[inline(always)]
    fn ended(&self, rules: &Rules) -> R::Mask {
        self.landers.ended(&self.stride, rules) & self.flying
    }
}
