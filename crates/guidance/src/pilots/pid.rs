//! A PID controller that tracks the descent rate of an even deceleration.

use downrange_flight::input::Limits;
use downrange_flight::{Command, Observation, Reflex, Vectorised};
use downrange_math::{Pid, PidGains, Real, per_lane, select};

use super::approach::{Approach, BRAKING_SHARE, PERIAPSIS};
use super::navigator::Navigator;
use super::predictive::{self, TOUCHDOWN_RATE};
use super::steering::{LEAN_GAIN, MAX_LEAN, PARACHUTE_HEIGHT, Steering};
use crate::parameters::{Parameter, Tuning, Values};
use crate::scales::Scales;

fn default_kp(scales: &Scales) -> f64 {
    2.0.at_most(0.7 / (scales.sluggishness_s + 2.0 * scales.setup.step_s)) / scales.thrust_m_s2
}

const KP: Parameter = Parameter {
    name: "kp",
    about: "throttle for each m/s of descent above the profile",
    limits: Limits(1e-9, 1e9),
    tuning: |scales| {
        let kp = default_kp(scales);
        Tuning::logarithmic(kp, 0.1 * kp, 1.5 * scales.fastest_per_s / scales.thrust_m_s2)
    },
};

const KI: Parameter = Parameter {
    name: "ki",
    about: "throttle for each metre of that excess, summed over time",
    limits: Limits(0.0, 1e9),
    tuning: |scales| Tuning::linear(0.1 * default_kp(scales), 0.0, default_kp(scales)),
};

const KD: Parameter = Parameter {
    name: "kd",
    about: "throttle for each m/s^2 at which the excess grows",
    limits: Limits(0.0, 1e9),
    tuning: |scales| Tuning::linear(0.05 / scales.thrust_m_s2, 0.0, 0.6 / scales.thrust_m_s2),
};

const DECELERATION: Parameter = Parameter {
    name: "deceleration_m_s2",
    about: "of the profile",
    limits: Limits(1e-9, 1e9),
    tuning: |scales| {
        let spare = scales.spare_m_s2;
        Tuning::logarithmic(default_deceleration(scales), 0.1 * spare, 2.5 * spare)
    },
};

fn default_deceleration(scales: &Scales) -> f64 {
    0.6 * scales.spare_m_s2.at_most(scales.gravity_m_s2)
}

/// Longer than the predictive pilot's: the loop lags the profile, and has to catch up.
const FINAL_HEIGHT: Parameter = Parameter {
    tuning: |scales| {
        let late_s = scales.sluggishness_s + 2.0 * scales.setup.step_s + 0.2;
        let rate_m_s = 0.5 * scales.setup.touchdown.max_descent_rate_m_s
            + default_deceleration(scales) * late_s;
        let default =
            3.0 * rate_m_s / (default_kp(scales) * scales.thrust_m_s2) + scales.height_doubt_m;
        Tuning::linear(default, 0.0, 2.0 * default)
    },
    ..predictive::FINAL_HEIGHT
};

const IGNITION_HEIGHT: Parameter = Parameter {
    name: "ignition_height_m",
    about: "above this the engine stays off, and the air does the braking",
    limits: Limits(0.0, 1e13),
    tuning: |scales| match scales.parachute_ceiling_m {
        Some(ceiling_m) => {
            Tuning::linear(ceiling_m, 0.0, ceiling_m).only_if(scales.apex_m > ceiling_m)
        }
        None => Tuning::linear(1e13, 0.0, scales.apex_m).only_if(scales.has_air),
    },
};

pub(crate) const PARAMETERS: &[&Parameter] = &[
    &KP,
    &KI,
    &KD,
    &DECELERATION,
    &TOUCHDOWN_RATE,
    &FINAL_HEIGHT,
    &IGNITION_HEIGHT,
    &PARACHUTE_HEIGHT,
    &LEAN_GAIN,
    &MAX_LEAN,
    &PERIAPSIS,
    &BRAKING_SHARE,
];

#[derive(Clone, Copy, Debug)]
pub struct Tracker<R: Real = f64> {
    gains: PidGains<R>,
    deceleration_m_s2: R,
    touchdown_rate_m_s: R,
    final_height_m: R,
    ignition_height_m: R,
    pid: Pid<R>,
    navigator: Navigator<R>,
    steering: Steering<R>,
    pub approach: Approach<R>,
}

per_lane!(Tracker {
    gains,
    deceleration_m_s2,
    touchdown_rate_m_s,
    final_height_m,
    ignition_height_m,
    pid,
    navigator,
    steering,
    approach,
});

impl Tracker {
    pub(crate) fn new(values: &Values) -> Self {
        Self {
            gains: PidGains {
                proportional: values.of(&KP),
                integral: values.of(&KI),
                derivative: values.of(&KD),
            },
            deceleration_m_s2: values.of(&DECELERATION),
            touchdown_rate_m_s: values.of(&TOUCHDOWN_RATE),
            final_height_m: values.of(&FINAL_HEIGHT),
            ignition_height_m: values.of(&IGNITION_HEIGHT),
            pid: Pid::default(),
            navigator: Navigator::default(),
            steering: Steering::new(values),
            approach: Approach::new(values),
        }
    }
}

impl Vectorised for Tracker {
    type Wide<R: Real> = Tracker<R>;
}

impl<R: Real> Reflex<R> for Tracker<R> {
    #[inline(always)]
    fn react(&mut self, seen: &Observation<R>) -> Command<R> {
        let seen = &self.navigator.refine(seen);
        let (setup, known) = (&seen.rules.nominal, &seen.rules.nominal_world);
        let to_go_m =
            (seen.height_m - self.final_height_m - setup.touchdown.height_m).at_least(0.0);
        let wanted_m_s =
            (self.touchdown_rate_m_s.squared() + self.deceleration_m_s2 * to_go_m * 2.0).sqrt();

        let slowing = select(to_go_m.above(0.0), self.deceleration_m_s2, 0.0);
        let weight_n =
            (seen.fuel_kg + known.dry_mass_kg) * (slowing + setup.surface_gravity_m_s2());
        let throttle = self.pid.update(
            &self.gains,
            seen.descent_rate_m_s - wanted_m_s,
            weight_n / known.max_thrust_n.at_least(1e-9),
            [0.0, known.max_throttle],
            setup.step_s,
        );
        let throttle = select(!seen.height_m.above(self.ignition_height_m), throttle, 0.0);
        let descent = self.steering.command(seen, throttle, self.steering.lean_gain);
        self.approach.oversee(seen, descent)
    }
}
