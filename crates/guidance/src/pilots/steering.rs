//! What all pilots do beside working the throttle: lean against drift, and open the parachute.

use downrange_flight::input::Limits;
use downrange_flight::{Command, Observation};
use downrange_math::{Real, Vec3, per_lane, select};

use crate::parameters::{Parameter, Tuning, Values};
use crate::scales::Scales;

pub const PARACHUTE_HEIGHT: Parameter = Parameter {
    name: "parachute_height_m",
    about: "the parachute opens at or below this height, once that is safe",
    limits: Limits(0.0, 1e10),
    tuning: |scales| {
        let ceiling_m = scales.parachute_ceiling_m.unwrap_or(0.0);
        // In thick air, a parachute opened too high would still be aloft at the time limit.
        let in_time_m = 0.3 * scales.setup.time_limit_s * scales.arrival_m_s;
        Tuning::linear(ceiling_m.at_most(in_time_m), 0.0, ceiling_m.at_most(1.05 * scales.apex_m))
    },
};

pub const LEAN_GAIN: Parameter = Parameter {
    name: "lean_gain",
    about: "lean against the drift, in radians for each m/s of it",
    limits: Limits(1e-9, 1e9),
    tuning: |scales| {
        let default = default_lean_gain(scales);
        let highest = scales.fastest_per_s / leaning_m_s2(scales);
        Tuning::logarithmic(default, 0.1 * default, highest).only_if(scales.drifts)
    },
};

pub const MAX_LEAN: Parameter = Parameter {
    name: "max_lean",
    about: "the sine of the greatest lean",
    limits: Limits(0.0, 0.9),
    tuning: |scales| {
        let default = (0.2 + 1.5 * scales.wind_drag_m_s2 / scales.gravity_m_s2).at_most(0.7);
        Tuning::linear(default, 0.05, 0.8).only_if(scales.drifts)
    },
};

/// The thrust that the last of the drift is cancelled with: a mighty engine is throttled back then.
fn leaning_m_s2(scales: &Scales) -> f64 {
    scales.thrust_m_s2.at_most(3.0 * scales.gravity_m_s2)
}

fn default_lean_gain(scales: &Scales) -> f64 {
    let attitude = scales.setup.attitude;
    // The drift loop has to be slower than the body can turn.
    let rate_per_s = match attitude.rigid {
        true => (0.6 * attitude.max_acceleration_deg_s2.to_radians().sqrt())
            .at_most(1.5 * attitude.max_rate_deg_s.to_radians()),
        false => 1.5,
    };
    let at_most_thrust =
        (1.5 * rate_per_s).at_most(0.5 * scales.fastest_per_s) / leaning_m_s2(scales);
    (rate_per_s / scales.gravity_m_s2).at_most(at_most_thrust)
}

#[derive(Clone, Copy, Debug)]
pub struct Steering<R = f64> {
    pub parachute_height_m: R,
    pub lean_gain: R,
    max_lean: R,
}

per_lane!(Steering { parachute_height_m, lean_gain, max_lean });

impl Steering {
    pub(crate) fn new(values: &Values) -> Self {
        Self {
            parachute_height_m: values.of(&PARACHUTE_HEIGHT),
            lean_gain: values.of(&LEAN_GAIN),
            max_lean: values.of(&MAX_LEAN),
        }
    }
}

impl<R: Real> Steering<R> {
    /// The whole command for a descent at this `throttle`.
    #[inline(always)]
    pub fn command(&self, seen: &Observation<R>, throttle: R, lean_gain: R) -> Command<R> {
        let parachute = seen.parachute_safe
            & seen.descent_rate_m_s.above(0.0)
            & !seen.height_m.above(self.parachute_height_m);
        let min_throttle = seen.rules.nominal.vehicle.min_throttle;
        let throttle = select(throttle.above(0.5 * min_throttle), throttle.at_most(1.0), 0.0);
        Command::new(throttle, lean_against_drift(seen, lean_gain, self.max_lean), parachute)
    }
}

/// The direction whose lean has a sine of `gain` for each m/s of drift, up to `max_lean`.
#[inline(always)]
pub fn lean_against_drift<R: Real>(seen: &Observation<R>, gain: R, max_lean: R) -> Vec3<R> {
    // In squares, so that neither square root has to wait for the other.
    let (drift_squared, most) = (seen.drift_m_s.length_squared(), max_lean.squared());
    let upright = (gain.squared() * drift_squared).at_most(most).complement().sqrt();
    seen.up * upright - seen.drift_m_s * (most / drift_squared).sqrt().at_most(gain)
}
