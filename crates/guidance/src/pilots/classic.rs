//! The proportional controller of the classic exercise: descend at a rate in step with height.

use downrange_flight::input::Limits;
use downrange_flight::{Command, Observation, Reflex, Vectorised};
use downrange_math::{Real, per_lane};

use super::approach::{Approach, BRAKING_SHARE, PERIAPSIS};
use super::steering::{LEAN_GAIN, MAX_LEAN, PARACHUTE_HEIGHT, Steering};
use crate::parameters::{Parameter, Tuning, Values};

const GAIN: Parameter = Parameter {
    name: "gain",
    about: "throttle for each m/s of descent above the wanted rate",
    limits: Limits(1e-9, 1e9),
    tuning: |scales| {
        let per_s = 5.0.at_most(1.0 / (scales.sluggishness_s + 2.0 * scales.setup.step_s));
        let [default, low, high] =
            [per_s, 0.05, 2.0 * scales.fastest_per_s].map(|rate| rate / scales.thrust_m_s2);
        Tuning::logarithmic(default, low, high)
    },
};

const KH: Parameter = Parameter {
    name: "kh",
    about: "wanted descent rate for each metre of height, in 1/s",
    limits: Limits(1e-9, 1e9),
    tuning: |scales| {
        // Above twice this, full thrust from where the lander meets the profile comes too late.
        let natural = scales.spare_m_s2 / scales.arrival_m_s;
        // A fall that is too fast for the parachute arrives faster, and needs the burn sooner.
        let default = if scales.too_fast_for_parachute { natural } else { 1.5 * natural };
        Tuning::logarithmic(default, 0.1 * natural, 6.0 * natural)
    },
};

const DELTA: Parameter = Parameter {
    name: "delta",
    about: "the throttle when exactly on the profile",
    limits: Limits(-100.0, 100.0),
    tuning: |scales| Tuning::linear(0.85 * scales.hover_throttle(), 0.0, 1.0),
};

pub(crate) const PARAMETERS: &[&Parameter] =
    &[&GAIN, &KH, &DELTA, &PARACHUTE_HEIGHT, &LEAN_GAIN, &MAX_LEAN, &PERIAPSIS, &BRAKING_SHARE];

#[derive(Clone, Copy, Debug)]
pub struct Classic<R: Real = f64> {
    gain: R,
    kh: R,
    delta: R,
    steering: Steering<R>,
    pub approach: Approach<R>,
}

per_lane!(Classic { gain, kh, delta, steering, approach });

impl Classic {
    pub(crate) fn new(values: &Values) -> Self {
        Self {
            gain: values.of(&GAIN),
            kh: values.of(&KH),
            delta: values.of(&DELTA),
            steering: Steering::new(values),
            approach: Approach::new(values),
        }
    }
}

impl Vectorised for Classic {
    type Wide<R: Real> = Classic<R>;
}

impl<R: Real> Reflex<R> for Classic<R> {
    #[inline(always)]
    fn react(&mut self, seen: &Observation<R>) -> Command<R> {
        let touchdown_m_s = 0.5 * seen.rules.nominal.touchdown.max_descent_rate_m_s;
        let excess_m_s = seen.descent_rate_m_s - touchdown_m_s - self.kh * seen.height_m;
        let throttle = self.delta + self.gain * excess_m_s;
        let descent = self.steering.command(seen, throttle, self.steering.lean_gain);
        self.approach.oversee(seen, descent)
    }
}
