//! The forces and moments on a helicopter.

use downrange_math::{Real, Vec3, exp};
use serde::{Deserialize, Serialize};

use super::body::{Body, Mass, each};
use super::rotor::Rotor;
use super::{
    EMPTY_KG, ENGINE_W, FUEL_KG_PER_J, GRAVITY_M_S2, HALF_HEIGHT_M, STEP_S, STEPS_PER_TICK, assist,
};
use crate::messages::{Assist, Controls};

/// The squares of the radii of gyration.
const GYRATION_M2: Vec3 = Vec3::new(0.9, 2.7, 2.4);
pub(super) const DAMPING_PER_S: Vec3 = Vec3::new(4.0, 2.0, 2.5);
/// The flat-plate area on each axis.
pub(crate) const DRAG_M2: Vec3 = Vec3::new(1.28, 6.0, 6.0);
/// The fin's area times its lift slope.
const FIN_M2: f64 = 2.0;
const TAIL_ARM_M: f64 = 6.0;
/// The hub's moment for each radian that the disc tilts.
const HUB_N_M_PER_RAD: f64 = 15e3;
/// The mast is rigged to cancel the tail rotor's side force, which leaves only this moment.
pub(crate) const FULL_PEDAL_N_M: f64 = 10e3;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Helicopter {
    pub body: Body,
    pub rotor: Rotor,
    pub fuel_kg: f64,
    pub cargo_kg: f64,
    /// Whether the hull bore on anything in the last step.
    pub touching: bool,
    /// Where the controls stood in the last step.
    pub controls: Controls,
}

/// The air around a craft, which is taken as fixed for a tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Air {
    pub wind_m_s: Vec3,
    pub density_kg_m3: f64,
    /// The level of what lies below.
    pub surface_m: f64,
}

impl Air {
    /// Close to the standard atmosphere, up to 5 km.
    pub fn density_kg_m3(altitude_m: f64) -> f64 {
        1.225 * exp(altitude_m.at_least(0.0) * (-1.0 / 10e3))
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Demand {
    Controls(Controls),
    Assist(Assist),
}

/// What the air does to the hull and fin, in body axes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Drag {
    pub force_n: Vec3,
    pub yaw_n_m: f64,
}

impl Helicopter {
    pub fn new(body: Body, fuel_kg: f64) -> Self {
        let (rotor, controls) = Default::default();
        Self { body, rotor, fuel_kg, cargo_kg: 0.0, touching: false, controls }
    }

    pub fn mass_kg(&self) -> f64 {
        EMPTY_KG + self.fuel_kg + self.cargo_kg
    }

    pub(super) fn mass(&self) -> Mass {
        Mass { kg: self.mass_kg(), inertia_kg_m2: GYRATION_M2 * self.mass_kg() }
    }

    /// The moment for each radian of the disc's tilt.
    pub(super) fn tilt_stiffness_n_m(&self) -> f64 {
        self.rotor.thrust_n * HALF_HEIGHT_M + HUB_N_M_PER_RAD
    }

    /// Whether the rotor carries so much of the weight that the skids might move.
    pub fn is_light(&self) -> bool {
        self.rotor.thrust_n > 0.7 * self.mass_kg() * GRAVITY_M_S2
    }

    pub(super) fn drag(&self, body_m_s: Vec3, density_kg_m3: f64) -> Drag {
        let Vec3 { x, y, z } = body_m_s;
        let pressure = -0.5 * density_kg_m3;
        let hull_n = each(DRAG_M2, Vec3::new(x * x.abs(), y * y.abs(), z * z.abs())) * pressure;
        let tail_m_s = y - self.body.spin_rad_s.z * TAIL_ARM_M;
        let fin_n = pressure * FIN_M2 * (x.abs() + tail_m_s.abs()) * tail_m_s;
        Drag { force_n: hull_n + Vec3::new(0.0, fin_n, 0.0), yaw_n_m: -fin_n * TAIL_ARM_M }
    }

    /// Moves the controls and the rotor on by a step. Gives the force in world axes, with the
    /// weight, and the moment in body axes.
    #[inline]
    pub(super) fn loads(&mut self, demand: &Demand, air: &Air) -> (Vec3, Vec3) {
        let (axes, mass) = (self.body.axes(), self.mass());
        let body_m_s = axes.to_body(self.body.velocity_m_s - air.wind_m_s);
        let hub_height_m = self.body.position_m.z + HALF_HEIGHT_M - air.surface_m;
        let flow = self.rotor.flow(body_m_s, air.density_kg_m3, hub_height_m);
        let drag = self.drag(body_m_s, air.density_kg_m3);
        self.controls = match demand {
            Demand::Controls(controls) => *controls,
            Demand::Assist(wanted) => assist::controls(self, wanted, axes, &flow, &drag),
        };
        let running = self.fuel_kg > 0.0;
        self.rotor.advance(&self.controls, &flow, if running { ENGINE_W } else { 0.0 });

        let force_n = axes.to_world(self.rotor.axis() * self.rotor.thrust_n + drag.force_n);
        let [forwards, left] = self.rotor.tilt_rad.map(|tilt| tilt * self.tilt_stiffness_n_m());
        let pedal_n_m = if running { self.controls.pedal * FULL_PEDAL_N_M } else { 0.0 };
        // The rotor turns anticlockwise from above, so its torque turns the nose to the right.
        let yaw_n_m = drag.yaw_n_m - self.rotor.torque_n_m() - pedal_n_m;
        let damping_n_m = each(each(mass.inertia_kg_m2, DAMPING_PER_S), self.body.spin_rad_s);
        let weight_n = Vec3::new(0.0, 0.0, mass.kg * GRAVITY_M_S2);
        (force_n - weight_n, Vec3::new(-left, forwards, yaw_n_m) - damping_n_m)
    }

    pub(super) fn burn(&mut self) {
        self.fuel_kg = (self.fuel_kg - self.rotor.power_w * (FUEL_KG_PER_J * STEP_S)).at_least(0.0);
    }

    /// A tick with nothing within reach.
    pub(super) fn fly_free(&mut self, demand: &Demand, air: &Air) {
        self.touching = false;
        for _ in 0..STEPS_PER_TICK {
            let (force_n, moment_n_m) = self.loads(demand, air);
            self.body.advance(self.mass(), force_n, moment_n_m, STEP_S);
            self.burn();
        }
    }

    /// A tick at rest, in which only the rotor moves and no fuel is counted.
    pub fn idle(&mut self, demand: &Demand, air: &Air) {
        for _ in 0..STEPS_PER_TICK {
            self.loads(demand, air);
        }
    }
}
