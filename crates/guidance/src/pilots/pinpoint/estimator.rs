//! Learns the true thrust, drag and wind from the accelerometer, with an extended Kalman filter.

use std::array::from_fn;

use downrange_flight::Observation;
use downrange_flight::frames::to_planet_fixed;
use downrange_math::{Real, Vec3};

use super::situation::Situation;

/// The thrust ratio, the drag ratio and the wind's three parts.
const STATES: usize = 5;
/// The standard deviation of each before the flight,
const DOUBTS: [f64; STATES] = [0.05, 0.15, 8.0, 8.0, 8.0];
/// and of its change in one second.
const DRIFTS: [f64; STATES] = [1e-3, 2e-3, 0.5, 0.5, 0.5];
/// The share of thrust and drag that the model misses even with the right values.
const MODEL_ERROR: f64 = 0.005;

#[derive(Clone, Copy, Debug)]
pub struct Estimates {
    /// Measured over nominal. This one takes in the error of the mass as well.
    pub thrust_ratio: f64,
    pub drag_ratio: f64,
    pub wind_m_s: Vec3,
    /// The standard deviation of `thrust_ratio`.
    pub thrust_doubt: f64,
}

#[derive(Clone, Debug)]
pub struct Estimator {
    state: [f64; STATES],
    covariance: [[f64; STATES]; STATES],
    /// Where the nominal engine's lag has got to.
    engine_level: f64,
    /// How much the throttle has moved of late. The engine's true delays blur those readings.
    unrest: f64,
    /// The position, velocity, thrust axis and mass a step ago.
    before: Option<([Vec3; 3], f64)>,
}

impl Estimator {
    pub fn new() -> Self {
        Self {
            state: [1.0, 1.0, 0.0, 0.0, 0.0],
            covariance: from_fn(|i| from_fn(|j| if i == j { DOUBTS[i].squared() } else { 0.0 })),
            engine_level: 0.0,
            unrest: 0.0,
            before: None,
        }
    }

    pub fn estimates(&self) -> Estimates {
        let [thrust_ratio, drag_ratio, x, y, z] = self.state;
        Estimates {
            thrust_ratio: thrust_ratio.at_least(0.1),
            drag_ratio: drag_ratio.at_least(0.1),
            wind_m_s: Vec3::new(x, y, z),
            thrust_doubt: self.covariance[0][0].at_least(0.0).sqrt(),
        }
    }

    /// Takes in what was felt during the last step.
    pub fn update(&mut self, seen: &Observation, now: &Situation) {
        let (known, dt) = (now.known(), now.rules.step_s);
        let after = [now.position_m, now.velocity_m_s, now.axis];
        let Some((before, mass_kg)) = self.before.replace((after, now.mass_kg)) else {
            self.engine_level = seen.queued.ago(0);
            return;
        };
        let level = self.follow_engine(seen, now.settings.response_s);
        let is_standing = seen.height_m < now.rules.nominal.touchdown.height_m + 0.01;
        if is_standing || seen.fuel_kg <= 0.0 {
            return;
        }
        let [position_m, velocity_m_s, axis] = from_fn(|i| (before[i] + after[i]) * 0.5);
        let axis = if now.rules.rigid { axis.unit() } else { now.axis };
        let mass_kg = 0.5 * (mass_kg + now.mass_kg);
        let full_m_s2 = known.max_thrust_n / mass_kg;

        let [thrust_ratio, drag_ratio, ..] = self.state;
        let through_air = velocity_m_s - self.estimates().wind_m_s.across(now.up);
        let drag_per_s = now.drag_per_m(position_m, mass_kg) * through_air.length();
        let (thrust, drag) = (axis * (level * full_m_s2), through_air * -drag_per_s);
        let felt = to_planet_fixed(seen.acceleration_m_s2, known.spin_rad_s * now.time_s);
        let surprise = felt - thrust * thrust_ratio - drag * drag_ratio;
        let noise = MODEL_ERROR * (thrust.length() + drag.length())
            + (self.unrest + 1e-6) * full_m_s2
            + drag_per_s * now.rules.nominal.sensors.velocity_noise_m_s;

        let prior = self.state;
        for (place, drift) in DRIFTS.into_iter().enumerate() {
            let variance = &mut self.covariance[place][place];
            *variance +=
                if *variance < DOUBTS[place].squared() { drift.squared() * dt } else { 0.0 };
        }
        for along in [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]].map(Vec3::from) {
            let heading = through_air.unit();
            let per_wind =
                (along + heading * heading.dot(along)).across(now.up) * (drag_per_s * drag_ratio);
            let slopes = [thrust.dot(along), drag.dot(along), per_wind.x, per_wind.y, per_wind.z];
            let explained = dot(slopes, from_fn(|i| self.state[i] - prior[i]));
            self.correct(slopes, surprise.dot(along) - explained, noise);
        }
    }

    /// The throttle that has been commanded and has yet to be delivered, summed over time.
    pub fn pending_s(&self, seen: &Observation) -> f64 {
        let delay_steps = seen.rules.nominal_world.delay_steps;
        let waiting = (0..delay_steps.ceil() as usize)
            .map(|age| seen.queued.ago(age) * (delay_steps - age as f64).at_most(1.0));
        waiting.sum::<f64>() * seen.rules.step_s
            + self.engine_level * seen.rules.nominal.vehicle.engine_lag_s
    }

    /// The nominal engine's mean throttle over the last step.
    fn follow_engine(&mut self, seen: &Observation, response_s: f64) -> f64 {
        let (known, queued) = (&seen.rules.nominal_world, seen.queued);
        let (age, older_share) = (known.delay_steps as usize, known.delay_steps.fract());
        let arriving = queued.ago(age) + (queued.ago(age + 1) - queued.ago(age)) * older_share;
        let fading = (1.0 - 2.5 * seen.rules.step_s / response_s).at_least(0.0);
        self.unrest = (self.unrest * fading).at_least((queued.ago(0) - queued.ago(1)).abs());
        known.follow_lag(&mut self.engine_level, arriving)
    }

    /// One reading, which changes with the states at these `slopes`.
    fn correct(&mut self, slopes: [f64; STATES], surprise: f64, noise: f64) {
        let shared = self.covariance.map(|row| dot(row, slopes));
        let variance = (dot(shared, slopes) + noise.squared()).at_least(1e-30);
        for (place, row) in self.covariance.iter_mut().enumerate() {
            self.state[place] += shared[place] * surprise / variance;
            *row = from_fn(|column| row[column] - shared[place] * shared[column] / variance);
        }
    }
}

fn dot(a: [f64; STATES], b: [f64; STATES]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
