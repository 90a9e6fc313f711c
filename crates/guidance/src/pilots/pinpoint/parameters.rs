//! What a user may change about the pilot. None has a range: a search would be very slow.

use downrange_flight::input::Limits;
use downrange_math::{Real, sin_cos_degrees};

use crate::parameters::{Parameter, Tuning, Values};
use crate::scales::Scales;

const THRUST_SHARE: Parameter = Parameter {
    name: "thrust_share",
    about: "the share of full thrust that a plan may use by its end; the rest is for corrections",
    limits: Limits(0.1, 1.0),
    tuning: |scales| {
        // A weak engine has little to spare, and the margin is a share of that.
        let spare = scales.spare_m_s2 / (scales.spare_m_s2 + scales.gravity_m_s2);
        let margin = if scales.setup.attitude.rigid { 0.25 } else { 0.15 };
        fixed(1.0 - (margin * spare).at_least(0.02))
    },
};

const GLIDE_SLOPE: Parameter = Parameter {
    name: "glide_slope_deg",
    about: "plans stay this far above the ground, as seen from the landing site, where they can",
    limits: Limits(0.0, 80.0),
    tuning: |_| fixed(2.0),
};

const TOUCHDOWN_RATE: Parameter = Parameter {
    name: "touchdown_rate_m_s",
    about: "the descent rate to touch down at",
    limits: Limits(1e-3, 1e4),
    tuning: |scales| fixed(0.6 * scales.setup.touchdown.max_descent_rate_m_s),
};

const FINAL_HEIGHT: Parameter = Parameter {
    name: "final_height_m",
    about: "this last stretch is flown at the touchdown rate",
    limits: Limits(0.0, 1e6),
    tuning: |scales| {
        let rate_m_s = 0.6 * scales.setup.touchdown.max_descent_rate_m_s;
        fixed(rate_m_s * response_s(scales) + scales.height_doubt_m)
    },
};

const RESPONSE: Parameter = Parameter {
    name: "response_s",
    about: "the shortest time in which feedback takes out an error",
    limits: Limits(1e-3, 1e3),
    tuning: |scales| fixed(response_s(scales)),
};

pub(crate) const PARAMETERS: &[&Parameter] =
    &[&THRUST_SHARE, &GLIDE_SLOPE, &TOUCHDOWN_RATE, &FINAL_HEIGHT, &RESPONSE];

fn fixed(default: f64) -> Tuning {
    Tuning { default, range: None }
}

fn response_s(scales: &Scales) -> f64 {
    0.25 + 2.0 * scales.setup.step_s + 1.2 * scales.sluggishness_s
}

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub thrust_share: f64,
    /// Height for each metre of distance.
    pub glide_slope: f64,
    pub touchdown_rate_m_s: f64,
    pub final_height_m: f64,
    pub response_s: f64,
}

impl Settings {
    pub(crate) fn new(values: &Values) -> Self {
        let (rise, run) = sin_cos_degrees(values.of(&GLIDE_SLOPE));
        Self {
            thrust_share: values.of(&THRUST_SHARE),
            glide_slope: rise / run,
            touchdown_rate_m_s: values.of(&TOUCHDOWN_RATE),
            final_height_m: values.of(&FINAL_HEIGHT),
            response_s: values.of(&RESPONSE),
        }
    }
}
