//! Cascaded PID loops: velocity to tilt, tilt to cyclic, climb to collective, heading to pedal.
//! Each has a feed-forward term from the flight manual, and corrects only what that misses.

use downrange_math::{Pid, PidGains, Real, Vec3, atan2, sin_cos_degrees};

use super::Gains;
use super::chart::{Chart, level};
use crate::TICK_S;
use crate::flight::{
    DRAG_M2, ENGINE_W, FULL_PEDAL_N_M, GRAVITY_M_S2, HALF_HEIGHT_M, Rotor, Steady,
};
use crate::messages::{Controls, Observation};

/// Near the speed that takes least power.
const BEST_CLIMB_SPEED_M_S: f64 = 27.0;

/// An observation, worked into what guidance needs.
#[derive(Clone, Copy)]
pub(super) struct Motion {
    /// Of the skids.
    pub position_m: Vec3,
    pub velocity_m_s: Vec3,
    /// Level unit vectors.
    ahead: Vec3,
    right: Vec3,
    density_kg_m3: f64,
    weight_n: f64,
}

impl Motion {
    /// Without a fix, the position is reckoned from `last_m` as if there were no wind.
    pub fn of(seen: &Observation, chart: &Chart, last_m: Vec3) -> Self {
        let (sin, cos) = sin_cos_degrees(seen.heading_deg);
        let (ahead, right) = (Vec3::new(sin, cos, 0.0), Vec3::new(cos, -sin, 0.0));
        let through_air_m_s = ahead * seen.airspeed_m_s[0] + right * seen.airspeed_m_s[1];
        let velocity_m_s = seen.velocity_m_s.map_or(through_air_m_s, Vec3::from);
        let position_m = seen.position_m.map_or(last_m + velocity_m_s * TICK_S, Vec3::from);
        Self {
            position_m: Vec3 { z: seen.altitude_m - HALF_HEIGHT_M, ..position_m },
            velocity_m_s: Vec3 { z: seen.climb_m_s, ..velocity_m_s },
            ahead,
            right,
            density_kg_m3: chart.density_kg_m3(seen.altitude_m),
            weight_n: seen.mass_kg * GRAVITY_M_S2,
        }
    }

    fn drag_n(&self, area_m2: f64, airspeed_m_s: f64) -> f64 {
        0.5 * self.density_kg_m3 * area_m2 * airspeed_m_s * airspeed_m_s.abs()
    }

    /// The power that level flight leaves over, as the rate of climb that it would give.
    fn spare_climb_m_s(&self, airspeed_m_s: f64) -> f64 {
        let rotor =
            Steady { density_kg_m3: self.density_kg_m3, thrust_n: self.weight_n, airspeed_m_s };
        let hull_w = self.drag_n(DRAG_M2.x, airspeed_m_s) * airspeed_m_s;
        (0.96 * ENGINE_W - rotor.power_w() - hull_w) / self.weight_n
    }

    /// How hard it can be sure of slowing a descent, with the power that a hover leaves over.
    pub fn most_flare_m_s2(&self) -> f64 {
        (0.6 * self.spare_climb_m_s(0.0)).at_least(0.3)
    }

    pub fn best_climb_m_s(&self) -> f64 {
        self.spare_climb_m_s(BEST_CLIMB_SPEED_M_S).at_least(1.0)
    }
}

/// What guidance asks for.
#[derive(Clone, Copy, Default)]
pub(super) struct Wish {
    pub velocity_m_s: Vec3,
    /// How that velocity is changing.
    pub acceleration_m_s2: Vec3,
    /// By default the nose points the way that it is going.
    pub heading_deg: Option<f64>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Autopilot {
    ahead: Pid,
    right: Pid,
    pitch: Pid,
    roll: Pid,
    heading: Pid,
    climb: Pid,
}

impl Autopilot {
    pub fn fly(
        &mut self,
        wish: &Wish,
        seen: &Observation,
        motion: &Motion,
        gains: &Gains,
    ) -> Controls {
        let [pitch_deg, roll_deg] = self.tilt_deg(wish, seen, motion, gains);
        let [ahead_m_s, right_m_s] = seen.airspeed_m_s;
        let hold = |pid: &mut Pid, proportional: f64, error_deg: f64, feedforward: f64| {
            let gains = pi(proportional, proportional * gains.attitude_i);
            pid.update(&gains, error_deg, feedforward, [-1.0, 1.0], TICK_S)
        };
        // The derivative terms use the measured rates, so that a new wish gives no kick.
        let pitch = Rotor::stick_for(0.0, ahead_m_s) - gains.pitch_d * seen.pitch_deg_s;
        let roll = Rotor::stick_for(0.0, -right_m_s) - gains.roll_d * seen.roll_deg_s;
        let torque_n_m = Rotor { power_w: seen.power_kw * 1e3, ..Rotor::default() }.torque_n_m();
        let pedal = -torque_n_m / FULL_PEDAL_N_M - gains.heading_d * seen.turn_deg_s;
        Controls {
            collective: self.collective(wish, seen, motion, gains),
            pitch: hold(&mut self.pitch, gains.pitch_p, pitch_deg - seen.pitch_deg, pitch),
            roll: hold(&mut self.roll, gains.roll_p, roll_deg - seen.roll_deg, roll),
            pedal: hold(&mut self.heading, gains.heading_p, turn_deg(wish, seen, motion), pedal),
        }
    }

    fn tilt_deg(
        &mut self,
        wish: &Wish,
        seen: &Observation,
        motion: &Motion,
        gains: &Gains,
    ) -> [f64; 2] {
        let [ahead_m_s, right_m_s] = seen.airspeed_m_s;
        // Near the ground a tilt would put the nose or the tail into it.
        let most_deg = gains.most_tilt_deg.at_most(3.0 + 6.0 * seen.height_m);
        let most_m_s2 = GRAVITY_M_S2 * most_deg.to_radians();
        let ahead_drag_m_s2 = motion.drag_n(DRAG_M2.x, ahead_m_s) / seen.mass_kg;
        let right_drag_m_s2 = motion.drag_n(DRAG_M2.y, right_m_s) / seen.mass_kg;
        // The climb has first call on the engine. Speed gets the rest, or is given up for height.
        let spare_m_s = motion.spare_climb_m_s(ahead_m_s.abs()) - wish.velocity_m_s.z;
        let affordable_m_s2 = GRAVITY_M_S2 * spare_m_s / ahead_m_s.at_least(8.0) + ahead_drag_m_s2;
        let affordable_m_s2 =
            affordable_m_s2.at_least(1.5 - 0.15 * (ahead_m_s - 12.0).at_least(0.0));

        // A wish far beyond the present speed would make every small bend in it a hard turn.
        let within_m_s = level(motion.velocity_m_s).length() + 8.0;
        let share = within_m_s / level(wish.velocity_m_s).length().at_least(within_m_s);
        let error_m_s = wish.velocity_m_s * share - motion.velocity_m_s;
        let gains = pi(gains.speed_p, gains.speed_i);
        let push_deg = |pid: &mut Pid, axis: Vec3, drag_m_s2: f64, high_m_s2: f64| {
            let feedforward = wish.acceleration_m_s2.dot(axis) + drag_m_s2;
            let limits = [-most_m_s2, high_m_s2.at_most(most_m_s2).at_least(-most_m_s2)];
            (pid.update(&gains, error_m_s.dot(axis), feedforward, limits, TICK_S) / GRAVITY_M_S2)
                .to_degrees()
        };
        let ahead_deg = push_deg(&mut self.ahead, motion.ahead, ahead_drag_m_s2, affordable_m_s2);
        let right_deg = push_deg(&mut self.right, motion.right, right_drag_m_s2, most_m_s2);
        // While it sinks at full power, less of the thrust is spent sideways.
        let starved =
            seen.power_kw * 1e3 >= ENGINE_W && seen.climb_m_s < wish.velocity_m_s.z.at_most(0.0);
        let most_deg = if starved { most_deg.at_most(15.0) } else { most_deg };
        let share =
            most_deg / (ahead_deg.squared() + right_deg.squared()).sqrt().at_least(most_deg);
        [-ahead_deg * share, right_deg * share]
    }

    fn collective(
        &mut self,
        wish: &Wish,
        seen: &Observation,
        motion: &Motion,
        gains: &Gains,
    ) -> f64 {
        let [ahead_m_s, right_m_s] = seen.airspeed_m_s;
        let (pitch_rad, roll_rad) = (seen.pitch_deg.to_radians(), seen.roll_deg.to_radians());
        let rotor = Steady {
            density_kg_m3: motion.density_kg_m3,
            thrust_n: (motion.weight_n + seen.mass_kg * wish.acceleration_m_s2.z)
                * (1.0 + pitch_rad.squared() + roll_rad.squared()).sqrt(),
            airspeed_m_s: (ahead_m_s.squared() + right_m_s.squared()).sqrt(),
        };
        let axial_m_s = seen.climb_m_s - ahead_m_s * pitch_rad + right_m_s * roll_rad;
        let steady = rotor.collective(axial_m_s, seen.height_m + 2.0 * HALF_HEIGHT_M);
        // At full power more collective gives nothing, and the integral must not wind up on it.
        let high =
            if seen.power_kw * 1e3 >= ENGINE_W { (steady + 0.15).clamp(0.0, 1.0) } else { 1.0 };
        let error_m_s = wish.velocity_m_s.z - seen.climb_m_s;
        self.climb.update(&pi(gains.climb_p, gains.climb_i), error_m_s, steady, [0.0, high], TICK_S)
    }
}

fn pi(proportional: f64, integral: f64) -> PidGains {
    PidGains { proportional, integral, derivative: 0.0 }
}

/// How far the nose is to turn: at speed into the airflow, and before that towards the wish.
fn turn_deg(wish: &Wish, seen: &Observation, motion: &Motion) -> f64 {
    if let Some(heading_deg) = wish.heading_deg {
        return (heading_deg - seen.heading_deg + 540.0) % 360.0 - 180.0;
    }
    let towards = level(wish.velocity_m_s).unit() * 15.0;
    let [ahead_m_s, right_m_s] = seen.airspeed_m_s;
    atan2(right_m_s + towards.dot(motion.right), ahead_m_s + towards.dot(motion.ahead)).to_degrees()
}
