//! Many flights at once, one in each lane. A lane whose flight ends takes the next at once.

use downrange_math::{InstructionSet, Kernel, Mask, PerLane, Real};

use crate::lander::Lander;
use crate::{FlightId, Outcome, Reflex, Rules, Scenario, ThrottleQueue};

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

const STEPS_BETWEEN_POLLS: usize = 1 << 14;

/// Flies every job. The outcomes are those of single flights, to the bit, on any `instructions`.
pub fn fly_batch<P: Vectorised>(
    scenario: &Scenario,
    pilots: &[P],
    instructions: InstructionSet,
    jobs: &mut dyn Jobs,
) {
    instructions.run(Batch { scenario, rules: &Rules::new(scenario), pilots, jobs });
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

    #[inline(always)]
    fn run<R: Real>(self, like: R) {
        let rules = self.rules;
        let Some(first) = self.jobs.next() else { return };
        // A lane with no job flies this one over and over, so that it never holds wild numbers.
        let spare = self.launch(first);
        let mut landers = Lander::<R>::spread(&spare.0, like);
        let mut pilots = P::Wide::<R>::spread(&spare.1, like);
        let mut queue = ThrottleQueue::new(rules, like);
        let mut tags = vec![None; R::LANES];
        tags[0] = Some(first.tag);
        let mut free_lanes: Vec<usize> = (1..R::LANES).collect();

        loop {
            for lane in free_lanes.drain(..) {
                let job = self.jobs.next();
                tags[lane] = job.map(|job| job.tag);
                let (lander, pilot) = job.map_or(spare, |job| self.launch(job));
                landers.set_lane(lane, &lander);
                pilots.set_lane(lane, &pilot);
                queue.clear_lane(lane);
            }
            if tags.iter().all(Option::is_none) || self.jobs.cancelled() {
                return;
            }
            for _ in 0..STEPS_BETWEEN_POLLS {
                let command = pilots.react(&landers.observe(&queue, rules));
                let stride = landers.step(&command, &mut queue, rules);
                let ended = landers.ended(&stride, rules);
                if ended.any() {
                    for lane in ended.true_lanes() {
                        if let Some(tag) = tags[lane] {
                            let outcome = landers.lane(lane).finish(&stride.lane(lane), rules);
                            self.jobs.finish(tag, outcome);
                        }
                        free_lanes.push(lane);
                    }
                    break;
                }
            }
        }
    }
}
