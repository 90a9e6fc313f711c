//! Takes steps of the right length with the right method, for one set of bodies in one direction.

mod glide;
mod lookout;

use downrange_math::{Host, InstructionSet, Real};

use self::lookout::Lookout;
use super::contact::{self, Contact};
use super::switch::{ADAPTIVE_STEP, LEAST_WEIGHT, LONGEST_STEP, Switch};
use super::{Integrator, Settings};
use crate::gravity::{Gravity, Source};
use crate::integrators::{
    Formula, Front, Leapfrog, Method, Multistep, QUINLAN_TREMAINE_12, Radau, STORMER_9,
};
use crate::point::Point;

/// For bodies that nothing pulls on.
const LONGEST_STEP_S: f64 = 1e18;
/// Past this roughness, a multistep method that was asked for by name has lost the orbit.
const LOST_ROUGHNESS: f64 = 1e-6;
/// A fixed step is chosen by scouting ahead, for this many adaptive steps or pairs in all.
const SCOUTED_STEPS: usize = 200;
const SCOUTED_PAIRS: usize = 1_000_000;
/// A fixed step is not shortened by more than this for what the scout finds, or it never arrives.
const MOST_SHORTENING: f64 = 1e4;

#[derive(Clone)]
pub struct Stepper {
    pub gravity: Gravity,
    pub front: Front,
    method: Method,
    /// For `Auto` alone.
    switch: Option<Switch>,
    /// 1 or -1.
    direction: f64,
    instructions: InstructionSet,
    longest_s: f64,
    /// Unless the steps adapt.
    fixed_s: Option<f64>,
    lookout: Lookout,
    /// How many steps in a row could have been part of a glide.
    calm_steps: usize,
    /// The pairs that may touch in the step under way.
    near: Vec<(usize, usize)>,
}

/// A step that has been taken.
#[derive(Clone, Copy, Debug)]
pub struct Stride {
    /// Negative backwards.
    pub step_s: f64,
    /// The rest of the step is void.
    pub contact: Option<Contact>,
    /// Whether a fixed step was too long for the motion.
    pub is_too_long: bool,
}

impl Stepper {
    pub fn new(
        mut gravity: Gravity,
        points: Vec<Point>,
        direction: f64,
        settings: &Settings,
        host: &dyn Host,
    ) -> Self {
        let front = Front::new(points, &mut |points, out| gravity.accelerate(points, out, host));
        let mut stepper = Self {
            gravity,
            front,
            method: Method::Radau(Radau::default()),
            switch: None,
            direction,
            instructions: settings.instructions,
            longest_s: settings.step_s.unwrap_or(LONGEST_STEP_S),
            fixed_s: None,
            lookout: Lookout::new(),
            calm_steps: 0,
            near: Vec::new(),
        };
        let multistep = |formula| Method::Multistep(stepper.multistep(formula));
        // The step, times the peak rate. It is cautious, since it cannot be corrected later.
        let (method, share) = match settings.integrator {
            Integrator::Auto => return Self { switch: Some(Switch::new()), ..stepper },
            Integrator::Adaptive => return stepper,
            Integrator::QuinlanTremaine => (multistep(&QUINLAN_TREMAINE_12), 0.06),
            Integrator::Stormer => (multistep(&STORMER_9), 0.03),
            Integrator::Leapfrog => (Method::Leapfrog(Leapfrog::default()), 0.01),
        };
        let scouted = || (share / stepper.clone().scout_peak_rate(host)).at_most(LONGEST_STEP_S);
        stepper.fixed_s = Some(settings.step_s.unwrap_or_else(scouted));
        Self { method, ..stepper }
    }

    pub fn direction(&self) -> f64 {
        self.direction
    }

    /// The method that took the last step.
    pub fn integrator(&self, asked_for: Integrator) -> Integrator {
        match (asked_for, &self.method) {
            (Integrator::Auto, Method::Radau(_)) => Integrator::Adaptive,
            (Integrator::Auto, _) => Integrator::QuinlanTremaine,
            _ => asked_for,
        }
    }

    pub fn step(&mut self, host: &dyn Host) -> Stride {
        self.check_pace(host);
        let roughness = match &self.method {
            Method::Multistep(method) => method.roughness(weights(self.gravity.sources())),
            _ => 0.0,
        };
        self.choose_method(roughness, host);
        let rate = self.lookout.rate_per_s();
        let length_s = self.fixed_s.unwrap_or((ADAPTIVE_STEP / rate).at_most(self.longest_s));
        let is_crowded = self.lookout.pass(length_s);
        self.near.clear();
        if is_crowded {
            let (gravity, points) = (&self.gravity, &self.front.points);
            let may_touch = |&pair: &_| gravity.pace_of(points, pair).clear_s() <= length_s;
            self.near.extend(gravity.pairs().filter(may_touch));
        }

        let step_s = self.direction * length_s;
        let Self { gravity, front, method, .. } = self;
        method.step(front, step_s, &mut |points, out| gravity.accelerate(points, out, host));
        if let Some(switch) = &mut self.switch {
            switch.note_step(length_s, rate);
        }
        let is_forced = self.switch.is_none() && self.fixed_s.is_some();
        let is_too_long = is_forced && has_lost_the_orbit(length_s, rate, roughness);
        let is_calm = self.may_glide() && !is_crowded && !is_too_long;
        self.calm_steps = if is_calm { self.calm_steps.saturating_add(1) } else { 0 };
        let point_at = |body, fraction| self.point_at(body, fraction);
        Stride {
            step_s,
            contact: contact::first(&self.near, self.gravity.sources(), step_s, point_at),
            is_too_long,
        }
    }

    pub fn point_at(&self, body: usize, fraction: f64) -> Point {
        self.method.point_at(&self.front, body, fraction)
    }

    pub fn points_at(&mut self, fraction: f64, host: &dyn Host) -> Vec<Point> {
        let Self { gravity, front, method, .. } = self;
        method.points_at(front, fraction, &mut |points, out| gravity.accelerate(points, out, host))
    }

    /// Looks at every pair again, unless the last look still holds to the end of the next step.
    fn check_pace(&mut self, host: &dyn Host) {
        if self.fixed_s.is_none_or(|step_s| self.lookout.is_due(step_s)) {
            let pace = self.gravity.pace(&self.front.points, host);
            match self.may_glide() {
                true => self.lookout.note_on_beat(pace),
                false => self.lookout.note(pace),
            }
        }
    }

    fn choose_method(&mut self, roughness: f64, host: &dyn Host) {
        let Some(switch) = &mut self.switch else { return };
        let rate = self.lookout.rate_per_s();
        match self.fixed_s {
            Some(step_s) if switch.end_run(step_s, rate, roughness) => {
                // The multistep method carries only an estimate of the velocities.
                let ends = self.points_at(1.0, host);
                for (point, end) in self.front.points.iter_mut().zip(ends) {
                    point.velocity = end.velocity;
                }
                (self.method, self.fixed_s) = (Method::Radau(Radau::default()), None);
                self.check_pace(host);
            }
            Some(_) => {}
            None => {
                if let Some((step_s, probation)) = switch.start_run() {
                    let method = self.multistep(&QUINLAN_TREMAINE_12).on_probation(probation);
                    self.method = Method::Multistep(method);
                    self.fixed_s = Some(step_s.at_most(self.longest_s));
                }
            }
        }
    }

    fn multistep(&self, formula: &'static Formula) -> Multistep {
        Multistep::new(formula, &self.front, self.instructions)
    }

    fn scout_peak_rate(mut self, host: &dyn Host) -> f64 {
        let first = self.gravity.pace(&self.front.points, host).rate_per_s();
        let mut peak = first;
        for _ in 0..SCOUTED_STEPS.min(SCOUTED_PAIRS / self.gravity.pair_count().max(1)) {
            let has_collided = self.step(host).contact.is_some();
            peak = self.lookout.rate_per_s().at_least(peak);
            if has_collided || peak > first * MOST_SHORTENING {
                break;
            }
        }
        peak
    }
}

/// How much each body's roughness counts.
fn weights(sources: &[Source]) -> impl Fn(usize) -> f64 {
    |body| sources[body].heaviness.at_least(LEAST_WEIGHT)
}

fn has_lost_the_orbit(step_s: f64, rate: f64, roughness: f64) -> bool {
    step_s * rate > LONGEST_STEP || roughness > LOST_ROUGHNESS
}
