//! The main rotor: blade-element thrust with momentum inflow, at a constant rotor speed.
//!
//! After Heffley and Mnich, "Minimum-Complexity Helicopter Simulation Math Model", NASA CR-177476.

use std::f64::consts::PI;

use downrange_math::{Real, Vec3};
use serde::{Deserialize, Serialize};

use super::{ROTOR_RADIUS_M, STEP_S};
use crate::messages::Controls;

const DISC_M2: f64 = PI * ROTOR_RADIUS_M * ROTOR_RADIUS_M;
const TIP_M_S: f64 = 210.0;
const SOLIDITY: f64 = 0.055;
const LIFT_SLOPE_PER_RAD: f64 = 5.7;
const BLADE_DRAG: f64 = 0.0071;
/// Induced power over that of an ideal rotor.
const INDUCED_FACTOR: f64 = 1.15;
/// The blades stall at this thrust coefficient over solidity.
const STALL_LOADING: f64 = 0.14;
const FULL_COLLECTIVE_RAD: f64 = 0.25;
const FULL_TILT_RAD: f64 = 0.14;
/// The disc leans away from the oncoming air.
const FLAP_BACK_RAD_PER_M_S: f64 = 0.0005;
const TILT_LAG_S: f64 = 0.15;
const INFLOW_LAG_S: f64 = 0.15;
/// Thrust for each kg/m³ of air and each radian of the blades' angle of attack.
const THRUST_FACTOR: f64 = DISC_M2 * TIP_M_S * TIP_M_S * LIFT_SLOPE_PER_RAD * SOLIDITY / 4.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rotor {
    pub inflow_m_s: f64,
    /// Of the disc against the body: forwards, and to the left.
    pub tilt_rad: [f64; 2],
    pub thrust_n: f64,
    pub power_w: f64,
}

/// The air as the disc meets it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Flow {
    pub density_kg_m3: f64,
    /// The craft's velocity through the air, in body axes.
    pub body_m_s: Vec3,
    /// Its part along the disc's axis.
    axial_m_s: f64,
    /// The square of its part in the disc's plane.
    edgewise_m2_s2: f64,
    /// What the ground multiplies the thrust by.
    cushion: f64,
}

impl Flow {
    /// The mean angle of attack of the blades for each radian of their pitch.
    fn pitch_effect(&self) -> f64 {
        2.0 / 3.0 + self.edgewise_m2_s2 * (1.0 / (TIP_M_S * TIP_M_S))
    }
}

impl Rotor {
    /// In body axes. The tilt is small, so its length is within 2% of 1.
    pub(super) fn axis(&self) -> Vec3 {
        let [forwards, left] = self.tilt_rad;
        Vec3::new(forwards, left, 1.0 - 0.5 * (forwards * forwards + left * left))
    }

    pub fn torque_n_m(&self) -> f64 {
        self.power_w * (ROTOR_RADIUS_M / TIP_M_S)
    }

    pub(super) fn flow(&self, body_m_s: Vec3, density_kg_m3: f64, hub_height_m: f64) -> Flow {
        let axial_m_s = body_m_s.dot(self.axis());
        let edgewise_m2_s2 = (body_m_s.length_squared() - axial_m_s.squared()).at_least(0.0);
        // Cheeseman and Bennett's 1 / (1 - (R / 4z)²), fading as the wake is left behind.
        let nearness = (ROTOR_RADIUS_M / 4.0).squared();
        let height_m = hub_height_m.at_least(ROTOR_RADIUS_M / 2.0);
        let remoteness = height_m.squared() * (1.0 + edgewise_m2_s2 * (1.0 / 64.0));
        let cushion = remoteness / (remoteness - nearness);
        Flow { density_kg_m3, body_m_s, axial_m_s, edgewise_m2_s2, cushion }
    }

    /// One step. `engine_w` is the power to be had: thrust is cut to what it can sustain.
    pub(super) fn advance(&mut self, controls: &Controls, flow: &Flow, engine_w: f64) {
        let &Flow { density_kg_m3: density, axial_m_s, edgewise_m2_s2, .. } = flow;
        let through_m_s = axial_m_s + self.inflow_m_s;
        let attack_rad = controls.collective * FULL_COLLECTIVE_RAD * flow.pitch_effect()
            - through_m_s * (1.0 / TIP_M_S);
        let stall_n = density * (STALL_LOADING * SOLIDITY * DISC_M2 * TIP_M_S * TIP_M_S);
        let mut thrust_n = (density * THRUST_FACTOR * attack_rad).at_least(0.0).at_most(stall_n);

        let profile_w = profile_w(density, edgewise_m2_s2);
        let watts_per_n = INDUCED_FACTOR * self.inflow_m_s + axial_m_s;
        if engine_w <= profile_w {
            thrust_n = 0.0;
        } else if thrust_n * watts_per_n > engine_w - profile_w {
            thrust_n = (engine_w - profile_w) / watts_per_n;
        }
        self.power_w = (thrust_n * watts_per_n + profile_w).at_least(0.0).at_most(engine_w);
        self.thrust_n = thrust_n * flow.cushion;

        // Momentum theory fails where a descent cancels the flow through the disc. The wake's
        // turbulence keeps air moving there, and bounds the inflow at 1.6 times that of a hover.
        let churn_m_s = (-axial_m_s).at_least(0.0).at_most(self.inflow_m_s);
        let wake_m2_s2 = edgewise_m2_s2 + through_m_s.squared() + 0.15 * churn_m_s.squared();
        let steady_m_s = thrust_n / (2.0 * density * DISC_M2 * wake_m2_s2.at_least(9.0).sqrt());
        self.inflow_m_s += (steady_m_s - self.inflow_m_s) * (STEP_S / INFLOW_LAG_S);

        let sticks = [(controls.pitch, flow.body_m_s.x), (controls.roll, flow.body_m_s.y)];
        for (tilt_rad, (stick, air_m_s)) in self.tilt_rad.iter_mut().zip(sticks) {
            let steady_rad = -stick * FULL_TILT_RAD - air_m_s * FLAP_BACK_RAD_PER_M_S;
            *tilt_rad += (steady_rad - *tilt_rad) * (STEP_S / TILT_LAG_S);
        }
    }

    /// The collective that gives this thrust now.
    pub(super) fn collective_for(&self, thrust_n: f64, flow: &Flow) -> f64 {
        let attack_rad = thrust_n / (flow.cushion * flow.density_kg_m3 * THRUST_FACTOR);
        let inflow_rad = (flow.axial_m_s + self.inflow_m_s) * (1.0 / TIP_M_S);
        (attack_rad + inflow_rad) / (FULL_COLLECTIVE_RAD * flow.pitch_effect())
    }

    /// The stick that leads to this tilt, with the air at this speed in the same direction.
    pub fn stick_for(tilt_rad: f64, air_m_s: f64) -> f64 {
        (tilt_rad + air_m_s * FLAP_BACK_RAD_PER_M_S) * (-1.0 / FULL_TILT_RAD)
    }
}

/// The power that turns the blades against their own drag.
fn profile_w(density_kg_m3: f64, edgewise_m2_s2: f64) -> f64 {
    let squares = TIP_M_S * TIP_M_S + 4.65 * edgewise_m2_s2;
    density_kg_m3 * (DISC_M2 * TIP_M_S * SOLIDITY * BLADE_DRAG / 8.0) * squares
}

/// A flight manual's figures for a steady rotor, which the bots fly by.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Steady {
    pub density_kg_m3: f64,
    pub thrust_n: f64,
    /// Along the disc.
    pub airspeed_m_s: f64,
}

impl Steady {
    /// Glauert's inflow, with no flow through the disc but its own.
    fn inflow_m_s(&self) -> f64 {
        let hover_m2_s2 = self.thrust_n / (2.0 * self.density_kg_m3 * DISC_M2);
        let half_m2_s2 = self.airspeed_m_s.squared() / 2.0;
        ((half_m2_s2.squared() + hover_m2_s2.squared()).sqrt() - half_m2_s2).sqrt()
    }

    /// Without what the hull's drag or a climb takes.
    pub fn power_w(&self) -> f64 {
        INDUCED_FACTOR * self.thrust_n * self.inflow_m_s()
            + profile_w(self.density_kg_m3, self.airspeed_m_s.squared())
    }

    /// While moving along the disc's axis at `axial_m_s`.
    pub fn collective(&self, axial_m_s: f64, hub_height_m: f64) -> f64 {
        let rotor = Rotor { inflow_m_s: self.inflow_m_s(), ..Rotor::default() };
        let body_m_s = Vec3::new(self.airspeed_m_s, 0.0, axial_m_s);
        rotor.collective_for(self.thrust_n, &rotor.flow(body_m_s, self.density_kg_m3, hub_height_m))
    }
}
