//! Many steps at once, for a swarm of particles that does not fit in the cache.
//!
//! Particles pull on nothing. So the first cohort, which has all the mass, goes ahead, and each of
//! the others follows its track while it stays in the cache. The result is kept only if single
//! steps would have met nothing on the way, and then it has their bits.

use std::sync::OnceLock;

use downrange_math::{Host, Real};

use super::lookout::Lookout;
use super::{Stepper, has_lost_the_orbit, weights};
use crate::gravity::{BAND, Pace, Part, share_out};
use crate::integrators::{COHORT, Cohort, Front, Method};
use crate::motion::switch::Switch;
use crate::point::Point;

const _: () = assert!(COHORT == BAND);
const FEWEST_BODIES: usize = 4 * COHORT;
/// A glide copies the whole state, which is not worth it for fewer steps.
const FEWEST_STEPS: usize = 8;
const MOST_STEPS: usize = 256;

/// What is known before a step.
#[derive(Clone, Copy)]
struct Reading {
    /// Where the pairs are looked at.
    pace: Option<Pace>,
    roughness: f64,
}

/// A copy of one cohort, on its way.
struct Glider {
    cohort: Cohort,
    front: Front,
    readings: Vec<Reading>,
}

impl Glider {
    fn read(&mut self, part: &mut Part, masses: &[Point], looks: bool) {
        let pace = looks.then(|| part.pace(&self.front.points, masses));
        let roughness = self.cohort.roughness(weights(part.sources()));
        self.readings.push(Reading { pace, roughness });
    }

    fn feel(&mut self, part: &mut Part, masses: &[Point]) {
        part.accelerate(&self.front.points, masses, &mut self.front.accelerations);
        self.cohort.remember(&self.front.accelerations);
    }
}

impl Stepper {
    pub(super) fn may_glide(&self) -> bool {
        self.front.points.len() >= FEWEST_BODIES
            && self.gravity.with_mass() <= COHORT
            && matches!(&self.method, Method::Multistep(method) if method.has_started())
    }

    /// Takes up to this many steps like the last, and says how many.
    pub fn glide(&mut self, most_steps: usize, host: &dyn Host) -> usize {
        // It goes no further than it has been calm, which bounds the work that may be wasted.
        let steps = most_steps.min(self.calm_steps).min(MOST_STEPS);
        let Some(step_s) = self.fixed_s.filter(|_| steps >= FEWEST_STEPS) else { return 0 };
        let gliders = self.go_ahead(step_s, steps, host);
        let judged = gliders.as_ref().map_or(Err(0), |gliders| self.judge(step_s, gliders));
        match judged {
            Ok(judges) => {
                (self.lookout, self.switch) = judges;
                self.take_over(gliders.unwrap_or_default());
                self.calm_steps = self.calm_steps.saturating_add(steps);
                steps
            }
            Err(calm_steps) => {
                drop(gliders);
                let taken = self.glide(calm_steps, host);
                self.calm_steps = 0;
                taken
            }
        }
    }

    /// `None` if the host cancels, or a body is lost to infinity.
    fn go_ahead(&mut self, length_s: f64, steps: usize, host: &dyn Host) -> Option<Vec<Glider>> {
        let Method::Multistep(method) = &self.method else { return None };
        let (step_s, with_mass) = (self.direction * length_s, self.gravity.with_mass());
        let looks: Vec<bool> = self.lookout.foresee(length_s).take(steps).collect();
        let Self { gravity, front, .. } = self;
        let mut starts =
            method.cohorts.iter().zip(front.points.chunks(COHORT)).zip(gravity.parts());
        let set_out = |(cohort, points): (&Cohort, &[Point])| Glider {
            cohort: cohort.clone(),
            front: Front::unfelt(points.to_vec()),
            readings: Vec::with_capacity(steps),
        };

        let (start, mut part) = starts.next()?;
        let mut leader = set_out(start);
        let mut track = vec![leader.front.points[..with_mass].to_vec()];
        for (step, &looks) in looks.iter().enumerate() {
            leader.read(&mut part, &track[step], looks);
            leader.cohort.extrapolate(&mut leader.front.points, step_s);
            track.push(leader.front.points[..with_mass].to_vec());
            leader.feel(&mut part, &track[step + 1]);
        }

        let ends: Vec<_> = method.cohorts[1..].iter().map(|_| OnceLock::new()).collect();
        let followers = starts.zip(&ends).take_while(|_| !host.cancelled());
        share_out(followers, host, |((start, mut part), end)| {
            let mut glider = set_out(start);
            for (step, &looks) in looks.iter().enumerate() {
                glider.read(&mut part, &track[step], looks);
                glider.cohort.extrapolate(&mut glider.front.points, step_s);
                glider.feel(&mut part, &track[step + 1]);
            }
            end.get_or_init(|| glider);
        });
        let gliders = [Some(leader)].into_iter().chain(ends.into_iter().map(OnceLock::into_inner));
        gliders.map(|glider| glider.filter(|glider| glider.front.is_finite())).collect()
    }

    /// Makes the decisions of `step` from the readings. The error is the number of steps before the
    /// first that would have been any different.
    fn judge(&self, step_s: f64, gliders: &[Glider]) -> Result<(Lookout, Option<Switch>), usize> {
        let (mut lookout, mut switch) = (self.lookout, self.switch.clone());
        for step in 0..gliders[0].readings.len() {
            let readings = || gliders.iter().map(|glider| glider.readings[step]);
            let pace = readings().filter_map(|reading| reading.pace).reduce(Pace::faster);
            let roughness = readings().map(|reading| reading.roughness).fold(0.0, Real::larger);
            if lookout.is_due(step_s) != pace.is_some() {
                return Err(step);
            }
            if let Some(pace) = pace {
                lookout.note_on_beat(pace);
            }
            let rate = lookout.rate_per_s();
            let is_over = match &mut switch {
                Some(switch) => switch.end_run(step_s, rate, roughness),
                None => has_lost_the_orbit(step_s, rate, roughness),
            };
            if is_over || lookout.pass(step_s) {
                return Err(step);
            }
            if let Some(switch) = &mut switch {
                switch.note_step(step_s, rate);
            }
        }
        Ok((lookout, switch))
    }

    fn take_over(&mut self, gliders: Vec<Glider>) {
        let (Method::Multistep(method), front) = (&mut self.method, &mut self.front) else {
            return;
        };
        method.cohorts.clear();
        front.points.clear();
        front.accelerations.clear();
        for glider in gliders {
            method.cohorts.push(glider.cohort);
            front.points.extend(glider.front.points);
            front.accelerations.extend(glider.front.accelerations);
        }
    }
}
